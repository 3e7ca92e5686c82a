add_executable(compat-scenes main.c)
target_link_libraries(compat-scenes PRIVATE pp_test_replays)
set_target_properties(compat-scenes PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pp_test(compat ${PARAPET_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_compat.py)
pp_test(compat.interface ${PARAPET_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_interface.py)

add_executable(compat-library library-0.1/main.c)
target_link_libraries(compat-library PRIVATE parapet_shared)
set_target_properties(compat-library PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pp_test(compat.library ${PARAPET_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_library.py)
