"""Turn-based play through the real executables."""

import json
import signal
import tempfile
import time
import unittest
from pathlib import Path

from hosting import PARAPET, PATIENCE_SECONDS, Server, run
from playback import Playback
from running import Running

MAP = {"parapet": 1, "size": [12, 4],
       "spawns": [{"team": 0, "at": [1.5, 1.5]}, {"team": 1, "at": [9.5, 1.5]}]}
RULES = {"parapet": 1, "mode": "last_team_standing", "turns": {"time": 0}, "intermission": 600,
         "units": {"guard": {"hp": 60, "speed": 20, "move_points": 3, "weapons": ["long gun"]}},
         "weapons": {"long gun": {"kind": "bullet", "damage": 30}}}


class Turns(unittest.TestCase):
    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (self.folder / "map.json").write_text(json.dumps(MAP))
        (self.folder / "rules.json").write_text(json.dumps(RULES))

    def server(self, *more):
        return Server("--map", self.folder / "map.json", "--rules", self.folder / "rules.json",
                      "--replay-dir", self.folder / "replays", *more)

    def client(self, server, name, team, *more):
        return self.enterContext(Running("client", "--connect", server.address, "--name", name,
                                         "--team", team, "--view-rate", 0, *more))

    def replay(self):
        [replay] = (self.folder / "replays").glob("*.ppr")
        return replay

    def test_two_consoles_play_a_round_and_its_replay_shows_the_turns(self):
        with self.server() as server:
            ann, bob = self.client(server, "ann", 0), self.client(server, "bob b", 1)
            ann.type("goto 2 1\nready\nturn\nreach\ngoto 8 1\ngoto 3 1\nchance nobody\n"
                     "chance bob b long gun\noverwatch\nturn\nshoot\n")
            ann.prints("refused", reason="not_started")
            bob.type("ready\nturn\ngoto 9 2\nend_turn\n")
            self.assertEqual(max(tile["cost"] for tile in ann.prints("reach")["tiles"]), 3)
            ann.prints("refused", reason="no_move_points")
            ann.says('no living unit in sight is called "nobody"')
            ann.prints("chance", target="bob b", weapon="long gun", chance=100, damage=30, aim=0)
            bob.prints("reaction", unit="ann", target="bob b")
            bob.prints("round_end", team=0)
        self.assertEqual(run(PARAPET, "replay", "verify", self.replay()).returncode, 0)
        lines = map(json.loads, run(PARAPET, "replay", "dump", self.replay()).stdout.splitlines())
        self.assertEqual([(line["team"], line["number"]) for line in lines
                          if line["event"] == "turn"], [(0, 1), (1, 1), (0, 2)])
        with Playback(self.replay(), "--speed", 2, "--once") as playback:
            lines = playback.watch("--all-views").until_end()
        views = [line for line in lines if line["event"] == "view"]
        self.assertIn([1, 2], [[row["move"], row["action"]]
                               for view in views for row in view["points"]])

    def test_a_killed_server_resumes_in_the_middle_of_a_turn(self):
        server = self.server()
        self.addCleanup(server.stop, signal.SIGKILL)
        ann, bob = self.client(server, "ann", 0), self.client(server, "bob", 1)
        ann.type("ready\nturn\noverwatch\n")
        bob.type("ready\nturn\nshoot\n")
        bob.prints("hit")
        key = bob.prints("welcome")["resume_key"]
        deadline = time.monotonic() + PATIENCE_SECONDS
        while '"hit"' not in run(PARAPET, "replay", "dump", self.replay()).stdout:
            self.assertLess(time.monotonic(), deadline, "the hit was never written")
            time.sleep(0.1)
        server.stop(signal.SIGKILL)
        with self.server("--resume") as server:
            bob = self.client(server, "bob", 1, "--resume-key", key)
            bob.type("turn\nview\ngoto 9 2\n")
            view = bob.prints("view")
            self.assertEqual((view["turn"]["team"], view["turn"]["number"]), (1, 1))
            self.assertEqual({row["unit"]: (row["action"], row["overwatch"])
                              for row in view["points"]},
                             {"ann": (None, "long gun"), "bob": (1, None)})
            bob.prints("reaction", unit="ann")
        self.assertEqual(run(PARAPET, "replay", "verify", self.replay()).returncode, 0)


if __name__ == "__main__":
    unittest.main()
