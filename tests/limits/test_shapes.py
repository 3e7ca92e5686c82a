"""The largest maps and matches, in the shapes that cost the most."""

import json
import random
import unittest

from capped import MIB, LimitTest, costly, count, heavy
from test_fields import LIST_LIMITS as LIMITS, on_grid
from toolbox import a_map, a_scenario

SEGMENTS = LIMITS["map.walls"]
LARGEST = [1024, 1024]


def listing(document, count, item):
    """Its JSON, with so many of the item in place of "ITEMS". This is far faster than a list."""
    items = ",".join([json.dumps(item, separators=(",", ":"))] * count)
    return json.dumps(document).replace('"ITEMS"', f"[{items}]")


class Maps(LimitTest):
    mebibytes, seconds = 1024, 60

    def setUp(self):
        super().setUp()
        self.dice = random.Random(1)

    def somewhere(self, least, most):
        return round(self.dice.uniform(least, most), 4)

    def serves(self, content):
        """It is checked, drawn, played on, recorded, verified, hosted and joined."""
        file = self.write(content, "map.json")
        self.works("map", "check", file)
        self.works("map", "render", file, "-o", "map.svg")
        self.plays_on(file)
        self.host("--map", file)

    def plays_on(self, file):
        script = [{"unit": "a", "aim": 45, "fire": "gun", "repeat": 6},
                  {"unit": "a", "goto": [7, 7]}]
        events = self.play(a_scenario(map=file.name, seconds=0.1, script=script))
        self.assertEqual(count(events, "fire"), 6)

    def scribble(self, segments):
        return a_map(walls=[{"points": [[self.somewhere(3, 4), self.somewhere(3, 4)]
                                        for _ in range(segments + 1)]}])

    def test_the_last_of_many_overlapping_rectangles_wins(self):
        heights, tiles = {}, []
        for height in range(1, 60):
            (i, right), (j, bottom) = (sorted(self.dice.sample(range(side + 1), 2))
                                       for side in (20, 100))
            tiles.append({"at": [i, j], "size": [right - i, bottom - j], "height": height})
            heights.update({(x, y): height for x in range(i, right) for y in range(j, bottom)})
        surfaces = self.lines("map", "tiles", self.write(a_map(size=[20, 100], tiles=tiles)))
        self.assertEqual({tuple(each["at"]): each["height"] for each in surfaces if each["height"]},
                         heights)

    @costly
    def test_every_segment_in_one_tile(self):
        self.plays_on(self.write(self.scribble(SEGMENTS), "map.json"))

    @costly
    def test_one_point_too_many(self):
        self.refuses(LIMITS["map.walls.0.points"], "map", "check", self.write(
            listing(a_map(walls=[{"points": "ITEMS"}]), SEGMENTS + 2, 0)))

    @costly
    def test_one_wall_too_many(self):
        self.refuses(SEGMENTS, "map", "check",
                     self.write(listing(a_map(walls="ITEMS"), SEGMENTS + 1, 0)))

    @costly
    def test_the_largest_map_is_hosted(self):
        self.host("--map", self.write(a_map(size=LARGEST)))

    @heavy
    def test_spawns_are_picked_for_a_very_wide_body(self):
        for radius in 8, 64:
            events = self.play(a_scenario(
                map=a_map(size=LARGEST), rules={"units": {"giant": {"radius": radius}}}, units=[],
                players=[{"name": "p"}], seconds=0.1))
            self.assertEqual(list(events[-1]["units"]), ["p"])

    @heavy
    def test_every_wall_in_one_tile(self):
        self.serves(a_map(walls=[self.scribble(1)["walls"][0] for _ in range(SEGMENTS)]))

    @heavy
    def test_every_wall_across_the_map(self):
        self.serves(a_map(size=LARGEST, walls=[
            {"points": [[x, self.somewhere(10, 1010)] for x in (10, 1010)]}
            for _ in range(SEGMENTS)]))

    @heavy
    def test_every_wall_a_disc_about_the_middle(self):
        self.serves(a_map(size=LARGEST, walls=[
            {"circle": [512, 512, 1 + n / 500], "filled": True} for n in range(SEGMENTS)]))

    @heavy
    def test_every_wall_a_door_that_can_break(self):
        self.serves(a_map(size=LARGEST, walls=[
            {"points": [[x, y], [x + 1, y]], "door": True, "strength": 5}
            for x in range(10, 1010, 2) for y in range(10, 1010, 2)]))

    @heavy
    def test_every_tile_at_a_height_of_its_own(self):
        self.allow(2048, 60)
        self.serves(a_map(size=LARGEST, tiles=[
            {"at": [i, j], "height": self.somewhere(-10000, 10000)}
            for j in range(8, 1024) for i in range(1024)]))

    @heavy
    def test_every_storey_over_the_whole_map(self):
        self.serves(a_map(size=LARGEST, platforms=[
            {"at": [0, 0], "size": LARGEST, "bottom": 3 * n, "top": 3 * n + 0.5}
            for n in range(1, 9)]))

    @heavy
    def test_every_rectangle_over_the_whole_map(self):
        self.allow(2560, 30)
        most, document = LIMITS["map.tiles"], a_map(size=LARGEST, tiles="ITEMS")
        whole = {"at": [0, 0], "size": LARGEST}
        self.plays_on(self.write(listing(document, most, whole), "map.json"))
        self.refuses(most, "map", "check", self.write(listing(document, most + 1, 0)))

    @heavy
    def test_one_platform_too_many(self):
        # So many sound ones would not fit in a file.
        most, document = LIMITS["map.platforms"], a_map(platforms="ITEMS")
        self.refuses(most, "map", "check", self.write(listing(document, most + 1, 0)))
        self.refuses("platforms[0]", "map", "check", self.write(listing(document, most, 0)))

    @heavy
    def test_the_largest_file(self):
        self.works("map", "check", self.write(json.dumps(a_map()).ljust(256 * MIB)))

    @heavy
    def test_a_file_that_needs_more_memory_than_there_is(self):
        self.refuses("out of memory", "map", "check",
                     self.write(listing(a_map(tiles="ITEMS"), 80 * MIB, {})))

    @heavy
    def test_the_longest_script(self):
        self.allow(4096, 120)
        most, document = LIMITS["script"], a_scenario(seconds=0.1, script="ITEMS")
        self.works("sim", self.write(listing(document, most, {"unit": "a", "aim": 90})))
        self.refuses(most, "sim", self.write(listing(document, most + 1, 0)))


