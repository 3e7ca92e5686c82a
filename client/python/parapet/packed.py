"""Reads the numbers of a plain delta out of a packed one."""

from collections.abc import Iterable, Iterator, Sized
from typing import Any

from .arithmetic import signed
from .readers import NO_LEAD, Header, Malformed, Step
from .tables import KINDS, Field, Row

CURSOR_STEPS = {"11100": Step.LEAVE, "11101": None, "111100": Step.REMOVE, "111101": Step.ADD}
"""None ends the section."""

RECORD_BITS = ("0", "10", "11000", "11001", "11010", "110110", "110111", "111110", "111111")
MASKS = {"own": dict(zip(RECORD_BITS, (7, 256, 263, 31, 224, 231, 480, 512, 0), strict=True)),
         "bodies": dict(zip(RECORD_BITS, (1, 15, 49, 63, 449, 463, 513, 1025, 0), strict=True))}
OTHER_MASKS = {"0": 0}
"""A mask of 0 is spelt out."""

EVENTS_END = "000"
EVENTS = {"01": ("fire", None), "10": ("ricochet", None), "11": ("impact", None),
          "001000": ("hit", None), "001001": ("jump", None), "001010": ("land", None),
          "001011": (None, None), "001100": ("fire", 1078), "001101": ("fire", 822),
          "001110": ("impact", 841), "001111": (None, 0)}
"""Each one's kind, unless it is spelt out, and its mask, unless it is the usual one."""


class PackedReader:
    def __init__(self, delta: bytes, counts: dict[str, int]) -> None:
        """`counts` has the sizes of the codes `types`, `weapons` and `walls`."""
        self._bits = "".join(f"{byte:08b}" for byte in delta)
        self._at = 1
        self._counts = dict(counts)
        self._masks = OTHER_MASKS
        self._kind: str | None = None

    def header(self) -> Header:
        lead = self._order(3)
        lead = signed(lead - 1) if lead else NO_LEAD
        age = self._counts["age"] = self._order(3)
        if age == 0:
            return Header(lead, 0, self._read(32), False, self._read(16))
        return Header(lead, age, self._read(10), bool(self._read(1)), self._read(16))

    def section(self, table: str, ahead: Sized | None = None) -> Iterator[tuple[Step, int]]:
        if self._start(("0", "1")) == "0":
            return
        self._masks = MASKS.get(table, OTHER_MASKS)
        while step := self._event_step() if ahead is None else self._row_step(len(ahead)):
            yield step

    def step(self) -> tuple[Step, int]:
        return self._masked(self._masks[self._start(self._masks)])

    def kind_and_later(self) -> tuple[int, int]:
        return KINDS.index(self._kind) if self._kind else self._read(5), self._order(0)

    def value(self, field: Field, rows: int = 0) -> Any:
        if isinstance(field.code, str):
            return self._one_of(int(self._counts.get(field.code, field.code)))
        if field.coding in ("body", "shot"):
            row = self._one_of(rows + 1)
            return row + self._order(field.code) if row == rows else row
        number = self._order(field.code)
        if field.coding == "text":
            return bytes(self._read(8) for _ in range(number)).decode(errors="replace")
        return number

    def heading(self, shooter: Row | None, shot: Row | None) -> int:
        if shooter:
            return int(4 * shooter["aim"] + signed(self._order(4))) % 1024
        if shot and self._read(1):
            return int(512 * self._read(1) - shot["heading"]) % 1024
        return self._read(10)

    def _row_step(self, rows_ahead: int) -> tuple[Step, int] | None:
        if rows_ahead == 0:
            return (Step.ADD, self._order(2)) if self._start(("0", "1")) == "1" else None
        bits = self._start(self._masks | CURSOR_STEPS)
        if bits in self._masks:
            return self._masked(self._masks[bits])
        step = CURSOR_STEPS[bits]
        if step in (Step.LEAVE, Step.ADD):
            return step, self._order(0 if step is Step.LEAVE else 2)
        return (step, 0) if step else None

    def _event_step(self) -> tuple[Step, int] | None:
        bits = self._start((EVENTS_END, *EVENTS))
        if bits == EVENTS_END:
            return None
        self._kind, mask = EVENTS[bits]
        return (Step.USUAL, 0) if mask is None else self._masked(mask)

    def _masked(self, mask: int) -> tuple[Step, int]:
        return Step.MASKED, mask or self._order(4)

    def _start(self, choices: Iterable[str]) -> str:
        """Which of them comes next. Bits that are missing count as zeros."""
        ahead = self._bits[self._at:self._at + 6].ljust(6, "0")
        for bits in choices:
            if ahead.startswith(bits):
                self._at += len(bits)
                return bits
        raise Malformed("a delta has bits that start no record")

    def _read(self, count: int) -> int:
        start, self._at = self._at, self._at + count
        if self._at > len(self._bits):
            raise Malformed("a delta ends in the middle of a number")
        return int(self._bits[start:self._at] or "0", 2)

    def _order(self, order: int) -> int:
        zeros = 0
        while not self._read(1):
            zeros += 1
        if zeros < 3:
            return self._read(order) + (zeros << order)
        width = order + zeros - 3
        return self._read(width) + (1 << width) + (2 << order)

    def _one_of(self, count: int) -> int:
        width = max(count, 1).bit_length() - 1
        short = (2 << width) - count
        number = self._read(width)
        return 2 * number + self._read(1) - short if number >= short else number
