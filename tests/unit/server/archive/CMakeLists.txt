pp_test_suite(archive USES pp_host pp_test_replays)
