pp_library(pp_space USES pp_model)
