pp_library(pp_sim USES pp_space)
