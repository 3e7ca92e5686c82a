"""What a client works out for itself, so that the server need not send it."""

from typing import Any

from .arithmetic import FIXED_ONE, bound, nearest, sine
from .tables import Row

Rules = dict[str, Any]
Tables = dict[str, dict[int, Row]]

LONGEST = 1 << 30
COOLDOWNS = [f"cooldown{slot}" for slot in range(16)]


def forecast(baseline: Tables, age: int, rules: Rules) -> Tables:
    """A copy of `baseline` as it would be `age` ticks on."""
    tables = {name: {id: dict(row) for id, row in rows.items()} for name, rows in baseline.items()}
    for body in tables["bodies"].values():
        _move(body, age, 512, rules)
    for own in tables["own"].values():
        _move(own, age, FIXED_ONE, rules)
        for name in COOLDOWNS:
            own[name] = max(0, own[name] - age)
    for shot in tables["shots"].values():
        shot["flight"] = min(LONGEST, shot["flight"] + 16 * age)
    for row in tables["round"].values():
        row["age_ticks"] = min(LONGEST, row["age_ticks"] + age)
    for row in tables["turn"].values():
        if row["ticks_left"] > 0:
            row["ticks_left"] = max(0, row["ticks_left"] - age)
    return tables


def _move(row: Row, age: int, unit: int, rules: Rules) -> None:
    row["x"] = bound(row["x"] + row["dx"] * age, unit)
    row["y"] = bound(row["y"] + row["dy"] * age, unit)
    if not row["airborne"] and row["rise"] == 0:
        return
    rate, z, rise = rules["tick_rate"], row["z"], row["rise"]
    pull = nearest(rules["gravity"], rate * FIXED_ONE // unit) if row["airborne"] else 0
    for _ in range(age):
        z += nearest(2 * rise - pull, 2 * rate)
        rise -= pull
    row["z"], row["rise"] = bound(z, unit), bound(rise, unit)


def flies(weapon: int, rules: Rules) -> bool:
    return weapon == -1 or rules["weapons"][weapon]["kind"] in ("bullet", "hitscan")


def since(event: Row, back: int) -> int:
    """The 16ths of a tick from an event to a view that is `back` ticks after it."""
    return int((back + 1 + event["rewind"]) * 16 - event["phase"])


def forecast_attacker(event: Row, shot: Row) -> None:
    event.update(unit=shot["unit"], weapon=shot["weapon"])
    if event["kind"] == "ricochet":
        event.update(speed=shot["speed"], climb=shot["climb"])


def forecast_place(event: Row, shot: Row | None, back: int, tables: Tables, rules: Rules) -> None:
    gun = None
    if event["kind"] == "fire" and event["weapon"] != -1 and flies(event["weapon"], rules):
        gun = rules["weapons"][event["weapon"]]
        event["speed"] = bound(nearest(gun["speed"], 4096), 16)
    if shot:
        _place_on_course(event, shot, shot["flight"] - since(event, back), rules["tick_rate"])
    elif event["unit"] in tables["bodies"] and event["kind"] != "refused":
        _place_at_body(event, tables["bodies"][event["unit"]], back)
        if gun:
            forward, right, up = (nearest(length, 2048) for length in gun["muzzle"])
            event["z"] += up
            _step(event, forward, event["heading"])
            _step(event, right, event["heading"] + 256)
    for axis in "xyz":
        event[axis] = bound(event[axis], 32)


def _place_on_course(event: Row, shot: Row, flight: int, rate: int) -> None:
    def flown(speed: int) -> int:
        return bound(nearest(speed * flight, 8 * rate), 32)

    event.update(x=shot["x"], y=shot["y"], z=shot["z"] + flown(shot["climb"]))
    _step(event, flown(shot["speed"]), shot["heading"])


def _place_at_body(event: Row, body: Row, back: int) -> None:
    event.update(x=nearest(body["x"] - body["dx"] * back, 16),
                 y=nearest(body["y"] - body["dy"] * back, 16), z=nearest(body["z"], 16))


def _step(event: Row, length: int, heading: int) -> None:
    event["x"] += sine(length, heading + 256)
    event["y"] += sine(length, heading)
