"""The Python client has the tables of docs/protocol.md, so the vectors hold the page to the C."""

import re
import unittest

import page
from vectors import parapet

tables = parapet.tables


class Pages(unittest.TestCase):
    maxDiff = 4000

    def test_the_fields(self):
        self.assertEqual(tables.FIELDS, {name: tuple(rows) for name, rows in page.FIELDS.items()})

    def test_the_kinds_of_event(self):
        self.assertEqual(dict(enumerate(tables.KINDS)), page.KIND_NAMES)
        self.assertEqual({kind: tables.USUAL_MASKS.get(name, 0)
                          for kind, name in page.KIND_NAMES.items()}, page.USUAL_MASKS)

    def test_the_bits_that_start_an_item(self):
        records, cursor, events = (
            [[cell.strip() for cell in row.split("|")[1:-1]] for row in table.splitlines()]
            for table in re.findall(r"^\| Bits .*\n.*\n((?:\|.*\n)+)", page.PACKED_TEXT, re.M))
        packed, words = parapet.packed, {"any": 0, "usual": None}
        for column, masks in enumerate((*packed.MASKS.values(), packed.OTHER_MASKS), 1):
            self.assertEqual({bits: str(mask or "any") for bits, mask in masks.items()},
                             {row[0]: row[column] for row in records if row[column]})
        self.assertEqual({bits: step.name if step else "END"
                          for bits, step in packed.CURSOR_STEPS.items()},
                         {bits: meaning.split()[0].upper() for bits, meaning, _ in cursor})
        self.assertEqual(packed.EVENTS,
                         {bits: (None if kind == "any" else kind,
                                 words[mask] if mask in words else int(mask))
                          for bits, kind, mask in events})

    def test_the_reasons_for_a_refusal(self):
        sentence = re.search(r"`reason` counts from 0 through(.*?)\.", page.TEXT, re.S)[1]
        self.assertEqual(tables.REASONS, tuple(re.findall(r"`(\w+)`", sentence)))

    def test_the_example_of_a_section(self):
        still = tables.blank("bodies")
        baseline = parapet.delta.empty_view(0)
        baseline.tables["bodies"] = dict.fromkeys((1, 2, 3, 4), still)
        section = [6, -1, 1, -19, 0, 2, 136, 0]
        self.assertIn(str(section), page.TEXT)
        view, _ = parapet.delta.apply_delta(parapet.readers.PlainReader([[], section]), baseline, 3,
                                            {"tick_rate": 60, "gravity": 0})
        self.assertEqual(view.tables["bodies"], {1: dict(still, aim=3), 2: still, 3: still,
                                                 4: dict(still, dx=68, x=3 * 68)})

    def test_the_example_of_an_order(self):
        session = parapet.Session()
        session.unit().move(1, 0)
        session.unit().aim(90)
        session.outbox.stamp(900)
        sent = session.outbox.orders(900)
        self.assertIn(f"[900, 890, 890, 12, {sent}]", page.TEXT)


if __name__ == "__main__":
    unittest.main()
