pp_test(scenarios ${PARAPET_PYTHON} tests/scenarios/run_scenarios.py)
