add_executable(hunter ${PROJECT_SOURCE_DIR}/examples/c/main.c)
target_link_libraries(hunter PRIVATE parapet_static m)
set_target_properties(hunter PROPERTIES C_EXTENSIONS ON
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pp_test(library ${PARAPET_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_library.py)
