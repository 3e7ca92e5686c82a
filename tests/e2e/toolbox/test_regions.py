"""Named regions, in each tool that meets them."""

import unittest
from xml.etree import ElementTree

from tmx import objects, polyline, properties, tag, thing, tmx
from toolbox import ToolboxTest, a_map


class Regions(ToolboxTest):
    def test_a_faulty_one_is_refused_with_its_place(self):
        for fields, message in [
            ({}, "has no shape"),
            ({"at": [1, 1], "circle": [2, 2, 1]}, "more than one shape"),
            ({"at": [1, 1], "size": [900, 1]}, "enlarge the map"),
            ({"circle": [2, 2, 1], "size": [2, 2]}, "only a rectangle"),
            ({"circle": [2, 2, -1]}, "radius is -1"),
            ({"points": [[1, 1], [2, 2]]}, "three or more"),
            ({"at": [0, 0], "bottom": 2, "top": 1}, "above the top"),
            ({"at": [0, 0], "name": "first"}, "first"),
        ]:
            content = a_map(regions=[{"name": "first", "at": [0, 0]}, {"name": "b", **fields}])
            self.assertRegex(self.refusal("map", "check", self.write(content)),
                             rf"regions\[1\].*{message}")

    def test_one_with_nowhere_to_stand_is_warned_of(self):
        content = a_map(tiles=[{"at": [3, 3], "kind": "blocked"}], regions=[
            {"name": "fine", "at": [1, 1], "top": 0}, {"name": "rock", "at": [3, 3]},
            {"name": "sky", "at": [1, 1], "bottom": 4}, {"name": "far", "circle": [-9, 900, 1]}])
        done = self.attempt("map", "check", self.write(content))
        self.assertEqual(done.returncode, 0)
        self.assertEqual([line.split('"')[1] for line in done.stderr.splitlines()],
                         ["rock", "sky", "far"])

    def test_a_picture_labels_each(self):
        names = ["<b> & co", "ring", "wedge"]
        shapes = [{"at": [0, 0]}, {"circle": [4, 4, 1]}, {"points": [[1, 1], [3, 1], [1, 3]]}]
        content = a_map(regions=[{"name": name, **shape} for name, shape in zip(names, shapes)])
        picture = ElementTree.fromstring(self.output("map", "render", self.write(content)))
        self.assertEqual(["".join(group.itertext())
                          for group in picture.iterfind(".//*[@class='region']")], names)

    def test_tiled_objects_become_regions(self):
        made = self.convert(tmx(objects(
            thing(properties(team=1, top=2), name="base", x=10, y=20, width=30, height=10),
            thing(name="mat", x=5, y=0, width=10, height=10),
            thing(tag("ellipse"), name="ring", x=20, y=20, width=20, height=20), name="Regions")))
        self.assertEqual(made["regions"], [
            {"name": "base", "team": 1, "at": [1, 2], "size": [3, 1], "top": 2},
            {"name": "mat", "points": [[0.5, 0], [1.5, 0], [1.5, 1], [0.5, 1]]},
            {"name": "ring", "circle": [3, 3, 1]}])
        self.assertNotIn("walls", made)

    def test_tiled_lines_and_repeated_names_are_refused(self):
        box = thing(name="base", type="region", width=10, height=10)
        self.assertIn("is taken", self.import_refusal(tmx(objects(box, box))))
        self.assertIn("needs an inside", self.import_refusal(
            tmx(objects(thing(polyline("0,0 40,0"), type="region")))))


if __name__ == "__main__":
    unittest.main()
