"""A reader of replays that knows only docs/replay-format.md, and takes its sheets from there."""

import ctypes
import io
import re
import struct
import zlib
from pathlib import Path

import msgpack

PAGE = Path(__file__).resolve().parents[2] / "docs/replay-format.md"
WIDTHS = {"at": 3, "moved": 3, "velocity": 3, "origin": 3, "move": 2, "push": 2, "sees": 2,
          "name": 16, "digest": 4, "bytes": 16}
FIRE, RICOCHET, ENDINGS, OF_A_SHOT = 0, 2, (3, 4, 5), range(7)
STEERING = {"move": 1, "aim": 2, "pitch": 4}


def cells_of(*names):
    return [f"{name}{n}" if name in WIDTHS else name
            for name in names for n in range(WIDTHS.get(name, 1))]


SHEETS = [(name, int(leads or 0), cells_of(*cells.split(", "))) for name, leads, cells in
          re.findall(r"^\| \d+ (\w+) \| (\d?) ?\| (.*) \|$", PAGE.read_text(), re.MULTILINE)]


def pick(row, *names):
    return {cell: row[cell] for cell in cells_of(*names)}


def wrap(number):
    return (number + 2**31) % 2**32 - 2**31


def divide(a, b):
    return (abs(a) + b // 2) // b * (1 if a >= 0 else -1)


class Bytes(io.BytesIO):
    def varint(self):
        byte = self.read(1)[0]
        return byte if byte < 128 else byte - 128 + (self.varint() << 7)

    def miss(self):
        folded = self.varint()
        return (folded >> 1) ^ -(folded & 1)

    def part(self):
        return Bytes(self.read(self.varint()))


def chunks(data):
    zstd = ctypes.CDLL("libzstd.so.1")
    source = io.BytesIO(data)
    assert source.read(8) == b"\x89PPR\r\n\x1a\n"
    while label := source.read(28):
        kind, _, count, size, packed_size, check, label_check = struct.unpack("<4s6I", label)
        packed = source.read(packed_size)
        assert (zlib.crc32(packed), zlib.crc32(label[:24])) == (check, label_check)
        out = ctypes.create_string_buffer(size)
        zstd.ZSTD_decompress(out, ctypes.c_size_t(size), packed, ctypes.c_size_t(packed_size))
        yield kind, count, Bytes(out.raw)


def body_of(bodies, body_id):
    body = bodies.get(body_id & 4095)
    return body if body and body["id"] == body_id else None


def steering(order, source):
    return pick(source, *(name for name, bit in STEERING.items() if order.get("parts", 0) & bit))


class Frame(dict):
    """Its sheets by name: a list of rows, or rows by key."""

    def __init__(self, rules, before, shape, values):
        self.rate, self.gravity = rules["tick_rate"], rules["gravity"]
        self.before, self.shape, self.values = before, shape, values
        written = shape.varint()
        for number, (name, leads, cells) in enumerate(SHEETS):
            self[name] = [] if leads else self.forecast(name)
            if written >> number & 1:
                (self.read_list if leads else self.read_edits)(name, leads, cells)
        self.hash = values.read(8)[::-1].hex()
        self.before = None

    def read_cells(self, cells, mask, expected):
        misses = {cell: self.values.miss() for n, cell in enumerate(cells) if mask >> n & 1}
        for axis in "012":
            misses["at" + axis] = misses.get("at" + axis, 0) + misses.get("moved" + axis, 0)
        return {cell: wrap(expected.get(cell, 0) + misses.get(cell, 0)) for cell in cells}

    def read_list(self, name, leads, cells):
        for _ in range(self.shape.varint()):
            row = {}
            for cell in cells[:leads]:
                row[cell] = wrap(self.expect(name, row).get(cell, 0) + self.shape.miss())
            row |= self.read_cells(cells[leads:], self.shape.varint(), self.expect(name, row))
            self[name].append(row)

    def read_edits(self, name, _, cells):
        key = 0
        while edit := self.shape.varint():
            key += self.shape.varint()
            old = self[name].pop(key, {})
            if edit > 1:
                self[name][key] = {cells[0]: key} | self.read_cells(cells[1:], edit - 2, old)

    def expect(self, name, row):
        if name == "orders":
            body = body_of(self.before["bodies"], row.get("body", 0))
            last = self[name][-1]["body"] if self[name] else 0
            return {"body": last} | (steering(row, body) if body else {})
        return self.expect_event(row) if name == "events" else {}

    def expect_event(self, row):
        event = dict.fromkeys(["wall", "weapon", "zone", "player", "team"], -1)
        kind = row.get("kind")
        bounces = kind == RICOCHET
        if kind in OF_A_SHOT:
            event |= {"weapon": 0, "shot": self.before["match"][0]["shots_fired"]}
            if bullet := self.before["bullets"].get(row.get("shot")):
                return event | pick(bullet, "unit", "weapon", "at", *["velocity"] * bounces)
        if body := body_of(self["bodies"], row.get("unit", 0)):
            event |= pick(body, "at") | ({"heading": body["aim"]} if kind == FIRE else {})
        return event

    def forecast(self, name):
        rows = {key: dict(row) for key, row in self.before.get(name, {}).items()}
        if name in ("bodies", "bullets"):
            (self.move_bodies if name == "bodies" else self.move_bullets)(rows)
        for row in rows.values():
            if name == "slashes":
                row["age_ticks"] += 1
            if name == "match":
                for fire in (event for event in self["events"] if event["kind"] == FIRE):
                    row["shots_fired"] = fire["shot"]
            if name == "roles" and (body := body_of(self["bodies"], row["body"])):
                row |= pick(body, "at", "push", "hp")
        return rows

    def move_bodies(self, bodies):
        for body in (body for body in bodies.values() if body["hp"] > 0):
            if body["airborne"]:
                rise = body["rise"] - divide(self.gravity, self.rate)
                body |= {"moved2": divide(body["rise"] + rise, 2 * self.rate), "rise": rise}
            for axis in "012":
                body["at" + axis] += body["moved" + axis]
        for order in self["orders"]:
            if (body := body_of(bodies, order["body"])) and body["hp"] > 0:
                body |= steering(order, order)

    def fly(self, bullet):
        time = divide(2**32, self.rate)
        fall = divide(bullet["gravity"] * time, 2**32)
        for axis, loss in zip("012", (0, 0, int(fall / 2))):
            bullet["at" + axis] += divide((bullet["velocity" + axis] - loss) * time, 2**32)
        bullet["velocity2"] -= fall

    def move_bullets(self, bullets):
        for bullet in bullets.values():
            self.fly(bullet)
        for event in self["events"]:
            shot, kind = event["shot"], event["kind"]
            moves = any(pick(event, "velocity").values())
            if kind == FIRE and moves and all(shot > other for other in bullets):
                bullets[shot] = pick(event, "shot", "at", "velocity", "unit", "weapon")
                bullets[shot]["gravity"] = 0
                self.fly(bullets[shot])
            if kind == RICOCHET and shot in bullets:
                bullets[shot] |= pick(event, "at", "velocity")
        for event in self["events"]:
            if event["kind"] in ENDINGS:
                bullets.pop(event["shot"], None)


def frames(data):
    """Each frame, and whether it is a keyframe."""
    for kind, count, unpacked in chunks(data):
        if kind == b"HEAD":
            header = msgpack.unpackb(unpacked.read())
            rules, script_parts = header["content"][1], int("script" in header)
        elif kind == b"KEYF":
            *_, shape = [unpacked.part() for _ in range(2 + script_parts)]
            frame = Frame(rules, {}, shape, unpacked)
            yield frame, True
        elif kind == b"TICK":
            *_, shape = [unpacked.part() for _ in range(1 + script_parts)]
            for _ in range(count):
                frame = Frame(rules, frame, shape, unpacked)
                yield frame, False
