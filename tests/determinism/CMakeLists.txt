add_executable(busy-match main.c)
target_link_libraries(busy-match PRIVATE pp_test_scenes)
set_target_properties(busy-match PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
