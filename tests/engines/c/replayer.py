"""Feeds packets to libparapet through ctypes, and prints what csharp/Replayer.cs does."""

import ctypes
import itertools
import json
import sys
from pathlib import Path

sys.path.insert(0, str(Path(__file__).resolve().parents[3] / "scripts"))

from public_header import Header  # noqa: E402

LATEST = 1
header = Header()
library = ctypes.CDLL("libparapet.so.0")
types = {"void": None, "float": ctypes.c_float, "double": ctypes.c_double,
         "size_t": ctypes.c_size_t, "int64_t": ctypes.c_int64, "uint32_t": ctypes.c_uint32,
         "const char *": ctypes.c_char_p}


def type_of(name):
    return types.get(name, ctypes.c_void_p if name.endswith("*") else ctypes.c_int32)


for struct in header.structs:
    fields = [(field.name, type_of(field.type)) for field in struct.items]
    types[struct.name] = type(struct.name, (ctypes.Structure,), {"_fields_": fields})
for function in header.functions:
    library_function = getattr(library, function.name)
    library_function.restype = type_of(function.type)
    library_function.argtypes = [type_of(parameter.type) for parameter in function.items]

client = library.parapet_create(header.version, None, 0)


def plain(value):
    if isinstance(value, ctypes.Structure):
        return {name: plain(getattr(value, name)) for name, _ in value._fields_}
    return value.decode() if isinstance(value, bytes) else value


def get(verb, noun, *arguments):
    """A list of the one struct, or an empty one."""
    item = types[f"parapet_{noun}"]()
    getter = getattr(library, f"parapet_{verb}_{noun}")
    found = getter(client, *arguments, ctypes.byref(item), ctypes.sizeof(item))
    return [plain(item)] if found else []


def until_none(getter):
    return [item for item, in itertools.takewhile(bool, map(getter, itertools.count()))]


def report():
    bodies = until_none(lambda n: get("get", "body", LATEST, n))
    return {
        **{noun: get("get", noun) for noun in ("match", "stats", "rules", "turn")},
        **{noun + "s": until_none(lambda n: get("get", noun, n))
           for noun in ("wall", "player", "team")},
        "bodies": bodies,
        "budgets": [item for body in bodies for item in get("find", "budget", body["id"])],
        "shots": until_none(lambda n: get("get", "shot", LATEST, n)),
        "events": until_none(lambda _: get("next", "event")),
        "end": library.parapet_end_code(client).decode(),
    }


for line in sys.stdin:
    if line == "start\n":
        library.parapet_link_start(client)
        continue
    packet = bytes.fromhex(line)
    library.parapet_link_receive(client, packet, len(packet))
    library.parapet_poll(client)
    print(json.dumps(report()))
