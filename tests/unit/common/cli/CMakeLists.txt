pp_test_suite(cli USES pp_cli)
target_compile_definitions(test_cli PRIVATE _GNU_SOURCE)
