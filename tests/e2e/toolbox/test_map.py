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
