"""`parapet map check`, `tiles` and `path`."""

import unittest

from toolbox import EXAMPLES, ToolboxTest, a_map


class Map(ToolboxTest):
    def test_the_arena_is_sound_and_connected(self):
        arena = EXAMPLES / "map.json"
        self.assertIn("ok", self.output("map", "check", arena, "--rules", EXAMPLES / "rules.json"))
        for goal in [37, 16], [11, 1], [20, 13, "--to-z", 2]:
            [path] = self.lines("map", "path", arena, 2, 11, *goal)
            self.assertEqual(path["tiles"][-1], goal[:2])

    def test_each_spawn_in_a_wall_is_named(self):
        content = a_map(walls=[{"id": "north", "points": [[0, 2], [8, 2]]}],
                        spawns=[{"at": [1, 1]}, {"at": [1, 2]}, {"at": [5, 2]}])
        self.assertRegex(self.refusal("map", "check", self.write(content)),
                         r"^in.json: spawns\[1\].*north.*\nin.json: spawns\[2\].*\n$")

    def warnings(self, content, *options):
        done = self.attempt("map", "check", self.write(content), *options)
        self.assertEqual(done.returncode, 0, done.stderr)
        return done.stderr.splitlines()

    def test_each_gap_is_named_once(self):
        post = {"id": "post", "points": [[4, 1], [4, 6]]}
        for wall, message in [
            ({"points": [[1, 3], [3.98, 3]]}, '0.02 short of "post"; to close the gap, move it to '
                                              '[4, 3]'),
            ({"points": [[4.01, 6.01], [6, 7]]}, 'walls[0].points[1]: warning: "post" ends'),
            ({"points": [[1, 1], [2, 1], [2, 2], [1, 1.03]]}, '0.03 short of "1"'),
            ({"points": [[0.04, 3], [2, 3]]}, "short of the map's edge"),
            ({"circle": [4, 7, 0.97]}, "move it to [4, 6.03]"),
        ]:
            [warning] = self.warnings(a_map(walls=[post, wall]))
            self.assertIn(message, warning)

    def test_what_is_no_gap(self):
        post = {"points": [[4, 1], [4, 6]], "top": 1}
        for wall in [{"points": [[1, 3], [4, 3]]}, {"points": [[1, 3], [4.02, 3]]},
                     {"points": [[1, 3], [3.9, 3]]}, {"points": [[1, 3], [1.02, 3], [1.02, 4]]},
                     {"points": [[1, 3], [3.98, 3]], "bottom": 2}]:
            self.assertEqual(self.warnings(a_map(walls=[post, wall])), [], wall)

    def test_a_long_list_of_gaps_is_cut(self):
        walls = [{"points": [[0.01, 1 + n / 10], [2, 1 + n / 10]]} for n in range(50)]
        self.assertEqual(self.warnings(a_map(walls=walls))[20:],
                         ["in.json: warning: and 30 more gaps"])

    def test_a_spawn_is_cut_off_only_by_what_never_opens(self):
        spawns = [{"at": [0.5, 1.5]}, {"at": [6.5, 1.5]}]
        for traits, count in [({}, 1), ({"door": True}, 0), ({"strength": 5}, 0)]:
            content = a_map(spawns=spawns, walls=[{"points": [[2, 0], [2, 8]], **traits}])
            self.assertEqual([line[:40] for line in self.warnings(content)],
                             ["in.json: spawns[0]: warning: unreachable"] * count)

    def test_spawns_that_drop_to_the_same_ground_meet(self):
        for height, count in [(1.8, 0), (5, 1)]:
            tiles = [{"at": [i, 0], "height": height} for i in (0, 7)]
            spawns = [{"at": [0.5, 0.5]}, {"at": [7.5, 0.5], "z": 9}]
            self.assertEqual(len(self.warnings(a_map(tiles=tiles, spawns=spawns))), count)

    def test_the_rules_script_is_checked(self):
        rules = self.write({"parapet": 1, "script": "mode.lua"}, "rules.json")
        check = ["map", "check", self.write(a_map()), "--rules", rules]
        self.assertIn("mode.lua, the rules' script: cannot open", self.refusal(*check))
        self.write("\nfunction on.start(", "mode.lua")
        self.assertIn("mode.lua:2:", self.refusal(*check))
        self.write("function on.start() end", "mode.lua")
        self.assertIn("ok", self.output(*check))

    def test_a_team_without_a_spawn_is_warned_of(self):
        rules = self.write({"parapet": 1, "teams": 3}, "rules.json")
        for teams, warned in ([0], True), ([0, 2], True), ([0, 1, 2], False), ([0, None], False):
            spawns = [{"team": team, "at": [1.5, 1.5]} for team in teams]
            done = self.attempt("map", "check", self.write(a_map(spawns=spawns)), "--rules", rules)
            self.assertEqual((done.returncode, done.stderr.count("team 1 has none")), (0, warned))

    def test_tiles(self):
        content = a_map(size=[3, 1], platforms=[{"at": [0, 0], "bottom": 2, "top": 2.5}],
                        tiles=[{"at": [0, 0], "slope": [0.75, 0]}, {"at": [1, 0], "kind": "void"},
                               {"at": [2, 0], "kind": "blocked"}])
        self.assertEqual(self.lines("map", "tiles", self.write(content)), [
            {"at": [0, 0], "kind": "floor", "height": 0, "normal": [-0.6, 0, 0.8]},
            {"at": [0, 0], "kind": "floor", "height": 2.5, "normal": [0, 0, 1]},
            {"at": [1, 0], "kind": "void"}, {"at": [2, 0], "kind": "blocked"}])

    def test_a_path_depends_on_the_body(self):
        name = self.write(a_map(size=[3, 1], tiles=[{"at": [1, 0], "height": 0.8, "cost": 2.5}]))
        self.assertEqual(self.lines("map", "path", name, 0, 0, 2, 0),
                         [{"steps": 2, "cost": 3.5, "tiles": [[0, 0], [1, 0], [2, 0]]}])
        self.assertEqual(self.lines("map", "path", name, 0, 0, 0, 0)[0]["steps"], 0)
        rules = self.write({"parapet": 1, "units": {"cart": {"jump": 0}}}, "rules.json")
        path = ["map", "path", name, 0, 0, 2, 0, "--rules", rules, "--unit"]
        self.assertIn("no path", self.refusal(*path, "cart"))
        self.assertIn('try "cart"', self.refusal(*path, "card"))
        self.assertIn("off the map", self.refusal("map", "path", name, -1, 0, 2, 0))

    def test_usage(self):
        self.assertIn('did you mean "check"', self.refusal("map", "chekc", status=2))
        self.assertIn("MAP is missing", self.refusal("map", "check", status=2))
        self.assertIn("example:", self.output("map", "path", "--help"))
        self.assertRegex(self.output("--version"), r"^parapet \d+\.\d+\.\d+\n$")


if __name__ == "__main__":
    unittest.main()
