"""Each number and list in the schemas, at its limit and past it, in a match that uses them all."""

import copy
import itertools
import json
import unittest
from decimal import Decimal

from capped import LimitTest, costly
from toolbox import ROOT

SCHEMA = json.loads((ROOT / "schemas/scenario.schema.json").read_text())
KINDS = ["bullet", "hitscan", "slash", "sector"]
MATCH = {
    "parapet": 1, "seconds": 0.2,
    "map": {"size": [8, 8], "image": {"file": "map.png"},
            "modifiers": {"first": {}}, "materials": {"first": {"surface": "rough"}},
            "tiles": [{"at": [1, 1], "modifier": "first"}],
            "platforms": [{"at": [6, 6], "bottom": 2, "top": 3}],
            "walls": [{"points": [[4, 0], [4, 3]], "material": "first"}],
            "spawns": [{"at": [6.5, 1.5]}], "props": [{"type": "first", "at": [6.5, 4.5]}],
            "regions": [{"name": "home", "at": [1, 1]}]},
    "rules": {"units": {"first": {"weapons": KINDS}},
              "weapons": {kind: {"kind": kind, "damage": 1} for kind in KINDS}},
    "units": [{"name": "a", "type": "first", "team": 0, "at": [1.5, 1.5]},
              {"name": "b", "type": "first", "at": [2.3, 1.5]}],
    "players": [{"name": "p"}],
    "script": [{"unit": "a", "move": [1, 0.2], "jump": True}, {"unit": "b", "goto": [2, 6]},
               *({"unit": "a", "fire": kind} for kind in KINDS)]}


def forms(form, path=()):
    """Each part of the schema, and the keys that lead to it in MATCH."""
    for choice in form.get("anyOf", []):
        yield from forms(choice, path)
    yield path, form
    for name, inner in form.get("properties", {}).items():
        yield from forms(inner, (*path, name))
    if "properties" in form.get("items", {}):
        yield from forms(form["items"], (*path, 0))
    if entry := form.get("additionalProperties"):
        for kind in entry.get("oneOf", []):
            yield from forms(kind, (*path, kind["properties"]["kind"]["enum"][0]))
        yield from forms(entry, (*path, "first"))


def name_of(path):
    return ".".join(map(str, path))


def path_of(name):
    return [int(key) if key.isdigit() else key for key in name.split(".")]


def changed(changes):
    """MATCH with these values by their names; None removes one."""
    match = copy.deepcopy(MATCH)
    for name, value in changes.items():
        *outer, last = path_of(name)
        at = match
        for key in outer:
            at = at[key] if isinstance(key, int) else at.setdefault(key, {})
        at[last] = copy.deepcopy(value)
        if value is None:
            del at[last]
    return match


def number_in(form):
    return number_in(form["items"]) if "items" in form else form


def filled(form, number):
    """The number, in each place of a point or of a list of them."""
    return [filled(form["items"], number)] * form["minItems"] if "items" in form else number


def just_past(number, end):
    """By more than loading rounds away."""
    step = 1 if number["type"] in ("integer", ["integer", "null"]) else 0.01
    return number[end] + (step if end == "maximum" else -step)


def spelt(number):
    return f"{Decimal(str(number)):f}"


def on_largest_map(changes=()):
    return {"map.size": [1024, 1024], **dict(changes)}


RANGES = {name_of(path): form for path, form in forms(SCHEMA) if "minimum" in number_in(form)}
# What else must be so for a field to be at an end of its range, or at either.
COMPANY = {
    ("map.size", "minimum"): {
        "map": {}, "players": None, "script": [{"unit": "a", "fire": "bullet"}],
        "units": [{"name": "a", "type": "first", "at": [0.5, 0.5]}]},
    **{(f"map.{kind}.0.at", "maximum"): on_largest_map()
       for kind in ("tiles", "platforms", "regions")},
    **{(f"map.{kind}.0.size", "maximum"): on_largest_map({f"map.{kind}.0.at": [0, 0]})
       for kind in ("tiles", "platforms", "regions")},
    ("map.platforms.0.bottom", "maximum"): {"map.platforms.0.top": 10000},
    ("map.platforms.0.top", "minimum"): {"map.platforms.0.bottom": -10000},
    "map.platforms.0.slope": {"map.platforms.0.bottom": 0, "map.platforms.0.top": 0},
    "map.walls.0.circle": {"map.walls.0.points": None},
    "map.regions.0.points": {"map.regions.0.at": None},
    "map.regions.0.circle": {"map.regions.0.at": None},
    **{(name, "minimum"): {"map.ground": -10000}
       for name in ("map.spawns.0.z", "map.props.0.z", "units.0.z")},
    "rules.script_memory": {"rules.script": "mode.lua"},
    "rules.script_instructions": {"rules.script": "mode.lua"},
    "rules.weapons.slash.zones.0.to": {"rules.weapons.slash.zones": [{}]},
    "rules.weapons.slash.zones.0.damage": {"rules.weapons.slash.zones": [{}]},
    ("rules.units.first.eye", "maximum"): {"rules.units.first.height": 10000},
    ("players.0.team", "maximum"): {"rules.teams": 256},
    "script.0.place": {"rules.squad": ["first"] * 32, "script.0": {"player": "p", "jump": True}},
}
# Values at the ends, where one number in every place makes no shape.
SHAPES = {
    ("map.walls.0.circle", "minimum"): lambda end: [end, end, 1],
    ("map.regions.0.circle", "minimum"): lambda end: [end, end, 1],
    "map.regions.0.points": lambda end: [[end, end], [0, 8], [8, 0]],
    "rules.weapons.slash.ends": lambda end: [[end, end, end], [0, 0, 1]],
}
# Ends that another rule forbids, and what it says.
FORBIDDEN = {
    **dict.fromkeys(("map.spawns.0.at", "map.props.0.at", "units.0.at"), "off the map"),
    ("rules.weapons.slash.zones.0.to", "minimum"): "the last at 1",
    ("rules.units.first.radius", "maximum"): "the map's edge",
    ("players.0.leave", "minimum"): "it has not joined by then",
}
ENDS = "minimum", "maximum"


