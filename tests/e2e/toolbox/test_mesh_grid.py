"""What the grid generator makes of a level's shapes and names."""

import math
import os
import random
import unittest

from meshes import (MeshTest, box, embedded, flipped, gltf, mapped, obj, sheet, staircase, turn,
                    turned)
from toolbox import a_map, a_scenario

FLOOR = sheet(0, 0, 8, 8)
SEED = int(os.environ.get("PP_SEED", 1))


class PlayedTest(MeshTest):
    def play(self, places, script, seconds=2):
        """Runs units a, b, ... who cannot jump on the imported map."""
        scenario = a_scenario(map="out.json", seconds=seconds, script=script)
        scenario["rules"]["units"]["soldier"]["jump"] = 0
        scenario["units"] = [{"name": name, "type": "soldier", "team": team, "at": list(at)}
                             for team, (name, at) in enumerate(zip("ab", places))]
        return self.lines("sim", self.write(scenario, "scenario.json"))

    def has_path(self, *tiles):
        return self.attempt("map", "path", "out.json", *tiles).returncode == 0


class Columns(PlayedTest):
    def test_a_plain_floor_is_one_rectangle_from_the_floor_of_its_least_corner(self):
        made = self.convert(obj(a=sheet(-3.25, 10, 5, 14, -2.5)))
        self.assertEqual((made["size"], made["origin"]), ([9, 4], [-4, 10]))
        self.assertEqual(made["tiles"], [{"at": [0, 0], "size": [9, 4], "kind": "void"},
                                         {"at": [1, 0], "size": [8, 4], "height": -2.5}])

    def test_a_concave_face_leaves_its_notch_void(self):
        self.convert(obj(a=[[(4, 0, 0), (0, 0, 0), (0, 0, 4), (1, 0, 4), (1, 0, 1), (4, 0, 1)]]))
        self.assertEqual(set(self.heights()),
                         {(n, 0) for n in range(4)} | {(0, n) for n in range(4)})

    def test_only_storeys_with_headroom_count(self):
        level = obj(a=FLOOR, bridge=box(0, 0, 8, 1, 2, 2.25), table=box(0, 2, 1, 3, 0.9, 1),
                    deck=sheet(0, 0, 1, 1, 40), crate=box(4, 4, 6, 6, -0.2, 3),
                    hollow=box(0, 5, 3, 8, 0, 3, underside=False),
                    lid=flipped(sheet(7, 7, 8, 8, 4)))
        made = self.convert(level)
        heights = self.heights()
        self.assertEqual([heights[at] for at in [(0, 0), (1, 0), (0, 2), (4, 4), (1, 6), (7, 7)]],
                         [[0, 2.25, 40], [0, 2.25], [1], [3], [3], [0]])
        self.assertIn({"at": [0, 0], "size": [8, 1], "bottom": 2, "top": 2.25}, made["platforms"])
        self.assertNotIn("walls", made)
        self.convert(level, "--headroom", 0.5)
        self.assertEqual(self.heights()[0, 2], [0, 1])

    def test_a_bridge_between_voids_stays_open_underneath(self):
        made = self.convert(obj(a=sheet(0, 0, 2, 2), bridge=box(2, 0, 6, 1, 3, 3.5)))
        self.assertEqual(made["platforms"],
                         [{"at": [2, 0], "size": [4, 1], "bottom": 3, "top": 3.5}])

    def test_a_room_is_seen_from_inside_and_a_crate_that_is_inside_out_is_not(self):
        self.convert(obj(room=flipped(box(0, 0, 8, 8, 0, 5)), crate=flipped(box(2, 2, 4, 4, 0, 2))))
        self.assertEqual((self.heights()[0, 0], self.heights()[2, 2]), ([0], [2]))
        self.assertIn("inside out: 1", self.summary)

    def test_a_floor_that_faces_down_is_explained_and_can_be_named(self):
        self.assertIn("faces point down", self.refused(obj(a=flipped(FLOOR))))
        self.convert(obj(a=flipped(FLOOR)), "--ground", "A")
        self.assertEqual(len(self.heights()), 64)

    def test_too_many_storeys_are_refused_and_bounds_select_some(self):
        tower = obj(a=[face for n in range(9) for face in sheet(0, 0, 4, 4, 3 * n)])
        self.assertIn("limit of 8 storeys", self.refused(tower))
        made = self.convert(tower, "--bounds", "1,2,1,3,7,4")
        self.assertEqual((made["size"], made["origin"], self.heights()[0, 0]),
                         ([2, 3], [1, 1], [3, 6]))


