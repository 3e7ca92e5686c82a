"""The C# client under Mono: its layouts against C's, and csharp/Checks.cs against a real server."""

import json
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

from hosting import Server, run
from players import CSHARP, HERE

sys.path.insert(0, str(HERE.parents[1] / "scripts"))

from public_header import HEADER, Header  # noqa: E402

MAP = {
    "parapet": 1, "size": [20, 12], "origin": [-3, 7.5], "tile_size": 2,
    "walls": [{"points": [[8, 2], [12, 4]]}, {"circle": [15, 10, 0.5], "top": 1}],
    "spawns": [{"team": 0, "at": [4.5, 9.5]}, {"team": 1, "at": [18.5, 1.5]}],
}
RULES = {
    "parapet": 1,
    "units": {"soldier": {"height": 2, "weapons": ["rifle"]}},
    "weapons": {"rifle": {"kind": "bullet", "cooldown": 0.1, "speed": 20},
                "épée": {"kind": "slash"}},
}


class CSharp(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def test_each_struct_is_laid_out_as_the_c_compiler_has_it(self):
        prints = []
        for struct in Header().structs:
            name = struct.name
            prints.append(f'printf("{name} %zu\\n", sizeof({name}));')
            prints += [f'printf("{name}.{field.name} %zu %zu\\n", offsetof({name}, {field.name}),'
                       f" sizeof(({name} *)0)->{field.name});" for field in struct.items]
        program = self.folder / "layouts"
        source = f'#include <stdio.h>\n#include "{HEADER}"\nint main(void) {{{"".join(prints)}}}'
        subprocess.run(["gcc", "-xc", "-", "-o", program], input=source, text=True, check=True)
        in_c = sorted(run(program).stdout.splitlines())
        self.assertGreater(len(in_c), 150)
        self.assertEqual(sorted(run(*CSHARP, "layouts").stdout.splitlines()), in_c)

    def check(self, name, **more_map):
        (self.folder / "map.json").write_text(json.dumps({**MAP, **more_map}))
        (self.folder / "rules.json").write_text(json.dumps(RULES))
        with Server("--map", self.folder / "map.json",
                    "--rules", self.folder / "rules.json") as server:
            done = run(*CSHARP, name, "127.0.0.1", str(server.port))
        self.assertEqual((done.returncode, done.stdout), (0, "passed\n"), done.stderr)

    def test_each_check_passes(self):
        names = re.findall(r"public static void (\w+)", (HERE / "csharp/Checks.cs").read_text())
        self.assertGreater(len(names), 5)
        for name in names:
            with self.subTest(name):
                self.check(name)

    def test_axes_follow_a_level_with_z_up(self):
        self.check("AxesFollowAnImportedLevel", up="z")