def crowd(place_of, weapon=None, extra=()):
    """4,096 units. Given a weapon, each fires it at once."""
    units = [{"name": f"u{n}", "type": "soldier", "team": n % 2, "at": place_of(n)}
             for n in range(4096)]
    rules = {"units": {"soldier": {"weapons": ["gun"], "hp": 1000000}},
             "weapons": {"gun": {"cooldown": 0, **(weapon or {"kind": "bullet"})}}}
    script = [{"unit": unit["name"], "fire": "gun"} for unit in units if weapon]
    return a_scenario(map=a_map(size=[64, 64]), rules=rules, units=units, seconds=0.05,
                      script=[*script, *extra])


EIGHT_BULLETS = {"kind": "bullet", "count": 8, "fan": 360, "speed": 2}


class Crowds(LimitTest):
    seconds = 60

    @costly
    def test_every_shot_in_flight_and_one_more(self):
        events = self.play(crowd(on_grid, EIGHT_BULLETS,
                                 [{"time": 0.02, "unit": "u0", "fire": "gun"}]))
        self.assertEqual(count(events, "fire"), 32768)
        self.assertEqual([event["reason"] for event in events if event["event"] == "refused"],
                         ["too_many_shots"])

    @heavy
    def test_every_body_and_every_shot_on_one_spot(self):
        events = self.play(crowd(lambda _: [32.5, 32.5], EIGHT_BULLETS))
        self.assertEqual(count(events, "fire"), 32768)

    @heavy
    def test_every_player_is_hosted(self):
        self.allow(2048, 120)
        rules = {"parapet": 1, "max_players": 1024, "teams": 256, "tick_rate": 10,
                 "units": {"soldier": {}}, "squad": ["soldier"] * 4}
        with self.server("--map", self.write(a_map(size=[256, 256]), "map.json"),
                         "--rules", self.write(rules), "--max-clients", 2000) as server:
            bots = "bots", "--connect", server.address, "--seconds", 3, "--timeout", 120, "--json"
            done = self.attempt(*bots, "--count", 1025)
            self.assert_names(1024, server.wait_for("refusal", code="full")["reason"])
            self.assertEqual((done.returncode, len(server.entries("join"))), (1, 1024))


if __name__ == "__main__":
    unittest.main()
