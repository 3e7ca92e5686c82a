pp_test_suite(link USES pp_link)
# The tests stand in for two of the C library's functions, as ENet sees them.
set_target_properties(test_link PROPERTIES ENABLE_EXPORTS ON)
