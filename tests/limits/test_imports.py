"""What each importer takes. Whatever it writes must then load."""

import json
import unittest

from capped import LimitTest, costly, heavy
from meshes import box, embedded, gltf, obj, sheet
from tmx import layer, objects, packed_layer, properties, tag, thing, tileset, tmx, zstd

FLOOR = sheet(0, 0, 4, 4)


class ImportTest(LimitTest):
    def imports(self, content, *options):
        self.works("map", "import", self.write(content, "level"), "-o", "out.json", *options)
        self.works("map", "check", "out.json")
        return json.loads((self.folder / "out.json").read_text())

    def refuses_to_import(self, figure, content, *options):
        self.refuses(figure, "map", "import", self.write(content, "level"), "-o", "no.json",
                     *options)
        self.assertFalse((self.folder / "no.json").exists())

    def takes(self, limit, content_of, *options, figure=None):
        """`content_of(limit)` is imported, and one more is refused. Returns the map."""
        self.refuses_to_import(figure or limit, content_of(limit + 1), *options)
        return self.imports(content_of(limit), *options)


def uvtt(width=8, **fields):
    return {"format": 0.3, "line_of_sight": [], **fields, "resolution": {
        "map_origin": {"x": 0, "y": 0}, "map_size": {"x": width, "y": 500}, "pixels_per_grid": 10}}


def zigzag(segments):
    """Within 1000 by 500 tiles, and clear of itself."""
    for n in range(segments + 1):
        row, column = divmod(n, 999)
        yield 1 + (998 - column if row % 2 else column), 1 + row + n % 2 / 2


class Sides(ImportTest):
    def test_each_format(self):
        for content_of in (
                uvtt,
                lambda side: f"type octile\nheight 1\nwidth {side}\nmap\n{'.' * side}\n",
                lambda side: tmx(width=side),
                lambda side: tmx(objects(thing(width=10 * side, height=10)), infinite=1),
                lambda side: obj(floor=sheet(0, 0, side, 2))):
            self.assertEqual(self.takes(1024, content_of)["size"][0], 1024)


class Segments(ImportTest):
    @heavy
    def test_universal_vtt(self):
        self.allow(1024, 60)
        made = self.takes(250000, lambda segments: uvtt(1024, line_of_sight=[
            [{"x": x, "y": y} for x, y in zigzag(segments)]]))
        self.assertEqual(len(made["walls"][0]["points"]), 250001)

    @heavy
    def test_tiled(self):
        self.allow(1024, 60)
        made = self.takes(250000, lambda segments: tmx(objects(thing(tag(
            "polyline", points=" ".join(f"{10 * x},{10 * y}" for x, y in zigzag(segments))))),
            width=1024, height=500))
        self.assertEqual(len(made["walls"][0]["points"]), 250001)


