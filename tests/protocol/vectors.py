"""Records protocol vectors, and replays them through the Python client."""

import json
import os
import subprocess
import sys
from collections import namedtuple
from pathlib import Path

import msgpack

ROOT = Path(__file__).resolve().parents[2]
sys.path[:0] = [str(ROOT / "client/python"), str(ROOT / "tests/e2e")]

import parapet  # noqa: E402
from parapet.tables import blank  # noqa: E402

BIN = Path(os.environ.get("PARAPET_BIN", ROOT / "build/bin")).resolve()
PINNED = ROOT / f"tests/compat/protocol-{parapet.PROTOCOL_VERSION}"
ENCODINGS = ("plain", "packed")
MAP = "yard.map.json"

Scene = namedtuple("Scene", "rules ticks view_every about")
SCENES = {
    "skirmish": Scene("open", 100, 10, "Four players with every kind of weapon, and no loss"),
    "fog": Scene("fog", 80, 8, "Bodies that come and go from sight, and shots that are heard"),
    "lossy": Scene("fog", 150, 6, "Loss, duplicates, reordering, old baselines and an outage"),
    "spectator": Scene("open", 60, 5, "A spectator who is sent every fourth tick"),
    "crowd": Scene("crowd", 24, 11, "192 bodies, whose view comes in parts"),
    "turns": Scene("turns", 130, 6, "A lobby, turns, points, overwatch and both questions"),
    "extremes": Scene("open", 70, 9, "Random values in every field and kind, across the ticks' "
                                     "wrap, and events that take several messages"),
    "later": Scene("open", 12, 5, "Fields, kinds, sections, messages and keys of a later release"),
}
MADE_UP = ("extremes", "later", "busy")


def record(name, encoding, scene):
    """The text of one vector."""
    rules = f"{scene.rules}.rules.json"
    header = {"vector": name, "protocol": parapet.PROTOCOL_VERSION, "encoding": encoding,
              "about": scene.about}
    if name not in MADE_UP:
        header.update(map=MAP, rules=rules)
    lines = subprocess.check_output(
        [BIN.parent / "tests/bin/record-vector", name, encoding, str(scene.ticks),
         str(scene.view_every), PINNED / MAP, PINNED / rules], encoding="utf-8")
    lines = [header, *map(with_message, map(json.loads, lines.splitlines()))]
    return "".join(json.dumps(line, separators=(",", ":"), ensure_ascii=False) + "\n"
                   for line in lines)


def with_message(line):
    if line["channel"] == 0:
        message = msgpack.unpackb(bytes.fromhex(line["hex"]))
        if message["type"] not in ("content", "events"):
            line["message"] = message
    return line


def pin(replace):
    for name, scene in SCENES.items():
        for encoding in ENCODINGS:
            path = PINNED / f"{name}.{encoding}.jsonl"
            if replace or not path.exists():
                path.write_text(record(name, encoding, scene), encoding="utf-8")
                print(path.relative_to(ROOT))


def parse(text):
    """Its header, and its other lines."""
    header, *lines = map(json.loads, text.splitlines())
    return header, lines


def pinned(pattern="*"):
    """The paths of those of every release."""
    return sorted(ROOT.glob(f"tests/compat/protocol-*/{pattern}.jsonl"))


def replay(test, lines):
    session, ticks = parapet.Session(), []
    session.greet()
    for number, line in enumerate(lines, 2):
        if line["from"] != "server":
            continue
        where = f"line {number}"
        session.receive(line["channel"], bytes.fromhex(line["hex"]), line["time_us"] / 1e6)
        test.assertIsNone(session.goodbye, where)
        receiver = session.receiver
        if not receiver:
            continue
        ticks += [line["tick"]] if "tick" in line else []
        test.assertEqual([view.tick for view in receiver.views[-1:]], ticks[-1:], where)
        for table, rows in line.get("view", {}).items():
            test.assertEqual(
                [{"id": id, **row} for id, row in sorted(receiver.views[-1].tables[table].items())],
                [{**blank(table), **row} for row in rows], where)
            test.assertEqual(session.view.tick, line["tick"])
        events = [{**blank("events"), **event} for event in line.get("events", [])]
        test.assertEqual(receiver.events, events, where)
        test.assertEqual(len(session.events()), len(events))
    test.assertEqual(session.receiver.mismatches, 0)
    test.assertGreater(len(ticks), 10)


if __name__ == "__main__":
    pin(sys.argv[1:] == ["--replace"])
