"""Keeps the recent views of one connection, and passes events on once and in order."""

from typing import Any

from .arithmetic import ticks_between
from .delta import WireView, apply_delta, check_of, empty_view, read_events
from .forecast import Rules
from .readers import Header, PackedReader, PlainReader, Reader
from .tables import Row


class Receiver:
    def __init__(self, map: dict[str, Any], rules: Rules, heard: int = -1) -> None:
        """`heard` is that of the connection that this one resumes."""
        self.views: list[WireView] = []
        self.events: list[Row] = []
        self.ack = -1
        self.heard = heard
        self.mismatches = 0
        self.event_gaps = 0
        self._rules = rules
        self._counts = {"types": len(rules["units"]), "weapons": len(rules["weapons"]) + 1,
                        "walls": len(map.get("walls", ())) + 1}
        self._hearing = False
        self._held: list[Row] = []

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
        if header.has_events and self._hearing and ticks_between(self.heard, baseline.tick) <= 0:
            self._pass_on(events, view.tick)
        return header.lead

    def take_events(self, message: dict[str, Any]) -> None:
        after, through = message.get("after") or 0, message.get("through") or 0
        reader = PlainReader([message.get("events") or []])
        self._held += read_events(reader, empty_view(through), after, self._rules)
        if message.get("more"):
            return
        if self.heard != -1 and ticks_between(self.heard, after) > 0:
            self.event_gaps += 1
        if not self._hearing:
            self.heard, self._hearing = after, True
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
        if ticks_between(self.heard, through) > 0:
            self.heard = through
