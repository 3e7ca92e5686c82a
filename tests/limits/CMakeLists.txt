# Each test_NAME.py is the test limits.NAME.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
set(helpers ${PROJECT_SOURCE_DIR}/tests/e2e:${PROJECT_SOURCE_DIR}/tests/e2e/toolbox)
foreach(script ${scripts})
  cmake_path(GET script STEM stem)
  string(REGEX REPLACE "^test_" "" name ${stem})
  pp_test(limits.${name} ${PARAPET_PYTHON} ${script})
  set_property(TEST limits.${name} APPEND PROPERTY ENVIRONMENT PYTHONPATH=${helpers}
                                                   PP_SANITIZED=${PARAPET_SANITIZE})
endforeach()
# PP_HEAVY=1 adds the cases that take minutes.
set_tests_properties(limits.imports limits.options limits.shapes PROPERTIES TIMEOUT 1800)
