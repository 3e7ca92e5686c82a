pp_library(pp_test_scenes USES pp_sim pp_test_support)
