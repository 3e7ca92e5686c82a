add_executable(record-vector main.c lines.c match.c stream.c)
target_link_libraries(record-vector PRIVATE pp_test_wire pp_test_rig)
set_target_properties(record-vector PROPERTIES
                      RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
foreach(name pages vectors old_clients)
  pp_test(protocol.${name} ${PARAPET_PYTHON} ${CMAKE_CURRENT_SOURCE_DIR}/test_${name}.py)
endforeach()
