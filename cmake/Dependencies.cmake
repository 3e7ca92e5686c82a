find_package(PkgConfig REQUIRED)
pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_search_module(msgpack REQUIRED IMPORTED_TARGET msgpack-c msgpack)

if(PARAPET_TESTS)
  pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
  # The system's own Python first: it is the one that sees the system's packages.
  find_program(PARAPET_PYTHON python3 HINTS /usr/bin REQUIRED)
endif()
