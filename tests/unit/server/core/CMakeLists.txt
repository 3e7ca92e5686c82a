pp_test_suite(core USES pp_test_rig)
# For memory_test.c, which counts what our own code allocates.
target_link_options(test_core PRIVATE LINKER:--wrap=malloc,--wrap=calloc,--wrap=realloc,--wrap=free)
