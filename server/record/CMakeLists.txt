pp_library(pp_record POSIX USES pp_sim pp_protocol PkgConfig::zstd)
target_compile_definitions(pp_record PRIVATE PP_VERSION="${PROJECT_VERSION}")
