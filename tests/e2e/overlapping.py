"""For a file whose tests share nothing and mostly wait: import `load_tests` to run them at once."""

import unittest
from concurrent.futures import ThreadPoolExecutor


class Overlapping(unittest.TestSuite):
    def run(self, result, debug=False):
        cases = [case for group in self for case in group]
        with ThreadPoolExecutor(max(len(cases), 1)) as pool:
            list(pool.map(lambda case: case.run(result), cases))
        return result


def load_tests(_loader, tests, _pattern):
    return Overlapping(tests)
