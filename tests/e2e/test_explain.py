"""The cause that `parapet replay explain` gives for a miss."""

import json
import math
import tempfile
import unittest
from pathlib import Path

from hosting import PARAPET, run

ROOT = Path(__file__).resolve().parents[2]
BUSY = ROOT / "tests/compat/simulation-1/busy.ppr"

GUN = {"kind": "bullet", "speed": 20, "range": 15}
#: From `ann`, each reaches as far as x = 4.
BLOWS = ({"kind": "sector", "reach": 2},
         {"kind": "slash", "ends": [[1.85, -0.8, 1], [1.85, 0.8, 1]]})
#: Raises the tile that starts at (3, 5).
LEDGE = {"at": [3, 5], "height": 2}


def printed(*arguments):
    done = run(PARAPET, *map(str, arguments))
    assert done.returncode == 0, done.stderr
    return done.stdout


def verdict_of(replay, shot):
    story = printed("replay", "explain", replay, "--shot", shot)
    return [line for line in story.splitlines()[1:] if not line.startswith(" ")]


def a_wall(x, **traits):
    return {"id": "barn", "points": [[x, 0], [x, 10]], **traits}


def a_unit(name, team, x, y=5.5):
    return {"name": name, "type": "s", "team": team, "at": [x, y]}


def verdict(weapon, *others, script=(), aim=0, **map_fields):
    """`ann`, at (2, 5.5), fires in tick 6. Bodies are 0.3 in radius and 1.5 high."""
    scenario = {
        "parapet": 1, "seconds": 2, "map": {"size": [20, 10], **map_fields},
        "rules": {"units": {"s": {"weapons": ["arm", "axe"]}},
                  "weapons": {"arm": weapon, "axe": {"kind": "sector", "damage": 100}}},
        "units": [a_unit("ann", 0, 2), *others],
        "script": [{"time": 0.1, "unit": "ann", "aim": aim, "fire": "arm"}, *script]}
    with tempfile.TemporaryDirectory() as folder:
        file, replay = Path(folder, "in.json"), Path(folder, "a.ppr")
        file.write_text(json.dumps(scenario))
        printed("sim", file, "--record", replay)
        return verdict_of(replay, 1)


class Explained(unittest.TestCase):
    def assert_missed(self, lines, cause, nearest=None):
        self.assertEqual(lines[0], f"It missed: {cause}.")
        self.assertEqual([line.partition("it was ")[2] for line in lines[1:]],
                         [f"{nearest}."] if nearest else [])


class Shots(Explained):
    bob = a_unit("bob", 1, 12)

    def test_what_cuts_the_path_before_the_body_is_the_cause(self):
        for wall, cause in ((a_wall(9), "stopped it"), (a_wall(9, cover=99.99), "stopped it"),
                            (a_wall(9, surface="smooth"), "turned it away")):
            self.assert_missed(verdict(GUN, self.bob, walls=[wall]), f'the wall "barn" {cause}',
                               "2.70 tiles short of bob")
        self.assert_missed(verdict({"kind": "hitscan", "range": 4}, self.bob),
                           "it used up its range of 4.00 tiles", "5.70 tiles short of bob")

    def test_what_it_meets_after_the_body_is_not(self):
        self.assert_missed(verdict(GUN, a_unit("bob", 1, 12, 6.5), walls=[a_wall(14)]),
                           "it went wide of bob", "0.70 tiles wide of bob")

    def test_a_body_on_another_level_is_passed_over_or_under(self):
        tower = {"at": [1, 5], "size": [2, 1], "height": 2}
        self.assert_missed(verdict(GUN, self.bob, tiles=[tower]),
                           "it went over bob", "1.50 tiles over bob")
        bridge = {"at": [11, 5], "size": [2, 1], "bottom": 1.8, "top": 2}
        self.assert_missed(verdict(GUN, {**self.bob, "z": 2}, platforms=[bridge]),
                           "it went under bob", "1.00 tiles under bob")

    def test_a_copy_that_leaves_the_aim_blames_the_fan(self):
        gap = 10 * math.sin(math.radians(10)) - 0.3
        self.assert_missed(verdict({**GUN, "count": 2, "fan": 20}, self.bob),
                           "the aim was on bob, but spread and fan turned it wide",
                           f"{gap:.2f} tiles wide of bob")

    def test_a_body_may_step_aside_or_die_while_it_flies(self):
        steps = [{"time": 0.2, "unit": "bob", "move": [0, 1]},
                 {"time": 0.45, "unit": "bob", "move": [0, 0]}]
        self.assert_missed(verdict(GUN, self.bob, script=steps),
                           "it was on target, but bob moved 1.00 tiles while it flew",
                           "0.70 tiles wide of bob")
        kill = {"time": 0.2, "unit": "cy", "aim": 270, "fire": "axe"}
        self.assert_missed(verdict(GUN, self.bob, a_unit("cy", 0, 12, 7), script=[kill]),
                           "bob was dead before it got there")

    def test_the_body_in_the_line_of_fire_counts_before_one_beside_it(self):
        self.assert_missed(verdict(GUN, self.bob, a_unit("cy", 1, 5, 7.5), walls=[a_wall(9)]),
                           'the wall "barn" stopped it', "2.70 tiles short of bob")

    def test_with_nobody_ahead_its_end_is_the_cause(self):
        self.assert_missed(verdict(GUN, self.bob, aim=180), "the map's edge stopped it")

    def test_a_rewound_miss_is_clear_of_bodies_as_they_were(self):
        # In this match, some of them cross a body as it is in the present.
        fired = map(json.loads, printed("replay", "dump", BUSY, "--event", "fire").splitlines())
        told = [line for fire in fired if fire.get("rewind_ticks")
                for line in verdict_of(BUSY, fire["shot"]) if line.startswith("At its nearest")]
        self.assertGreater(len(told), 20)
        self.assertEqual([line for line in told if "less than" in line], [])


