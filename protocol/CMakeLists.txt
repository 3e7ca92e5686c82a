pp_library(pp_protocol USES pp_model PkgConfig::msgpack)
add_subdirectory(link)
