"""Merges the orders of a tick, and repeats them until the server confirms them."""

from typing import NamedTuple

PARTS = {"move": 1, "aim": 2, "pitch": 4, "jump": 8, "fire": 16, "use": 32, "goto": 64,
         "goto_height": 128, "hold_fire": 256, "hold_jump": 512, "overwatch": 1024,
         "end_turn": 2048}
HOLDING = {"move", "aim", "pitch", "hold_fire", "hold_jump"}
CANCELS = {"move": ("goto", "goto_height"), "goto": ("move", "goto_height")}
ROOM_BYTES = 1100

Parts = dict[str, tuple[int, ...]]


class Waiting(NamedTuple):
    place: int
    parts: Parts


class Sent(NamedTuple):
    tick: int
    items: list[int]


class Outbox:
    """Its ticks count from the welcome, so they do not wrap."""

    def __init__(self) -> None:
        self.in_turns = False
        """In turns nothing holds, and each order counts, in the order given."""
        self._held: dict[int, Parts] = {}
        self._waiting: list[Waiting] = []
        self._unconfirmed: list[Sent] = []

    def give(self, place: int, part: str, *values: int) -> None:
        held = self._held.setdefault(place, {})
        if held.get(part) == values:
            return
        parts = self._order_for(place, part)
        for cancelled in CANCELS.get(part, ()):
            held.pop(cancelled, None)
            parts.pop(cancelled, None)
        parts[part] = values
        if part in HOLDING and not self.in_turns:
            held[part] = values

    def _order_for(self, place: int, part: str) -> Parts:
        last = next((order for order in reversed(self._waiting) if order.place == place), None)
        if last and (not self.in_turns or part == "goto_height"):
            return last.parts
        if last and set(last.parts) <= HOLDING and (part in HOLDING or last is self._waiting[-1]):
            return last.parts
        self._waiting.append(Waiting(place, {}))
        return self._waiting[-1].parts

    def stamp(self, tick: int) -> None:
        """Gives waiting orders a tick that has not been sent, as far as it has room for them."""
        room = ROOM_BYTES - sum(_most_bytes(sent.items) for sent in self._unconfirmed)
        places = set()
        while self._waiting:
            place, parts = self._waiting[0]
            items = [place, sum(PARTS[part] for part in parts)]
            items += [value for part in PARTS for value in parts.get(part, ())]
            room -= _most_bytes(items)
            if room < 0 or place in places:
                break
            places.add(place)
            self._unconfirmed.append(Sent(tick, items))
            del self._waiting[0]

    def orders(self, tick: int) -> list[list[int]]:
        return [[tick - sent.tick, *sent.items] for sent in self._unconfirmed]

    def confirm(self, tick: int) -> None:
        self._unconfirmed = [sent for sent in self._unconfirmed if sent.tick > tick]

    def start_again(self) -> None:
        """For a new connection. Unconfirmed taps are dropped, since they may have run."""
        self._unconfirmed = []
        for place, held in self._held.items():
            for part, values in held.items():
                self._order_for(place, part)[part] = values


def _most_bytes(items: list[int]) -> int:
    return 6 + 3 * len(items)
