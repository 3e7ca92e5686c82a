pp_library(pp_mesh POSIX USES pp_cli pp_content pp_space PkgConfig::assimp m)
