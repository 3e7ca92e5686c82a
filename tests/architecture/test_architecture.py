"""Holds the tree to the layers in docs/architecture.md, and the deterministic core to its rules."""

import platform
import re
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CORE = ("common/space", "server/sim")
# Library headers, and the only folders that may include them.
CONFINED = {
    "enet/": ("protocol/link",),
    "jansson.h": ("common/content", "server/host", "tools"),
    "uv.h": ("server/host", "tools"),
    "lua": ("server/script",),
    "lauxlib.h": ("server/script",),
    "msgpack": ("protocol",),
}


def documented_layers():
    """Each folder of the page's table, with the folders that it may include."""
    page = (ROOT / "docs/architecture.md").read_text()
    rows = re.findall(r"^\| `([a-z/]+)` \|[^|]*\|([^|]*)\|$", page, re.MULTILINE)
    by_name = {folder.split("/")[-1]: folder for folder, _ in rows}
    return {
        folder: set(by_name.values()) if "anything" in allowed
        else {by_name[name] for name in re.findall(r"[a-z]+", allowed) if name != "nothing"}
        for folder, allowed in rows
    }


def sources():
    for top in ("common", "protocol", "server", "client", "tools"):
        for path in sorted((ROOT / top).rglob("*.[ch]")):
            yield str(path.relative_to(ROOT)), path.read_text()


class Layers(unittest.TestCase):
    def test_each_folder_includes_only_what_the_table_allows(self):
        layers = documented_layers()

        def layer_of(path):
            return max((name for name in layers if path.startswith(name + "/")), key=len)

        faults = [
            f"{path} includes {header}"
            for path, text in sources()
            for header in re.findall(r'^#include "([^"]+\.h)"', text, re.MULTILINE)
            if layer_of(header) not in layers[layer_of(path)] | {layer_of(path)}
        ]
        self.assertGreater(len(layers), 10)
        self.assertEqual(faults, [])

    def test_libraries_stay_in_their_folders(self):
        faults = [
            f"{path} includes {header}"
            for path, text in sources()
            for header, folders in CONFINED.items()
            if f"#include <{header}" in text and not path.startswith(folders)
        ]
        self.assertEqual(faults, [])


class DeterministicCore(unittest.TestCase):
    """Files named *_build.c run once, before a match, and alone may take memory."""

    @classmethod
    def setUpClass(cls):
        cls.symbols = {}
        # With no floating-point registers, any float or double fails to compile.
        no_floats = ["-mgeneral-regs-only"] * (platform.machine() in ("x86_64", "aarch64"))
        files = [str(path) for folder in CORE for path in (ROOT / folder).glob("*.c")]
        with tempfile.TemporaryDirectory() as folder:
            subprocess.run(
                ["gcc", "-std=c17", "-c", "-fno-pic", "-fno-stack-protector", "-DPP_NO_AVX2",
                 f"-I{ROOT}", *no_floats, *files], cwd=folder, check=True)
            for path in Path(folder).iterdir():
                listing = subprocess.check_output(["nm", "-P", path], text=True)
                cls.symbols[path.stem] = [line.split()[:2] for line in listing.splitlines()]

    def used_by(self, wanted):
        return {
            (file, name) for file, symbols in self.symbols.items()
            for name, kind in symbols if wanted(name, kind)
        }

    def test_it_has_no_mutable_globals(self):
        self.assertGreater(len(self.symbols), 30)
        self.assertEqual(self.used_by(lambda _, kind: kind in "bBCdDgGsS"), set())

    def test_it_calls_no_clock_no_io_and_no_library(self):
        harmless = re.compile(r"pp_\w+|mem(set|cpy|move)|__u?(div|mod)[dt]i3")
        outside = self.used_by(lambda name, kind: kind == "U" and not harmless.fullmatch(name))
        self.assertEqual(outside, set())

    def test_only_its_builders_take_memory(self):
        takers = self.used_by(lambda name, kind: kind == "U" and name.startswith("pp_arena"))
        self.assertNotEqual(takers, set())
        self.assertEqual({file for file, _ in takers if not file.endswith("_build")}, set())


class Log(unittest.TestCase):
    def test_the_manual_has_each_entry_and_field_that_the_server_writes(self):
        page = (ROOT / "docs/server.md").read_text()
        documented = {event: re.findall(r"`(\w+)`", fields)
                      for events, fields in re.findall(r"^\| (`.*?) \|.*?\|(.*)\|$", page, re.M)
                      for event in re.findall(r"`(\w+)`", events)}
        calls = [call for path, text in sources() if path.startswith("server/")
                 for call in re.findall(r'PP_LOG_[A-Z]+,\s*"(\w+)",(.*?)\);\n', text, re.S)]
        self.assertGreater(len(calls), 30)
        for event, arguments in calls:
            with self.subTest(event):
                self.assertIn(event, documented)
                written = re.findall(r'PP_LOG_(?:TEXT|NUMBER)\("(\w+)"', arguments)
                self.assertLessEqual(set(written), set(documented[event]))


if __name__ == "__main__":
    unittest.main()
