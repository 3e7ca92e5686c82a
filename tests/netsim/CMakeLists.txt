pp_library(pp_netsim POSIX USES pp_test_rig pp_test_replays)

add_executable(netsim main.c)
target_link_libraries(netsim PRIVATE pp_netsim)
set_target_properties(netsim PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pp_test(netsim netsim 200)
