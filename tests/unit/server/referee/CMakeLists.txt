pp_test_suite(referee USES pp_referee pp_test_scenes)
