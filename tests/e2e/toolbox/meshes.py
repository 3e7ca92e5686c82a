"""Builds small Y-up levels and writes them as OBJ, glTF, GLB and FBX.

A shape is a list of faces, and a face is a list of (X, Y, Z), anticlockwise from its front.
"""

import base64
import json
import math
import struct

from toolbox import ToolboxTest


def sheet(x0, z0, x1, z1, height=0, rise=0):
    """Faces up, and climbs by `rise` for each unit of X."""
    far = height + rise * (x1 - x0)
    return [[(x0, height, z0), (x0, height, z1), (x1, far, z1), (x1, far, z0)]]


def box(x0, z0, x1, z1, bottom, top, underside=True):
    ring = [(x0, z0), (x0, z1), (x1, z1), (x1, z0)]
    sides = [[(a[0], bottom, a[1]), (b[0], bottom, b[1]), (b[0], top, b[1]), (a[0], top, a[1])]
             for a, b in zip(ring, ring[1:] + ring[:1])]
    below = flipped(sheet(x0, z0, x1, z1, bottom)) if underside else []
    return sheet(x0, z0, x1, z1, top) + sides + below


def staircase(steps, riser, tread):
    """Climbs along X from the origin, four wide, to a landing four long."""
    ends = [n * tread for n in range(steps)] + [(steps - 1) * tread + 4]
    return [face for n in range(steps)
            for face in box(ends[n], -2, ends[n + 1], 2, -0.5, (n + 1) * riser)]


def flipped(shape):
    return [face[::-1] for face in shape]


def mapped(shape, move):
    return [[move(*corner) for corner in face] for face in shape]


def turn(degrees, x, z):
    cos, sin = math.cos(math.radians(degrees)), math.sin(math.radians(degrees))
    return x * cos - z * sin, x * sin + z * cos


def turned(shape, degrees, dx, dz):
    def move(x, y, z):
        x, z = turn(degrees, x, z)
        return x + dx, y, z + dz
    return mapped(shape, move)


def obj(**objects):
    lines = []
    for name, shape in objects.items():
        lines.append(f"o {name}")
        for face in shape:
            lines += ["v %r %r %r" % corner for corner in face]
            lines.append("f " + " ".join(str(n - len(face)) for n in range(len(face))))
    return "\n".join(lines) + "\n"


def gltf(shape, nodes=({"mesh": 0},), roots=(0,), **fields):
    """The document, whose buffer has no URI yet, and the buffer's bytes."""
    corners = [corner for face in shape for n in range(1, len(face) - 1)
               for corner in (face[0], face[n], face[n + 1])]
    data = b"".join(struct.pack("<3f", *corner) for corner in corners)
    return {"asset": {"version": "2.0"}, "scene": 0, "scenes": [{"nodes": list(roots)}],
            "nodes": list(nodes), "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
            "accessors": [{"bufferView": 0, "componentType": 5126, "count": len(corners),
                           "type": "VEC3"}],
            "bufferViews": [{"buffer": 0, "byteLength": len(data)}],
            "buffers": [{"byteLength": len(data)}], **fields}, data


def embedded(document, data):
    uri = "data:application/octet-stream;base64," + base64.b64encode(data).decode()
    return with_uri(document, uri)


def with_uri(document, uri):
    return {**document, "buffers": [{**document["buffers"][0], "uri": uri}]}


def glb(document, data):
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    chunks = (struct.pack("<I4s", len(text), b"JSON") + text
              + struct.pack("<I4s", len(data), b"BIN") + data)
    return struct.pack("<4sII", b"glTF", 2, 12 + len(chunks)) + chunks


def fbx(shape, centimetres, up_axis=1):
    """As text. `centimetres` is the length of one unit."""
    numbers = [number for face in shape for corner in face for number in corner]
    indices = []
    for face in shape:
        first = len(indices)
        indices += [*range(first, first + len(face) - 1), ~(first + len(face) - 1)]
    return f"""; FBX 7.4.0 project file
FBXHeaderExtension:  {{
  FBXVersion: 7400
}}
GlobalSettings:  {{
  Properties70:  {{
    P: "UpAxis", "int", "Integer", "",{up_axis}
    P: "UnitScaleFactor", "double", "Number", "",{centimetres}
  }}
}}
Objects:  {{
  Geometry: 1, "Geometry::level", "Mesh" {{
    Vertices: *{len(numbers)} {{
      a: {",".join(map(str, numbers))}
    }}
    PolygonVertexIndex: *{len(indices)} {{
      a: {",".join(map(str, indices))}
    }}
  }}
  Model: 2, "Model::level", "Mesh" {{
    Version: 232
  }}
}}
Connections:  {{
  C: "OO",2,0
  C: "OO",1,2
}}
"""


class MeshTest(ToolboxTest):
    def convert(self, content, *options):
        """Imports to out.json, which must pass `map check`, and returns the map."""
        self.summary = self.output("map", "import", self.write(content, "level"), "-o", "out.json",
                                   *options)
        self.assertEqual(self.attempt("map", "check", "out.json").returncode, 0)
        return json.loads((self.folder / "out.json").read_text())

    def surfaces(self):
        """The lines of `map tiles` that are floors, by tile."""
        columns = {}
        for line in self.lines("map", "tiles", "out.json"):
            if line["kind"] == "floor":
                columns.setdefault(tuple(line["at"]), []).append(line)
        return columns

    def heights(self):
        return {at: [round(line["height"], 2) for line in column]
                for at, column in self.surfaces().items()}

    def refused(self, content, *options):
        message = self.refusal("map", "import", self.write(content, "level"), "-o", "no.json",
                               *options)
        self.assertFalse((self.folder / "no.json").exists())
        return message
