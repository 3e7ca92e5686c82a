"""What reads the numbers out of a delta, and the reader of plain ones."""

from collections.abc import Iterator, Sized
from enum import Enum, auto
from typing import Any, NamedTuple, Protocol

from .tables import Field, Row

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

    def section(self, table: str, ahead: Sized | None = None) -> Iterator[tuple[Step, int]]:
        """The next section's steps, each with its mask or its `n`. The caller keeps in `ahead` the
        rows that the cursor has yet to pass."""

    def step(self) -> tuple[Step, int]: ...

    def kind_and_later(self) -> tuple[int, int]: ...

    def value(self, field: Field, rows: int = 0) -> Any:
        """`rows` is the size of the table that a `body` or `shot` refers to."""

    def heading(self, shooter: Row | None, shot: Row | None) -> int:
        """An event's. `shooter` is the body of a `fire`, and `shot` is that of a `ricochet`."""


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

    def section(self, table: str, ahead: Sized | None = None) -> Iterator[tuple[Step, int]]:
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

    def heading(self, shooter: Row | None, shot: Row | None) -> int:
        return self._whole(self._take())

    def _take(self) -> Any:
        if not self._items:
            raise Malformed("a section ends in the middle of a record")
        return self._items.pop()

    @staticmethod
    def _whole(item: Any) -> int:
        if not isinstance(item, int):
            raise Malformed(f"a delta has {item!r} where a whole number belongs")
        return item
