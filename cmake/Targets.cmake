# pp_library(NAME [POSIX] [USES target...])
# A static library of every C file at or below this folder, except main.c and folders with a
# CMakeLists.txt of their own. Without POSIX it sees standard C alone.
function(pp_library name)
  cmake_parse_arguments(arg "POSIX" "" "USES" ${ARGN})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS *.c)
  list(FILTER sources EXCLUDE REGEX "/main\\.c$")
  file(GLOB nested CONFIGURE_DEPENDS */CMakeLists.txt)
  foreach(list ${nested})
    cmake_path(GET list PARENT_PATH folder)
    file(GLOB_RECURSE theirs ${folder}/*.c)
    list(REMOVE_ITEM sources ${theirs})
  endforeach()
  add_library(${name} STATIC ${sources})
  target_include_directories(${name} PUBLIC ${PROJECT_SOURCE_DIR})
  target_link_libraries(${name} PUBLIC ${arg_USES})
  if(arg_POSIX)
    target_compile_definitions(${name} PUBLIC _GNU_SOURCE)
  endif()
endfunction()

# pp_test_suite(NAME [USES target...])
# One Criterion executable of the C files in this folder.
function(pp_test_suite name)
  cmake_parse_arguments(arg "" "" "USES" ${ARGN})
  file(GLOB sources CONFIGURE_DEPENDS *.c)
  add_executable(test_${name} ${sources})
  target_link_libraries(test_${name} PRIVATE ${arg_USES} pp_test_support PkgConfig::criterion m)
  set_target_properties(test_${name} PROPERTIES
                        RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/tests/bin)
  pp_test(unit.${name} test_${name} --jobs=1)
endfunction()

# pp_test(NAME COMMAND...)
# It runs in the source tree's root, with PARAPET_BIN naming the folder of the executables.
function(pp_test name)
  add_test(NAME ${name} COMMAND ${ARGN} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  # Criterion takes a leak for a pass unless the sanitizer aborts.
  set(environment ASAN_OPTIONS=abort_on_error=1 PYTHONDONTWRITEBYTECODE=1
                  PARAPET_BIN=${PROJECT_BINARY_DIR}/bin)
  set_tests_properties(${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
endfunction()

# pp_embed_site(TARGET SYMBOL FOLDER...)
# Compiles the pages in these folders of web/ into the target, as an array of pp_site_file.
function(pp_embed_site target symbol)
  set(root ${PROJECT_SOURCE_DIR}/web)
  list(TRANSFORM ARGN REPLACE "(.+)" "${root}/\\1/*" OUTPUT_VARIABLE patterns)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE ${root} ${patterns})
  list(FILTER files INCLUDE REGEX "/[A-Za-z0-9_-]+\\.(html|js|css|svg|png)$")
  list(TRANSFORM files PREPEND ${root}/ OUTPUT_VARIABLE paths)
  list(JOIN files "," names)
  set(script ${PROJECT_SOURCE_DIR}/cmake/Embed.cmake)
  add_custom_command(
    OUTPUT ${symbol}.c DEPENDS ${paths} ${script} VERBATIM
    COMMAND ${CMAKE_COMMAND} -DNAME=${symbol} -DROOT=${root} -DFILES=${names}
            -DOUTPUT=${symbol}.c -P ${script})
  target_sources(${target} PRIVATE ${symbol}.c)
endfunction()
