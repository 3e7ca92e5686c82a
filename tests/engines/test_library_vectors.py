"""The C library and the C# client replay the protocol's vectors, through their public interfaces.

Those give tiles, seconds and degrees, so each wire value is converted here. The fields that they
do not show are held by each delta's check, which must never fail.
"""

import json
import math
import subprocess
import sys
import unittest

from hosting import PATIENCE_SECONDS
from players import BUILD, CSHARP, HERE

sys.path.insert(0, str(HERE.parents[1] / "scripts"))

from public_header import Header  # noqa: E402

VECTORS = sorted(HERE.parent.glob("compat/protocol-*/*.jsonl"))
C = ["env", f"LD_LIBRARY_PATH={BUILD / 'lib'}", sys.executable, "-B", HERE / "c/replayer.py"]
INDICES = ("team", "player", "weapon", "wall", "zone", "winner", "overwatch")
KINDS = {item.name.removeprefix("PARAPET_EVENT_").lower(): item.value
         for enum in Header().enums if enum.name == "parapet_event_kind" for item in enum.items}


class Row(dict):
    def __missing__(self, name):
        return -1 if name in INDICES else 0

    def only(self, *names):
        return {name: self[name] for name in names}

    def place(self, unit):
        return {axis: self[axis] / unit for axis in "xyz"}

    def velocity(self):
        angle, speed = self["heading"] * math.tau / 1024, self["speed"] / 16
        return {"x": speed * math.cos(angle), "y": speed * math.sin(angle)}


def pitch(value, turn):
    return (value if value <= turn / 2 else value - turn) * 360 / turn


def body(row, rate):
    return {**row.only("id", "type", "team", "player", "place", "hp", "airborne"),
            "at": row.place(512), "heading": row["aim"] * 360 / 256,
            "pitch": pitch(row["pitch"], 256),
            "velocity": {"x": row["dx"] * rate / 512, "y": row["dy"] * rate / 512,
                         "z": row["rise"] / 512}}


def shot(row, rate):
    return {**row.only("id", "unit", "weapon"), "heading": row["heading"] * 360 / 1024,
            "pitch": pitch(row["pitch"], 1024), "velocity": row.velocity(),
            "seconds": row["flight"] / 16 / rate}


def event(row):
    return {**row.only("tick", "shot", "unit", "target", "killer", "weapon", "wall", "zone",
                       "player", "team", "damage", "steps", "points", "round", "reason", "stopped",
                       "open", "heard"),
            "kind": KINDS[row["kind"]], "at": row.place(32), "distance": row["distance"] / 32,
            "heading": row["heading"] * 360 / 1024,
            "velocity": {**row.velocity(), "z": row["climb"] / 16}}


def view(tables, rate):
    def rows(name):
        return [Row(row) for row in tables.get(name, [])]

    bodies = {row["id"] for row in rows("bodies")}
    return {
        "bodies": [body(row, rate) for row in rows("bodies")],
        "shots": [shot(row, rate) for row in rows("shots")],
        "players": [{**row.only("id", "team", "kills", "deaths", "bot"), "name": row["name"] or ""}
                    for row in rows("players")],
        "teams": [row.only("id", "score") for row in rows("teams")],
        "match": [{"round": row["number"], "round_over": row["over"],
                   "round_seconds": row["age_ticks"] / rate} for row in rows("round") or [Row()]],
        "turn": [row.only("phase", "number", "team", "unit") for row in rows("turn")],
        "budgets": [{**row.only("active", "overwatch"), "action_points": row["action"],
                     "move_points": -1 if row["move"] < 0 else row["move"] / 65536}
                    for row in rows("points") if row["id"] in bodies],
    }


class Vectors(unittest.TestCase):
    def assert_has(self, got, wanted, where):
        if isinstance(wanted, dict):
            for name in wanted:
                self.assert_has(got[name], wanted[name], f"{where}.{name}")
        elif isinstance(wanted, list):
            self.assertEqual(len(got), len(wanted), where)
            for n, item in enumerate(wanted):
                self.assert_has(got[n], item, f"{where}[{n}]")
        elif isinstance(wanted, float):
            self.assertAlmostEqual(got, wanted, delta=1e-4 + abs(wanted) * 1e-6, msg=where)
        else:
            self.assertEqual(got, wanted, where)

    def check(self, got, line, views, where):
        self.assert_has(got, {"stats": [{"views": views, "mismatches": 0}],
                              "events": [event(Row(row)) for row in line.get("events", [])]}, where)
        if "tick" in line:
            self.assert_has(got, {"match": [{"tick": line["tick"]}], "end": ""}, where)
        if "view" in line:
            self.assert_has(got, view(line["view"], got["rules"][0]["tick_rate"]), where)
            for wall in map(Row, line["view"].get("walls", [])):
                self.assert_has(got["walls"][wall["id"]], wall.only("open", "strength"), where)

    def replay(self, command, path):
        lines = [json.loads(line) for line in path.read_bytes().splitlines()]
        received = [line for line in lines if line.get("from") == "server"]
        packets = "\n".join(["start", *(line["hex"] for line in received)]).encode()
        reports = subprocess.check_output(command, input=packets,
                                          timeout=PATIENCE_SECONDS).splitlines()
        self.assertEqual(len(reports), len(received))
        self.assertTrue(any("view" in line for line in received))
        views = 0
        for n, line in enumerate(received):
            views += "tick" in line
            self.check(json.loads(reports[n]), line, views, f"packet {n}")

    def replay_all(self, command):
        self.assertGreater(len(VECTORS), 10)
        for path in VECTORS:
            with self.subTest(path.name):
                self.replay(command, path)

    def test_c(self):
        self.replay_all(C)

    def test_csharp(self):
        self.replay_all([*CSHARP, "replay"])
