add_subdirectory(${PROJECT_SOURCE_DIR}/protocol/link/express express)

pp_library(pp_host POSIX USES pp_core pp_express pp_bots pp_content pp_cli PkgConfig::uv
           PkgConfig::jansson PkgConfig::websockets)
pp_embed_site(pp_host pp_viewer_site shared viewer)

add_executable(parapet-server main.c)
target_link_libraries(parapet-server PRIVATE pp_host)
