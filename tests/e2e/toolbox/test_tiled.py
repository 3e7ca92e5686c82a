"""`parapet map import` of Tiled maps."""

import gzip
import math
import unittest
import zlib

from tmx import (FLIP_DIAGONAL, FLIP_X, FLIP_Y, csv, layer, objects, packed, packed_layer,
                 polyline, properties, tag, thing, tileset, tmx, zstd)
from toolbox import ROOT, ToolboxTest

BLOCK = tag("tile", id=0, type="blocked")
STROKE = tag("tile", objects(thing(polyline("0,0 4,0"), x=1, y=2)), id=0)


def outlines(made):
    return [wall["points"] for wall in made["walls"]]


class Layers(ToolboxTest):
    def test_every_encoding_gives_the_same_map(self):
        cells = [1 | FLIP_X | 1 << 28, 0, 2, 1]
        data = packed(cells)
        elements = tag("data", *(tag("tile", gid=cell) if cell else "<tile/>" for cell in cells))
        forms = [tmx(tileset(BLOCK), form) for form in [
            layer(cells), tag("layer", elements, width=4, height=1), packed_layer(data, "", 4),
            packed_layer(zlib.compress(data), "zlib", 4), packed_layer(zstd(data), "zstd", 4),
            packed_layer(gzip.compress(data), "gzip", 4)]]
        forms += [forms[0].encode("utf-16"), '<!DOCTYPE map SYSTEM "map.dtd">' + forms[0]]
        for tiles, row in [({"tiles": [{"id": 0, "class": "Blocked"}]}, cells),
                           ({"tileproperties": {"0": {"kind": "blocked"}}}, [*map(str, cells)])]:
            forms.append({"width": 8, "height": 8, "tilewidth": 10, "tileheight": 10,
                          "tilesets": [{"firstgid": 1, **tiles}],
                          "layers": [{"type": "tilelayer", "width": 4, "height": 1,
                                      "data": row}]})
        for form in forms:
            self.assertEqual(self.convert(form)["tiles"],
                             [{"at": [i, 0], "kind": "blocked"} for i in (0, 3)], form)

    def test_an_infinite_map_is_as_large_as_its_content(self):
        chunks = [tag("chunk", csv([0, 1, 0]), x=-20, y=-7, width=3, height=1),
                  tag("chunk", csv([2, 0]), x=4, y=0, width=1, height=2)]
        made = self.convert(tmx(tileset(BLOCK), tag("layer", tag("data", *chunks, encoding="csv")),
                                objects(thing(x=5, y=25, type="spawn")), infinite=1))
        self.assertEqual((made["size"], made["origin"]), ([24, 10], [-19, -7]))
        self.assertEqual(made["tiles"], [{"at": [0, 0], "kind": "blocked"}])
        self.assertEqual(made["spawns"], [{"at": [19.5, 9.5]}])

    def test_a_cell_is_of_the_tileset_with_the_largest_first_id_not_above_it(self):
        self.write(tileset(tag("tile", id=1, type="void")), "sets/b.tsx")
        made = self.convert(tmx(tag("tileset", firstgid=5, source="sets\\b.tsx"), tileset(BLOCK),
                                layer([1, 5, 6])))
        self.assertEqual([tile["kind"] for tile in made["tiles"]], ["blocked", "void"])

    def test_later_layers_replace_only_what_they_give(self):
        mud = tag("tile", properties(cost=3, modifier="mud", speed_factor=0.5), id=0)
        made = self.convert(tmx(properties(empty="void", ground=-2), tileset(mud), layer([1, 1]),
                                layer([0, 2], properties(height=1.5), visible=0),
                                width=3, height=1))
        self.assertEqual(made["modifiers"], {"mud": {"speed_factor": 0.5}})
        self.assertEqual((made["ground"], made["tiles"]), (-2, [
            {"at": [0, 0], "cost": 3, "modifier": "mud"},
            {"at": [1, 0], "height": 1.5, "cost": 3, "modifier": "mud"},
            {"at": [2, 0], "kind": "void"}]))

    def test_flips_turn_collision_shapes_diagonal_first(self):
        for flips, points in [(0, [[.1, .2], [.5, .2]]), (FLIP_X, [[.9, .2], [.5, .2]]),
                              (FLIP_Y, [[.1, .8], [.5, .8]]),
                              (FLIP_DIAGONAL, [[.2, .1], [.2, .5]]),
                              (FLIP_DIAGONAL | FLIP_X, [[.8, .1], [.8, .5]])]:
            self.assertEqual(outlines(self.convert(tmx(tileset(STROKE), layer([1 | flips])))),
                             [points])

    def test_flips_turn_slopes(self):
        ramp = tag("tile", properties(slope="0.5, 0"), id=0)
        made = self.convert(tmx(tileset(ramp), layer([1, 1 | FLIP_X, 1 | FLIP_DIAGONAL | FLIP_Y])))
        self.assertEqual([tile["slope"] for tile in made["tiles"]], [[.5, 0], [-.5, 0], [0, -.5]])

    def test_a_tall_tile_stands_on_its_cell(self):
        made = self.convert(tmx(tileset(tag("tileoffset", x=3, y=0), STROKE, tileheight=30),
                                layer([1], offsety=40)))
        self.assertEqual(outlines(made), [[[.4, 2.2], [.8, 2.2]]])

    def test_a_whole_tile_of_plain_wall_is_blocked(self):
        whole = objects(thing(width=10, height=10))
        tiles = tileset(tag("tile", whole, id=0), tag("tile", properties(cover=50), whole, id=1))
        made = self.convert(tmx(tiles, layer([1, 0, 2]), layer([0, 3], name="Collisions")))
        self.assertEqual(made["tiles"], [{"at": [0, 0], "size": [2, 1], "kind": "blocked"}])
        self.assertEqual(made["walls"], [{"id": "tile-2-0", "closed": True, "cover": 50,
                                          "points": [[2, 0], [3, 0], [3, 1], [2, 1]]}])


