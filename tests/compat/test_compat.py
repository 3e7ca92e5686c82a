"""Results do not change within a simulation version, and every old replay reads as it did."""

import json
import shutil
import subprocess
import tempfile
import unittest

import pins  # First: it puts tests/e2e on the path.
import reader
from hosting import PARAPET, Server
from pins import HERE, READINGS
from playback import Playback

CURE = ("the simulation gives other results. If that is meant, raise PP_SIMULATION_VERSION in "
        "server/sim/version.h and run tests/compat/pin.sh")
NAME_FROM_A_SERVER = "20260131-235959.999-0123456789ab.ppr"
REPLAYS = sorted(HERE.glob("simulation-*/*.ppr"))


def version_of(replay):
    return int(replay.parent.name.split("-")[1])


def still_holds(old, new):
    """Later releases may add members, and change none."""
    if isinstance(old, dict):
        return all(key in new and still_holds(value, new[key]) for key, value in old.items())
    if isinstance(old, list):
        return len(old) == len(new) and all(map(still_holds, old, new))
    return old == new


class Compatibility(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.version, cls.busy = pins.busy_results()

    def pinned(self, kind):
        path = HERE / f"simulation-{self.version}/results.txt"
        self.assertTrue(path.exists(), "this version is not pinned; run tests/compat/pin.sh")
        return [line for line in path.read_text().splitlines() if line.startswith(kind)]

    def test_the_busy_match_gives_the_pinned_results(self):
        self.assertEqual(self.busy, self.pinned("busy"), CURE)

    def test_each_scenario_that_is_unchanged_gives_its_pinned_result(self):
        compared = 0
        for line in self.pinned("scenario"):
            now = pins.scenario_result(line.split()[1])
            if now and now.split()[2] == line.split()[2]:
                self.assertEqual(now, line, CURE)
                compared += 1
        self.assertGreater(compared, 50)

    def test_each_stored_scenario_gives_its_pinned_result(self):
        self.assertEqual([*map(pins.stored_result, pins.STORED_SCENARIOS)], self.pinned("stored"))

    def test_each_stored_game_is_sound_and_can_be_played(self):
        games = sorted(HERE.glob("games-*/*/rules.json"))
        self.assertGreaterEqual(len(games), 4)
        for rules in games:
            map_file = rules.with_name("map.json")
            pins.output(PARAPET, "map", "check", map_file, "--rules", rules)
            with Server("--map", map_file, "--rules", rules) as server:
                pins.output(PARAPET, "bots", "--connect", server.address, "--seconds", "0.5")
                self.assertEqual(server.entries("script_fault"), [])

    def test_a_saved_match_resumes(self):
        with tempfile.TemporaryDirectory() as folder:
            replay = shutil.copy(HERE / f"simulation-{self.version}/hosted.ppr",
                                 f"{folder}/{NAME_FROM_A_SERVER}")
            saved = json.loads(pins.read(replay, "info.json"))
            with Server(*pins.HOSTED_GAME, "--replay-dir", folder, "--resume") as server:
                self.assertEqual(server.wait_for("match_resume")["ticks"], saved["ticks"])
                pins.output(PARAPET, "bots", "--connect", server.address, "--seconds", "0.5")
            self.assertGreater(json.loads(pins.read(replay, "info.json"))["ticks"], saved["ticks"])
            pins.output(PARAPET, "replay", "verify", replay)

    def test_no_version_has_lost_its_replays(self):
        self.assertEqual({version_of(path) for path in REPLAYS}, set(range(1, self.version + 1)))

    def test_each_replay_reads_as_it_did(self):
        for replay in REPLAYS:
            for suffix in READINGS:
                old = replay.with_suffix(f".{suffix}").read_bytes().splitlines()
                new = pins.read(replay, suffix).splitlines()
                self.assertEqual(len(old), len(new), f"{replay} {suffix}")
                for before, now in zip(old, new):
                    self.assertTrue(still_holds(json.loads(before), json.loads(now)), (before, now))

    def test_each_replay_verifies_or_names_its_version(self):
        for replay in REPLAYS:
            done = subprocess.run([PARAPET, "replay", "verify", replay], capture_output=True,
                                  text=True, timeout=200)
            if version_of(replay) == self.version:
                self.assertEqual(done.returncode, 0, f"{done.stderr}{CURE}")
            else:
                self.assertEqual(done.returncode, 1)
                self.assertIn(f"needs simulation version {version_of(replay)}", done.stderr)

    def test_a_reader_made_from_the_docs_finds_the_same(self):
        for replay in REPLAYS:
            *lines, end = map(json.loads, pins.read(replay, "dump.jsonl").splitlines())
            ticks = [frame for frame, is_key in reader.frames(replay.read_bytes()) if not is_key]
            if replay.stem == "hosted":
                # It is unfinished, so its dump has no last line to compare with.
                self.assertEqual(len(ticks), json.loads(pins.read(replay, "info.json"))["ticks"])
                continue
            self.assertEqual((len(ticks), ticks[-1].hash), (end["tick"], end["hash"]))
            events = [event for frame in ticks for event in frame["events"] if event["shot"]]
            units = ticks[-1]["roles"] or ticks[-1]["bodies"]
            bodies = [units[key] for key in sorted(units)]
            told = [line for line in lines if "shot" in line] + list(end["units"].values())
            self.assertEqual(len(events + bodies), len(told))
            for row, line in zip(events + bodies, told):
                self.assertEqual(row.get("shot"), line.get("shot"))
                for axis in range(3):
                    self.assertAlmostEqual(row[f"at{axis}"] / 65536, line["at"][axis], delta=1e-4)

    def test_each_duel_plays_its_hits_to_a_client(self):
        for replay in HERE.glob("simulation-*/duel.ppr"):
            lines = map(json.loads, replay.with_suffix(".dump.jsonl").read_text().splitlines())
            hits = [line["damage"] for line in lines if line["event"] == "hit"]
            with Playback(replay, "--speed", 4, "--once") as playback:
                seen = playback.watch().until_end()
            self.assertEqual([line["damage"] for line in seen if line.get("event") == "hit"], hits)


if __name__ == "__main__":
    unittest.main()
