"""Each mesh format, however it was saved, and files that are broken."""

import json
import math
import os
import random
import unittest

from meshes import MeshTest, box, embedded, fbx, glb, gltf, mapped, obj, sheet, with_uri

LEVEL = sheet(0, 0, 6, 4) + box(1, 2, 2, 3, 0, 1)
SEED = int(os.environ.get("PP_SEED", 1))


class Formats(MeshTest):
    def test_every_format_gives_the_same_map(self):
        expected = self.convert(obj(a=LEVEL))
        self.assertEqual(self.heights()[1, 2], [1])
        document, data = gltf(LEVEL)
        self.write(data, "data/my level.bin")
        pictured = {"images": [{"uri": "gone.png"}], "textures": [{"source": 0}],
                    "materials": [{"emissiveTexture": {"index": 0}}]}
        files = {"embedded": embedded(document, data), "glb": glb(*gltf(LEVEL, **pictured)),
                 "buffer": with_uri(document, "data/my%20level.bin"),
                 "bom": "\ufeff" + json.dumps(embedded(document, data)),
                 "metres": fbx(LEVEL, 100),
                 "centimetres": fbx(mapped(LEVEL, lambda *at: tuple(100 * n for n in at)), 1)}
        for name, content in files.items():
            with self.subTest(name):
                self.assertEqual(self.convert(content), expected)
        upright = fbx(mapped(LEVEL, lambda x, y, z: (x, -z, y)), 100, up_axis=2)
        self.assertEqual(self.convert(upright), {**expected, "up": "z"})

    def test_obj_is_read_however_it_was_saved(self):
        text = obj(a=LEVEL)
        expected = self.convert(text)
        os.mkfifo(self.folder / "stuck.mtl")
        files = [text.replace("\n", "\r\n"), text.replace("\n", "\r"), text.replace("\n", "\n \t"),
                 text.encode("utf-16"), "\ufeff" + text[4:], text.rstrip(),
                 b"# caf\xe9\n" + text.encode(),
                 "# long\n" * 2000 + text, "mtllib stuck.mtl\nusemtl gone\n" + text,
                 text.replace(" -1\n", " \\\n-1/1/1 # corner\n")]
        for n, content in enumerate(files):
            with self.subTest(n):
                self.assertEqual(self.convert(content), expected)

    def test_nodes_are_nested_instanced_and_mirrored(self):
        nodes = [{"children": [1, 2], "translation": [-1e6, 5, 0]}, {"mesh": 0},
                 {"mesh": 0, "scale": [-1, 2, 1]}]
        made = self.convert(glb(*gltf(LEVEL, nodes)))
        heights = self.heights()
        self.assertEqual((made["origin"], len(heights)), ([-1000006, 0], 48))
        self.assertEqual((heights[0, 0], heights[4, 2], heights[7, 2]), ([5], [7], [6]))


class Refusals(MeshTest):
    def test_compression_is_named(self):
        needs = ["KHR_mesh_quantization", "EXT_meshopt_compression"]
        self.assertIn("EXT_meshopt_compression",
                      self.refused(glb(*gltf(LEVEL, extensionsRequired=needs))))

    def test_coordinates_must_be_finite(self):
        for number in ("nan", "inf", "1e999"):
            self.assertIn("line 1: a coordinate is not finite",
                          self.refused(f"v 0 {number} 0\n" + obj(a=LEVEL)))
        self.assertIn("not finite", self.refused(obj(a=LEVEL + sheet(0, 0, 1e39, 1))))
        self.assertIn("not finite", self.refused(glb(*gltf(LEVEL + sheet(0, 0, 1, 1, math.nan)))))

    def test_truncated_files(self):
        text, binary, tree = obj(a=LEVEL), glb(*gltf(LEVEL)), fbx(LEVEL, 100)
        for content in (text[:-7], text + "v 1 2", text[:20], binary[:10], binary[:-4], tree[:400],
                        b"Kaydara FBX Binary  \0\x1a\0\xe8\x1c\0\0\xff\xff"):
            self.assertIn("truncated", self.refused(content))
        document, data = gltf(LEVEL)
        self.write(data[:-4], "short.bin")
        self.assertIn('"short.bin" is truncated', self.refused(with_uri(document, "short.bin")))

    def test_a_last_face_without_a_line_break_is_refused_only_when_cut(self):
        vertices = "v 0 0 0\nv 0 0 4\nv 4 0 4\nv 4 0 0\n"
        for cut in (vertices + "f 1/1/1 2/2/1 3/3/1 4/4", vertices * 2 + "f 1 2 3 4"):
            self.assertIn("truncated", self.refused(cut))
        for whole in (vertices + "f 1/1/1 2/2/1 3/3/1 4/4/1", vertices * 2 + "f 1 2 3 4\n",
                      vertices * 2 + "f -4 -3 -2 -1"):
            self.assertEqual(self.convert(whole)["size"], [4, 4])

    def test_nodes_must_form_a_tree(self):
        ring = [{"children": [1]}, {"children": [0], "mesh": 0}]
        doubling = [{"children": [n + 1, n + 1]} for n in range(60)] + [{"mesh": 0}]
        for nodes in (ring, doubling, [{"children": [0]}]):
            self.assertIn("loop", self.refused(glb(*gltf(LEVEL, nodes))))

    def test_buffers_are_plain_files_under_the_mesh(self):
        document, data = gltf(LEVEL)
        outside = self.folder / self.write(data, "outside.bin")
        self.write("", "inner/level")
        os.symlink(outside, self.folder / "inner/link.bin")
        os.mkfifo(self.folder / "inner/pipe.bin")
        for uri in ("../outside.bin", "%2e%2e/outside.bin", str(outside), "link.bin", "pipe.bin",
                    "gone.bin"):
            message = self.refusal("map", "import",
                                   self.write(with_uri(document, uri), "inner/level"),
                                   "-o", "out.json")
            self.assertRegex(message, r"buffers\[0\].*the mesh's folder")

    def test_a_small_file_cannot_claim_gigabytes(self):
        document, data = gltf(LEVEL)
        document["accessors"][0] = {"componentType": 5126, "count": 900_000_000, "type": "VEC3",
                                    "sparse": {"count": 1, "values": {"bufferView": 0},
                                               "indices": {"bufferView": 0, "componentType": 5121}}}
        self.assertIn("memory", self.refused(glb(document, data)))

    def test_damage_ends_in_a_map_or_in_one_line(self):
        chance = random.Random(SEED)
        for whole in (obj(a=LEVEL).encode(), glb(*gltf(LEVEL)), fbx(LEVEL, 100).encode()):
            for _ in range(15):
                content = bytearray(whole)
                for _ in range(3):
                    content[chance.randrange(len(content))] = chance.choice(b"0919-e \n\xff")
                done = self.attempt("map", "import", self.write(bytes(content)), "-o", "out.json")
                self.assertIn((done.returncode, done.stderr.count("\n")), [(0, 0), (1, 1)],
                              f"PP_SEED={SEED}: {done.stderr}")


if __name__ == "__main__":
    unittest.main()
