"""Follows docs/tutorial.md in an empty folder: its files, its commands and its server."""

import contextlib
import os
import re
import subprocess
import sys
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
sys.path.insert(0, str(ROOT / "tests/e2e"))

from hosting import BIN, PATIENCE_SECONDS, Server, environment  # noqa: E402
from running import Running  # noqa: E402

# The end of the sentence before a block, the block's language, and its text.
BLOCK = r"(?:(as|to)\s`([\w.]+)`:\n\n)?```(\w+)\n(.*?)```"
COMMAND = r"^\$ (.*)\n((?:[^$].*\n)*)"


def printed_by(command):
    path = f"{BIN}{os.pathsep}{os.environ['PATH']}"
    return subprocess.check_output(["bash", "-c", command], env=environment(PATH=path), text=True,
                                   timeout=PATIENCE_SECONDS)


class Tutorial(unittest.TestCase):
    def host(self, command):
        program, *options = re.sub(r":\d+", ":0", command).split()
        self.assertEqual(program, "parapet-server")
        with Server(*options, "--spectator-delay", 0, "--seed", 1) as server:
            with Running("client", "--connect", server.address, "--spectate") as watcher:
                watcher.prints("score")
            self.assertEqual(server.entries("script_fault"), [])

    def test_every_step_does_what_the_page_says(self):
        blocks = re.findall(BLOCK, (ROOT / "docs/tutorial.md").read_text(), re.DOTALL)
        self.assertEqual({block[2] for block in blocks}, {"json", "lua", "console", "sh"})
        with tempfile.TemporaryDirectory() as folder, contextlib.ExitStack() as closer:
            closer.callback(os.chdir, os.getcwd())
            os.chdir(folder)
            for how, name, language, text in blocks:
                if language == "console":
                    for command, shown in re.findall(COMMAND, text, re.MULTILINE):
                        self.assertEqual(printed_by(command), shown, command)
                elif language == "sh":
                    self.host(text)
                else:
                    with open(name, "x" if how == "as" else "a") as file:
                        file.write(text)


if __name__ == "__main__":
    unittest.main()
