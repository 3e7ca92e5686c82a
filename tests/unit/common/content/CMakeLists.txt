pp_test_suite(content USES pp_content pp_protocol)