class Blows(Explained):
    def test_what_shelters_a_body_is_named(self):
        for blow in BLOWS:
            for traits in {}, {"door": True}, {"cover": 99.99}, {"strength": 1}:
                with self.subTest(kind=blow["kind"], **traits):
                    self.assert_missed(
                        verdict(blow, a_unit("bob", 1, 4), walls=[a_wall(3.5, **traits)]),
                        'the wall "barn" stopped it on its way to bob')
        self.assert_missed(verdict({"kind": "sector", "reach": 3}, a_unit("bob", 1, 4.5),
                                   tiles=[LEDGE]), "the terrain stopped it on its way to bob")

    def test_a_door_that_has_been_opened_is_not(self):
        walls = [a_wall(2.5, door=True, id="gate"), a_wall(3.6)]
        script = [{"unit": "ann", "use": True}]
        for blow in BLOWS:
            self.assert_missed(verdict(blow, a_unit("bob", 1, 4), walls=walls, script=script),
                               'the wall "barn" stopped it on its way to bob')

    def test_a_thrown_slash_is_followed_to_the_wall(self):
        self.assert_missed(verdict({"kind": "slash", "speed": 10, "lifetime": 1},
                                   a_unit("bob", 1, 9), walls=[a_wall(7)]),
                           'the wall "barn" stopped it on its way to bob')

    def test_a_wall_is_not_blamed_for_a_body_out_of_reach(self):
        for blow in BLOWS:
            self.assert_missed(verdict(blow, a_unit("bob", 1, 5), walls=[a_wall(3.5)]),
                               "bob was out of its reach", "0.70 tiles short of bob")
            self.assert_missed(verdict(blow, a_unit("bob", 1, 12)),
                               "no body that it could harm was near it")

    def test_a_body_to_one_side_or_above_is_passed(self):
        sector, slash = BLOWS
        self.assert_missed(verdict(slash, a_unit("bob", 1, 3.85, 7.1)), "it went wide of bob",
                           "0.50 tiles wide of bob")
        self.assert_missed(verdict(sector, a_unit("bob", 1, 0.7)), "it went wide of bob",
                           "0.50 tiles wide of bob")
        for blow, gap in (sector, "0.50"), (slash, "0.90"):
            self.assert_missed(verdict(blow, a_unit("bob", 1, 3.6), tiles=[LEDGE]),
                               "it went under bob", f"{gap} tiles under bob")

    def test_any_kind_tells_of_a_team_mate_in_its_way(self):
        for weapon in GUN, *BLOWS:
            self.assertRegex(verdict(weapon, a_unit("bob", 0, 4))[-1],
                             "passed through its own team's bob, as friendly_fire is off")


if __name__ == "__main__":
    unittest.main()
