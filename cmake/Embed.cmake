# cmake -DNAME=symbol -DROOT=folder -DFILES=a/b.js,... -DOUTPUT=file.c -P Embed.cmake
# Writes the files as one pp_site. Only CMake is needed, so it also serves a cross build.
string(REPLACE "," ";" files "${FILES}")
set(text "#include \"server/host/web/site.h\"\n")
set(rows "")
set(number 0)
foreach(file ${files})
  file(READ ${ROOT}/${file} digits HEX)
  string(REGEX REPLACE "(..)" "0x\\1,\n" bytes "${digits}")
  string(APPEND text "static const unsigned char file${number}[] = {\n${bytes}0};\n")
  string(APPEND rows "{\"${file}\", (const char *)file${number}, sizeof file${number} - 1},\n")
  math(EXPR number "${number} + 1")
endforeach()
file(WRITE ${OUTPUT} "${text}const pp_site_file ${NAME}[] = {\n${rows}{0}};\n")
