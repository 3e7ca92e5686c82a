"""Plays a match against the server's image from the tools' image. `./dev image-test` runs it."""

import json
import os
import sys
import unittest
from pathlib import Path

from browsing import fetch
from engines import ENGINES
from hosting import PATIENCE_SECONDS, Server

PAGES = Path(__file__).resolve().parents[2] / "web"


class Contained(Server):
    def __init__(self, engine):
        self.engine = engine
        self.start(engine.server_command())

    def stop(self, *_):
        if self.process.poll() is None:
            self.engine.terminate(self)
        self.process.wait(PATIENCE_SECONDS)
        return super().stop()


class Image(unittest.TestCase):
    def setUp(self):
        self.engine = ENGINES[os.environ["PARAPET_ENGINE"]]()
        self.addCleanup(self.engine.close)

    def tool(self, *arguments):
        result = self.engine.tool(*arguments)
        self.assertEqual(result.returncode, 0, result.stderr)
        return result.stdout

    def test_it_is_small_and_declares_its_port_and_volume(self):
        size, config = self.engine.size(), self.engine.config
        print(f"{size / 1e6:.1f} MB ", end="", file=sys.stderr)
        self.assertLessEqual(size, 25e6)
        self.assertEqual(list(config["ExposedPorts"]), ["7777/udp"])
        self.assertEqual(list(config["Volumes"]), ["/replays"])
        self.assertIn("PARAPET_BIND=0.0.0.0", config["Env"])

    def test_it_is_not_root_and_is_healthy_only_while_it_runs(self):
        with Contained(self.engine) as server:
            server.wait_for("admin")
            self.assertEqual(self.engine.user(server), 10001)
            health = self.engine.check_health(server)
            self.assertEqual(health.returncode, 0, health.stderr)
        self.assertNotEqual(self.engine.check_health(server).returncode, 0)

    def test_bots_play_a_match_whose_replay_is_left_in_the_volume(self):
        with Contained(self.engine) as server:
            # By name, as in Compose, which needs the image's resolver to work. In capitals,
            # since "localhost" is known without one.
            address = self.engine.address(server).replace("127.0.0.1", "LOCALHOST")
            report = json.loads(self.tool("bots", "--connect", address, "--count", "6",
                                          "--seconds", "5", "--json"))
            self.assertEqual(report["clients"], 6)
            self.assertGreater(report["deltas"], 0)
            server.wait_for("match_end")
        self.tool("replay", "verify", "/replays/" + server.wait_for("replay_start")["file"])

    def test_it_serves_the_viewer_and_the_list_of_matches(self):
        with Contained(self.engine) as server:
            server.wait_for("web")
            url = self.engine.web_url(server)
            for name in ("viewer/index.html", "viewer/main.js", "shared/stage.js"):
                self.assertEqual(fetch(url + name).body, (PAGES / name).read_bytes())
            self.assertEqual(json.loads(fetch(url + "v1/matches").body)["matches"], [])

    def test_the_tools_run_on_the_examples(self):
        self.assertIn('"hit"', self.tool("sim", "examples/deathmatch/duel.json"))


if __name__ == "__main__":
    unittest.main()