class Slopes(PlayedTest):
    def test_a_ramp_keeps_its_plane_up_to_its_edges(self):
        made = self.convert(obj(a=sheet(0, 0.3, 6, 3.7, 1, rise=0.5)))
        self.assertEqual(made["tiles"],
                         [{"at": [0, 0], "size": [6, 4], "height": 2.5, "slope": [0.5, 0]}])

    def test_tiles_at_a_cliff_stay_flat(self):
        for height in (0.25, 0.5, 0.9, 3):
            for degrees in (0, 20, 45):
                with self.subTest(height=height, degrees=degrees):
                    block = turned(box(-2, -2, 2, 2, 0, height), degrees, 4.3, 4.2)
                    self.convert(obj(a=FLOOR, b=block))
                    lines = [line for column in self.surfaces().values() for line in column]
                    self.assertEqual({tuple(line["normal"]) for line in lines}, {(0, 0, 1)})
                    self.assertEqual({round(line["height"], 2) for line in lines}, {0, height})

    def test_any_staircase_however_turned_is_walked_without_jumping(self):
        chance = random.Random(SEED)
        for riser, tread in [(0.17, 0.28), (0.2, 0.25), (0.25, 0.5), (0.4, 0.5), (0.5, 0.5),
                             (0.45, 0.9), (0.7, 0.9), (1.4, 2)]:
            for degrees in (0, 45, chance.uniform(0, 360)):
                steps = max(math.ceil(3 / riser), 5)
                x, z = 16 + chance.random(), 16 + chance.random()
                with self.subTest(PP_SEED=SEED, riser=riser, tread=tread, degrees=degrees):
                    stairs = turned(staircase(steps, riser, tread), degrees, x, z)
                    self.convert(obj(a=sheet(0, 0, 33, 33), b=stairs))
                    x0, z0 = turn(degrees, -3, 0)
                    x1, z1 = turn(degrees, (steps - 1) * tread + 2, 0)
                    goal = [math.floor(x + x1), math.floor(z + z1)]
                    order = {"time": 0, "unit": "a", "goto": goal}
                    *_, arrival, _ = self.play([(x + x0, z + z0)], [order], 8)
                    self.assertEqual(arrival["event"], "arrive")
                    self.assertAlmostEqual(arrival["at"][2], steps * riser, delta=0.02)

    def test_a_straight_staircase_has_its_true_slope(self):
        self.convert(obj(a=sheet(-2, -2, 12, 2), b=staircase(24, 0.2, 0.25)))
        for i in range(3, 7):
            x, y, z = self.surfaces()[i, 1][0]["normal"]
            self.assertAlmostEqual(-x / z, 0.8, delta=0.01)
            self.assertEqual(y, 0)

    def test_ground_beyond_the_greatest_slope_cannot_be_climbed(self):
        for rise, options, climbs in [(0.8, [], True), (0.8, ["--max-slope", 30], False),
                                      (2, [], False)]:
            hill = sheet(0, 0, 2, 2) + sheet(2, 0, 6, 2, 0, rise) + sheet(6, 0, 8, 2, 4 * rise)
            self.convert(obj(a=hill), *options)
            self.assertEqual(self.has_path(0, 0, 7, 0), climbs)


