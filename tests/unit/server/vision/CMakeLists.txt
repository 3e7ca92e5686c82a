pp_test_suite(vision USES pp_vision pp_test_scenes)
