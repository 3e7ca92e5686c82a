"""`parapet map import`."""

import base64
import json
import unittest

from toolbox import ToolboxTest, a_map

PNG = b"\x89PNG\r\n\x1a\n" + bytes(range(256))


def line(*points):
    """From the map's own corner, which is at (10, 20) in the file."""
    return [{"x": x + 10, "y": y + 20} for x, y in points]


def uvtt(**fields):
    resolution = {"map_origin": {"x": 10, "y": 20}, "map_size": {"x": 8, "y": 5.5},
                  "pixels_per_grid": 70}
    return {"format": 0.3, "resolution": resolution, **fields}


class Import(ToolboxTest):
    def test_near_misses_are_welded_and_short_walls_kept(self):
        room = line((1, 1), (4, 1), (4, 1), (4, 4), (1.009, 1))
        made = self.convert(uvtt(line_of_sight=[room, line((6, 1), (6.022, 1))]))
        self.assertEqual(made["size"], [8, 6])
        self.assertEqual([(wall["points"], wall.get("closed")) for wall in made["walls"]],
                         [([[1, 1], [4, 1], [4, 4]], True), ([[6, 1], [6.022, 1]], None)])
        self.assertIn("points: 1", self.summary)
        self.assertIn("of no length: 1", self.summary)

    def test_an_end_is_welded_to_the_middle_of_a_wall_that_comes_later(self):
        made = self.convert(uvtt(line_of_sight=[line((3, 4), (3, 1.008)), line((1, 1), (5, 1))]))
        self.assertEqual(made["walls"][0]["points"], [[3, 4], [3, 1]])
        self.assertEqual(made["origin"], [10, 20])

    def test_an_end_welded_to_a_slanting_wall_does_not_stop_short(self):
        ends = [(1 + n * 0.13, 1 + n * 0.13 * 3 / 7 + 0.007) for n in range(1, 40)]
        lines = [line((1, 1), (8, 4))] + [line((x, 5), (x, y)) for x, y in ends]
        for wall in self.convert(uvtt(line_of_sight=lines))["walls"][1:]:
            x, y = (round((value - 1) * 65536) for value in wall["points"][1])
            self.assertTrue(0 <= 3 * x - 7 * y < 40, wall)

    def test_walls_are_clipped_to_the_map(self):
        lines = [line((6, 1), (12, 1), (12, 3), (6, 3)), line((-5, 0), (-5, 4)),
                 line((0, -2), (0, 2))]
        made = self.convert(uvtt(line_of_sight=lines))
        self.assertEqual({wall["id"]: wall["points"] for wall in made["walls"]},
                         {"wall-0": [[6, 1], [8, 1]], "wall-0.2": [[8, 3], [6, 3]],
                          "wall-2": [[0, 0], [0, 2]]})

    def test_portals(self):
        content = uvtt(portals=[{"bounds": line((1, y), (2, y)), "closed": y == 1} for y in (1, 2)])
        for use, second in [("open", ("door", True)), ("closed", ("door", None)),
                            ("window", ("window", None))]:
            walls = self.convert(content, "--open-portals", use)["walls"]
            self.assertEqual([(wall["material"], wall.get("open")) for wall in walls],
                             [("door", None), second])

    def test_objects_can_be_left_out(self):
        content = uvtt(objects_line_of_sight=[line((1, 1), (2, 2))])
        self.assertEqual(self.convert(content)["walls"][0]["material"], "object")
        self.assertNotIn("walls", self.convert(content, "--no-objects"))

    def test_the_image_is_saved_and_replaces_no_other(self):
        self.write(b"mine", "out.png")
        for _ in range(2):
            made = self.convert(uvtt(image=base64.encodebytes(PNG).decode()))
            self.assertEqual(made["image"], {"file": "out-2.png", "pixels_per_tile": 70})
        self.assertEqual((self.folder / "out-2.png").read_bytes(), PNG)
        self.assertEqual((self.folder / "out.png").read_bytes(), b"mine")

    def test_an_image_path_is_not_followed(self):
        self.assertNotIn("image", self.convert(uvtt(image=self.write(PNG, "other.png"))))

    def test_a_failure_leaves_the_old_map(self):
        self.write("old", "out.json")
        for content, message in [
            (uvtt(line_of_sight=[[{"x": 1}]]), "line_of_sight[0]: point 0"),
            ({"resolution": {"map_size": {"x": 2000, "y": 1}}}, "1024"),
            (json.dumps(uvtt())[:-1], "cut short"),
            (a_map(), "needs no import"),
            ("hello", "no format that is known"),
        ]:
            self.assertIn(message,
                          self.refusal("map", "import", self.write(content), "-o", "out.json"))
        self.refusal("map", "import", "in.json", "-o", "./in.json", status=2)
        self.assertEqual((self.folder / "out.json").read_text(), "old")
        self.assertEqual(len(list(self.folder.iterdir())), 2)


class MovingAi(ToolboxTest):
    GRID = "type octile\nheight 3\nwidth 4\nmap\n.T@G\n.OW.\n..S.\n"

    def test_paths_go_round_what_is_blocked(self):
        made = self.convert(self.GRID)
        self.assertEqual((made["size"], made["tiles"]),
                         ([4, 3], [{"at": [1, 0], "size": [2, 2], "kind": "blocked"}]))
        self.assertEqual(self.lines("map", "path", "out.json", 0, 0, 3, 0)[0]["steps"], 7)

    def test_how_it_was_saved_makes_no_difference(self):
        clean = self.convert(self.GRID)
        for content in [self.GRID.replace("\n", " \r\n"), self.GRID.replace("\n", "\r"),
                        self.GRID.encode("utf-16"), self.GRID.encode("utf-8-sig"), self.GRID[:-1]]:
            self.assertEqual(self.convert(content), clean)

    def test_every_truncation_is_refused(self):
        for size in range(len(self.GRID) - 1):
            self.import_refusal(self.GRID[:size])

    def test_faults_are_named(self):
        for old, new, message in [("G", "x", 'line 5, column 4: "x"'), ("S.", "S..", "line 7"),
                                  ("3", "1025", "1024"), ("3", "2", "more rows"),
                                  ("3", "4", "cut short")]:
            self.assertIn(message, self.import_refusal(self.GRID.replace(old, new)))


if __name__ == "__main__":
    unittest.main()
