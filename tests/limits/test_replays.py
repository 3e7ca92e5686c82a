"""The sizes that a replay's chunks may claim, and what one tick may hold."""

import struct
import unittest
import zlib

from capped import MIB, LimitTest, costly, count
from tmx import zstd
from toolbox import a_scenario

MAGIC_BYTES, LABEL_BYTES, BLOCK_BYTES = 8, 28, 1 << 17


def chunk(kind, size=0, ticks=0, packed=None):
    """It holds zeros, which pack to four bytes for each block."""
    packed = packed or zstd(bytes(size % BLOCK_BYTES), size // BLOCK_BYTES)
    label = struct.pack("<4s5I", kind, 0, ticks, size, len(packed), zlib.crc32(packed))
    return label + struct.pack("<I", zlib.crc32(label)) + packed


class Chunks(LimitTest):
    def setUp(self):
        super().setUp()
        self.play(a_scenario())
        self.replay = (self.folder / "run.ppr").read_bytes()

    def with_chunk(self, extra):
        """After the header."""
        packed_size, = struct.unpack_from("<I", self.replay, MAGIC_BYTES + 16)
        at = MAGIC_BYTES + LABEL_BYTES + packed_size
        return self.write(self.replay[:at] + extra + self.replay[at:], "forged.ppr")

    def refusal_of(self, file):
        done = self.attempt("replay", "verify", file)
        self.assertEqual(done.returncode, 1)
        return done.stdout + done.stderr

    def test_the_size_and_the_ticks_of_a_chunk(self):
        for limit, field in (64 * MIB, "size"), (1024, "ticks"):
            self.works("replay", "verify", self.with_chunk(chunk(b"MORE", **{field: limit})))
            past = self.with_chunk(chunk(b"MORE", **{field: limit + 1}))
            self.assert_names(limit, self.refusal_of(past))

    @costly
    def test_the_size_of_the_header(self):
        self.allow(1024, 10)

        def headed(size):
            return self.write(self.replay[:MAGIC_BYTES] + chunk(b"HEAD", size), "forged.ppr")
        self.assert_names(320 * MIB, self.refusal_of(headed(320 * MIB + 1)))
        self.assertNotRegex(self.refusal_of(headed(320 * MIB)), "limit|memory")

    def test_a_chunk_that_unpacks_to_gigabytes_more_than_it_claims(self):
        self.allow(128, 5)
        bomb = chunk(b"KEYF", 100, packed=zstd(b"", 100000))
        self.assert_names(100, self.refusal_of(self.with_chunk(bomb)))


class Ticks(LimitTest):
    @costly
    def test_the_events_of_one_tick(self):
        def volley(events):
            # Each of the 256 copies of a firing is reported, and then its end.
            units = [{"name": f"u{n}", "type": "soldier", "team": 0, "at": [n / 50 + 1, 1]}
                     for n in range(events // 512)]
            return a_scenario(
                seconds=0.04, units=units,
                script=[{"time": 0.02, "unit": unit["name"], "fire": "gun"} for unit in units]
                + [{"time": 0.02, "unit": "u0", "jump": True}] * (events % 512),
                rules={"units": {"soldier": {"weapons": ["gun"]}},
                       "weapons": {"gun": {"kind": "hitscan", "cooldown": 0, "count": 256}}})
        self.assertEqual(count(self.play(volley(131072)), "fire"), 65536)
        self.refuses(131072, "sim", self.write(volley(131073)), "--record", "run.ppr")


if __name__ == "__main__":
    unittest.main()
