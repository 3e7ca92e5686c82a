pp_test_suite(base USES pp_base)
