"""A program built against the first release's header works with today's library and server."""

import sys
import unittest
from pathlib import Path

HERE = Path(__file__).resolve().parent
sys.path[:0] = [str(HERE.parent / "e2e"), str(HERE.parents[1] / "scripts")]

from hosting import BIN, Server, run  # noqa: E402
from public_header import Header  # noqa: E402

FIRST = HERE / "library-0.1"


def shapes(declarations, part):
    return {each.name: [each.type, *map(part, each.items)] for each in declarations}


class FirstRelease(unittest.TestCase):
    def test_its_program_plays_a_duel(self):
        with Server("--map", FIRST / "map.json", "--rules", FIRST / "rules.json") as server:
            done = run(BIN.parent / "tests/bin/compat-library", str(server.port))
        self.assertEqual((done.returncode, done.stdout), (0, "Ada won\n"), done.stderr)

    def test_its_functions_keep_their_signatures(self):
        then, now = (shapes(header.functions, lambda item: item.type)
                     for header in (Header(FIRST / "parapet.h"), Header()))
        self.assertGreater(len(then), 50)
        self.assertEqual({name: now.get(name) for name in then}, then)

    def test_its_structs_and_constants_have_grown_only_at_their_ends(self):
        then, now = (shapes(header.structs + header.enums, lambda x: (x.name, x.type, x.value))
                     for header in (Header(FIRST / "parapet.h"), Header()))
        self.assertGreater(len(then), 20)
        self.assertEqual({name: now.get(name, [])[:len(then[name])] for name in then}, then)
        # Other structs hold points, so this one can never grow.
        self.assertEqual(now["parapet_point"], then["parapet_point"])


if __name__ == "__main__":
    unittest.main()
