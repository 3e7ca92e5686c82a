# Each test_NAME.py is the test toolbox.NAME.
file(GLOB scripts CONFIGURE_DEPENDS test_*.py)
foreach(script ${scripts})
  cmake_path(GET script STEM stem)
  string(REGEX REPLACE "^test_" "" name ${stem})
  pp_test(toolbox.${name} ${PARAPET_PYTHON} ${script})
endforeach()