class Walls(PlayedTest):
    def test_a_thin_wall_anywhere_stops_bodies_shots_and_sight(self):
        chance = random.Random(SEED)
        for n in range(12):
            degrees, x = (0 if n < 4 else chance.uniform(-40, 40)), chance.uniform(3.5, 4.5)
            wall = box(0, -9, 0.05, 9, 0, 3) if n % 2 else box(0, -9, 1, 9, 0, 3)[1:2]
            with self.subTest(PP_SEED=SEED, degrees=degrees, x=x):
                name = "wall" if n % 4 < 2 else "b"
                self.convert(obj(a=FLOOR, **{name: turned(wall, degrees, x, 4)}), "--bounds",
                             "0,0,8,8")
                order = {"time": 0, "unit": "a", "fire": "gun", "move": [1, 0]}
                events = self.play([(1.5, 4), (6.5, 4)], [order], 1.5)
                self.assertEqual([event["event"] for event in events], ["fire", "impact", "end"])
                self.assertAlmostEqual(events[1]["at"][0], x, delta=0.7 if degrees else 0.55)
                self.assertEqual(events[-1]["units"]["a"]["sees"], [])
                end_x, end_y, _ = events[-1]["units"]["a"]["at"]
                self.assertLess(turn(-degrees, end_x - x, end_y - 4)[0], 0.5)
                self.assertFalse(self.has_path(1, 4, 6, 4))

    def test_walls_have_their_heights_and_are_joined(self):
        made = self.convert(obj(a=FLOOR, low=box(2.05, 0, 2.15, 8, 0, 1),
                                kerb=box(3, 0, 3.1, 8, 0, 0.2),
                                beam=box(5.85, 0, 5.95, 8, 2, 2.5)))
        self.assertEqual([(sorted(wall["points"]), wall.get("bottom"), wall["top"])
                          for wall in made["walls"]],
                         [([[2.1, 0], [2.1, 8]], None, 1), ([[5.9, 0], [5.9, 8]], 2, 2.5)])

    def test_a_wall_upstairs_leaves_the_floor_below_open(self):
        made = self.convert(obj(a=FLOOR, b=box(0, 0, 8, 8, 2.8, 3), c=box(3.95, 0, 4.05, 8, 3, 6)))
        self.assertEqual([(wall["bottom"], wall["top"]) for wall in made["walls"]], [(3, 6)])
        self.assertTrue(self.has_path(0, 0, 7, 7))

    def test_a_doorway_one_tile_wide_lets_paths_through_wherever_it_is(self):
        for z in (3, 3.3, 3.5, 3.8):
            self.convert(obj(a=FLOOR, b=box(4.1, 0, 4.3, z, 0, 3) + box(4.1, z + 1, 4.3, 8, 0, 3)))
            self.assertTrue(self.has_path(0, 0, 7, 7), z)

    def test_a_thick_wall_that_nobody_can_look_over_is_blocked(self):
        made = self.convert(obj(a=FLOOR, Wall_01=box(3, 0, 5, 8, 0, 3)))
        self.assertIn({"at": [3, 0], "size": [2, 8], "kind": "blocked"}, made["tiles"])


