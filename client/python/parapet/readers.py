"""Reads the same numbers out of a plain or a packed delta."""

from collections.abc import Iterator
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from .arithmetic import signed
from .tables import Field

NO_LEAD = -128


class Malformed(ValueError):
    """A message that does not follow the protocol."""


class Header(NamedTuple):
    lead: int
    age: int
    """0 for a delta against nothing."""
    stamp: int
    """The baseline's tick mod 1024, or the new tick if there is no baseline."""
    has_events: bool
    check: int


class Step(Enum):
    USUAL = auto()
    MASKED = auto()
    LEAVE = auto()
    REMOVE = auto()
    ADD = auto()


class Reader(Protocol):
    def header(self) -> Header: ...

    def section(self) -> Iterator[tuple[Step, int]]:
        """The next section's steps, each with its mask or its `n`."""

    def step(self) -> tuple[Step, int]: ...

    def kind_and_later(self) -> tuple[int, int]: ...

    def value(self, field: Field, rows: int = 0) -> Any:
        """`rows` is the size of the table that a `body` or `shot` refers to."""


class PlainReader:
    def __init__(self, delta: list[Any]) -> None:
        self._parts = iter(delta)
        self._items: list[Any] = []

    def header(self) -> Header:
        lead, stamp, check = (self._whole(next(self._parts, None)) for _ in range(3))
        if stamp < 0:
            return Header(lead, 0, -1 - stamp, False, check)
        if stamp < 2048:
            raise Malformed("a delta is no newer than its baseline")
        return Header(lead, stamp // 2048, stamp % 1024, bool(stamp & 1024), check)

    def section(self) -> Iterator[tuple[Step, int]]:
        self._items = list(reversed(next(self._parts, [])))
        while self._items:
            yield self.step()

    def step(self) -> tuple[Step, int]:
        item = self._whole(self._take())
        if item >= 0:
            self._items.append(item)
            return Step.USUAL, 0
        if item <= -4:
            return Step.MASKED, -4 - item
        if item == -2:
            return Step.REMOVE, 0
        return Step.LEAVE if item == -1 else Step.ADD, self._whole(self._take())

    def kind_and_later(self) -> tuple[int, int]:
        later, kind = divmod(self._whole(self._take()), 32)
        return kind, later

    def value(self, field: Field, rows: int = 0) -> Any:
        item = self._take()
        return item if field.coding in ("text", "unknown") else self._whole(item)

    def _take(self) -> Any:
        if not self._items:
            raise Malformed("a section ends in the middle of a record")
        return self._items.pop()

    @staticmethod
    def _whole(item: Any) -> int:
        if not isinstance(item, int):
            raise Malformed(f"a delta has {item!r} where a whole number belongs")
        return item


class PackedReader:
    def __init__(self, delta: bytes, counts: dict[str, int]) -> None:
        """`counts` has the sizes of the codes `types`, `weapons` and `walls`."""
        self._bits = "".join(f"{byte:08b}" for byte in delta)
        self._at = 0
        self._counts = dict(counts)

    def header(self) -> Header:
        lead = self._order(3)
        lead = signed(lead - 1) if lead else NO_LEAD
        age = self._counts["age"] = self._order(3)
        if age == 0:
            return Header(lead, 0, self._read(32), False, self._read(16))
        return Header(lead, age, self._read(10), bool(self._read(1)), self._read(16))

    def section(self) -> Iterator[tuple[Step, int]]:
        if self._at < len(self._bits) and self._read(1):
            while not self._bits.startswith("110", self._at):
                yield self.step()
            self._at += 3

    def step(self) -> tuple[Step, int]:
        ones = 0
        while ones < 5 and self._read(1):
            ones += 1
        if ones == 2:
            raise Malformed("a section ends in the middle of a record")
        step, order = {0: (Step.USUAL, None), 1: (Step.MASKED, 4), 3: (Step.LEAVE, 0),
                       4: (Step.REMOVE, None), 5: (Step.ADD, 2)}[ones]
        return step, 0 if order is None else self._order(order)

    def kind_and_later(self) -> tuple[int, int]:
        common = self._read(2)
        return self._read(5) if common == 3 else (0, 2, 3)[common], self._order(0)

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

    def _read(self, count: int) -> int:
        start, self._at = self._at, self._at + count
        if self._at > len(self._bits):
            raise Malformed("a delta ends in the middle of a number")
        return int(self._bits[start:self._at] or "0", 2)

    def _order(self, order: int) -> int:
        width = order
        while not self._read(1):
            width += 1
        return self._read(width) + (1 << width) - (1 << order)

    def _one_of(self, count: int) -> int:
        width = max(count, 1).bit_length() - 1
        short = (2 << width) - count
        number = self._read(width)
        return 2 * number + self._read(1) - short if number >= short else number
