pp_library(pp_test_support POSIX USES pp_model)
