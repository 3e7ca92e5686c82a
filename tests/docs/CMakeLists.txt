pp_test(docs ${PARAPET_PYTHON} tests/docs/test_docs.py)
pp_test(docs.tutorial ${PARAPET_PYTHON} tests/docs/test_tutorial.py)
pp_test(docs.readme ${PARAPET_PYTHON} tests/docs/test_readme.py)
