pp_library(pp_host POSIX USES pp_core pp_link pp_bots pp_content pp_cli PkgConfig::uv
           PkgConfig::jansson PkgConfig::websockets)

add_executable(parapet-server main.c)
target_link_libraries(parapet-server PRIVATE pp_host)
