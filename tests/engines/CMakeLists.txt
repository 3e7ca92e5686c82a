# What `./dev engines` builds beside the two executables.
add_custom_target(engine-players)

add_executable(c-player c/player.c)
target_link_libraries(c-player PRIVATE parapet_shared)
set_target_properties(c-player PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)

file(GLOB_RECURSE csharp CONFIGURE_DEPENDS csharp/*.cs ${PROJECT_SOURCE_DIR}/client/csharp/*.cs)
add_custom_command(OUTPUT ${PROJECT_BINARY_DIR}/csharp/Tests.exe DEPENDS ${csharp} csharp/build.sh
                   COMMAND ${CMAKE_CURRENT_SOURCE_DIR}/csharp/build.sh ${PROJECT_BINARY_DIR}/csharp)
add_custom_target(csharp-player DEPENDS ${PROJECT_BINARY_DIR}/csharp/Tests.exe)
add_dependencies(engine-players c-player csharp-player)
