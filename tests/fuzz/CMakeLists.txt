pp_library(pp_fuzz POSIX USES pp_toolbox pp_test_rig pp_test_wire pp_test_replays)
# Each has a stand-in here, which says why.
foreach(name pp_file_read pp_delta_open pp_check_finish pp_shards_drain pp_agones_call pp_page_serve)
  target_link_options(pp_fuzz PUBLIC LINKER:--wrap=${name},--undefined=__wrap_${name})
endforeach()

set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
add_executable(fuzz-corpus main.c)
target_link_libraries(fuzz-corpus PRIVATE pp_fuzz)
pp_test(fuzz.corpus fuzz-corpus)

# Every build compiles it, so that the linters know how.
add_library(pp_fuzzer_entry OBJECT libfuzzer/main.c)
target_link_libraries(pp_fuzzer_entry PUBLIC pp_fuzz)

if(PARAPET_SANITIZE MATCHES fuzzer)
  add_executable(fuzzer)
  target_link_libraries(fuzzer PRIVATE pp_fuzzer_entry)
  target_link_options(fuzzer PRIVATE -fsanitize=fuzzer)
  # Their comparisons are geometry, which guides nothing, and tracing them took half of the time.
  foreach(library pp_space pp_sim pp_vision pp_bots)
    target_compile_options(${library} PRIVATE -fno-sanitize-coverage=trace-cmp)
  endforeach()
endif()
