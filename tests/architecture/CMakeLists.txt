pp_test(architecture ${PARAPET_PYTHON} tests/architecture/test_architecture.py)
