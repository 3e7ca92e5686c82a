"""`parapet sim --record` and the `parapet replay` commands."""

import json
import os
import pty
import subprocess
import tempfile
import unittest
from pathlib import Path

from hosting import PARAPET, run
from playback import Playback

ROOT = Path(__file__).resolve().parents[2]
DUEL = ROOT / "examples/deathmatch/duel.json"


def a_range(walls=(), script=(), **fields):
    """`ann` at (2, 5) has a gun, and `bob` stands at (12, 5)."""
    return {"parapet": 1, "seconds": 2,
            "map": {"parapet": 1, "size": [20, 10], "walls": list(walls)},
            "rules": {"units": {"s": {"weapons": ["gun"]}},
                      "weapons": {"gun": {"kind": "bullet", "damage": 30, "range": 15}}},
            "units": [{"name": "ann", "type": "s", "team": 0, "at": [2, 5]},
                      {"name": "bob", "type": "s", "team": 1, "at": [12, 5]}],
            "script": [{"unit": "ann", "time": 0, **cue} for cue in script], **fields}


class ReplayTest(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)
        self.file = self.folder / "a.ppr"

    def output(self, *arguments, status=0):
        done = run(PARAPET, *map(str, arguments))
        self.assertEqual(done.returncode, status, done.stderr)
        self.complaint = done.stderr
        return done.stdout

    def record(self, scenario, *options, file=None):
        if isinstance(scenario, dict):
            (self.folder / "in.json").write_text(json.dumps(scenario))
            scenario = self.folder / "in.json"
        return self.output("sim", scenario, "--record", file or self.file, *options)

    def replay(self, command, *options, status=0):
        return self.output("replay", command, self.file, *options, status=status)

    def dumped(self, *options):
        return [json.loads(line) for line in self.replay("dump", *options).splitlines()]


