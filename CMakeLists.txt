cmake_minimum_required(VERSION 3.22)
project(parapet VERSION 0.1.0 LANGUAGES C)

option(PARAPET_SERVER "Build more than libparapet, which alone needs only ENet and msgpack-c" ON)
option(PARAPET_TESTS "Build the tests and benchmarks" ON)
option(PARAPET_TOOLBOX "Build parapet, the toolbox, which the tests need" ON)
option(PARAPET_WERROR "Treat warnings as errors" OFF)
set(PARAPET_SANITIZE "" CACHE STRING "Sanitizers, such as address,undefined")

include(cmake/Compiler.cmake)
include(cmake/Dependencies.cmake)
include(cmake/Targets.cmake)

foreach(folder common/base common/model common/space protocol client)
  add_subdirectory(${folder})
endforeach()
if(NOT PARAPET_SERVER)
  include(cmake/Install.cmake)
  return()
endif()

foreach(folder
        common/content common/cli
        server/sim server/vision server/referee server/script server/record server/core server/host)
  add_subdirectory(${folder})
endforeach()

if(PARAPET_TOOLBOX)
  add_subdirectory(tools)
elseif(PARAPET_TESTS)
  message(FATAL_ERROR "The tests need the toolbox; add -DPARAPET_TESTS=OFF")
endif()

include(cmake/Install.cmake)
include(cmake/Package.cmake)

if(PARAPET_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
