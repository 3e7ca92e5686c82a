pp_library(pp_model USES pp_base)
