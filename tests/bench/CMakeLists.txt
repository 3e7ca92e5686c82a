option(PARAPET_BENCH "Build the benchmarks, which need their peers" OFF)
if(NOT PARAPET_BENCH)
  return()
endif()
find_library(embree NAMES embree3 embree4 REQUIRED)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(parapet-bench ${sources})
target_link_libraries(parapet-bench PRIVATE pp_host pp_mesh pp_test_replays pp_test_scenes pp_test_wire)
target_link_libraries(parapet-bench PRIVATE ${embree})
set_target_properties(parapet-bench PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
# For matches.c, whose players are real bots in a process of their own.
add_dependencies(parapet-bench parapet)
set_source_files_properties(matches.c PROPERTIES
                            COMPILE_DEFINITIONS PP_TOOLBOX="$<TARGET_FILE:parapet>")
