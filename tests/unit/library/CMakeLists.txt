# The library's own objects, so that the rig can lend them its clock.
pp_test_suite(library USES pp_public pp_test_rig)
target_link_options(test_library PRIVATE LINKER:--wrap=pp_steady_clock_us)
target_link_options(test_library PRIVATE
                    LINKER:--wrap=enet_initialize,--wrap=enet_deinitialize,--wrap=enet_address_set_host)
