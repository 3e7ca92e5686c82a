pp_test_suite(impairment USES pp_impairment)