class Names(PlayedTest):
    def test_ignored_objects_leave_no_trace_and_patterns_override_the_defaults(self):
        level = obj(a=FLOOR, SkyBox=box(-50, -50, 50, 50, -9, 30), bush=box(1, 1, 2, 2, 0, 1),
                    decor_stage=box(4, 4, 5, 5, 0, 1))
        made = self.convert(level, "--ignore", "bu*", "--ground", "*stage")
        self.assertEqual((made["size"], self.heights()[1, 1], self.heights()[4, 4]),
                         ([8, 8], [0], [1]))
        self.assertIn("objects ignored: 2", self.summary)

    def test_default_patterns_pass_over_longer_words(self):
        post = box(1, 1, 2, 2, 0, 1)
        self.convert(obj(Floor_Decorated=FLOOR, Big_Ground=post, Underground_Wall=post,
                         Decor=post, decor_2=post, Decorations=post))
        self.assertIn("ground: 2, wall: 1, spawn: 0, unsorted: 0", self.summary)
        self.assertIn("objects ignored: 3", self.summary)

    def test_markers_become_spawns_on_their_storey_with_room_to_stand(self):
        nodes = [{"mesh": 0}, {"mesh": 0, "translation": [0, 3, 0]},
                 {"name": "Spawns_Team1", "children": [3], "translation": [2, 0, 0]},
                 {"name": "Empty", "translation": [0.25, 3.4, 1.5]},
                 {"name": "spawn.002", "translation": [0.1, 0, 5.5]},
                 {"name": "PlayerStart", "translation": [30, 0, 0]}]
        made = self.convert(embedded(*gltf(FLOOR, nodes, [0, 1, 2, 4, 5])))
        self.assertEqual(made["spawns"],
                         [{"team": 1, "at": [2.25, 1.5], "z": 3}, {"at": [0.5, 5.5], "z": 0}])
        self.assertIn("moved to fit: 1", self.summary)
        self.assertIn("spawns without room: 1", self.summary)
        made = self.convert(obj(a=FLOOR, start=box(2, 2, 3, 3, 0, 2)), "--spawn", "start")
        self.assertEqual(made["spawns"], [{"at": [2.5, 2.5], "z": 0}])

    def test_materials_and_modifiers_go_by_name(self):
        self.write(a_map(materials={"glass": {"see_through": True}, "steel": {"surface": "smooth"}},
                         modifiers={"mud": {"speed_factor": 0.5}}), "palette.json")
        level = obj(a=sheet(0, 0, 8, 4), Floor_Mud=sheet(0, 4, 8, 8),
                    glass=box(2.4, 0, 2.6, 8, 0, 3),
                    fibreglass=box(4, 0, 4.1, 8, 0, 1), b=box(6, 0, 6.1, 8, 0, 1))
        made = self.convert(level.replace("o b\n", "o b\nusemtl Steel.001\n"), "--materials",
                            "palette.json")
        self.assertEqual([wall.get("material") for wall in made["walls"]],
                         [None, "glass", "glass", "steel"])
        self.assertEqual([tiles.get("modifier") for tiles in made["tiles"]], [None, "mud"])
        self.assertEqual(self.play([(1.5, 4), (3.5, 4)], [])[-1]["units"]["a"]["sees"], ["b"])


class Frames(MeshTest):
    def test_tile_size_and_up_axis_are_applied_and_recorded(self):
        level = FLOOR + box(1, 5, 2, 6, 0, 1)
        plain = self.convert(obj(a=level))
        upright = mapped(level, lambda x, y, z: (100 * x + 300, 700 - 100 * z, 100 * y))
        made = self.convert(obj(a=upright), "--up", "z", "--tile-size", 100)
        self.assertEqual(made, {**plain, "origin": [300, 700], "tile_size": 100, "up": "z"})

    def test_a_distant_level_loses_no_detail(self):
        level = FLOOR + box(4.05, 0, 4.15, 8, 0, 1)
        near = self.convert(obj(a=level))
        far = self.convert(obj(a=mapped(level, lambda x, y, z: (x + 5e7, y, z - 4e6))))
        self.assertEqual(far, {**near, "origin": [5e7, -4e6]})

    def test_bounds_and_sizes_are_checked(self):
        self.assertIn("limit of 1024", self.refused(obj(a=sheet(0, 0, 2000, 4))))
        self.assertIn("limit of 9984", self.refused(obj(a=sheet(0, 0, 4, 4, 1e5))))
        self.assertIn("not two corners", self.refused(obj(a=FLOOR), "--bounds", "0,0,nan,4"))
        self.assertIn("within --bounds", self.refused(obj(a=FLOOR), "--bounds", "20,20,30,30"))
        self.assertIn("tiles covered", self.refused(obj(a=sheet(0, 0, 1000, 1000) * 50)))


if __name__ == "__main__":
    unittest.main()
