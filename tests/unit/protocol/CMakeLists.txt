pp_test_suite(protocol USES pp_test_wire)
