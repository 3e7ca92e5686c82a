"""Orders for one of the player's units."""

import math
from typing import TYPE_CHECKING

from .advice import Chance, Reach, Tile
from .arithmetic import FIXED_ONE
from .view import Body

if TYPE_CHECKING:
    from .session import Session

Weapon = str | int | None
"""A name, an index in the rules' `weapons`, or None for the unit's first."""


class Unit:
    """One place in the player's squad. Orders go out at the next poll; a tick's are merged."""

    def __init__(self, session: "Session", place: int) -> None:
        self._session = session
        self.place = place

    @property
    def body(self) -> Body | None:
        """Its body in the newest view, or None while it has none."""
        session = self._session
        bodies = session.view.bodies.values() if session.has_view and session.player != -1 else ()
        own = [body for body in bodies if (body.player, body.place) == (session.player, self.place)]
        return max(own, key=lambda body: body.hp) if own else None

    @property
    def weapons(self) -> list[str]:
        """The names of those that it carries."""
        return [self._session.rules["weapons"][index]["name"] for index in self._carried()]

    def move(self, x: float, y: float) -> None:
        """Walks until told otherwise. A length of 1 is full speed."""
        scale = 128 / max(1.0, math.hypot(x, y))
        self._give("move", round(x * scale), round(y * scale))

    def goto(self, i: int, j: int, z: float | None = None) -> None:
        """Walks a path to a tile, on the storey nearest to `z`."""
        self._need_content()
        width, height = self._session.map["size"]
        if not (0 <= i < width and 0 <= j < height):
            raise ValueError(f"tile {i}, {j} is off the map, which is {width} by {height}")
        self._give("goto", int(i), int(j))
        if z is not None:
            self._give("goto_height", round(max(-10000, min(10000, z)) * FIXED_ONE))

    def aim(self, degrees: float) -> None:
        """Faces a heading: 0 is +x and 90 is +y."""
        self._give("aim", round(degrees / 360 * 65536) % 65536)

    def aim_at(self, x: float, y: float) -> None:
        """Faces a point. It does nothing while the unit has no body."""
        if body := self.body:
            self.aim(math.degrees(math.atan2(y - body.y, x - body.x)))

    def pitch(self, degrees: float) -> None:
        """Aims up, or down if negative."""
        self._give("pitch", round(max(-90, min(90, degrees)) / 360 * 65536))

    def fire(self, weapon: Weapon = None) -> None:
        """Attacks once."""
        self._give("fire", self._weapon_index(weapon))

    def hold_fire(self, held: bool = True, weapon: Weapon = None) -> None:
        """Keeps the trigger down, or lets it go: the unit attacks whenever the weapon is ready."""
        self._give("hold_fire", self._weapon_index(weapon) if held else -1)

    def jump(self) -> None:
        self._give("jump")

    def hold_jump(self, held: bool = True) -> None:
        self._give("hold_jump", int(held))

    def use(self) -> None:
        """Opens or shuts the nearest door."""
        self._give("use")

    def overwatch(self, weapon: Weapon = None) -> None:
        """Ends its turn, and has it fire at an enemy who moves into view."""
        self._give("overwatch", self._weapon_index(weapon))

    def end_turn(self) -> None:
        """Ends the turn of all the player's units."""
        self._give("end_turn")

    def ask_reach(self) -> Reach:
        """Asks where it can walk in this turn."""
        answer = Reach()
        self._session.mailbox.ask({"type": "ask_reach", "place": self.place}, answer)
        return answer

    def ask_chance(self, target: int, weapon: Weapon = None, tile: Tile | None = None) -> Chance:
        """Asks how an attack on a body would fare, from here or from a tile in its reach."""
        question = {"type": "ask_chance", "place": self.place, "target": target,
                    "weapon": self._weapon_index(weapon)}
        if tile:
            question.update(moved=True, i=tile.i, j=tile.j, z=round(tile.z * FIXED_ONE))
        answer = Chance()
        self._session.mailbox.ask(question, answer)
        return answer

    def _give(self, part: str, *values: int) -> None:
        squad = self._session.rules.get("squad")
        if squad and self.place >= len(squad):
            raise ValueError(f"the squad has no place {self.place}; it has {len(squad)}, from 0")
        self._session.outbox.give(self.place, part, *values)

    def _need_content(self) -> None:
        if not self._session.rules:
            raise RuntimeError("this order needs the map and rules; poll until `has_view`")

    def _weapon_index(self, weapon: Weapon) -> int:
        self._need_content()
        names = [each["name"] for each in self._session.rules["weapons"]]
        if weapon is None:
            return next(iter(self._carried()), -1)
        if weapon in names:
            return names.index(weapon)
        if isinstance(weapon, int) and 0 <= weapon < len(names):
            return weapon
        raise ValueError(f"there is no weapon {weapon!r}; the rules have {', '.join(names)}")

    def _carried(self) -> list[int]:
        if self.place in self._session.mailbox.weapons:
            return self._session.mailbox.weapons[self.place]
        rules, body = self._session.rules, self.body
        if body:
            return next(list(each["weapons"]) for each in rules["units"]
                        if each["name"] == body.type)
        squad = rules.get("squad", [])
        return list(rules["units"][squad[self.place]]["weapons"]) if self.place < len(squad) else []
