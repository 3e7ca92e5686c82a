# What `cmake --install` puts where. Every path is relative, so the prefix can be chosen late.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

# All that is installed, without the tests.
add_custom_target(installable ALL)
add_dependencies(installable parapet_shared parapet_static)

# Installs a program with its manual page and its completion for bash and fish.
function(pp_install_program name)
  install(TARGETS ${name})
  add_dependencies(installable ${name})
  install(FILES ${packaging}/completion/parapet.bash
          DESTINATION ${data}/bash-completion/completions RENAME ${name})
  install(FILES ${packaging}/completion/parapet.fish
          DESTINATION ${data}/fish/vendor_completions.d RENAME ${name}.fish)
  # The program writes its own page, so it has to run here.
  if(NOT CMAKE_CROSSCOMPILING)
    set(page ${PROJECT_BINARY_DIR}/${name}.1)
    add_custom_command(OUTPUT ${page}.gz DEPENDS ${name} COMMAND ${name} --manual > ${page}
                       COMMAND gzip --best --no-name --force ${page})
    add_custom_target(${name}-manual DEPENDS ${page}.gz)
    add_dependencies(installable ${name}-manual)
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endfunction()

function(pp_install_library)
  set_target_properties(parapet_shared PROPERTIES EXPORT_NAME parapet)
  set_target_properties(parapet_static PROPERTIES EXPORT_NAME static)
  install(TARGETS parapet_shared parapet_static EXPORT parapet
          INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/parapet)
  install(EXPORT parapet NAMESPACE parapet:: FILE parapet-config.cmake DESTINATION ${folder})
  include(CMakePackageConfigHelpers)
  # A program written against a release works with every later one.
  write_basic_package_version_file(parapet-config-version.cmake COMPATIBILITY AnyNewerVersion)
  install(FILES ${PROJECT_BINARY_DIR}/parapet-config-version.cmake DESTINATION ${folder})

  set(folder ${CMAKE_INSTALL_LIBDIR}/pkgconfig)
  cmake_path(RELATIVE_PATH CMAKE_INSTALL_PREFIX BASE_DIRECTORY ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig
             OUTPUT_VARIABLE prefix_from_pc)
  configure_file(${packaging}/parapet.pc.in parapet.pc @ONLY)
  install(FILES ${PROJECT_BINARY_DIR}/parapet.pc DESTINATION ${folder})
endfunction()

pp_install_library()
if(NOT TARGET parapet-server)
  return()
endif()

pp_install_program(parapet-server)
if(PARAPET_TOOLBOX)
  pp_install_program(parapet)
endif()

# Debian's zsh searches only the first of these under /usr, and only the second under /usr/local.
foreach(folder vendor-completions site-functions)
  install(FILES ${packaging}/completion/parapet.zsh DESTINATION ${data}/zsh/${folder}
          RENAME _parapet)
endforeach()

install(FILES ${packaging}/parapet-server.service DESTINATION lib/systemd/system)
install(DIRECTORY schemas examples DESTINATION ${data}/parapet)
file(GLOB vectors ${PROJECT_SOURCE_DIR}/tests/compat/protocol-*)
install(DIRECTORY ${vectors} DESTINATION ${data}/parapet/vectors)
# Without what running a client in the checkout leaves there.
install(DIRECTORY client/csharp client/godot client/love client/python
        DESTINATION ${data}/parapet/clients PATTERN .* EXCLUDE PATTERN __pycache__ EXCLUDE
        PATTERN build EXCLUDE PATTERN *.egg-info EXCLUDE)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
