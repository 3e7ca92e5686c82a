pp_library(pp_protocol USES pp_model PkgConfig::msgpack)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/link/CMakeLists.txt)
  add_subdirectory(link)
endif()
