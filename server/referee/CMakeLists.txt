pp_library(pp_referee USES pp_sim)
