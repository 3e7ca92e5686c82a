pp_library(pp_core USES pp_vision pp_referee pp_script pp_protocol pp_record
           PkgConfig::sodium)
