pp_library(pp_bots USES pp_client)
