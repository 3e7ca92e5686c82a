# What `cmake --install` puts where. Every path is relative, so the prefix can be chosen late.
include(GNUInstallDirs)
set(data ${CMAKE_INSTALL_DATADIR})
set(packaging ${PROJECT_SOURCE_DIR}/packaging)

# Installs a program with its manual page and its completion for bash and fish.
function(pp_install_program name)
  install(TARGETS ${name})
  install(FILES ${packaging}/completion/parapet.bash
          DESTINATION ${data}/bash-completion/completions RENAME ${name})
  install(FILES ${packaging}/completion/parapet.fish
          DESTINATION ${data}/fish/vendor_completions.d RENAME ${name}.fish)
  # The program writes its own page, so it has to run here.
  if(NOT CMAKE_CROSSCOMPILING)
    set(page ${PROJECT_BINARY_DIR}/${name}.1)
    add_custom_command(OUTPUT ${page}.gz DEPENDS ${name} COMMAND ${name} --manual > ${page}
                       COMMAND gzip --best --no-name --force ${page})
    add_custom_target(${name}-manual ALL DEPENDS ${page}.gz)
    install(FILES ${page}.gz DESTINATION ${CMAKE_INSTALL_MANDIR}/man1)
  endif()
endfunction()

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
install(DIRECTORY schemas examples DESTINATION ${data}/parapet PATTERN __pycache__ EXCLUDE)
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
