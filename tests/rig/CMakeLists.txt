pp_library(pp_test_rig USES pp_core pp_client pp_content pp_test_support)
