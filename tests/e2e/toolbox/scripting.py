"""A small game for a Lua referee, and a way to play it through `parapet sim`."""

import json

from toolbox import ToolboxTest, a_map

MAP = a_map(size=[12, 8],
            walls=[{"id": "gate", "door": True, "points": [[6, 6], [6, 8]]},
                   {"id": "fence", "points": [[6, 5], [6, 6]]}],
            regions=[{"name": "pit", "team": 1, "at": [4, 0], "size": [2, 4]}],
            spawns=[{"team": 0, "at": [1.5, 1.5]}, {"team": 1, "at": [10.5, 1.5]}])
RULES = {"parapet": 1, "script": "mode.lua", "tick_rate": 10,
         "units": {"soldier": {"weapons": ["gun"]}, "ball": {}},
         "weapons": {"gun": {"kind": "hitscan", "damage": 100}, "club": {"kind": "sector"}}}
PLAYERS = [{"name": "ann", "team": 0}, {"name": "bob", "team": 1}]
# Ann walks through the pit and shoots Bob, who then leaves.
STORY = {"seconds": 4, "players": [PLAYERS[0], {**PLAYERS[1], "leave": 3.5}],
         "script": [{"time": 0.2, "player": "ann", "goto": [7, 1]},
                    {"time": 2.5, "player": "ann", "aim": 0, "fire": "gun"},
                    {"time": 3, "player": "bob", "send": "hello", "value": 1}]}


class ScriptTest(ToolboxTest):
    def stage(self, lua, rules=(), **scenario):
        self.write(lua, "game/mode.lua")
        self.write({**RULES, **dict(rules)}, "game/rules.json")
        return self.write({"parapet": 1, "map": MAP, "rules": "game/rules.json", "seconds": 1,
                           "players": PLAYERS, **scenario})

    def play(self, lua, **scenario):
        """Returns what the script printed, and keeps the events."""
        done = self.attempt("sim", self.stage(lua, **scenario), "--record", "run.ppr")
        self.assertEqual(done.returncode, 0, done.stderr)
        self.transcript = done.stdout
        return [line.partition(": ")[2] for line in done.stderr.splitlines()]

    def events(self, kind, *fields):
        return [tuple(line[field] for field in fields)
                for line in map(json.loads, self.transcript.splitlines()) if line["event"] == kind]

    def fault(self, lua, **scenario):
        done = self.attempt("sim", self.stage(lua, **scenario))
        self.assertEqual(done.returncode, 1, lua)
        return done.stderr
