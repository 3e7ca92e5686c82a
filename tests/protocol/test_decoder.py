"""Holds the protocol's pages to what the C sends. Usage: test_decoder.py RECORD-DELTAS"""

import io
import subprocess
import sys
import unittest

import msgpack

from decoder import Client, Plain
from packed import Packed
from page import KIND_NAMES

RECORDER = sys.argv.pop(1)


class DecoderTest(unittest.TestCase):
    maxDiff = 4000

    def follow(self, scene, encoding):
        """Returns the kinds of event that came."""
        output = subprocess.check_output([RECORDER, scene, encoding])
        (rules, walls), *ticks = msgpack.Unpacker(io.BytesIO(output), strict_map_key=False)
        counts = {"types": len(rules["units"]), "weapons": len(rules["weapons"]), "walls": walls}
        client, kinds, views = Client(rules), set(), 0
        for messages, view, events in ticks:
            for message in messages:
                if isinstance(message, dict):
                    client.take_events(message)
                    continue
                source = Packed(message, counts) if encoding == "packed" else Plain(message)
                self.assertEqual(source.lead, 1)
                self.assertEqual(client.take_delta(source), view)
                views += 1
            self.assertEqual(client.events, events)
            kinds |= {KIND_NAMES[event["kind"]] for event in events}
            client.events = []
        self.assertGreater(views, 250)
        return kinds

    def test_a_match_with_every_mechanic(self):
        for encoding in ("plain", "packed"):
            with self.subTest(encoding):
                kinds = self.follow("busy", encoding)
                self.assertLessEqual({"fire", "ricochet", "impact", "hit", "jump"}, kinds)

    def test_any_values_in_every_field(self):
        for encoding in ("plain", "packed"):
            with self.subTest(encoding):
                self.assertEqual(self.follow("any", encoding), set(KIND_NAMES.values()))

    def test_the_example_on_the_page(self):
        client = Client({"tick_rate": 60, "gravity": 0})
        still = dict.fromkeys(("aim", "ago", "dx", "dy", "x", "y"), 0)
        view = {"bodies": {key: dict(still) for key in (1, 2, 3, 4)}}
        source = Plain([0, 0, 0, [6, -1, 1, -19, 0, 2, 136, 0]])
        source.open()
        client.rows(source, view, "bodies")
        self.assertEqual(view["bodies"], {1: dict(still, aim=3), 2: still, 3: still,
                                          4: dict(still, dx=68, x=3 * 68)})


if __name__ == "__main__":
    unittest.main()
