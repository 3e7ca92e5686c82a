pp_test_suite(record USES pp_test_replays pp_test_rig)
