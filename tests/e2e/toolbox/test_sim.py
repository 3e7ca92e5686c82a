"""`parapet sim` itself; tests/scenarios has the mechanics."""

import unittest

from toolbox import EXAMPLES, ToolboxTest, a_map, a_scenario


class Sim(ToolboxTest):
    def events(self, scenario, kind, *options):
        lines = self.lines("sim", self.write(scenario), *options)
        return [line for line in lines if line["event"] == kind]

    def test_the_seed_decides_the_run(self):
        duel = EXAMPLES / "duel.json"
        self.assertEqual(self.lines("sim", duel), self.lines("sim", duel, "--seed", 1))
        self.assertNotEqual(self.lines("sim", duel)[:-1], self.lines("sim", duel, "--seed=2")[:-1])

    def test_paths_are_relative_to_the_scenario(self):
        self.write(a_map(ground=-3), "game/yard.json")
        [end] = self.lines("sim", self.write(a_scenario(map=".\\yard.json"), "game/s.json"))
        self.assertEqual(end["units"]["a"]["at"], [1.5, 1.5, -3])

    def test_a_recording_replaces_none_of_the_files_of_its_run(self):
        parts = {"map": a_map(), "script": "",
                 "rules": {"parapet": 1, "script": "script", **a_scenario()["rules"]},
                 "scenario": a_scenario(map="map", rules="rules")}
        paths = {name: self.folder / self.write(part, name) for name, part in parts.items()}
        for name, path in paths.items():
            before = path.read_bytes()
            self.assertIn(f"would overwrite the {name};",
                          self.refusal("sim", "scenario", "--record", path, status=2))
            self.assertEqual(path.read_bytes(), before)

    def test_a_dash_never_names_a_file_to_write(self):
        self.assertIn("<svg", self.output("map", "render", self.write(a_map()), "-o", "-"))
        for command in (["sim", self.write(a_scenario()), "--record"],
                        ["map", "import", self.write("type octile", "in.map"), "-o"]):
            self.assertIn("name a file", self.refusal(*command, "-", status=2))
        self.assertFalse((self.folder / "-").exists())

    def test_cues_run_in_their_ticks_however_often_they_repeat(self):
        script = [{"time": 0.1, "unit": "a", "fire": "gun", "repeat": 2000000000, "every": 0.25},
                  {"time": 0, "unit": "a", "fire": "gun", "repeat": 2}]
        fired = self.events(a_scenario(script=script), "fire")
        self.assertEqual([line["tick"] for line in fired], [0, 1, 6, 21, 36, 51])

    def test_a_cue_that_comes_too_late_is_warned_of(self):
        script = [{"time": time, "unit": "a", "fire": "gun"} for time in (0.98, 1, 2)]
        done = self.attempt("sim", self.write(a_scenario(script=script)))
        self.assertEqual((done.returncode, done.stdout.count('"fire"')), (0, 1))
        self.assertRegex(done.stderr, r"\Ain.json: script\[1\].time: warning: .*\n\Z")

    def test_no_event_is_dropped(self):
        scenario = a_scenario(script=[{"unit": "a", "fire": "gun"}])
        scenario["rules"]["weapons"]["gun"].update(count=256, fan=300)
        self.assertEqual(len(self.events(scenario, "impact")), 256)

    def test_a_trace_has_every_tick(self):
        states = self.events(a_scenario(), "state", "--trace")
        self.assertEqual([line["tick"] for line in states], list(range(60)))

    def test_with_a_mode_units_respawn_by_name_and_the_round_ends_the_run(self):
        scenario = a_scenario(seconds=5, script=[{"unit": "a", "fire": "gun", "repeat": 300}],
                              map=a_map(spawns=[{"at": [5.5, 1.5]}]))
        scenario["units"].append({"name": "b", "type": "soldier", "team": 7, "at": [3.5, 1.5]})
        self.assertEqual(self.events(scenario, "spawn"), [])
        scenario["rules"].update(mode="team_deathmatch", respawn=0.5, score_limit=2)
        self.assertEqual([line["unit"] for line in self.events(scenario, "death")], ["b", "b"])
        self.assertLess(self.events(scenario, "end")[0]["time"], 1)

    def test_faulty_scenarios(self):
        unit = a_scenario()["units"][0]
        wall = {"id": "w", "points": [[1.5, 0], [1.5, 8]]}
        for fields, message in [
            ({"units": [unit, unit]}, 'units[1].name: "a" is also the name of entry 0'),
            ({"units": [{**unit, "type": "solider"}]}, 'did you mean "soldier"?'),
            ({"units": [{**unit, "at": [9, 1]}]}, "units[0].at: this is off the map"),
            ({"map": a_map(walls=[wall])}, 'inside the wall "w"'),
            ({"map": a_map(tiles=[{"at": [1, 1], "kind": "blocked"}])}, "inside terrain"),
            ({"map": "gone.json"}, "gone.json: cannot open"),
            ({"script": [{"unit": "z"}]}, 'script[0].unit: there is no unit "z"'),
            ({"script": [{"unit": "a", "repeat": 999, "every": 0}]}, "256 runs in one tick"),
        ]:
            self.assertIn(message, self.refusal("sim", self.write(a_scenario(**fields))))


if __name__ == "__main__":
    unittest.main()
