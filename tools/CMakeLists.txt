file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
add_executable(parapet ${sources})
target_compile_definitions(parapet PRIVATE _GNU_SOURCE)
target_link_libraries(parapet PRIVATE pp_cli pp_content pp_referee)
