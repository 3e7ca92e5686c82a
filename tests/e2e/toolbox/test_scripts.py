"""What a Lua referee is told and can do, through `parapet sim`."""

import json
import unittest

from scripting import MAP, PLAYERS, STORY, ScriptTest
from toolbox import ROOT


class Scripts(ScriptTest):
    def test_callbacks_tell_the_story_in_order(self):
        lua = """
            local names = "start finish join leave spawn hit death enter exit message"
            for name in names:gmatch("%a+") do
                on[name] = function(...)
                    local words = {...}
                    for n, word in ipairs(words) do
                        if type(word) == "table" then words[n] = word.name or "#" .. word.player end
                    end
                    print(name, table.unpack(words))
                    if name == "leave" then game.end_round(0, "walkover") end
                end
            end"""
        self.assertEqual(self.play(lua, **STORY), [
            "start 1", "join ann", "join bob", "spawn #0", "spawn #1", "enter #0 pit",
            "exit #0 pit", "hit #1 #0 gun 100", "death #1 #0 gun", "message bob hello 1",
            "leave bob", "finish 0"])
        self.assertEqual(self.events("score"), [], "kills are left to the script")
        self.assertEqual(self.events("publish", "value"), [({"winner": 0, "reason": "walkover"},)])

    def test_a_region_with_a_bottom_is_a_place_on_its_own_storey(self):
        roof = {"at": [4, 2], "size": [3, 3]}
        regions = [{"name": "roof", "bottom": 2, **roof}, {"name": "both", **roof},
                   {"name": "sky", "bottom": 9, **roof}]
        house = {**MAP, "platforms": [{"bottom": 2, "top": 2.5, **roof}], "regions": regions}
        lua = """
            function on.start()
                for _, region in ipairs(game.regions()) do print(table.unpack(region.at)) end
                game.spawn("ball", game.region("roof"))
                game.spawn("ball", "roof")
            end
            function on.enter(unit, region) print(region, unit.at[3]) end"""
        self.assertEqual(self.play(lua, map=house, players=[]),
                         ["5.5 3.5 2.5", "5.5 3.5", "5.5 3.5"] + ["roof 2.5", "both 2.5"] * 2)

    def test_a_unit_that_has_been_removed_or_whose_player_has_left_is_not_alive(self):
        self.play("function on.spawn(unit) if not unit.player then game.remove(unit) end end",
                  units=[{"name": "toy", "type": "ball", "at": [3, 6]}],
                  players=[PLAYERS[0], {**PLAYERS[1], "leave": 0.5}])
        [(units,)] = self.events("end", "units")
        self.assertEqual({name: (unit["hp"], unit["alive"]) for name, unit in units.items()},
                         {"toy": (0, False), "ann": (100, True), "bob": (0, False)})
        self.assertEqual(self.output("replay", "dump", "run.ppr"), self.transcript)

    def test_a_built_in_mode_scores_beside_a_script(self):
        self.play("function on.death() game.add_score(0, 10) end",
                  rules={"mode": "team_deathmatch"}, **STORY)
        self.assertEqual(self.events("score", "points"), [(1,), (11,)])

    def test_every_command_acts_and_the_replay_needs_no_script(self):
        lua = """
            function on.spawn(unit)
                if unit.player ~= 0 then return end
                local bob = game.units({team = 1})[1]
                local ball = game.spawn("ball", {2.5, 6.5}, {team = 1, aim = 90})
                game.push(ball, {1, 0})
                state.ball = ball
                game.move(unit, "pit")
                game.damage(unit, 30, bob)
                game.give(unit, "club")
                game.take(unit.id, "gun")
                game.set_door("gate", true)
                game.add_score(1, -2)
                game.publish("plan", {1.25, {a = "é"}, {}, {[0] = true}}, 1)
                print(game.score(1), game.is_open("gate"), game.unit(ball))
            end
            function on.enter(unit)
                local ball = game.unit(state.ball)
                print(unit.hp, unit.weapons[1], game.is_open("gate"), ball.aim, ball.at[1] > 2.5)
                print(#game.units({region = "pit"}), game.distance(unit, {8, 6}), game.time())
                game.heal(unit, 5)
                game.remove(ball)
                game.publish("plan", nil, 1)
            end
            function on.tick()
                if game.time() == 0.5 then print(#game.units({type = "ball"})) end
            end"""
        self.assertEqual(self.play(lua),
                         ["-2 false nil", "70 club true 90.0 true", "1 5.0 0.3", "0"])
        self.assertEqual(self.events("teleport", "unit", "at"), [("ann", [5, 2, 0])])
        self.assertEqual(self.events("heal", "unit", "points"), [("ann", 5)])
        self.assertEqual(self.events("publish", "team", "value"),
                         [(1, [1.25, {"a": "é"}, [], {"0": True}]), (1, None)])
        (self.folder / "game/mode.lua").unlink()
        self.assertIn("verified 10 ticks", self.output("replay", "verify", "run.ppr"))
        self.assertEqual(self.output("replay", "dump", "run.ppr"), self.transcript)

    def test_death_and_removal_are_exits(self):
        lua = """
            function on.start() game.spawn("ball", {5, 1}) game.spawn("soldier", {5, 3}) end
            function on.enter(unit)
                if unit.type == "ball" then game.remove(unit) else game.damage(unit, 999) end
            end
            function on.exit(unit, region) print(unit.type, unit.hp, region) end"""
        self.assertEqual(self.play(lua, players=[]), ["ball 100 pit", "soldier 0 pit"])

    def test_a_full_match_refuses_a_spawn_without_an_error(self):
        lua = """function on.start()
                     for n = 1, 3 do print(select(2, game.spawn("ball"))) end
                 end"""
        self.assertEqual(self.play(lua, players=[], rules={"max_bodies": 2}),
                         ["", "", "the match has its 2 bodies; raise max_bodies in the rules"])

    def test_messages_arrive_as_they_were_sent(self):
        values = [None, False, -7, 0.125, "\"\\\n\x01é😀", [], {"a": [1, {"b": "]}"}], "c": True}]
        cues = [{"time": n / 10 + 0.2, "player": "ann", "send": f"m{n}", "value": value}
                for n, value in enumerate(values)]
        self.play("function on.message(_, name, value) game.publish(name, {value = value}) end",
                  script=cues)
        self.assertEqual(self.events("publish", "value"),
                         [([],)] + [({"value": value},) for value in values[1:]])

    def test_turns_are_announced_and_commands_work_in_them(self):
        lua = """function on.turn(team, number)
                     print(team, number)
                     game.damage(game.units({team = team})[1], 10)
                 end"""
        cues = [{"time": 0.5, "player": "ann", "end_turn": True},
                {"time": 1, "player": "bob", "end_turn": True}]
        printed = self.play(lua, rules={"turns": {}}, seconds=2, script=cues)
        self.assertEqual(printed, ["0 1", "1 1", "0 2"])
        self.assertEqual(self.events("damage", "unit"), [("ann",), ("bob",), ("ann",)])

    def test_the_scripts_units_walk_and_fight(self):
        lua = """function on.start() state.it = game.spawn("soldier", {10.5, 6.5}, {team = 1}) end
                 function on.tick()
                     local it, prey = game.unit(state.it), game.units({team = 0})[1]
                     if not it or not prey then return end
                     local near = game.distance(it, prey) < 3
                     game.order(it, {go_to = prey, target = prey, fire = near and "gun" or nil})
                 end
                 function on.death(unit, killer) print(unit.player, killer.id == state.it) end"""
        self.assertEqual(self.play(lua, players=PLAYERS[:1], seconds=5), ["0 true"])
        self.assertEqual(self.events("refused"), [])
        self.assertIn("verified 50 ticks", self.output("replay", "verify", "run.ppr"))

    def test_the_scripts_units_take_turns_and_end_them(self):
        lua = """function on.start() game.spawn("soldier", {10.5, 1.5}, {team = 1}) end
                 function on.turn(team, number) print("turn", team, number) end
                 function on.act(unit)
                     print(unit.move_points, unit.action_points)
                     local reach, prey = game.reach(unit), game.units({team = 0})[1]
                     if #reach > 1 then return game.order(unit, {go_to = reach[#reach]}) end
                     if unit.action_points > 1 then
                         game.order(unit, {target = prey, fire = "gun"})
                     end
                 end"""
        rules = {"turns": {"time": 0}, "weapons": {"gun": {"kind": "hitscan", "damage": 1}},
                 "units": {"soldier": {"weapons": ["gun"], "move_points": 2, "action_points": 2}}}
        printed = self.play(lua, rules=rules, players=PLAYERS[:1], seconds=4,
                            script=[{"time": 0.5, "player": "ann", "end_turn": True}])
        self.assertEqual(printed, ["turn 0 1", "turn 1 1", "2.0 2", "0.0 2", "0.0 1", "turn 0 2"])
        self.assertEqual(self.events("hit", "target"), [("ann",)])

    def test_in_turns_a_crowd_at_a_corner_can_walk_and_a_refusal_ends_a_units_turn(self):
        lua = """function on.start()
                     for _ = 1, 4 do game.spawn("soldier", {9, 4}, {team = 1}) end
                 end
                 function on.turn(team, number) if number < 3 then print(number) end end
                 function on.act(unit)
                     local reach = game.reach(unit)
                     game.order(unit, {go_to = #reach > 1 and reach[#reach] or {0, 0}})
                 end"""
        rules = {"turns": {"time": 0}, "units": {"soldier": {"move_points": 1}}}
        self.assertEqual(self.play(lua, rules=rules, players=[], seconds=5), ["1", "2"])
        self.assertNotIn(("blocked",), self.events("refused", "reason"))
        self.assertEqual(len(set(self.events("arrive", "unit"))), 4)

    def test_a_script_chooses_what_is_deployed_where_and_when(self):
        lua = """function on.deploy(player, place)
                     if player.team == 1 then return player.deaths == 0 and nil end
                     if player.deaths == 0 then return "ball", "pit" end
                 end
                 function on.spawn(unit)
                     print(unit.player, unit.type, unit.at[1])
                     if game.time() < 0.4 then game.damage(unit, 999) end
                 end"""
        self.assertEqual(self.play(lua, rules={"respawn": 0.3}, seconds=2),
                         ["0 ball 5.0", "1 soldier 10.5", "0 soldier 1.5"])
        for returned, said in [('"bal"', 'in what on.deploy returned, there is no unit type "bal"'),
                               ("nil, {99, 1}", "the place is off the map"),
                               ("#{} .. {}", "attempt to concatenate")]:
            self.assertRegex(self.fault(f"\nfunction on.deploy() return {returned} end"),
                             rf"\Agame/mode.lua:2: .*{said}")

    def test_deploying_shares_the_ticks_budget(self):
        lua = "function on.deploy() for _ = 1, 600000 do end end"
        self.play(lua, players=PLAYERS[:1])
        self.assertIn("over 1000000 instructions", self.fault(lua))

    def test_a_player_changes_team_and_ids_are_still_foreseen(self):
        lua = """function on.join(player) game.set_team(player, 1) end
                 function on.spawn(unit) print(unit.player, unit.team, unit.id == state.ball) end
                 function on.tick()
                     if game.time() ~= 0.5 then return end
                     game.set_team(1, 0)
                     state.ball = game.spawn("ball")
                 end"""
        self.assertEqual(self.play(lua), ["1 1 false", "0 1 false", "nil nil true", "1 0 false"])
        self.assertIn("verified", self.output("replay", "verify", "run.ppr"))

    def test_every_run_is_the_same_however_the_file_was_saved(self):
        lua = """#!/usr/bin/env lua
            function on.tick()
                local keys = {}
                for n = 1, 20 do keys["é" .. n], keys[{}], keys[function() end] = n, n, n end
                for key in pairs(keys) do print(key, math.random(1000)) end
            end"""
        first = self.play(lua)
        self.assertEqual(len(first), 9 * 60)
        for form in "utf-8-sig", "utf-16":
            self.assertEqual(self.play(lua.replace("\n", "\r\n").encode(form)), first)
        self.assertNotEqual(self.play(lua, seed=2), first)

    def test_a_mistake_is_given_with_its_line_and_cure(self):
        for call, said in [
            ('game.give(u, "clb")', 'game.give: there is no weapon "clb"; did you mean "club"?'),
            ('game.give(u)', "the weapon is nil; give a name from the rules' weapons"),
            ("game.heal(game.player(0))", "the unit is a table; give a unit or its id"),
            ("game.heal(u.player)", "the unit is 0; give a unit or its id"),
            ("game.damage(u, 1.5)", "the damage is 1.5; give a whole number from 0 to 1000000"),
            ("game.add_score(2)", "the team is 2; give a whole number from 0 to 1"),
            ("game.move(u, {x = 1, y = 2})", "the place is a table; give a point such as {3, 4}"),
            ("game.move(u, {1, 0 / 0})", "y is nan; give a number from -10000 to 10000"),
            ("game.move(u, {13, 1})", "off the map; give a point from {0, 0} to {12, 8}"),
            ('game.move(u, "nowhere")', "add it to the map's regions"),
            ("game.units({taem = 1})", '"taem"; give team, player, type or region'),
            ('game.set_door("fence", true)', 'the wall "fence" is no door'),
            ('game.publish("a b", 1)', '"a b" is no name'),
            ('game.publish("k", {f = print})', "f is a function; give a boolean"),
            ('game.publish("k", "\\255")', "give UTF-8"),
            ('game.publish("k", ("a"):rep(999))', "over 1000 bytes of JSON"),
            ('game.publish("k", {u = {[1.5] = 1}})', "give a string or a whole number"),
            ('local t = {} t[1] = t game.publish("k", t)', "a table that holds itself"),
            ("for _ = 1, 9999 do game.heal(u) end", "too many commands in one tick"),
            ("game:add_score(0)", "the team is `game` itself (call with a dot, not a colon)"),
            ("game.spwan()", "there is no game.spwan; did you mean game.spawn?"),
            ("function on.deth() end", "there is no callback on.deth; did you mean on.death?"),
            ("state.later = function() end", "state.later is a function, which cannot be saved"),
            ("game.order(u, {jump = true})", "player 0 commands this unit"),
            ("game.order(99999, {go = 1})", '"go"; give move, go_to,'),
            ("game.order(99999, {aim = 1, target = u})", "give one or the other"),
            ("for _ = 1, 999 do game.order(99999, {aim = 1}) end", "too many orders in one tick"),
            ("game.set_team(0, 2)", "the team is 2; give a whole number from 0 to 1"),
            ("while true do end", "over 1000000 instructions in one tick"),
        ]:
            with self.subTest(call):
                fault = self.fault(f"function on.spawn(u)\n{call}\nend")
                self.assertRegex(fault, r"\Agame/mode.lua:2: .*\n\Z")
                self.assertIn(said, fault)

    def test_a_script_whose_only_callbacks_are_globals_is_told_their_names(self):
        self.assertEqual(self.fault("function on_death() end"),
                         "game/mode.lua: on_death is never called; name it on.death\n")
        self.assertEqual(self.play("function on_start() print(1) end on.start = on_start"), ["1"])

    def test_the_limits_on_commands_and_orders_are_named(self):
        for call, limit in ("game.heal(99999)", 1044), ("game.order(99999, {aim = 1})", 20):
            lua = "function on.start() for _ = 1, %d do " + call + " end end"
            self.play(lua % limit, rules={"max_bodies": 10})
            self.assertIn(f"the limit is {limit},",
                          self.fault(lua % (limit + 1), rules={"max_bodies": 10}))

    def test_the_ticks_before_a_fault_are_recorded(self):
        file = self.stage("function on.tick() assert(game.time() < 0.5) end")
        done = self.attempt("sim", file, "--record", "run.ppr")
        self.assertEqual((done.returncode, done.stderr),
                         (1, "game/mode.lua:1: assertion failed!\n"))
        self.assertIn("verified 5 ticks", self.output("replay", "verify", "run.ppr"))

    def test_a_wrong_file_or_scenario_is_refused(self):
        for fields, said in [
            ({"rules": {"script": "lost.lua"}}, "game/lost.lua, the rules' script: cannot open"),
            ({"players": [{"name": "a", "team": 2}]}, "players[0].team: the rules have no team 2"),
            ({"players": [{"name": "a", "join": 1, "leave": 1}]}, "it has not joined by then"),
            ({"units": [{"name": "ann", "type": "ball", "at": [1, 5]}]}, 'would be "ann"'),
            ({"script": [{"send": "x"}]}, 'give either a "unit" or a "player"'),
            ({"script": [{"player": "ann", "place": 1}]}, "script[0].place: there is no such"),
            ({"script": [{"player": "ann", "send": "a b"}]}, '"a b" is no name'),
        ]:
            self.assertIn(said, self.fault("", **fields))
        self.assertIn("up to 1 MiB", self.fault(" " * 2**20 + "return"))

    def test_the_flag_is_dropped_saved_and_captured(self):
        raid = json.loads((ROOT / "examples/flag/raid.json").read_text())
        raid.update({part: str(ROOT / f"examples/flag/{part}.json") for part in ("map", "rules")})
        self.transcript = self.output("sim", self.write(raid))
        self.assertEqual(self.events("score", "team", "points"), [(0, 1)])
        raid["players"] = [{"name": "ann", "leave": 11}, {"name": "bob", "team": 1, "join": 12}]
        raid["script"][1] = {"time": 13, "player": "bob", "goto": [40, 13]}
        self.transcript = self.output("sim", self.write(raid))
        news = [value for key, value in self.events("publish", "key", "value")
                if key == "status" and value]
        self.assertEqual(news[1:],
                         [f"Red's flag is {how}" for how in ("taken", "dropped", "saved")])


if __name__ == "__main__":
    unittest.main()
