pp_test_suite(space USES pp_test_scenes)
