"""libparapet as a linker and a compiler meet it, and its example against a real server."""

import re
import subprocess
import sys
import threading
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests/e2e"), str(ROOT / "scripts")]

import csharp_bindings  # noqa: E402
from hosting import BIN, PATIENCE_SECONDS, Server  # noqa: E402
from public_header import HEADER, Header  # noqa: E402

LIB = BIN.parent / "lib"
DECLARED = set(re.findall(r"\b(parapet_\w+)\(", HEADER.read_text()))


def defined(*arguments):
    listing = subprocess.check_output(["nm", "--defined-only", "-P", *arguments], text=True)
    names = {line.split()[0] for line in listing.splitlines() if not line.endswith(":")}
    return {name for name in names if "asan" not in name}


class Symbols(unittest.TestCase):
    def test_the_shared_library_exports_the_header_and_no_more(self):
        self.assertGreater(len(DECLARED), 40)
        self.assertEqual(defined("--dynamic", LIB / "libparapet.so"), DECLARED)

    def test_so_does_the_static_one(self):
        self.assertEqual(defined("--extern-only", LIB / "libparapet.a"), DECLARED)

    def test_the_soname_is_versioned_and_it_needs_only_enet(self):
        dynamic = subprocess.check_output(["readelf", "-d", LIB / "libparapet.so"], text=True)
        self.assertEqual(re.findall(r"SONAME.*\[(.*)\]", dynamic), ["libparapet.so.0"])
        needed = set(re.findall(r"NEEDED.*\[lib(\w+)", dynamic))
        self.assertEqual(needed - {"gcc_s"}, {"enet", "c"})


class TheHeader(unittest.TestCase):
    def test_it_is_clean_c99_and_cxx_with_no_padding_for_a_new_field_to_hide_in(self):
        for language, standard in (("c", "c99"), ("c++", "c++98"), ("c++", "c++20")):
            with self.subTest(standard):
                subprocess.run(["gcc", "-x", language, f"-std={standard}", "-fsyntax-only", "-Wall",
                                "-Wextra", "-Wpedantic", "-Wpadded", "-Werror", HEADER], check=True)

    def test_its_reader_misses_nothing(self):
        header = Header()
        self.assertEqual({function.name for function in header.functions}, DECLARED)
        self.assertEqual(len(header.structs), len(re.findall(r"struct \w+ \{", header.text)))
        self.assertEqual(sum(len(enum.items) for enum in header.enums),
                         len(re.findall(r"PARAPET_\w+ = \d", header.text)))

    def test_it_numbers_events_and_refusals_as_the_simulation_does(self):
        model = re.sub("//.*", "", (ROOT / "common/model/event.h").read_text())
        enums = {enum.name: enum.items for enum in Header().enums}
        for name in ("event_kind", "refusal"):
            body = re.search(rf"typedef enum pp_{name} \{{(.*?)\}}", model, re.DOTALL)[1]
            self.assertEqual([(item.value, item.name) for item in enums[f"parapet_{name}"]],
                             list(enumerate(re.findall(r"PARAPET_\w+",
                                                       body.replace("PP_", "PARAPET_"))[:-1])))

    def test_the_csharp_files_were_written_from_it(self):
        for name, text in csharp_bindings.sources().items():
            self.assertTrue((csharp_bindings.FOLDER / name).read_text() == text,
                            f"{name} is stale; run scripts/csharp_bindings.py")


class Example(unittest.TestCase):
    def test_two_hunters_find_and_hit_each_other_and_hear_why_the_match_ends(self):
        with Server() as server:
            hunters = [subprocess.Popen([BIN.parent / "tests/bin/hunter", "127.0.0.1",
                                         str(server.port)], text=True, stdout=subprocess.PIPE,
                                        stderr=subprocess.PIPE) for _ in range(2)]
            for hunter in hunters:
                self.addCleanup(hunter.kill)
            watchdog = threading.Timer(PATIENCE_SECONDS, hunters[0].kill)
            watchdog.start()
            line = hunters[0].stdout.readline()
            watchdog.cancel()
        self.assertRegex(line, r"^body \d+ hit body \d+ for \d+")
        for hunter in hunters:
            self.assertIn("server", hunter.communicate(timeout=PATIENCE_SECONDS)[1])
            self.assertEqual(hunter.returncode, 0)


if __name__ == "__main__":
    unittest.main()
