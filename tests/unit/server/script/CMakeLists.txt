pp_test_suite(script USES pp_script pp_test_scenes)