class Objects(ToolboxTest):
    def test_rotation_is_clockwise_and_offsets_add_up(self):
        inner = objects(thing(x=20, y=10, width=20, height=10, rotation=90), offsetx=5)
        made = self.convert(tmx(tag("group", tag("group", inner, offsety=10), offsetx=5)))
        self.assertEqual(outlines(made), [[[3, 2], [3, 4], [2, 4], [2, 2]]])

    def test_an_ellipse_is_a_circle_only_if_it_is_round_in_tiles(self):
        shapes = objects(thing("<ellipse/>", x=10, y=10, width=40, height=20))
        self.assertEqual(self.convert(tmx(shapes, tileheight=5))["walls"][0]["circle"], [3, 4, 2])
        [points] = outlines(self.convert(tmx(shapes)))
        for a, b in zip(points, points[1:] + points[:1]):
            middle = math.hypot(((a[0] + b[0]) / 2 - 3) / 2, (a[1] + b[1]) / 2 - 2)
            self.assertTrue(0.99 < middle < 1, middle)

    def test_isometric_objects_are_measured_in_tile_heights(self):
        diamond = tag("tile", objects(thing(tag("polygon", points="10,0 20,5 10,10 0,5"))), id=0)
        made = self.convert(tmx(tileset(diamond, tilewidth=20), layer([0, 1]),
                                objects(thing(polyline("0,0 20,0"), x=10, y=30), offsetx=20),
                                orientation="isometric", tilewidth=20))
        self.assertEqual(outlines(made), [[[2, 2], [4, 2]]])
        self.assertEqual(made["tiles"], [{"at": [1, 0], "kind": "blocked"}])

    def test_a_tile_object_hangs_as_its_tileset_says(self):
        for anchor, points in [("unspecified", [[3.2, 3.4], [4, 3.4]]),
                               ("center", [[2.2, 4.4], [3, 4.4]])]:
            made = self.convert(tmx(tileset(STROKE, objectalignment=anchor),
                                    objects(thing(gid=1, x=30, y=50, width=20, height=20))))
            self.assertEqual(outlines(made), [points])

    def test_a_template_has_its_own_folder_and_numbers(self):
        crate = tag("tile", properties(cover=10, top=1, strength=1), id=0)
        self.write(tileset(crate), "parts/set.tsx")
        self.write(tag("template", tag("tileset", firstgid=7, source="set.tsx"),
                       thing(properties(cover=20, top=2), name="crate", gid=7)), "parts/crate.tx")
        made = self.convert(tmx(tileset(BLOCK), objects(
            thing(properties(cover=30), template="parts/crate.tx", x=10, y=20),
            thing(template="parts/crate.tx", x=40, y=20))))
        self.assertEqual([(wall["id"], wall["cover"], wall["top"], wall["strength"],
                           wall["points"][0]) for wall in made["walls"]],
                         [("crate", 30, 2, 1, [1, 1]), ("crate#2", 20, 2, 1, [4, 1])])

    def test_regions_spawns_and_props(self):
        made = self.convert(tmx(objects(
            thing(properties(height=1, slope="1,0"), width=20, height=20),
            thing(properties(top=3), class_="platform", x=40, width=30, height=10),
            thing(properties(team=2, z=3), "<point/>", x=45, y=5),
            thing(type="prop", name="ball", x=50, y=50, width=10, height=10),
            thing(type="spawn", x=-5, y=5), thing(x=5, y=5), thing("<text>hello</text>"))))
        self.assertEqual(made["tiles"], [
            {"at": [i, 0], "size": [1, 2], "height": i + 0.5, "slope": [1, 0]} for i in (0, 1)])
        self.assertEqual(made["platforms"],
                         [{"at": [4, 0], "size": [3, 1], "bottom": 2.75, "top": 3}])
        self.assertEqual(made["spawns"], [{"team": 2, "at": [4.5, 0.5], "z": 3}])
        self.assertEqual(made["props"], [{"type": "ball", "at": [5.5, 5.5]}])
        self.assertRegex(self.summary, r"spawns and props: 1\n +points: 1, .* texts: 1")

    def test_classes(self):
        self.write({"propertyTypes": [{"name": "Hedge", "type": "class", "members": [
            {"name": "cover", "value": 40}, {"name": "material", "value": ""}]}]}, "project")
        walls = [thing(polyline("0,0 10,0"), properties(cuver=1), x=10, y=10 + 10 * n, type=name)
                 for n, name in enumerate(["Hedge", "glass", "door", "trigger"])]
        made = self.convert(tmx(properties(**{"materials.glass.see_through": "true"}),
                                objects(*walls)), "--project", "project", "--skip", "Trigger")
        self.assertEqual(made["materials"], {"glass": {"see_through": True}})
        self.assertEqual([(wall.get("cover"), wall.get("material"), wall.get("door"))
                          for wall in made["walls"]],
                         [(40, None, None), (None, "glass", None), (None, None, True)])
        self.assertIn("properties: cuver", self.summary)

    def test_a_long_name_stays_text(self):
        made = self.convert(tmx(objects(thing(name="€" * 2000, x=10, y=10, width=9, height=9))))
        self.assertEqual(made["walls"][0]["id"], "€" * 66)

    def test_the_example(self):
        self.output("map", "import", ROOT / "examples/tiled/outpost.tmx", "-o", "out.json")
        self.assertIn("walls: 15, platforms: 2, spawns: 4", self.output("map", "check", "out.json"))
        self.output("map", "path", "out.json", 1, 3, 10, 2, "--to-z", 2)


if __name__ == "__main__":
    unittest.main()
