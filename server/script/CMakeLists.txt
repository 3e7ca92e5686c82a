pp_library(pp_script POSIX USES pp_referee pp_protocol PkgConfig::lua m)
