pp_library(pp_vision USES pp_sim)