class Tiled(ImportTest):
    def test_each_count_of_a_map(self):
        def points(kind, count):
            return tmx(objects(*(thing(tag("point"), name="crate", class_=kind, x=n % 70 * 10 + 5,
                                       y=n // 70 * 10 + 5) for n in range(count))),
                       width=70, height=70)

        def defining(kind, field, count):
            return tmx(properties(**{f"{kind}.k{n}.{field}": 5 for n in range(count)}))

        def regions(count):
            return tmx(objects(*(thing(name=f"r{n}", class_="region", width=10, height=10)
                                 for n in range(count))))
        for key, limit, content_of in (
                ("spawns", 4096, lambda count: points("spawn", count)),
                ("props", 4096, lambda count: points("prop", count)),
                ("materials", 4096, lambda count: defining("materials", "cover", count)),
                ("modifiers", 4096, lambda count: defining("modifiers", "defense", count)),
                ("regions", 1024, regions)):
            with self.subTest(key):
                self.assertEqual(len(self.takes(limit, content_of)[key]), limit)

    def test_the_corners_of_a_region(self):
        self.takes(256, lambda corners: tmx(objects(thing(
            tag("polygon", points=" ".join(f"{n},{n % 2 * 10}" for n in range(corners))),
            name="yard", class_="region")), width=30))

    def test_storeys(self):
        self.takes(8, lambda floors: tmx(objects(*(
            thing(properties(top=2 * n + 2), class_="platform", width=10, height=10)
            for n in range(floors)))))

    def test_the_length_of_a_name(self):
        for kind in "region", "prop":
            self.takes(1024, lambda size: tmx(objects(
                thing(name="n" * size, class_=kind, width=20, height=20))))
        self.takes(1024, lambda size: tmx(properties(**{f"materials.{'n' * size}.cover": 5})))
        self.takes(1024, lambda size: tmx(properties(name="n" * size)))

    def test_depth(self):
        self.takes(64, lambda depth: tmx("<group>" * (depth - 1) + "</group>" * (depth - 1)))

    def test_the_side_of_a_layer(self):
        self.takes(4096, lambda side: tmx(tileset(), layer([0] * side)))

    @heavy
    def test_elements(self):
        self.allow(2048, 60)
        self.takes(1000000, lambda elements: tmx(
            tileset(*(f'<tile id="{n}"/>' for n in range(elements - 2)))))

    @costly
    def test_cells_from_a_file_of_a_few_kilobytes(self):
        def layers(count):
            return tmx(*[packed_layer(zstd(b"", 32), "zstd", 1024, 1024)] * count,
                       width=1024, height=1024)
        self.takes(64, layers, figure=67108864)


def scene(nodes, roots, shape=FLOOR):
    return embedded(*gltf(shape, nodes, roots))


class Meshes(ImportTest):
    def test_storeys(self):
        made = self.takes(8, lambda storeys: obj(floor=FLOOR + [
            face for n in range(1, storeys) for face in box(0, 0, 4, 4, 2 * n, 2 * n + 0.2)]))
        self.assertEqual(len(made["platforms"]), 7)

    def test_height(self):
        self.takes(9984, lambda height: obj(floor=sheet(0, 0, 4, 4, height)))

    def test_the_depth_of_nodes(self):
        self.takes(1000, lambda depth: scene(
            [{"children": [n + 1]} for n in range(depth)] + [{"mesh": 0}], [0]))

    def test_buffer_files(self):
        document, data = gltf(FLOOR)
        self.write(data, "data.bin")
        self.takes(1023, lambda files: {
            **document, "buffers": [{"byteLength": len(data), "uri": "data.bin"}] * files})

    @costly
    def test_spawns(self):
        self.takes(4096, lambda spawns: scene(
            [{"mesh": 0}] + [{"name": "spawn", "translation": [n % 70 + 0.5, 0, n // 70 + 0.5]}
                             for n in range(spawns)], range(spawns + 1), sheet(0, 0, 70, 70)))

    @heavy
    def test_triangles_from_a_file_of_a_megabyte(self):
        self.allow(4096, 120)
        grid = [face for x in range(100) for z in range(80)
                for face in sheet(x / 2, z / 2, x / 2 + 0.5, z / 2 + 0.5)]
        self.takes(500, lambda copies: scene(
            [{"mesh": 0, "translation": [n % 20 * 50, 0, n // 20 * 40]} for n in range(copies)],
            range(copies), grid), figure=8000000)

    @heavy
    def test_objects(self):
        self.allow(8192, 120)
        # The reader's memory follows the file's size, so with short names it would run out first.
        self.takes(1000000, lambda count: scene(
            [{"mesh": 0}] + [{"name": f"ignore{n:014}"} for n in range(1, count)], range(count)))

    @heavy
    def test_the_memory_of_the_reader(self):
        self.allow(4096, 120)
        self.refuses_to_import("512 MiB", scene([{"mesh": 0}] + [{}] * 999999, range(1000000)))

    @heavy
    def test_tiles_covered(self):
        self.allow(2048, 120)

        def stacked(copies):
            return scene([{"mesh": 0}] * copies, range(copies), sheet(0, 0, 1000, 1000))
        self.refuses_to_import(40000000, stacked(41))
        self.imports(stacked(39))


if __name__ == "__main__":
    unittest.main()
