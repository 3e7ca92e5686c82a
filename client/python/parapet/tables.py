"""The protocol's tables of fields, in the order of their bits."""

from typing import Any, NamedTuple

VERSION = 1

Row = dict[str, Any]
"""One row or event, in the protocol's own integers."""


class Field(NamedTuple):
    name: str
    coding: str
    code: int | str
    """Its packed code: an order, or the count that it is one of."""


def _fields(text: str) -> tuple[Field, ...]:
    triples = (field.split() for field in text.split(","))
    return tuple(Field(name, coding, int(code) if code.isdigit() else code.removeprefix("/"))
                 for name, coding, code in triples)


FIELDS = {
    "own": _fields(
        "ago ago /age, dx change 12, dy change 12, x change 11, y change 11, z change 14,"
        "rise change 18, airborne value /2,"
        + "".join(f"cooldown{slot} change 5," for slot in range(16)) +
        "routed value /2, push_x change 16, push_y change 16, eased_ticks change 4,"
        "stride_node change 6, stride_jump value /2, player index /1025, place value /32"),
    "bodies": _fields(
        "aim turn 3, ago ago /age, dx change 5, dy change 5, x change 4, y change 4, z change 8,"
        "rise change 12, airborne value /2, hp change 6, pitch turn 3, type value /types,"
        "team index /257, player index /1025, place value /32"),
    "events": _fields(
        "shot shot 8, unit body 6, weapon index /weapons, phase value /16, rewind value 0,"
        "heading value /1024, wall index /walls, speed change 0, x change 2, y change 2,"
        "z change 2, target body 6, damage change 6, climb change 6, stopped value /2,"
        "heard value /2, killer body 6, player index /1025, team index /257, open value /2,"
        "zone index /4097, distance change 6, reason value /256, steps change 5,"
        "points change 5, round change 3"),
    "shots": _fields(
        "x change 9, y change 9, z change 9, flight change 8, heading value /1024,"
        "speed change 9, climb change 6, weapon index /weapons, unit change 6,"
        "pitch value /1024"),
    "walls": _fields("open value /2, strength change 3"),
    "players": _fields(
        "kills change 2, deaths change 2, team index /257, bot value /2, name text 3"),
    "teams": _fields("score change 2"),
    "round": _fields("number change 2, over value /2, winner index /257, age_ticks change 12"),
    "turn": _fields(
        "phase value /4, number change 2, team index /257, unit change 4, ticks_left change 12"),
    "points": _fields("move change 18, action change 2, active value /2, overwatch index /weapons"),
    "lobby": _fields("ready value /2"),
}
"""In the order of a delta's sections."""

#: The tables in a delta's check, in order, and how many of their fields are.
CHECKED = {"bodies": 15, "shots": 10, "walls": 2, "players": 5, "teams": 1, "round": 4, "own": 32}

KINDS = ("fire", "cover", "ricochet", "impact", "expire", "hit", "destroyed", "door", "jump",
         "land", "death", "arrive", "refused", "spawn", "join", "leave", "score", "round_end",
         "round_start", "teleport", "damage", "heal", "give", "take", "turn", "overwatch",
         "reaction")
USUAL_MASKS = {"fire": 54, "cover": 73, "ricochet": 233, "impact": 73, "expire": 9, "hit": 6153,
               "jump": 1026, "land": 2}
REASONS = ("cooldown", "no_path", "blocked", "no_weapon", "dead", "airborne", "no_door",
           "door_blocked", "too_many_shots", "too_many_bodies", "round_over",
           "not_started", "not_your_turn", "no_move_points", "no_action_points",
           "too_many_orders", "real_time_only", "turns_only")
PHASES = ("lobby", "waiting", "playing_out", "nobody")


def name_in(names: tuple[str, ...], number: int) -> str:
    """A later server may know more names than these; such a one is given as its number."""
    return names[number] if 0 <= number < len(names) else str(number)


def blank(table: str) -> Row:
    return {name: {"index": -1, "text": ""}.get(coding, 0)
            for name, coding, _ in FIELDS[table] if coding != "ago"}
