add_executable(record-deltas main.c)
target_link_libraries(record-deltas PRIVATE pp_test_wire)
set_target_properties(record-deltas PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
pp_test(protocol.decoder ${PARAPET_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_decoder.py
        $<TARGET_FILE:record-deltas>)
