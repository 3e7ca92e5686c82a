pp_library(pp_cli USES pp_base)
target_compile_definitions(pp_cli PRIVATE PP_VERSION="${PROJECT_VERSION}")
