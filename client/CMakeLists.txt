pp_library(pp_client USES pp_space pp_protocol pp_link)
if(EXISTS ${CMAKE_CURRENT_SOURCE_DIR}/bots/CMakeLists.txt)
  add_subdirectory(bots)
endif()
