pp_library(pp_link POSIX USES pp_base PkgConfig::enet)
if(WIN32)
  target_link_libraries(pp_link PUBLIC ws2_32)
endif()
