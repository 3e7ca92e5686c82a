pp_library(pp_link POSIX USES pp_base PkgConfig::enet)
