pp_test_suite(client USES pp_test_rig pp_test_wire)
