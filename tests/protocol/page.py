"""The tables of docs/protocol.md, read from the page itself so that it cannot go stale."""

import re
from collections import namedtuple
from pathlib import Path

DOCS = Path(__file__).resolve().parents[2] / "docs"
TEXT = (DOCS / "protocol.md").read_text(encoding="utf-8")
PACKED_TEXT = (DOCS / "protocol-packed.md").read_text(encoding="utf-8")

Field = namedtuple("Field", "name coding packed")


def _code(packed):
    return int(packed) if packed.isdigit() else packed.removeprefix("of ").removesuffix(" + 1")


def _fields(section):
    rows = re.findall(r"^\| (\d+)(?: to (\d+))? \| `(\w+)`[^|]*\| (\w+) \| ([^|]+) \|",
                      section, re.M)
    fields = []
    for first, last, name, coding, packed in rows:
        assert int(first) == len(fields), name
        names = [f"{name[:-1]}{n}" for n in range(int(last) - int(first) + 1)] if last else [name]
        fields += [Field(each, coding, _code(packed)) for each in names]
    return fields


FIELDS = {name: _fields(section) for name, section in
          re.findall(r"^### `(\w+)`\n(.*?)\n\n(?=###|The kinds)", TEXT, re.M | re.S)}

_KINDS = re.findall(r"^\| (\d+) \| ([a-z_]+) \| (\d+) \|", TEXT, re.M)
KIND_NAMES = {int(kind): name for kind, name, _ in _KINDS}
USUAL_MASKS = {int(kind): int(mask) for kind, _, mask in _KINDS}
