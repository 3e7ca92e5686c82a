pp_test_suite(sim USES pp_test_scenes)
