"""`parapet-server --replay-dir`, through a kill and a full disk."""

import contextlib
import json
import os
import resource
import signal
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

from hosting import PARAPET, PATIENCE_SECONDS, SERVER, Server, run
from playback import Viewer, start


class Recording(unittest.TestCase):
    def setUp(self):
        self.closer = contextlib.ExitStack()
        self.addCleanup(self.closer.close)
        self.root = Path(self.closer.enter_context(tempfile.TemporaryDirectory()))
        self.folder = self.root / "deep/replays"

    def serve(self, *options):
        server = Server("--replay-dir", self.folder, *options)
        self.closer.callback(server.stop, signal.SIGKILL)
        return server

    def info(self, file):
        return json.loads(run(PARAPET, "replay", "info", file, "--json").stdout or "{}")

    def wait_until(self, file, wanted):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not ((info := self.info(file)) and wanted(info)):
            self.assertLess(time.monotonic(), deadline, info)
            time.sleep(0.1)
        return info

    def test_a_killed_match_resumes_with_its_live_bots_and_verifies(self):
        first = self.serve("--bots", 2)
        file = self.folder / first.wait_for("replay_start")["file"]
        bots = start(self.closer, "bots", "--connect", first.address, "--match", "default",
                     "--count", 3, "--timeout", 50, "--json", stdout=subprocess.PIPE)
        self.wait_until(file, lambda info: len(info["players"]) == 5 and info["ticks"] > 120)
        with Server("--replay-dir", self.folder, "--resume") as rival:
            self.assertEqual(rival.entries("match_resume"), [], "it is still being written")
        first.stop(signal.SIGKILL)
        before = self.info(file)
        self.assertEqual(before["status"], "unfinished")

        second = self.serve("--bots", 2, "--resume", "--port", first.port)
        self.assertEqual(second.wait_for("match_resume")["ticks"], before["ticks"])
        for player in before["players"]:
            if not player["name"].startswith("house-"):
                second.wait_for("resume", player=player["player"])
        self.wait_until(file, lambda info: info["ticks"] > before["ticks"] + 60)
        self.assertEqual(self.info(file)["players"], before["players"])
        bots.send_signal(signal.SIGINT)
        summary = json.loads(bots.stdout.read())
        self.assertEqual((summary["clients"], summary["mismatches"]), (3, 0))
        self.assertEqual(second.stop(signal.SIGINT), 0)
        self.assertEqual(list(self.folder.iterdir()), [file])
        self.assertEqual(run(PARAPET, "replay", "verify", file).returncode, 0)

    def test_a_name_is_no_path_and_the_file_finishes_with_the_match(self):
        server = self.serve()
        done = run(PARAPET, "client", "--connect", server.address, "--match", "../../up",
                   "--name", "Ada", "--seconds", "0.3", "--timeout", "50")
        self.assertEqual(done.returncode, 0, done.stderr)
        file = self.folder / server.wait_for("replay_start")["file"]
        info = self.wait_until(file, lambda info: info["complete"])
        self.assertEqual((info["match"], info["players"][0]["name"]), ("../../up", "Ada"))
        self.assertEqual([path for path in self.root.rglob("*") if path.is_file()], [file])
        self.assertIn('"spawn"', run(PARAPET, "replay", "dump", file, "--unit", "Ada").stdout)

    def test_a_full_disk_is_logged_and_play_goes_on(self):
        server = self.serve("--bots", 4)
        file = self.folder / server.wait_for("replay_start")["file"]
        self.wait_until(file, lambda info: info["ticks"] > 0)
        limit = file.stat().st_size + 50
        resource.prlimit(server.process.pid, resource.RLIMIT_FSIZE, (limit, limit))
        self.assertGreater(server.wait_for("replay_fault")["write_errors"], 0)
        viewer = Viewer(self.closer, server.address, "--spectate", "--all-views", "--timeout", 50)
        viewer.until(lambda line: line["event"] == "view")
        self.assertEqual(server.stop(signal.SIGINT), 0)
        self.assertFalse(self.info(file)["complete"])
        self.assertIn("verified", run(PARAPET, "replay", "verify", file).stdout)

    def test_a_folder_that_cannot_be_written_is_refused_at_start(self):
        (self.root / "deep").write_text("a file")
        done = run(SERVER, "--port", "0", "--replay-dir", self.folder)
        self.assertEqual(done.returncode, 1)
        self.assertIn(f"user id {os.geteuid()} cannot write to the folder {self.folder}",
                      done.stderr)
        self.assertEqual(run(SERVER, "--resume").returncode, 2)

    def test_the_cap_on_size_spares_a_saved_match_until_it_has_finished(self):
        cap = "--replay-max-mb", 0.001
        first = self.serve(*cap)
        player = self.closer.enter_context(subprocess.Popen(
            [PARAPET, "client", "--connect", first.address],
            stdin=subprocess.PIPE, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        self.closer.callback(player.kill)
        first.wait_for("join")
        first.stop(signal.SIGTERM)
        self.assertEqual([self.info(file)["status"] for file in self.folder.iterdir()],
                         ["unfinished"])
        second = self.serve(*cap, "--resume")
        second.wait_for("match_resume")
        second.stop(signal.SIGINT)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_the_cap_on_age_is_off_unless_asked_for(self):
        self.folder.mkdir(parents=True)
        old = self.folder / "20200101-000000.000-0123456789ab.ppr"
        old.write_text("old")
        os.utime(old, (0, 0))
        for options, survives in ([], True), (["--replay-max-days", 30], False):
            with Server("--replay-dir", self.folder, *options):
                pass
            self.assertEqual(old.exists(), survives)


if __name__ == "__main__":
    unittest.main()
