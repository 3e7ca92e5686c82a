"""Types the README's commands, in order, in a copy of the checkout that has this build.

Only the ports are changed, since the reader's own `./dev run` may hold the usual ones.
"""

import contextlib
import json
import os
import re
import shlex
import shutil
import sys
import tempfile
import unittest
from pathlib import Path
from urllib.parse import urljoin

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "tests/e2e"), str(ROOT / "tests/e2e/toolbox")]

from browsing import fetch  # noqa: E402
from hosting import BIN, PARAPET, SERVER, Server, run  # noqa: E402
from meshes import box, glb, gltf, sheet  # noqa: E402
from running import Running  # noqa: E402

README = (ROOT / "README.md").read_text()
LINES = re.findall(r"^    (\S.*)", README, re.MULTILINE)
#: The build is there already, and the tests cannot run themselves. `./dev fresh-machine` does both.
STAND_INS = {"cmake": "true", "ctest": 'echo ctest "$@"', "apt-get": "false",
             "dpkg-query": 'echo " installed"'}


class DevRun(Server):
    def __init__(self, words):
        self.start(words, PARAPET_PORT="0", PARAPET_LOG="json")


class Readme(unittest.TestCase):
    def setUp(self):
        self.closer = contextlib.ExitStack()
        self.addCleanup(self.closer.close)
        folder = Path(self.closer.enter_context(tempfile.TemporaryDirectory()))
        self.closer.callback(os.chdir, os.getcwd())
        os.chdir(folder)
        shutil.copy(ROOT / "dev", folder)
        for name in ("scripts", "examples", "schemas"):
            shutil.copytree(ROOT / name, name)
        Path("build").mkdir()
        Path("build/bin").symlink_to(BIN)
        Path("build/build.ninja").touch()
        for name, script in STAND_INS.items():
            Path("build", name).write_text(f"#!/bin/sh\n{script}\n")
            Path("build", name).chmod(0o755)
        self.closer.callback(os.environ.__setitem__, "PATH", os.environ["PATH"])
        os.environ["PATH"] = f"{folder / 'build'}{os.pathsep}{os.environ['PATH']}"
        Path("level.glb").write_bytes(glb(*gltf(sheet(0, 0, 24, 16) + box(10, 4, 12, 12, 0, 3))))

    def succeeds(self, *words):
        done = run(*words)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stdout

    def shows_a_page(self, url):
        answer = fetch(url)
        if "Location" in answer.headers:
            answer = fetch(urljoin(url, answer.headers["Location"]))
        self.assertIn(b"<script", answer.body)

    def host(self, words, _):
        self.server = self.closer.enter_context(DevRun(words))
        self.assertEqual(self.server.wait_for("listening")["bots"], 6)
        self.shows_a_page(self.server.wait_for("web")["url"])
        self.server.wait_for("join", player=5)

    def play(self, words, comment):
        with Running(*words[1:], "--connect", self.server.address, program=words[0]) as client:
            client.prints("spawn", unit=words[-1])
            typed = re.findall("`(.*?)`", comment)
            client.type("".join(f"{command}\n" for command in typed))
            self.assertEqual(client.finish(), 0)
            self.assertGreater(len(typed), 1)
            self.assertEqual(len(client.events("welcome")), 1)
            self.assertNotRegex("".join(client.err), r"line \d")

    def add_bots(self, words, _):
        self.assertIn("4 of 4 joined", self.succeeds(*words, "--connect", self.server.address))

    def edit(self, words, _):
        with Running(*words[1:], program=words[0], BROWSER="true") as editor:
            self.shows_a_page(editor.shows("http://").strip())

    def simulate(self, words, _):
        events = [json.loads(line)["event"] for line in self.succeeds(*words).splitlines()]
        self.assertIn("hit", events)

    def run_tests(self, words, _):
        self.assertRegex(self.succeeds(*words), "ctest --preset default ")

    def check_docker(self, words, _):
        """`./dev image-test` runs the image; this holds the README to its Dockerfile."""
        given = dict(zip(words, words[1:]))
        dockerfile = (ROOT / given.get("-f", "docker/Dockerfile")).read_text()
        if words[1] == "run":
            self.assertIn(f"-t {words[-1]} ", README)
            self.assertRegex(dockerfile, rf"EXPOSE {given['-p'].partition(':')[2]}\n")
            self.assertRegex(dockerfile, rf"VOLUME \W*{given['-v'].partition(':')[2]}\b")

    def test_each_command_does_what_it_says(self):
        steps = {"./dev run": self.host, "./dev test": self.run_tests, "docker ": self.check_docker,
                 "build/bin/parapet client": self.play, "build/bin/parapet bots": self.add_bots,
                 "build/bin/parapet sim": self.simulate, "build/bin/parapet map edit": self.edit}
        for line in LINES:
            command, _, comment = line.partition(" # ")
            step = next((steps[start] for start in steps if command.startswith(start)),
                        lambda words, _: self.succeeds(*words))
            step(shlex.split(command), comment)
        self.assertEqual([start for start in steps if f"    {start}" not in README], [])

        self.assertEqual(self.server.stop(), 0)
        replay = str(next(Path("replays").iterdir()))
        self.succeeds(PARAPET, "replay", "verify", replay)
        self.assertIn("`parapet replay view FILE`", README)
        self.edit([PARAPET, "replay", "view", replay], "")

    def test_the_ports_that_were_changed_agree(self):
        port = re.search(r"--port N .*\[(\d+)\]", self.succeeds(SERVER, "--help"))[1]
        for command in ("client", "bots"):
            self.assertIn(f"127.0.0.1:{port}", self.succeeds(PARAPET, command, "--help"))
        page_port = re.search(r"http://127.0.0.1:(\d+)/", README)[1]
        self.assertIn(f"web_port={page_port}\n", Path("dev").read_text())


if __name__ == "__main__":
    unittest.main()
