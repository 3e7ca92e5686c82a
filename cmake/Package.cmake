# The Debian package, which `./dev package` builds.
set(debian ${PROJECT_SOURCE_DIR}/packaging/debian)
# Only the package may write outside the prefix.
install(FILES ${debian}/default DESTINATION /etc/default RENAME parapet-server
        COMPONENT debian EXCLUDE_FROM_ALL)

set(CPACK_GENERATOR DEB)
set(CPACK_INSTALL_CMAKE_PROJECTS
    "${PROJECT_BINARY_DIR};parapet;ALL;/" "${PROJECT_BINARY_DIR};parapet;debian;/")
set(CPACK_MONOLITHIC_INSTALL OFF)
set(CPACK_STRIP_FILES ON)
set(CPACK_INSTALL_DEFAULT_DIRECTORY_PERMISSIONS
    OWNER_READ OWNER_WRITE OWNER_EXECUTE GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
set(CPACK_PACKAGE_CONTACT "Parapet maintainers <maintainers@parapet.invalid>"
    CACHE STRING "Who answers for the package")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "authoritative server for tactics and top-down action games")
set(CPACK_PACKAGE_DESCRIPTION
    "Parapet hosts matches from a map and a rules file, and decides movement,
height, cover, ricochets and fog of war the same way on every CPU.

This package holds the server, the toolbox, and the client library with its
header.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_COMPRESSION_TYPE xz)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS_POLICY ">=")
# libwebsockets opens this plugin by name, so no scan finds it.
set(CPACK_DEBIAN_PACKAGE_DEPENDS libwebsockets-evlib-uv)
# For linking the static library, and for the clients that run as they are installed.
set(CPACK_DEBIAN_PACKAGE_SUGGESTS "libenet-dev, love, python3-enet, python3-msgpack")
set(CPACK_DEBIAN_PACKAGE_CONTROL_EXTRA
    ${debian}/conffiles ${debian}/postinst ${debian}/postrm ${debian}/prerm ${debian}/triggers)
set(CPACK_DEBIAN_PACKAGE_CONTROL_STRICT_PERMISSION ON)
include(CPack)
