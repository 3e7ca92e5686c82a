"""Plays each FOLDER/NAME.json here as the test FOLDER_NAME; `-k bullet` picks some.

A file has `about`, a `scenario` and a list `expect`. An expectation picks the output lines that fit
`where`, and holds their `count`, the `first`, the `last`, `each` in turn, `all` or `some` of them
to a pattern. In a pattern, numbers fit to `within`, {"between": [low, high]} is a range, "*" is
anything, and an object need only fit in the keys that it has.
"""

import json
import os
import subprocess
import unittest
from pathlib import Path

PARAPET = Path(os.environ.get("PARAPET_BIN", "build/bin"), "parapet")
NUMBERS = (int, float)


def fits(value, pattern, slack):
    if pattern == "*":
        return True
    if type(pattern) in NUMBERS:
        return type(value) in NUMBERS and abs(value - pattern) <= slack
    if type(pattern) is dict and "between" in pattern:
        low, high = pattern["between"]
        return type(value) in NUMBERS and low <= value <= high
    if type(value) is not type(pattern):
        return False
    if type(pattern) is dict:
        return all(member_fits(value, key, part, slack) for key, part in pattern.items())
    if type(pattern) is list:
        pairs = zip(value, pattern)
        return len(value) == len(pattern) and all(fits(*pair, slack) for pair in pairs)
    return value == pattern


def member_fits(value, key, pattern, slack):
    if key not in value:
        return False
    if key == "heading" and type(pattern) in NUMBERS:
        turn = (value[key] - pattern) % 360
        return min(turn, 360 - turn) <= max(slack, 0.1)
    return fits(value[key], pattern, slack)


CLAIMS = {
    "count": lambda lines, pattern, _: fits(len(lines), pattern, 0),
    "each": fits,
    "first": lambda lines, pattern, slack: fits(lines[:1], [pattern], slack),
    "last": lambda lines, pattern, slack: fits(lines[-1:], [pattern], slack),
    "all": lambda lines, pattern, slack: fits(lines, [pattern] * max(len(lines), 1), slack),
    "some": lambda lines, pattern, slack: any(fits(line, pattern, slack) for line in lines),
}


class Scenarios(unittest.TestCase):
    def play(self, case):
        command = [PARAPET, "sim", "/dev/stdin"]
        if any(claim["where"].get("event") == "state" for claim in case["expect"]):
            command.append("--trace")
        output = subprocess.check_output(command, input=json.dumps(case["scenario"]).encode())
        lines = [json.loads(line) for line in output.splitlines()]
        self.assertEqual(lines[-1]["event"], "end")
        for claim in case["expect"]:
            slack = claim.get("within", 0.02)
            picked = [line for line in lines if fits(line, claim["where"], slack)]
            [name] = claim.keys() & CLAIMS.keys()
            self.assertTrue(CLAIMS[name](picked, claim[name], slack),
                            f"{case['about']}\nexpected {claim}\nof {len(picked)}: {picked[:5]}")


for file in Path(__file__).parent.glob("*/*.json"):
    setattr(Scenarios, f"test_{file.parent.name}_{file.stem}",
            lambda self, file=file: self.play(json.loads(file.read_text())))

if __name__ == "__main__":
    unittest.main()
