"""The limits of maps, rules and scenarios that the schemas cannot state."""

import unittest

from capped import MIB, LimitTest, costly, count
from toolbox import a_map, a_scenario


def nested(depth):
    return [nested(depth - 1)] if depth else 0


def sending(name="word", value=0):
    return a_scenario(players=[{"name": "p"}],
                      script=[{"time": 0.1, "player": "p", "send": name, "value": value}])


class Files(LimitTest):
    def test_depth(self):
        # No field goes so deep, so the most that can be asked is that the JSON is read.
        self.refuses_to_play("map.name: found a list", a_scenario(map=a_map(name=nested(62))))
        self.refuses_to_play("64 levels", a_scenario(map=a_map(name=nested(63))))

    def test_a_file_that_never_ends(self):
        self.refuses("256 MiB", "map", "check", "/dev/zero")

    def test_a_file_that_is_too_large_is_not_read(self):
        self.allow(128, 5)
        with open(self.folder / "large", "wb") as file:
            file.truncate(256 * MIB + 1)
        for command in (["sim"], ["map", "check"], ["map", "import", "-o", "out.json"],
                        ["map", "check", self.write(a_map()), "--rules"]):
            self.refuses("256 MiB", *command, "large")
        self.server_refuses("256 MiB", "--map", "large")

    def test_text_and_names(self):
        def everywhere(size):
            text = "é" * 512 + "x" * (size - 1024)
            return a_scenario(
                map=a_map(name=text, materials={text: {}}, modifiers={text: {}},
                          image={"file": text}, regions=[{"name": text, "at": [1, 1]}],
                          walls=[{"id": text, "material": text, "points": [[3, 0], [3, 3]]}]),
                rules={"units": {text: {"weapons": [text]}},
                       "weapons": {text: {"kind": "hitscan"}}},
                units=[{"name": text, "type": text, "at": [1.5, 1.5]}],
                script=[{"unit": text, "fire": text}])
        impact = next(event for event in self.holds(1024, everywhere) if event["event"] == "impact")
        self.assertEqual({impact[key] for key in ("unit", "weapon", "wall")}, {"é" * 512})
        game = everywhere(1024)
        self.host("--map", self.write(game["map"], "map.json"),
                  "--rules", self.write({"parapet": 1, **game["rules"]}, "rules.json"))

    def test_a_players_name(self):
        self.holds(63, lambda size: a_scenario(players=[{"name": "n" * size}]))

    def test_a_custom_message(self):
        self.holds(31, lambda size: sending(name="n" * size))
        self.holds(1000, lambda size: sending(value="v" * (size - 2)))
        self.holds(16, lambda depth: sending(value=nested(depth)))
        self.refuses_to_play(1000, sending(value="v" * 2000))

    def test_platforms_in_a_column(self):
        self.holds(8, lambda floors: a_scenario(map=a_map(platforms=[
            {"at": [1, 1], "bottom": 2 * n + 2, "top": 2 * n + 2.2} for n in range(floors)])))

    def test_the_height_that_a_slope_reaches(self):
        self.holds(10000, lambda peak: a_scenario(map=a_map(tiles=[
            {"at": [4, 4], "size": [2, 1], "height": 9000, "slope": [peak - 9000, 0]}])))

    def test_runs_of_a_command_in_one_tick(self):
        def repeating(times):
            return a_scenario(script=[{"unit": "a", "fire": "gun", "repeat": times, "every": 0}])
        events = self.holds(256, repeating)
        self.assertEqual(count(events, "fire") + count(events, "refused"), 256)

    def test_players_within_the_rules(self):
        self.holds(64, lambda players: a_scenario(
            map=a_map(size=[16, 16]), players=[{"name": f"p{n}"} for n in range(players)]))

    def test_units_within_the_rules(self):
        self.holds(3, lambda units: a_scenario(
            rules={"max_bodies": 3, "units": {"soldier": {}}},
            units=[{"name": f"u{n}", "type": "soldier", "at": [1, 1]} for n in range(units)]))

    @costly
    def test_squads_and_units_together(self):
        self.holds(4096, lambda bodies: a_scenario(
            seconds=0.1, map=a_map(size=[80, 80]),
            rules={"max_players": 128, "units": {"soldier": {}}, "squad": ["soldier"] * 32},
            players=[{"name": f"p{n}"} for n in range(128)],
            units=[{"name": "a", "type": "soldier", "at": [1, 1]}] * (bodies - 4096)))

    @costly
    def test_props_leave_room_for_a_player(self):
        def cluttered(props):
            return self.write(a_map(size=[64, 65], props=[
                {"type": "crate", "at": [n % 64 + 0.5, n // 64 + 0.5]} for n in range(props)]))
        rules = self.write({"parapet": 1, "units": {"soldier": {}, "crate": {}}}, "rules.json")
        self.host("--map", cluttered(4095), "--rules", rules)
        self.server_refuses(4096, "--map", cluttered(4096), "--rules", rules)

    def test_the_maps_and_rules_of_a_content_folder(self):
        for folder, limit, content in (("maps", 255, a_map()),
                                       ("rules", 15, {"parapet": 1, "units": {"soldier": {}}})):
            game = self.folder / f"game-of-{folder}"
            game.mkdir()
            for n in range(limit):
                self.write(content, f"{game}/{folder}/{n:031}.json")
            with self.server("--content-dir", game) as server:
                self.assertEqual(server.wait_for("content_load")["games"], limit + 1)
                start = {"name": "final", "map" if folder == "maps" else folder: f"{limit - 1:031}"}
                self.assertEqual(server.call("POST", "/v1/matches", start)[0], 201)
                self.write(content, f"{game}/{folder}/extra.json")
                self.assert_names(limit, server.wait_for("content_fault")["reason"])

    def test_the_name_of_a_file_in_a_content_folder(self):
        (self.folder / "game").mkdir()
        with self.server("--content-dir", self.folder / "game") as server:
            self.write(a_map(), f"game/maps/{'n' * 32}.json")
            self.assert_names(31, server.wait_for("content_fault")["reason"])


if __name__ == "__main__":
    unittest.main()
