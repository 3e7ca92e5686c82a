pp_test_suite(bots USES pp_bots pp_test_replays pp_test_rig)
