"""Keeps the recent views of a session, and passes events on once and in order."""

from typing import Any

from .arithmetic import ticks_between
from .delta import WireView, apply_delta, check_of, empty_view, read_events
from .forecast import Rules
from .packed import PackedReader
from .readers import Header, PlainReader, Reader
from .tables import Row

MOST_UNREAD_EVENTS = 65536


class Receiver:
    def __init__(self, map: dict[str, Any], rules: Rules) -> None:
        self.views: list[WireView] = []
        self.events: list[Row] = []
        self.ack = -1
        self.heard = -1
        self.mismatches = 0
        self.event_gaps = 0
        self._rules = rules
        self._counts = {"types": len(rules["units"]), "weapons": len(rules["weapons"]) + 1,
                        "walls": len(map.get("walls", ())) + 1}
        self._held: list[Row] = []
        self._held_ticks = (0, 0)

    def start_again(self, welcome_tick: int, same_player: bool) -> None:
        """For a new connection. Events go on from `heard`, if the match is the one that it was."""
        self.views, self.ack, self._held = [], -1, []
        if not same_player or ticks_between(self.heard, welcome_tick) < 0:
            self.heard = -1

    def take_delta(self, delta: list[Any] | bytes) -> int | None:
        """Returns its lead if it gave a new view."""
        reader = self._reader(delta)
        header = reader.header()
        baseline = self._baseline(header)
        if not baseline or (self.views and
                            ticks_between(self.views[-1].tick, baseline.tick + header.age) <= 0):
            return None
        view, events = apply_delta(reader, baseline, header.age, self._rules)
        if check_of(view) != header.check:
            self.mismatches += 1
            self.ack = -1
            return None
        self._keep(view)
        if header.age == 0 or self.ack != -1:
            self.ack = view.tick
        if header.has_events and self.heard != -1 and ticks_between(self.heard, baseline.tick) <= 0:
            self._pass_on(events, view.tick)
        return header.lead

    def take_events(self, message: dict[str, Any]) -> None:
        after, through = message.get("after") or 0, message.get("through") or 0
        reader = PlainReader([message.get("events") or []])
        if self._held_ticks != (after, through):
            self._held, self._held_ticks = [], (after, through)
        self._held += read_events(reader, empty_view(through), after, self._rules)
        if message.get("more"):
            return
        if self.heard == -1:
            self.heard = after
        elif ticks_between(self.heard, after) > 0:
            self.event_gaps += 1
        self._pass_on(self._held, through)
        self._held = []

    def _reader(self, delta: list[Any] | bytes) -> Reader:
        if isinstance(delta, bytes):
            return PackedReader(delta, self._counts)
        return PlainReader(delta)

    def _baseline(self, header: Header) -> WireView | None:
        if header.age == 0:
            return empty_view(header.stamp)
        return next((view for view in reversed(self.views) if view.tick % 1024 == header.stamp),
                    None)

    def _keep(self, view: WireView) -> None:
        self.views.append(view)
        while ticks_between(self.views[0].tick, view.tick) > 2 * self._rules["tick_rate"]:
            del self.views[0]

    def _pass_on(self, events: list[Row], through: int) -> None:
        self.events += [event for event in events if ticks_between(self.heard, event["tick"]) > 0]
        del self.events[:-MOST_UNREAD_EVENTS]
        if ticks_between(self.heard, through) > 0:
            self.heard = through
