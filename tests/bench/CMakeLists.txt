option(PARAPET_BENCH "Build the benchmarks, which need their peers" OFF)
if(NOT PARAPET_BENCH)
  return()
endif()
find_library(embree NAMES embree3 embree4 REQUIRED)
find_library(chipmunk NAMES chipmunk REQUIRED)
find_library(box2d NAMES box2d REQUIRED)
# For Box2D alone.
enable_language(CXX)
set(CMAKE_CXX_STANDARD 17)
set(CMAKE_CXX_FLAGS_RELWITHDEBINFO "-O2 -g -DNDEBUG")

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c *.cpp)
list(FILTER sources EXCLUDE REGEX /node_modules/)
add_executable(parapet-bench ${sources})
target_link_libraries(parapet-bench PRIVATE pp_host pp_mesh pp_test_replays pp_test_scenes pp_test_wire)
target_link_libraries(parapet-bench PRIVATE ${embree} ${chipmunk} ${box2d})
set_target_properties(parapet-bench PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_dependencies(parapet-bench parapet-server)
target_compile_definitions(parapet-bench PRIVATE PP_SERVER="$<TARGET_FILE:parapet-server>"
                           PP_COLYSEUS="${CMAKE_CURRENT_SOURCE_DIR}/peers/colyseus")
