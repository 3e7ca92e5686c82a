pp_test_suite(core USES pp_test_rig)
