"""Tiled files that are damaged, hostile or of no use."""

import os
import unittest
import zlib

from tmx import (layer, objects, packed, packed_layer, polyline, properties, tag, thing, tileset,
                 tmx, zstd)
from toolbox import ToolboxTest


def with_tileset(source):
    return tmx(tag("tileset", firstgid=1, source=source))


class Refusals(ToolboxTest):
    def expect(self, *cases):
        for content, message in cases:
            with self.subTest(message):
                self.assertIn(message, self.import_refusal(content))

    def test_what_is_no_square_map(self):
        self.expect((tmx(orientation="hexagonal"), "the map is hexagonal"),
                    (tmx(orientation="staggered"), "the map is staggered"),
                    (tileset(), "this is a tileset"), (tmx(width=1025), "1024"),
                    (tmx(tilewidth=0), "tilewidth"), (tmx(infinite=1), "empty"),
                    (tmx(objects(thing(width=20000, height=1)), infinite=1), "2000 by 1 tiles"))

    def test_truncation(self):
        whole = tmx(tileset(), layer([1, 2]))
        self.expect(*((whole[:size], "cut short") for size in range(5, len(whole), 13)))
        data = packed(range(1, 9))
        for form, name in [(data, ""), (zlib.compress(data), "zlib"), (zstd(data), "zstd")]:
            self.expect((tmx(tileset(), packed_layer(form[:-3], name, 8)), "cut short"))
        self.expect((tmx(tileset(), layer([1], width=2)), "1 of the layer's 2 cells"))

    def test_bombs(self):
        more = "more than the layer's 4 cells"
        full = packed_layer(zstd(b"", 512), "zstd", 4096, 4096)
        self.expect((tmx(packed_layer(zlib.compress(bytes(1 << 24)), "zlib", 4)), more),
                    (tmx(packed_layer(zstd(b"", 100000), "zstd", 4)), more),
                    (tmx(packed_layer(zstd(b"", 1), "zstd", 10 ** 9)), "limit of 0 to 4096"),
                    (tmx(*[full] * 50), "unpacks to over the limit"),
                    (tmx("<group>" * 5000 + "</group>" * 5000), "64 levels"))

    def test_entities(self):
        laughs = "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(12))
        self.write("secret", "secret.txt")
        self.expect((f'<!DOCTYPE map [<!ENTITY e0 "ha">{laughs}]>' + tmx("&e12;"), "entities"),
                    ('<!DOCTYPE map [<!ENTITY e SYSTEM "secret.txt">]>' + tmx("&e;"), "entities"))

    def test_reference_loops(self):
        self.write(tag("tileset", source="a.tsx"), "a.tsx")
        self.write(tag("template", thing(template="a.tx")), "a.tx")
        os.symlink("link", self.folder / "link")
        self.expect((with_tileset("a.tsx"), "loop"), (with_tileset("in.dat"), "no tileset"),
                    (with_tileset("link"), "cannot open"),
                    (tmx(objects(thing(template="a.tx"))), "loop"),
                    (tmx(objects(thing(template="in.dat"))), "no template"))

    def test_only_ordinary_files_are_opened(self):
        os.mkfifo(self.folder / "pipe")
        self.expect((with_tileset("pipe"), "ordinary file"), (with_tileset("."), "ordinary file"),
                    (with_tileset("gone.tsx"), 'tileset "gone.tsx": cannot open'),
                    (with_tileset("none://a.tsx"), "network address"))

    def test_numbers_that_are_not_finite(self):
        for bad in "nan", "inf", "1e999", "1,5", "":
            self.expect((tmx(objects(thing(id=4, x=bad))), 'layer "things": object 4: x: found'),
                        (tmx(objects(thing(rotation=bad))), "rotation: found"),
                        (tmx(objects(thing(polyline(f"0,0 {bad},1")))), "points: "),
                        (tmx(objects(offsetx=bad)), "offsetx: found"))
        self.expect((tmx(objects(thing(properties(top="nan")))), "property: top: "),
                    (tmx(tileset(), layer(["nan"])), "data: found"))

    def test_properties_are_held_to_the_ranges_of_a_map(self):
        def tiles(*values):
            definitions = (tag("tile", properties(**each), id=n) for n, each in enumerate(values))
            return tmx(tileset(*definitions), layer([1, 2]))

        self.expect((tiles({"cover": 150}), 'layer "tiles": cell [0, 0]: property: cover: 150'),
                    (tiles({"kind": "lava"}), "give floor, blocked"),
                    (tiles({"top": 1, "bottom": 2}), "above the top"),
                    (tiles({"kind": "platform"}), 'needs the property "top"'),
                    (tiles({"modifier": "a", "defense": 1}, {"modifier": "a", "defense": 2}),
                     'the modifier "a" has another value'),
                    (tmx(layer([1])), "tile 1 is in no tileset"))


if __name__ == "__main__":
    unittest.main()
