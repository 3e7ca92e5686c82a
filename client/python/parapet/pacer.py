"""One connection's clock: when inputs are due, and which tick they are for."""

import math
from typing import Any

from .arithmetic import TICKS, ticks_between
from .clock import Clock
from .outbox import Outbox
from .readers import NO_LEAD
from .receiver import Receiver

QUIET_SECONDS = 0.05


class Pacer:
    """Its ticks count from the welcome's, `origin`, so they do not wrap."""

    def __init__(self, origin: int, rate: int, plays: bool, now: float) -> None:
        self.lead: int | None = None
        """How many ticks early the newest input reached the server."""
        self._origin = origin
        self._rate = rate
        self._plays = plays
        self._clock = Clock(rate, 1, now)
        self._tick = 0
        self._sent_at: dict[int, float] = {}
        self._input_at = -math.inf

    def note_view(self, view_tick: int, lead: int, outbox: Outbox, now: float) -> None:
        tick = ticks_between(self._origin, view_tick)
        if lead == NO_LEAD:
            self._sent_at.clear()
            if self._plays:
                # Its inputs are too late for a lead to say by how much.
                self._clock.observe(tick + self._rate / 2, now)
            return
        outbox.confirm(tick + lead)
        if tick + lead in self._sent_at:
            self.lead = lead
            self._clock.observe(tick + 1, self._sent_at[tick + lead])
        self._sent_at = {sent: then for sent, then in self._sent_at.items() if sent > tick + lead}

    def next_input(self, receiver: Receiver, outbox: Outbox, now: float) -> list[Any] | None:
        """The input to send now, if one is due."""
        seen = ticks_between(self._origin, receiver.views[-1].tick) if receiver.views else 0
        tick = max(math.floor(self._clock.read(now)), seen + 1)
        if tick > self._tick:
            self._tick, self._sent_at[tick] = tick, now
            if self._plays and receiver.views:
                outbox.stamp(tick)
        elif now - self._input_at < QUIET_SECONDS:
            return None
        self._input_at = now
        return [(self._origin + self._tick) % TICKS, receiver.ack, receiver.heard,
                self._tick - seen, outbox.orders(self._tick)]
