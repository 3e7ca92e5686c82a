pp_library(pp_impairment USES pp_base)
