pp_library(pp_content USES pp_model PkgConfig::jansson m)

# The built-in arena and rules, as lists of bytes for embedded.c.
foreach(name map rules)
  set(source ${PROJECT_SOURCE_DIR}/examples/deathmatch/${name}.json)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${source})
  file(READ ${source} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${digits}")
  file(CONFIGURE OUTPUT embedded_${name}.inc CONTENT "${bytes}")
endforeach()
target_include_directories(pp_content PRIVATE ${CMAKE_CURRENT_BINARY_DIR})
