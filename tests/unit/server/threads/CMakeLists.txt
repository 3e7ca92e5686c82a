pp_test_suite(threads USES pp_host)
