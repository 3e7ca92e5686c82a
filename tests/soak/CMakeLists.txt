add_executable(ricochet-soak ricochets.c)
target_link_libraries(ricochet-soak PRIVATE pp_test_scenes)
set_target_properties(ricochet-soak PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

pp_test(soak ${CMAKE_COMMAND} -E env PYTHONPATH=tests/e2e
        ${PARAPET_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_soak.py)
