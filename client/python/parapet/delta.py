"""Applies a delta's sections to a baseline."""

from collections import deque
from typing import Any, NamedTuple

from .forecast import (LONGEST, Rules, Tables, flies, forecast, forecast_attacker, forecast_place,
                       since)
from .arithmetic import TICKS, signed, ticks_between
from .readers import Malformed, Reader, Step
from .tables import CHECKED, FIELDS, KINDS, USUAL_MASKS, Field, Row, blank, name_in

UNKNOWN = Field("", "unknown", 4)
ADDED_PLACE_ORDER = 14
MODULUS = 65521
WEIGHTS = {table: [(name, pow(75, bit + 1, MODULUS))
                   for bit, (name, coding, _) in enumerate(FIELDS[table][:count])
                   if coding not in ("ago", "text")] for table, count in CHECKED.items()}
COURSE = ("unit", "weapon", "x", "y", "z", "heading", "speed", "climb")


class WireView(NamedTuple):
    """A view in the protocol's own integers: each table's rows by id."""

    tick: int
    tables: Tables


def empty_view(tick: int) -> WireView:
    return WireView(tick, {table: {} for table in FIELDS if table != "events"})


def apply_delta(reader: Reader, baseline: WireView, age: int,
                rules: Rules) -> tuple[WireView, list[Row]]:
    view = WireView((baseline.tick + age) % TICKS, forecast(baseline.tables, age, rules))
    events = []
    for table in FIELDS:
        if table == "events":
            events = read_events(reader, view, baseline.tick, rules)
        else:
            _apply_section(reader, table, view.tables[table])
    return view, events


def check_of(view: WireView) -> int:
    check = view.tick % MODULUS
    for table in CHECKED:
        rows = view.tables[table]
        for id in sorted(rows):
            total = sum(rows[id][name] * weight for name, weight in WEIGHTS[table])
            check = (1021 * check + id + total) % MODULUS
        check = (1021 * check + len(rows)) % MODULUS
    return check


def _apply_section(reader: Reader, table: str, rows: dict[int, Row]) -> None:
    ahead, last = deque(sorted(rows)), -1
    for step, number in reader.section(table, ahead):
        if step is Step.ADD:
            last += number + 1
            rows[last] = blank(table)
            _apply_record(reader, table, rows[last], *reader.step(), added=True)
        elif len(ahead) <= (number if step is Step.LEAVE else 0):
            raise Malformed(f"a delta goes past the last row of {table}")
        elif step is Step.REMOVE:
            del rows[ahead.popleft()]
        elif step is Step.LEAVE:
            for _ in range(number + 1):
                last = ahead.popleft()
        else:
            last = ahead.popleft()
            _apply_record(reader, table, rows[last], step, number)


def _apply_record(reader: Reader, table: str, row: Row, step: Step, mask: int,
                  added: bool = False) -> None:
    if step is Step.USUAL and table == "bodies":
        mask = 1
    elif step is not Step.MASKED:
        raise Malformed(f"a record of {table} has no mask")
    ago = 0
    for bit, field in enumerate(FIELDS[table]):
        if not mask >> bit & 1:
            continue
        is_new_place = added and table == "bodies" and field.name in ("x", "y")
        number = reader.value(field._replace(code=ADDED_PLACE_ORDER) if is_new_place else field)
        if field.coding == "ago":
            ago = number + 1
            continue
        row[field.name] = _decoded(field, number, row[field.name])
        if field.name in ("dx", "dy"):
            row[field.name[1]] += signed(number) * ago
    _skip_unknown_fields(reader, mask >> len(FIELDS[table]))


def _decoded(field: Field, number: Any, expected: Any) -> Any:
    if field.coding == "change":
        return expected + signed(number)
    if field.coding == "turn":
        return (expected + signed(number)) % 256
    return number - 1 if field.coding == "index" else number


def _skip_unknown_fields(reader: Reader, mask: int) -> None:
    for _ in range(mask.bit_count()):
        reader.value(UNKNOWN)


def read_events(reader: Reader, view: WireView, after: int, rules: Rules) -> list[Row]:
    """Reads an events' section, which changes the shots of `view` as it goes."""
    events, tick = [], after + 1
    for step, mask in reader.section("events"):
        if step not in (Step.USUAL, Step.MASKED):
            raise Malformed("the events have a step that is for tables")
        number, later = reader.kind_and_later()
        kind, tick = name_in(KINDS, number), (tick + later) % TICKS
        event = {**blank("events"), "kind": kind, "tick": tick}
        back = ticks_between(tick, view.tick)
        mask = USUAL_MASKS.get(kind, 0) if step is Step.USUAL else mask
        _read_fields(reader, event, mask, back, view.tables, rules)
        _follow_shot(event, back, view.tables["shots"], rules)
        if kind in KINDS:
            events.append(event)
    return events


def _read_fields(reader: Reader, event: Row, mask: int, back: int, tables: Tables,
                 rules: Rules) -> None:
    shot, fired = None, event["kind"] == "fire"
    if fired:
        event["shot"] = max(tables["shots"], default=0) % 2147483647 + 1
    for bit, field in enumerate(FIELDS["events"]):
        if field.name == "unit" and not fired and event["shot"] in tables["shots"]:
            shot = tables["shots"][event["shot"]]
            forecast_attacker(event, shot)
        elif field.name == "wall":
            forecast_place(event, shot, back, tables, rules)
        if not mask >> bit & 1:
            continue
        if field.coding in ("body", "shot"):
            ids = sorted(tables["bodies" if field.coding == "body" else "shots"])
            number = reader.value(field, len(ids))
            event[field.name] = ids[number] if number < len(ids) else number - len(ids)
        elif field.name == "heading":
            firer = tables["bodies"].get(event["unit"]) if fired else None
            event["heading"] = reader.heading(firer, shot if event["kind"] == "ricochet" else None)
        else:
            event[field.name] = _decoded(field, reader.value(field), event[field.name])
    _skip_unknown_fields(reader, mask >> len(FIELDS["events"]))


def _follow_shot(event: Row, back: int, shots: dict[int, Row], rules: Rules) -> None:
    if event["shot"] == 0 or not flies(event["weapon"], rules):
        return
    if event["kind"] in ("fire", "ricochet"):
        shots[event["shot"]] = {**{name: event[name] for name in COURSE}, "pitch": 0,
                                "flight": min(LONGEST, since(event, back))}
    elif event["kind"] in ("impact", "expire", "hit"):
        shots.pop(event["shot"], None)
