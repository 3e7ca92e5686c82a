# libparapet: the public header over the client. Both forms show nothing but `parapet_*`.
set(header ${PROJECT_SOURCE_DIR}/client/include/parapet.h)
set(parts pp_client pp_link pp_protocol pp_space pp_model pp_base)
# With hidden symbols, position-independent code costs the executables nothing.
set_target_properties(${parts} PROPERTIES POSITION_INDEPENDENT_CODE ON C_VISIBILITY_PRESET hidden)

file(GLOB sources CONFIGURE_DEPENDS *.c)
add_library(pp_public OBJECT ${sources})
set_target_properties(pp_public PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_link_libraries(pp_public PRIVATE pp_client)
math(EXPR release
     "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(pp_public PRIVATE PP_RELEASE=${release})

add_library(parapet_shared SHARED $<TARGET_OBJECTS:pp_public>)
target_link_libraries(parapet_shared PRIVATE pp_client)
# The soname stays for as long as old programs work, whatever the release.
set_target_properties(parapet_shared PROPERTIES VERSION ${PROJECT_VERSION} SOVERSION 0)
if(WIN32)
  file(READ ${header} text)
  string(REGEX MATCHALL "parapet_[a-z_]+\\(" functions "${text}")
  string(REGEX REPLACE "\\(;?" "\n" functions "${functions}")
  file(CONFIGURE OUTPUT parapet.def CONTENT "EXPORTS\n${functions}")
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
  target_sources(parapet_shared PRIVATE ${CMAKE_CURRENT_BINARY_DIR}/parapet.def)
  target_link_options(parapet_shared PRIVATE -static-libgcc)
  set_target_properties(parapet_shared PROPERTIES PREFIX "")
else()
  set(exports ${CMAKE_CURRENT_SOURCE_DIR}/exports.map)
  target_link_options(parapet_shared PRIVATE LINKER:--as-needed,--version-script=${exports})
  set_target_properties(parapet_shared PROPERTIES LINK_DEPENDS ${exports})
endif()

# One object, whose inner names are made local so that they cannot clash with a game's. Its
# section groups go too, or a linker could drop one in favour of the game's copy.
list(TRANSFORM parts REPLACE "(.+)" "$<TARGET_FILE:\\1>" OUTPUT_VARIABLE archives)
set(merged ${CMAKE_CURRENT_BINARY_DIR}/parapet${CMAKE_C_OUTPUT_EXTENSION})
add_custom_command(
  OUTPUT ${merged}
  COMMAND ${CMAKE_LINKER} -r -o ${merged} $<TARGET_OBJECTS:pp_public> ${archives}
  COMMAND ${CMAKE_OBJCOPY} --wildcard --keep-global-symbol=parapet_* --remove-section=.group
          ${merged}
  DEPENDS pp_public $<TARGET_OBJECTS:pp_public> ${parts}
  COMMAND_EXPAND_LISTS VERBATIM)
add_library(parapet_static STATIC ${merged})
target_link_libraries(parapet_static INTERFACE
                      $<BUILD_INTERFACE:PkgConfig::enet> $<INSTALL_INTERFACE:enet>)
if(WIN32)
  target_link_libraries(parapet_static INTERFACE ws2_32 winmm)
endif()

foreach(target parapet_shared parapet_static)
  set_target_properties(${target} PROPERTIES
                        OUTPUT_NAME parapet LINKER_LANGUAGE C PUBLIC_HEADER ${header}
                        LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib
                        ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
  target_include_directories(${target} INTERFACE
                             $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/client/include>)
endforeach()
