"""How the Python client prints an event."""

import dataclasses
import unittest

from parapet.view import Event

BLANK = {**{field.name: 0 for field in dataclasses.fields(Event)}, "weapon": None, "reason": None,
         "player": -1, "team": -1, "wall": -1, "zone": -1}


class Printing(unittest.TestCase):
    def test_only_the_fields_that_say_something_are_shown(self):
        for fields in ({"kind": "refused", "tick": 3, "unit": 1, "reason": "no_path"},
                       {"kind": "join", "tick": 1, "player": 0, "team": 0},
                       {"kind": "door", "tick": 9, "wall": 0, "open": False}):
            shown = ", ".join(f"{name}={value!r}" for name, value in fields.items())
            self.assertEqual(repr(Event(**{**BLANK, **fields})), f"Event({shown})")


if __name__ == "__main__":
    unittest.main()