def look_up(table, name, end):
    return table.get((name, end), table.get(name))


class Ranges(LimitTest):
    def test_the_walk_reaches_every_range(self):
        self.assertEqual(len(RANGES), json.dumps(SCHEMA).count('"minimum"'))

    def test_past_each_end_the_field_and_its_range_are_named(self):
        # All faults of a file are listed, so the fields of one object are tried together.
        names = sorted(RANGES.keys() - {"seed"}, key=lambda name: name.rpartition("."))
        for _, group in itertools.groupby(names, lambda name: name.rpartition(".")[0]):
            group = list(group)
            for end in ENDS:
                past = {name: filled(RANGES[name], just_past(number_in(RANGES[name]), end))
                        for name in group}
                match = changed({"rules.weapons.slash.zones": [{}], **past})
                said = self.refuses_to_play("out of range", match).replace("[0].", ".0.")
                for name in group:
                    least, most = (spelt(number_in(RANGES[name])[each]) for each in ENDS)
                    self.assertRegex(said, rf"(?m): {name}[\[:].* from {least} to {most}$")

    def test_past_the_ends_of_a_seed(self):
        most = RANGES["seed"]["maximum"]
        for seed in -1, most + 1:
            self.refuses_to_play(most, changed({"seed": seed}))

    @costly
    def test_a_match_plays_at_each_end(self):
        self.write("function on.tick() state.time = game.time() end", "mode.lua")
        for (name, form), end in itertools.product(RANGES.items(), ENDS):
            number, shape = number_in(form)[end], look_up(SHAPES, name, end)
            if form.get("default") == filled(form, number):
                continue
            match = changed({**(look_up(COMPANY, name, end) or {}),
                             name: shape(number) if shape else filled(form, number)})
            with self.subTest(name, end=end):
                if words := look_up(FORBIDDEN, name, end):
                    self.refuses_to_play(words, match)
                else:
                    self.assertEqual(self.play(match)[-1]["event"], "end")


def named(count, entry, first):
    return {**first, **{f"k{n}": entry for n in range(count - len(first))}}


def on_grid(n):
    return [n % 64 + 0.5, n // 64 + 0.5]


ROOMY = {"map": {"size": [64, 65]}, "script": None, "units": None}
# The changes that give each list this many entries.
LISTS = {
    "map.modifiers": lambda count: {"map.modifiers": named(count, {}, MATCH["map"]["modifiers"])},
    "map.materials": lambda count: {"map.materials": named(count, {}, MATCH["map"]["materials"])},
    "map.spawns": lambda count: {**ROOMY, "map.spawns": [{"at": on_grid(n)} for n in range(count)]},
    "map.props": lambda count: {
        **ROOMY, "map.props": [{"type": "first", "at": on_grid(n)} for n in range(count)]},
    "map.regions": lambda count: {
        "map.regions": [{"name": f"r{n}", "at": [1, 1]} for n in range(count)]},
    "map.regions.0.points": lambda count: {
        "map.regions.0.at": None, "map.regions.0.points": [[n, n % 2] for n in range(count)]},
    "rules.weapons": lambda count: {
        "rules.weapons": named(count, {"kind": "slash"}, MATCH["rules"]["weapons"])},
    "rules.weapons.slash.zones": lambda count: {
        "rules.weapons.slash.zones": [{"to": (n + 1) / count} for n in range(count)]},
    "rules.units": lambda count: {"rules.units": named(count, {}, MATCH["rules"]["units"])},
    "rules.units.first.weapons": lambda count: {
        "rules.weapons": (weapons := named(count, {"kind": "slash"}, MATCH["rules"]["weapons"])),
        "rules.units.first.weapons": list(weapons)},
    "rules.squad": lambda count: {"rules.squad": ["first"] * count},
    "units": lambda count: {
        **ROOMY, "players": None,
        "units": [{"name": f"u{n}", "type": "first", "at": on_grid(n)} for n in range(count)]},
    "players": lambda count: {**ROOMY, "rules.max_players": 1024,
                              "players": [{"name": f"p{n}"} for n in range(count)]},
}
# These are long enough to be left to test_shapes.py.
LONG_LISTS = {"map.tiles", "map.platforms", "map.walls", "map.walls.0.points", "script"}
LIST_LIMITS = {name_of(path): most for path, form in forms(SCHEMA)
               if (most := form.get("maxProperties", form.get("maxItems", 0))) > 3}


class Lists(LimitTest):
    def test_none_is_left_out(self):
        self.assertEqual(LIST_LIMITS.keys(), LISTS.keys() | LONG_LISTS)

    @costly
    def test_each_may_be_full_and_no_more(self):
        for name, changes in LISTS.items():
            with self.subTest(name):
                self.holds(LIST_LIMITS[name], lambda count: changed(changes(count)))


if __name__ == "__main__":
    unittest.main()
