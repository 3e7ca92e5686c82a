find_package(PkgConfig REQUIRED)
pkg_check_modules(enet REQUIRED IMPORTED_TARGET libenet)
pkg_search_module(msgpack REQUIRED IMPORTED_TARGET msgpack-c msgpack)
if(NOT PARAPET_SERVER)
  return()
endif()

pkg_check_modules(uv REQUIRED IMPORTED_TARGET libuv)
pkg_check_modules(websockets REQUIRED IMPORTED_TARGET libwebsockets)
pkg_check_modules(jansson REQUIRED IMPORTED_TARGET jansson)
pkg_check_modules(sodium REQUIRED IMPORTED_TARGET libsodium)
pkg_check_modules(zstd REQUIRED IMPORTED_TARGET libzstd)

if(PARAPET_TOOLBOX)
  pkg_check_modules(assimp REQUIRED IMPORTED_TARGET assimp)
  pkg_check_modules(expat REQUIRED IMPORTED_TARGET expat)
  pkg_check_modules(zlib REQUIRED IMPORTED_TARGET zlib)
endif()

if(PARAPET_TESTS)
  pkg_check_modules(criterion REQUIRED IMPORTED_TARGET criterion)
  # The system's own Python first: it is the one that sees the system's packages.
  find_program(PARAPET_PYTHON python3 HINTS /usr/bin REQUIRED)
endif()
