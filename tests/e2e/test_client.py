"""`parapet client` against a real server."""

import json
import os
import pty
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from hosting import PARAPET, PATIENCE_SECONDS, Server, run
from running import Running

MAP = {"parapet": 1, "name": "cell", "size": [8, 4],
       "walls": [{"id": "gate", "points": [[5, 0], [5, 4]], "door": True}],
       "spawns": [{"at": [1.5, 1.5]}]}
RULES = {"parapet": 1, "squad": ["guard", "guard"],
         "units": {"guard": {"speed": 20, "weapons": ["rifle", "long sword"]}},
         "weapons": {"rifle": {"kind": "bullet", "cooldown": 0},
                     "long sword": {"kind": "sector"}}}


class Client(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        folder = tempfile.TemporaryDirectory()
        cls.addClassCleanup(folder.cleanup)
        cls.folder = Path(folder.name)
        (cls.folder / "map.json").write_text(json.dumps(MAP))
        (cls.folder / "rules.json").write_text(json.dumps(RULES))
        cls.server = Server("--map", cls.folder / "map.json", "--rules", cls.folder / "rules.json")
        cls.addClassCleanup(cls.server.stop)

    def client(self, *arguments, name="ann", **options):
        """In a match of the test's own."""
        return Running("client", "--connect", self.server.address, "--name", name,
                       "--match", self._testMethodName[:60], *arguments, **options)

    def test_words_command_each_unit(self):
        with self.client("--view-rate", 0, "--team", 1) as ann:
            welcome = ann.prints("welcome", team=1, map="cell", size=[8, 4])
            self.assertEqual(welcome["squad"][1]["weapons"], ["rifle", "long sword"])
            ann.type("aim 45\nfire\naim 90\nFIRE long sword\njump\nunit 1\ngoto 4 3\n")
            ann.prints("fire", unit="ann", weapon="rifle", heading=45)
            ann.prints("fire", unit="ann", weapon="long sword", heading=90)
            ann.prints("jump", unit="ann")
            ann.prints("arrive", unit="ann.1", at=[4.5, 3.5, 0])
            ann.type("reach 1\nuse\n")
            tiles = {tuple(tile["at"]): tile["cost"] for tile in ann.prints("reach")["tiles"]}
            self.assertEqual(tiles, {(4, 3): 0, (3, 3): 1, (4, 2): 1})
            ann.prints("door", unit="ann.1", wall="gate", open=True)
            ann.type("view\nquit\n")
            ann.prints("goodbye", code="left")
            self.assertEqual((ann.finish(), ann.err), (0, []))
        [view] = ann.events("view")
        self.assertEqual(view["walls"], [{"wall": "gate", "strength": None, "open": True}])
        self.assertEqual([unit["unit"] for unit in view["units"]], ["ann", "ann.1"])

    def test_a_script_runs_the_same_however_it_was_saved(self):
        script = ('# A volley.\r\n\r\n{"unit": "ann.1", "aim": 180, "fire": "rifle", "repeat": 3, '
                  '"every": 0.05},\r\n{"time": 0.1, "unit": 0, "jump": true}')
        for encoding in ("utf-8-sig", "utf-16"):
            path = self.folder / encoding
            path.write_bytes(script.encode(encoding))
            with path.open("rb") as file, self.client("--seconds", 60, stdin=file) as ann:
                ann.prints("land", unit="ann")
                self.assertEqual((ann.stop(), ann.err), (0, []))
            self.assertEqual(len(ann.events("fire", unit="ann.1", heading=180)), 3)

    def test_the_end_of_input_leaves_once_the_commands_are_done(self):
        with self.client() as ann:
            ann.type("wait 0.1\njump")
            self.assertEqual(ann.finish(), 0)
        self.assertTrue(ann.events("jump"))
        self.assertEqual(json.loads(ann.out[-1])["event"], "goodbye")

    def test_each_mistake_is_explained_and_none_ends_it(self):
        mistakes = [(b"mvoe 1 0", 'did you mean "move"'), (b"move 1", "two numbers"),
                    (b"move nan 0", "two numbers"), (b"aim 1,5", "degrees"),
                    (b"pitch 91", "-90 to 90"), (b"fire \x1b[2J", "rifle or long sword"),
                    (b"goto 8 0", "8 by 4"), (b"goto 1.5 1", "whole numbers"),
                    (b"unit 2", "from 0 to 1"), (b"jump high", "takes nothing"),
                    (b"wait -1", "seconds"), (b'{"jmup": true}', 'did you mean "jump"'),
                    (b'{"jump": true, "repeat": 0}', "whole number"), (b'{"jump', "line"),
                    (b"fire \xff", "UTF-8"), (b"x" * 100000, "longer than")]
        with self.client() as ann:
            ann.type(b"".join(line + b"\n" for line, _ in mistakes) + b"fire\n")
            ann.prints("fire")
            self.assertEqual(ann.finish(), 0)
        self.assertEqual(len(ann.err), len(mistakes))
        for number, (said, (_, cause)) in enumerate(zip(ann.err, mistakes), 1):
            self.assertTrue(said.startswith(f"line {number}: ") and cause in said, said)
            self.assertNotIn("\x1b", said)
        self.assertEqual(ann.events("jump"), [])

    def test_a_terminal_gets_a_hint_and_help(self):
        keyboard, terminal = pty.openpty()
        self.addCleanup(os.close, keyboard)
        self.addCleanup(os.close, terminal)
        with self.client(stdin=terminal) as ann:
            ann.says('Type "help"')
            os.write(keyboard, b"help\n\x04")
            ann.says("goto")
            self.assertEqual(ann.finish(), 0)

    def test_a_crashed_client_resumes_with_its_key(self):
        with self.client() as first:
            welcome = first.prints("welcome")
            first.stop(signal.SIGKILL)
        with self.client("--resume-key", welcome["resume_key"]) as second:
            second.prints("welcome", player=welcome["player"])
            second.type("jump\n")
            second.prints("jump", unit="ann")
        with self.client("--resume-key", "0" * 32) as stranger:
            self.assertEqual(stranger.finish(), 1)
            stranger.prints("goodbye", code="denied")
            stranger.says("could not join")

    def test_a_spectator_outlasts_its_input_and_is_told_of_its_delay(self):
        with self.client() as ann:
            ann.prints("spawn")
            with self.client("--spectate", "--all-views", name="eve") as eve:
                eve.type("jump\n")
                eve.process.stdin.close()
                tick = eve.prints("welcome", player=None)["tick"]
                eve.prints("notice", code="delay")
                eve.says("a spectator has no unit")
                ann.type("wait 0.6\njump\n")
                ann.prints("jump")
                self.assertIsNone(eve.process.poll())
                self.assertEqual(eve.stop(), 0)
        ticks = [view["tick"] for view in eve.events("view")]
        self.assertGreater(len(ticks), 2)
        self.assertEqual(ticks, sorted(set(ticks)))
        self.assertGreaterEqual(ticks[0], tick)

    def test_names_stay_text_and_tell_namesakes_apart(self):
        name = 'a"\\é'
        with self.client("--team", 0, name=name) as first:
            first.prints("spawn", unit=name)
            with self.client("--team", 0, name=name):
                first.prints("spawn", unit=f"{name}#1")

    def test_it_leaves_when_nobody_reads_its_output(self):
        process = subprocess.Popen(
            [PARAPET, "client", "--connect", self.server.address, "--match", "unread", "--name",
             "mute", "--all-views", "--seconds", "600"],
            stdin=subprocess.DEVNULL, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL)
        self.addCleanup(process.kill)
        process.stdout.readline()
        process.stdout.close()
        self.assertEqual(process.wait(PATIENCE_SECONDS), 1)
        self.server.wait_for("leave", name="mute")

    def test_a_name_that_is_too_long_is_refused(self):
        result = run(PARAPET, "client", "--connect", self.server.address, "--name", "n" * 64)
        self.assertEqual(result.returncode, 1)
        self.assertIn("63", result.stderr)

    def test_a_server_that_shuts_down_says_so(self):
        with Server() as server, Running("client", "--connect", server.address) as ann:
            ann.prints("welcome")
            server.stop()
            ann.prints("goodbye", code="shutdown")
            self.assertEqual(ann.finish(), 0)


if __name__ == "__main__":
    unittest.main()
