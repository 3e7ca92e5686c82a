pp_test_suite(protocol USES pp_protocol)
