"""Each public name in interface.jsonl is still there, and allows all that it did."""

import unittest

from interface import breaks, promised, today


class Interface(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.then, cls.now = promised(), today()

    def test_no_promise_is_broken(self):
        self.assertEqual(list(breaks(self.then, self.now)), [])

    def test_whatever_is_new_is_promised(self):
        new = [name for name, terms in self.now.items() if self.then.get(name) != terms]
        self.assertEqual(new, [], "if these are to stay for good, run tests/compat/interface.py")


class Breaks(unittest.TestCase):
    THEN = {"minimum": 1, "maximum": 9, "default": 2, "enum": [1, 2], "required": ["a"],
            "type": "integer", "parameters": ["a", "b"]}

    def found(self, **change):
        return len(list(breaks({"x": self.THEN}, {"x": {**self.THEN, **change}})))

    def test_growth_is_none(self):
        self.assertEqual(self.found(minimum=0, maximum=10, enum=[1, 2, 3], required=[],
                                    parameters=["a", "b", "c"]), 0)

    def test_each_narrowing_is_one(self):
        for change in ({"minimum": 2}, {"maximum": 8}, {"default": 3}, {"enum": [1]},
                       {"required": ["a", "b"]}, {"type": "string"}, {"parameters": ["b", "a"]},
                       {"maxItems": 5}):
            self.assertEqual(self.found(**change), 1, change)
        self.assertEqual(list(breaks({"x": {}}, {})), ["x is gone"])


if __name__ == "__main__":
    unittest.main()