class Dump(ReplayTest):
    def test_every_scenario_dumps_as_it_was_simulated_and_verifies(self):
        for path in sorted((ROOT / "tests/scenarios").glob("*/*.json")):
            with self.subTest(path.name):
                scenario = json.loads(path.read_text())["scenario"]
                printed = self.record({**scenario, "seconds": min(scenario["seconds"], 12)},
                                      "--trace")
                self.assertEqual(self.replay("dump", "--trace"), printed)
                self.replay("verify")

    def test_recording_changes_no_line(self):
        self.assertEqual(self.record(DUEL), self.output("sim", DUEL))
        self.assertEqual(self.replay("dump"), self.output("sim", DUEL))

    def test_a_crowd_and_a_scenario_of_no_ticks_dump_the_same_too(self):
        crowd = [{"name": f"u{n}", "type": "s", "team": n % 2, "at": [1 + n % 18, 1 + n // 18 * 2]}
                 for n in range(70)]
        wall = {"points": [[9.5, 0], [9.5, 6]]}
        for scenario in a_range([wall], units=crowd, seconds=0.1), a_range(seconds=0.001):
            printed = self.record(scenario, "--trace")
            self.assertEqual(self.replay("dump", "--trace"), printed)

    def test_filters_pick_by_time_kind_and_unit(self):
        cue = {"fire": "gun", "aim": 90, "every": 1, "repeat": 30}
        self.record(a_range(script=[cue], seconds=30))
        lines = self.dumped("--trace")
        self.assertEqual(self.dumped("--trace", "--from", 600, "--to", "0:21"),
                         [line for line in lines if 600 <= line["tick"] <= 1260])
        self.assertEqual(self.dumped("--event", "fire,end"),
                         [line for line in lines if line["event"] in ("fire", "end")])
        self.assertEqual([list(line["units"]) for line in self.dumped("--unit", "bob")], [["bob"]])
        self.replay("dump", "--event", "fier", status=2)
        self.assertIn("try fire", self.complaint)
        self.replay("dump", "--from", "soon", status=2)


class Reports(ReplayTest):
    def test_stats_and_info_agree_with_the_events(self):
        lines = [json.loads(line) for line in self.record(DUEL).splitlines()]
        for player in json.loads(self.replay("stats", "--json"))["players"]:
            def of(kind, key="unit", name=player["name"]):
                return [line for line in lines if line["event"] == kind and line[key] == name]
            self.assertEqual(
                [player[key] for key in ("shots", "hits", "damage", "kills", "deaths")],
                [len(of("fire")), len(of("hit")), sum(hit["damage"] for hit in of("hit")),
                 len(of("death", "killer")), len(of("death"))])
        info = json.loads(self.replay("info", "--json"))
        self.assertEqual((info["ticks"], info["tick_rate"], info["complete"]), (180, 60, True))
        self.assertEqual([player["name"] for player in info["players"]], ["red", "blue"])

    def test_explain_follows_a_shot_past_cover_to_a_wall(self):
        walls = [{"id": "hedge", "points": [[6, 0], [6, 10]], "cover": 0.01},
                 {"id": "barn", "points": [[9, 0], [9, 10]]}]
        self.record(a_range(walls, [{"fire": "gun"}]))
        self.assertRegex(self.replay("explain", "--shot", 1),
                         r'(?s)ann fired "gun".*muzzle.*No rewind.*"hedge".*rolled [\d.]+ against '
                         r'its cover of 0.01, and passed.*missed: the wall "barn".*short of bob')
        self.replay("explain", "--shot", 2, status=1)
        self.assertIn("there is no shot 2", self.complaint)

    def test_explain_measures_a_late_miss(self):
        self.record(a_range(script=[{"fire": "gun", "aim": 10, "time": 25}], seconds=30))
        self.assertRegex(self.replay("explain", "--shot", 1),
                         r"(?s)tick 1500.*went wide of bob.*1\.\d\d tiles wide of bob")

    def test_explain_tells_of_rewinds_and_ricochets(self):
        self.file = ROOT / "tests/compat/simulation-1/busy.ppr"
        fire = next(line for line in self.dumped("--event", "fire") if "rewind_ticks" in line)
        self.assertIn(f"A rewind of {fire['rewind_ticks']} tick",
                      self.replay("explain", "--shot", fire["shot"]))
        ricochet = self.dumped("--event", "ricochet")[0]
        self.assertIn(f"In tick {ricochet['tick']} it ricocheted off",
                      self.replay("explain", "--shot", ricochet["shot"]))

    def test_diff_names_the_first_tick_and_what_differs(self):
        other = self.folder / "b.ppr"
        self.record(a_range(script=[{"move": [1, 0], "time": 1}]))
        self.assertIn("the same", self.replay("diff", self.file))
        self.record(a_range(script=[{"move": [0.5, 0], "time": 1}]), file=other)
        self.assertRegex(self.replay("diff", other, status=1), "tick 60 .*body 4096: move.x is 1")

    def test_a_long_command_shows_progress_on_a_terminal_only(self):
        self.record(a_range(seconds=200))
        screen, terminal = pty.openpty()
        with subprocess.Popen([PARAPET, "replay", "dump", self.file, "--trace"], stderr=terminal,
                              stdout=subprocess.PIPE) as dump:
            dump.stdout.readline()
            # It cannot finish while its output is not read.
            self.assertRaises(subprocess.TimeoutExpired, dump.wait, 0.4)
            dump.stdout.read()
        os.close(terminal)
        self.assertRegex(os.read(screen, 4096), rb"\d+%")
        os.close(screen)


class Damage(ReplayTest):
    def test_every_command_reads_a_file_that_was_cut(self):
        whole = self.record(DUEL)
        self.file.write_bytes(self.file.read_bytes()[:-40])
        self.assertFalse(json.loads(self.replay("info", "--json"))["complete"])
        self.assertTrue(whole.startswith(self.replay("dump")) and "unfinished" in self.complaint)
        self.assertIn("verified 135 ticks", self.replay("verify"))
        self.assertIn("red", self.replay("stats"))
        self.assertIn("red", self.replay("explain", "--shot", 1))

    def test_damage_fails_with_its_place_after_what_can_be_read(self):
        self.record(DUEL)
        data = bytearray(self.file.read_bytes())
        data[-40] ^= 4
        self.file.write_bytes(data)
        self.assertIn('"hit"', self.replay("dump", status=1))
        self.assertRegex(self.complaint, r"a.ppr: the ticks chunk at byte \d+, after 135 ticks")
        self.replay("verify", status=1)

    def test_what_is_no_replay_or_cannot_be_written_is_refused(self):
        for path, words in (DUEL, "not a replay"), (self.folder, "folder"), (self.file, "No such"):
            self.output("replay", "info", path, status=1)
            self.assertIn(words, self.complaint)
        self.output("sim", DUEL, "--record", "/dev/full", status=1)
        self.assertIn("No space left", self.complaint)
        self.record(a_range())
        self.output("sim", self.folder / "in.json", "--record", self.folder / "in.json", status=2)


def places(view):
    return {unit["team"]: unit["at"][1] for unit in view.get("units", [])}


class Serve(ReplayTest):
    def setUp(self):
        super().setUp()
        self.record(a_range([{"points": [[7, 0], [7, 10]]}], [{"move": [0, 1], "time": 25}],
                            seconds=30))

    def test_each_client_sees_as_the_team_that_it_asks_for(self):
        with Playback(self.file, "--paused") as playback:
            for options, teams in ([], {0, 1}), (["--team", 1], {1}):
                viewer = playback.watch("--spectate", "--all-views", *options)
                self.assertEqual(set(places(viewer.until(places))), teams)

    def test_it_pauses_seeks_and_changes_speed(self):
        with Playback(self.file, "--paused", "--team", 0) as playback:
            viewer = playback.watch("--all-views")
            self.assertEqual(places(viewer.until(places)), {0: 5})
            self.assertIn("paused at tick 1740", playback.say("seek 29s"))
            viewer.until(lambda line: places(line).get(0, 0) > 9)
            self.assertIn("paused at tick 1440", playback.say("seek -5s"))
            viewer.until(lambda line: places(line) == {0: 5})
            playback.say("speed 0", answer="give a factor")
            playback.say("speed 50")
            playback.say("play")
            playback.wait_for("ended at tick 1799")
            viewer.until(lambda line: places(line).get(0, 0) > 9)
            playback.say("quit")
            self.assertEqual(playback.process.wait(), 0)


EVERY_COMMAND = """
function on.start()
  local ann, bob = game.units({team = 0})[1], game.units({team = 1})[1]
  game.remove(game.spawn("s", {17, 2}))
  game.move(bob, {12, 8})
  game.push(bob, {1, 0})
  game.damage(bob, 30, ann)
  game.take(ann, "gun")
  game.give(ann, "gun")
  game.set_door("gate", true)
  game.add_score(1, 5)
  game.publish("plan", string.rep("left ", 50), 0)
end
function on.tick()
  game.heal(game.units({team = 1})[1])
  game.publish("clock", game.time() // 10 | 0)
  if game.time() > 25 then game.end_round(1, "late") end
end
"""


class Commands(ReplayTest):
    def setUp(self):
        super().setUp()
        script = self.folder / "mode.lua"
        script.write_text(EVERY_COMMAND)
        scenario = a_range([{"id": "gate", "points": [[7, 0], [7, 10]], "door": True}], seconds=30)
        scenario["rules"]["script"] = script.name
        self.simulated = self.record(scenario)
        script.unlink()

    def test_a_replay_has_them_all_and_verifies_without_the_script(self):
        self.assertEqual(self.replay("dump"), self.simulated)
        self.assertEqual({line["event"] for line in self.dumped()}, {
            "spawn", "teleport", "damage", "heal", "take", "give", "door", "score", "publish",
            "round_end", "end"})
        self.assertIn("verified", self.replay("verify"))
        self.assertEqual([(line["key"], line["value"])
                          for line in self.dumped("--from", "15s", "--event", "publish")],
                         [("clock", 2), ("result", {"winner": 1, "reason": "late"})])

    def test_published_state_follows_a_seek_and_keeps_to_its_team(self):
        with Playback(self.file, "--paused", "--from", "21s") as playback:
            blue, red = (playback.watch("--team", team) for team in (0, 1))
            self.assertEqual(blue.until(lambda line: line.get("key") == "plan")["team"], 0)
            seen = [red.until(lambda line: "key" in line)]
            playback.say("seek 2s")
            seen.append(red.until(lambda line: "key" in line))
            self.assertEqual([(line["key"], line["value"]) for line in seen],
                             [("clock", 2), ("clock", 0)])


if __name__ == "__main__":
    unittest.main()
