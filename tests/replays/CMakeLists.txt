pp_library(pp_test_replays USES pp_record pp_test_scenes)
