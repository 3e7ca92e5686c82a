"""Views and events as a script wants them: in tiles, seconds, degrees and names."""

import math
from dataclasses import dataclass

from .arithmetic import FIXED_ONE
from .delta import WireView
from .forecast import Rules, flies
from .tables import PHASES, REASONS, Row, name_in


@dataclass(frozen=True)
class Body:
    """A unit or prop. Its place is the centre of its feet; `team` and `player` may be -1."""

    id: int
    type: str
    team: int
    player: int
    place: int
    hp: int
    x: float
    y: float
    z: float
    vx: float
    vy: float
    aim: float
    pitch: float
    airborne: bool


@dataclass(frozen=True)
class Shot:
    """A bullet where it is now, or a slash at its attacker's feet."""

    id: int
    unit: int
    weapon: str | None
    x: float
    y: float
    z: float
    heading: float
    speed: float
    age: float


@dataclass(frozen=True)
class Wall:
    """A wall that is not as the map has it. `strength` is 0 when destroyed, -1 if unbreakable."""

    open: bool
    strength: int


@dataclass(frozen=True)
class Player:
    name: str
    team: int
    kills: int
    deaths: int
    bot: bool


@dataclass(frozen=True)
class Round:
    number: int
    over: bool
    winner: int
    age: float


@dataclass(frozen=True)
class Turn:
    """`phase` is `lobby`, `waiting` for orders, `playing_out` an action, or `nobody`."""

    phase: str
    number: int
    team: int
    unit: int
    seconds_left: float | None
    """None unless it is timed."""


@dataclass(frozen=True)
class Points:
    """What a unit may still do in this turn. Both numbers are -1 for an enemy."""

    move: float
    action: int
    active: bool
    overwatch: str | None


@dataclass(frozen=True)
class View:
    """What the client's team knows after one tick."""

    tick: int
    bodies: dict[int, Body]
    shots: dict[int, Shot]
    walls: dict[int, Wall]
    players: dict[int, Player]
    scores: dict[int, int]
    round: Round
    turn: Turn | None
    """None in a real-time match."""
    points: dict[int, Points]
    ready: dict[int, bool]
    """By player, while the match is in its lobby."""


_INDICES = ("player", "team", "wall", "zone")
_TELLING_AT_ZERO = {"fire": ("heading",), "ricochet": ("heading",), "cover": ("stopped",),
                    "hit": ("damage",), "door": ("open",), "score": ("points",)}


@dataclass(frozen=True)
class Event:
    """Which fields mean something depends on `kind`. Ids are 0 for none, other indices -1."""

    kind: str
    tick: int
    shot: int
    unit: int
    target: int
    killer: int
    player: int
    team: int
    wall: int
    zone: int
    damage: int
    steps: int
    points: int
    round: int
    weapon: str | None
    reason: str | None
    x: float
    y: float
    z: float
    heading: float
    speed: float
    distance: float
    stopped: bool
    heard: bool
    open: bool

    def __repr__(self) -> str:
        """Leaves out the fields that say nothing, which are most."""
        shown = (f"{name}={value!r}" for name, value in vars(self).items()
                 if name in _TELLING_AT_ZERO.get(self.kind, ())
                 or value not in (None, -1 if name in _INDICES else 0))
        return f"Event({', '.join(shown)})"


def view_of(wire: WireView, rules: Rules) -> View:
    tables = {name: sorted(rows.items()) for name, rows in wire.tables.items()}
    round = wire.tables["round"].get(0, {"number": 0, "over": 0, "winner": -1, "age_ticks": 0})
    return View(
        tick=wire.tick,
        bodies={id: _body(id, row, rules) for id, row in tables["bodies"]},
        shots={id: _shot(id, row, rules) for id, row in tables["shots"]},
        walls={id: Wall(bool(row["open"]), row["strength"]) for id, row in tables["walls"]},
        players={id: Player(row["name"], row["team"], row["kills"], row["deaths"], bool(row["bot"]))
                 for id, row in tables["players"]},
        scores={id: row["score"] for id, row in tables["teams"]},
        round=Round(round["number"], bool(round["over"]), round["winner"],
                    round["age_ticks"] / rules["tick_rate"]),
        turn=_turn(wire.tables["turn"][0], rules) if wire.tables["turn"] else None,
        points={id: Points(-1 if row["move"] < 0 else row["move"] / FIXED_ONE, row["action"],
                           bool(row["active"]), _weapon_name(row["overwatch"], rules))
                for id, row in tables["points"]},
        ready={id: bool(row["ready"]) for id, row in tables["lobby"]})


def event_of(row: Row, rules: Rules) -> Event:
    unchanged = ("kind", "tick", "shot", "unit", "target", "killer", "player", "team", "wall",
                 "zone", "damage", "steps", "points", "round")
    return Event(
        **{name: row[name] for name in unchanged},
        weapon=_weapon_name(row["weapon"], rules),
        reason=name_in(REASONS, row["reason"]) if row["kind"] == "refused" else None,
        x=row["x"] / 32, y=row["y"] / 32, z=row["z"] / 32, heading=row["heading"] * 360 / 1024,
        speed=row["speed"] / 16, distance=row["distance"] / 32,
        stopped=bool(row["stopped"]), heard=bool(row["heard"]), open=bool(row["open"]))


def _body(id: int, row: Row, rules: Rules) -> Body:
    rate = rules["tick_rate"]
    return Body(
        id, rules["units"][row["type"]]["name"], row["team"], row["player"], row["place"],
        row["hp"], x=row["x"] / 512, y=row["y"] / 512, z=row["z"] / 512,
        vx=row["dx"] * rate / 512, vy=row["dy"] * rate / 512, aim=row["aim"] * 360 / 256,
        pitch=((row["pitch"] + 128) % 256 - 128) * 360 / 256, airborne=bool(row["airborne"]))


def _shot(id: int, row: Row, rules: Rules) -> Shot:
    weapon, age = row["weapon"], row["flight"] / 16 / rules["tick_rate"]
    flown = age if flies(weapon, rules) else 0
    gravity = rules["weapons"][weapon].get("gravity", 0) / FIXED_ONE if weapon != -1 else 0
    heading, speed = row["heading"] * 360 / 1024, row["speed"] / 16
    return Shot(
        id, row["unit"], _weapon_name(weapon, rules),
        x=row["x"] / 32 + math.cos(math.radians(heading)) * speed * flown,
        y=row["y"] / 32 + math.sin(math.radians(heading)) * speed * flown,
        z=row["z"] / 32 + (row["climb"] / 16 - gravity * flown / 2) * flown,
        heading=heading, speed=speed, age=age)


def _turn(row: Row, rules: Rules) -> Turn:
    left = None if row["ticks_left"] < 0 else row["ticks_left"] / rules["tick_rate"]
    return Turn(name_in(PHASES, row["phase"]), row["number"], row["team"], row["unit"], left)


def _weapon_name(weapon: int, rules: Rules) -> str | None:
    return None if weapon == -1 else str(rules["weapons"][weapon]["name"])
