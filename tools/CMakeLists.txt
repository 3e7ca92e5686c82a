add_subdirectory(impairment)
add_subdirectory(import/mesh)

file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
list(FILTER sources EXCLUDE REGEX "/(impairment|import/mesh)/[^/]*$")
add_executable(parapet ${sources})
target_compile_definitions(parapet PRIVATE _GNU_SOURCE)
target_link_libraries(parapet PRIVATE pp_cli pp_content pp_mesh pp_referee)
target_link_libraries(parapet PRIVATE pp_bots pp_impairment pp_link PkgConfig::uv m)
