pp_library(pp_base)
