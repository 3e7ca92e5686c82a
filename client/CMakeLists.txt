pp_library(pp_client USES pp_space pp_protocol pp_link)
add_subdirectory(bots)
add_subdirectory(library)
