pp_test_suite(model USES pp_model)
