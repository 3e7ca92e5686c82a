"""Merges the orders of a tick, and repeats them until the server confirms them."""

from typing import NamedTuple

PARTS = {"move": 1, "aim": 2, "pitch": 4, "jump": 8, "fire": 16, "use": 32, "goto": 64,
         "goto_height": 128, "hold_fire": 256, "hold_jump": 512}
HOLDING = ("move", "aim", "pitch", "hold_fire", "hold_jump")
CANCELS = {"move": ("goto", "goto_height"), "goto": ("move", "goto_height")}
ROOM_BYTES = 1100

Parts = dict[str, tuple[int, ...]]


class Sent(NamedTuple):
    tick: int
    items: list[int]


class Outbox:
    """Its ticks count from the welcome, so they do not wrap."""

    def __init__(self) -> None:
        self._held: dict[int, Parts] = {}
        self._waiting: dict[int, Parts] = {}
        self._unconfirmed: list[Sent] = []

    def give(self, place: int, part: str, *values: int) -> None:
        held = self._held.setdefault(place, {})
        if held.get(part) == values:
            return
        waiting = self._waiting.setdefault(place, {})
        for cancelled in CANCELS.get(part, ()):
            held.pop(cancelled, None)
            waiting.pop(cancelled, None)
        waiting[part] = values
        if part in HOLDING:
            held[part] = values

    def stamp(self, tick: int) -> None:
        """Gives waiting orders a tick that has not been sent. Those that do not fit wait on."""
        room = ROOM_BYTES - sum(_most_bytes(sent.items) for sent in self._unconfirmed)
        for place, parts in list(self._waiting.items()):
            items = [place, sum(PARTS[part] for part in parts)]
            items += [value for part in PARTS for value in parts.get(part, ())]
            room -= _most_bytes(items)
            if room < 0:
                break
            self._unconfirmed.append(Sent(tick, items))
            del self._waiting[place]

    def orders(self, tick: int) -> list[list[int]]:
        return [[tick - sent.tick, *sent.items] for sent in self._unconfirmed]

    def confirm(self, tick: int) -> None:
        self._unconfirmed = [sent for sent in self._unconfirmed if sent.tick > tick]

    def start_again(self) -> None:
        """For a new connection. Unconfirmed taps are dropped, since they may have run."""
        self._unconfirmed = []
        for place, held in self._held.items():
            self._waiting.setdefault(place, {}).update(held)


def _most_bytes(items: list[int]) -> int:
    return 6 + 3 * len(items)
