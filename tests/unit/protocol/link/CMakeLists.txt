pp_test_suite(link USES pp_express)
# The tests stand in for some of the C library's functions, as ENet sees them.
set_target_properties(test_link PROPERTIES ENABLE_EXPORTS ON)
pp_test(unit.link.express ${CMAKE_COMMAND} -E env PP_EXPRESS=1 $<TARGET_FILE:test_link> --jobs=1
        --filter=link/*)
