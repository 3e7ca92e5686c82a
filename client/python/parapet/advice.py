"""Questions to the server of a turn-based match, which fill in when their answers come."""

from dataclasses import dataclass, field
from typing import Any, NamedTuple

from .arithmetic import FIXED_ONE


class Tile(NamedTuple):
    i: int
    j: int
    z: float
    cost: float
    before: int
    """The index of the tile before it on its path, or -1 for the unit's own."""


@dataclass
class Reach:
    """Where a unit can walk this turn, cheapest first."""

    done: bool = False
    reason: str = ""
    """Why there is no answer, if there is none."""
    tiles: list[Tile] = field(default_factory=list)

    def take(self, answer: dict[str, Any]) -> None:
        numbers = answer.get("tiles") or []
        for at in range(0, len(numbers), 5):
            i, j, z, cost, before = numbers[at:at + 5]
            self.tiles.append(Tile(i, j, z / FIXED_ONE, cost / FIXED_ONE, before))
        self.done, self.reason = not answer.get("more"), answer.get("reason") or ""


@dataclass
class Chance:
    """How an attack would fare, and the aim and pitch in degrees to make it with."""

    done: bool = False
    reason: str = ""
    """Why there is no answer, if there is none."""
    chance: float = 0
    """From 0 to 1, that it hits at all."""
    damage: float = 0
    aim: float = 0
    pitch: float = 0

    def take(self, answer: dict[str, Any]) -> None:
        self.done, self.reason = True, answer.get("reason") or ""
        self.chance = (answer.get("chance") or 0) / 10000
        self.damage = (answer.get("damage") or 0) / 100
        self.aim, self.pitch = ((answer.get(key) or 0) * 360 / 65536 for key in ("aim", "pitch"))
