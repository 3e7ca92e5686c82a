"""Writes Tiled's XML. Tiles are 10 pixels square unless a test says otherwise."""

import base64
import struct
from xml.sax.saxutils import quoteattr

FLIP_X, FLIP_Y, FLIP_DIAGONAL = 1 << 31, 1 << 30, 1 << 29


def tag(element, *children, **attributes):
    text = "".join(f" {key.rstrip('_')}={quoteattr(str(value))}"
                   for key, value in attributes.items())
    return f"<{element}{text}>{''.join(children)}</{element}>"


def properties(**values):
    return tag("properties", *(tag("property", name=name, value=value)
                               for name, value in values.items()))


def tileset(*tiles, **attributes):
    return tag("tileset", *tiles,
               **{"firstgid": 1, "tilewidth": 10, "tileheight": 10, **attributes})


def tmx(*children, **attributes):
    return tag("map", *children, **{"orientation": "orthogonal", "width": 8, "height": 8,
                                    "tilewidth": 10, "tileheight": 10, **attributes})


def csv(cells):
    return ",".join(map(str, cells))


def layer(cells, *children, **attributes):
    """One row."""
    return tag("layer", *children, tag("data", csv(cells), encoding="csv"),
               **{"name": "tiles", "width": len(cells), "height": 1, **attributes})


def packed(cells):
    return struct.pack(f"<{len(cells)}I", *cells)


def packed_layer(data, compression, width, height=1):
    data = tag("data", base64.encodebytes(data).decode(), encoding="base64",
               compression=compression)
    return tag("layer", data, name="tiles", width=width, height=height)


def zstd_block(kind, size, content, last):
    return (size << 3 | kind << 1 | last).to_bytes(3, "little") + content


def zstd(data, zero_blocks=0):
    """A frame that holds the data as it is, after blocks that unpack to 128 KiB of zeros."""
    return (b"\x28\xb5\x2f\xfd\x00\x58" + zstd_block(1, 1 << 17, b"\0", 0) * zero_blocks
            + zstd_block(0, len(data), data, 1))


def objects(*children, **attributes):
    return tag("objectgroup", *children, **{"name": "things", **attributes})


def thing(*children, **attributes):
    return tag("object", *children, **attributes)


def polyline(points):
    return tag("polyline", points=points)
