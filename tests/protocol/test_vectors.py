"""The Python client reads the pinned vectors, and what today's server would send."""

import unittest

import msgpack

import vectors
from vectors import ENCODINGS, SCENES, Scene, parapet


def lines_of(name):
    return vectors.parse((vectors.PINNED / f"{name}.plain.jsonl").read_text(encoding="utf-8"))[1]


def messages(name, channel):
    """Each that the server sent, with its line."""
    return [(msgpack.unpackb(bytes.fromhex(line["hex"])), line) for line in lines_of(name)
            if (line["from"], line["channel"]) == ("server", channel)]


def events_of(lines):
    return [event for line in lines for event in line.get("events", ())]


class Replays(unittest.TestCase):
    maxDiff = 4000

    def test_the_pinned_vectors(self):
        self.assertGreaterEqual(len(vectors.pinned()), len(SCENES) * len(ENCODINGS))
        for path in vectors.pinned():
            with self.subTest(path.name):
                vectors.replay(self, vectors.parse(path.read_text(encoding="utf-8"))[1])

    def fresh(self, name, scene):
        """Returns the kinds of event that came."""
        for encoding in ENCODINGS:
            with self.subTest(name, encoding=encoding):
                _, lines = vectors.parse(vectors.record(name, encoding, scene))
                vectors.replay(self, lines)
        return {event["kind"] for event in events_of(lines)}

    def test_the_same_scenes_today(self):
        for name, scene in SCENES.items():
            self.fresh(name, scene._replace(view_every=1))

    def test_a_match_with_every_mechanic(self):
        kinds = self.fresh("busy", Scene("open", 400, 1, ""))
        self.assertLessEqual({"fire", "ricochet", "impact", "hit", "jump"}, kinds)

    def test_any_values_in_every_field(self):
        self.assertEqual(self.fresh("extremes", Scene("open", 400, 1, "")),
                         set(parapet.tables.KINDS))


class Reach(unittest.TestCase):
    """The pinned vectors hold what they claim to."""

    def test_every_table_and_most_kinds_come_from_real_play(self):
        lines = [line for name in SCENES if name not in vectors.MADE_UP for line in lines_of(name)]
        tables = {name for line in lines for name, rows in line.get("view", {}).items() if rows}
        self.assertEqual(len(tables), 10, tables)
        kinds = {event["kind"] for event in events_of(lines)}
        self.assertGreaterEqual(len(kinds), 21, kinds)
        self.assertLessEqual({"state", "custom", "ready", "reach", "chance", "goodbye"},
                             {line["message"]["type"] for line in lines if "message" in line})

    def test_fog_hides_bodies_and_lets_shots_be_heard(self):
        lines = lines_of("fog")
        self.assertTrue(any(event.get("heard") for event in events_of(lines)))
        counts = [len(line["view"]["bodies"]) for line in lines if "view" in line]
        self.assertNotEqual(counts[:-2], sorted(counts[:-2]))

    def test_loss_gives_stale_deltas_old_baselines_and_none(self):
        deltas = messages("lossy", 1)
        ages = [max(0, delta[1]) // 2048 for delta, line in deltas if "tick" in line]
        self.assertGreater(len(deltas), len(ages))
        self.assertGreater(max(ages), 8)
        self.assertIn(0, ages[20:])

    def test_a_crowd_comes_in_parts(self):
        counts = [len(line["view"]["bodies"]) for line in lines_of("crowd") if "view" in line]
        self.assertLess(counts[0], 150)
        self.assertEqual(max(counts), 192)

    def test_extremes_wrap_and_overflow(self):
        lines = lines_of("extremes")
        ticks = [line["tick"] for line in lines if "tick" in line]
        self.assertGreater(ticks[0], ticks[-1])
        self.assertTrue(any(message.get("more") for message, _ in messages("extremes", 0)))
        self.assertLessEqual(set(parapet.tables.KINDS[:27]),
                             {event["kind"] for event in events_of(lines)})


if __name__ == "__main__":
    unittest.main()
