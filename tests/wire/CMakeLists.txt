pp_library(pp_test_wire USES pp_protocol pp_vision pp_test_scenes)
