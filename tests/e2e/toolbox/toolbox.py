"""Runs `parapet` in a folder of its own."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[3]
PARAPET = Path(os.environ.get("PARAPET_BIN", ROOT / "build/bin"), "parapet").resolve()
EXAMPLES = ROOT / "examples/deathmatch"


def a_map(**fields):
    return {"parapet": 1, "size": [8, 8], **fields}


def a_scenario(**fields):
    rules = {"units": {"soldier": {"weapons": ["gun"]}},
             "weapons": {"gun": {"kind": "hitscan", "damage": 100, "cooldown": 0}}}
    units = [{"name": "a", "type": "soldier", "team": 0, "at": [1.5, 1.5]}]
    return {"parapet": 1, "map": a_map(), "rules": rules, "seconds": 1, "units": units, **fields}


class ToolboxTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, content, name="in.json"):
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content)
        path = self.folder / name
        path.parent.mkdir(exist_ok=True)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return name

    def attempt(self, *arguments, typed=None):
        return subprocess.run([PARAPET, *map(str, arguments)], cwd=self.folder, timeout=100,
                              input=typed, capture_output=True, encoding="utf-8")

    def output(self, *arguments):
        done = self.attempt(*arguments)
        self.assertEqual((done.returncode, done.stderr), (0, ""))
        return done.stdout

    def lines(self, *arguments):
        return [json.loads(line) for line in self.output(*arguments).splitlines()]

    def convert(self, content, *options):
        """Imports it, and returns the map, which must be sound."""
        self.summary = self.output("map", "import", self.write(content, "in.dat"),
                                   "-o", "out.json", *options)
        self.output("map", "check", "out.json")
        return json.loads((self.folder / "out.json").read_text())

    def import_refusal(self, content, *options):
        message = self.refusal("map", "import", self.write(content, "in.dat"),
                               "-o", "refused.json", *options)
        self.assertFalse((self.folder / "refused.json").exists())
        return message

    def refusal(self, *arguments, status=1):
        done = self.attempt(*arguments)
        self.assertEqual((done.returncode, done.stdout), (status, ""), done.stderr)
        return done.stderr
