"""The manual's examples print what it shows, cover every property, and its links lead somewhere."""

import json
import os
import re
import subprocess
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BIN = Path(os.environ.get("PARAPET_BIN", ROOT / "build/bin")).resolve()
PAGES = [*ROOT.glob("*.md"), *sorted(ROOT.glob("docs/*.md"))]


def examples():
    """Each command on a shipped scenario in a console block, with the lines under it."""
    for page in PAGES:
        for block in re.findall(r"```console\n(.*?)```", page.read_text(), re.DOTALL):
            for command, shown in re.findall(r"^\$ (.*)\n((?:[^$].*\n)*)", block, re.MULTILINE):
                if "parapet sim examples/scenarios/" in command:
                    yield command, shown


def property_names(schema):
    if isinstance(schema, dict):
        yield from schema.get("properties", ())
        schema = list(schema.values())
    if isinstance(schema, list):
        for part in schema:
            yield from property_names(part)


def anchors(page):
    headings = re.findall(r"^#+ (.*)", page.read_text(), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


class Manual(unittest.TestCase):
    def test_examples_print_what_is_shown(self):
        path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
        for command, shown in examples():
            with self.subTest(command):
                printed = subprocess.check_output(
                    ["bash", "-o", "pipefail", "-c", command.removeprefix("build/bin/")],
                    cwd=ROOT, env={**os.environ, "PATH": path}, text=True)
                self.assertEqual(printed, shown)
                self.assertNotEqual(shown, "")

    def test_every_weapon_and_wall_property_is_in_an_example(self):
        files = {re.search(r"examples/\S+", command)[0] for command, _ in examples()}
        used = "".join((ROOT / file).read_text() for file in files)
        for kind, part in (("map", "materials"), ("rules", "weapons")):
            schema = json.loads((ROOT / f"schemas/{kind}.schema.json").read_text())
            names = set(property_names(schema["properties"][part]))
            self.assertGreater(len(names), 10)
            self.assertEqual({name for name in names if f'"{name}":' not in used}, set())

    def test_links_lead_to_files_and_headings(self):
        for page in PAGES:
            links = re.findall(r"\]\((?!http)([^)#\s]*)#?([^)\s]*)\)", page.read_text())
            for target, anchor in links:
                with self.subTest(page=page.name, link=f"{target}#{anchor}"):
                    linked = page.parent / target if target else page
                    self.assertTrue(linked.exists())
                    if anchor:
                        self.assertIn(anchor, anchors(linked))


if __name__ == "__main__":
    unittest.main()
