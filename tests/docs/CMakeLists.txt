pp_test(docs ${PARAPET_PYTHON} tests/docs/test_docs.py)
