set(CMAKE_C_STANDARD 17)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)

if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE RelWithDebInfo CACHE STRING "" FORCE)
endif()
# Assertions stay on: a wrong match is worse than a stopped one.
set(CMAKE_C_FLAGS_RELWITHDEBINFO "-O2 -g")

add_compile_options(
  -Wall -Wextra -Wpedantic -Wconversion -Wno-sign-conversion -Wshadow -Wvla -Wformat=2 -Wundef
  "$<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes;-Wmissing-prototypes>")
if(MINGW)
  # It then prints as C99 does, but would still check our formats against Microsoft's.
  add_compile_definitions(__USE_MINGW_ANSI_STDIO=1)
  add_compile_options(-Wformat=0)
endif()
if(PARAPET_WERROR)
  add_compile_options(-Werror)
endif()
if(PARAPET_SANITIZE)
  add_compile_options(
    -fsanitize=${PARAPET_SANITIZE} -fno-sanitize-recover=all -fno-omit-frame-pointer)
  add_link_options(-fsanitize=${PARAPET_SANITIZE})
endif()
