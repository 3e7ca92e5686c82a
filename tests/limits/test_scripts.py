"""What a Lua referee may have and do."""

import unittest

from capped import MIB, LimitTest, count
from toolbox import a_scenario

RULES = {"script": "mode.lua", "tick_rate": 10, "max_bodies": 8, "units": {"soldier": {}},
         "weapons": {f"w{n}": {"kind": "sector"} for n in range(17)}}
NEST = "local function nest(depth) return depth > 0 and {nest(depth - 1)} or 0 end\n"


class Scripts(LimitTest):
    def running(self, lua, **rules):
        self.write(lua, "mode.lua")
        return a_scenario(seconds=0.3, rules={**RULES, **rules})

    def starting(self, lua, **rules):
        """Makes scenarios in which the Lua runs once, with N as the amount and `unit` at hand."""
        return lambda amount: self.running(
            f"{NEST}function on.start() local N, unit = {amount}, game.units()[1] {lua} end",
            **rules)

    def test_the_file(self):
        self.holds(MIB, lambda size: self.running("-" * size), "1 MiB")

    def test_instructions(self):
        for most in 1000, 1000000:
            loop = self.starting("for _ = 1, N do end", script_instructions=most)
            self.play(loop(most // 2))
            self.refuses_to_play(most, loop(most * 2))
        self.play(loop(990000))
        self.refuses_to_play(1000000, loop(1010000))

    def test_memory(self):
        hoard = self.starting('kept = {} for n = 1, N do kept[n] = ("x"):rep(100000) end',
                              script_instructions=10000000)
        self.play(hoard(160))
        # It is measured when garbage is collected, which is an eighth past the limit at the latest.
        self.refuses_to_play("16 MiB", hoard(190))

    def test_the_size_of_state(self):
        # Saving adds a few bytes for each key and value.
        keep = self.starting('state.text = ("x"):rep(N)')
        self.play(keep(256 * 1024 - 16))
        self.refuses_to_play("256 KiB", keep(256 * 1024))

    def test_the_depth_of_state(self):
        self.holds(64, self.starting("state = nest(N)"))

    def test_commands(self):
        events = self.holds(1024 + 2 * 8, self.starting("for _ = 1, N do game.add_score(0) end",
                                                        score_limit=0))
        self.assertEqual(count(events, "score"), 1040)

    def test_orders(self):
        self.holds(2 * 8, self.starting("for n = 1, N do game.order(unit, {aim = n}) end"))

    def test_bodies(self):
        spawn = self.starting('for _ = 2, N do assert(game.spawn("soldier", {4, 4})) end')
        self.assertEqual(count(self.holds(8, spawn), "spawn"), 7)

    def test_spare_bodies(self):
        spawn = self.starting(
            'for n = 0, N - 1 do assert(game.spawn("dot", {3 + n % 9 / 2, 3 + n // 9 / 2})) end',
            max_bodies=0, units={"soldier": {}, "dot": {"radius": 0.1}})
        self.assertEqual(count(self.holds(64, spawn, 65), "spawn"), 64)

    def test_weapons_given(self):
        give = self.starting('for n = 0, N - 1 do game.give(unit, "w" .. n) end')
        for given in 16, 17:
            self.assertEqual(count(self.play(give(given)), "give"), 16)

    def test_a_published_entry(self):
        for limit, lua in ((31, 'game.publish(("k"):rep(N), 1)'),
                           (1000, 'game.publish("k", ("v"):rep(N - 2))'),
                           (16, 'game.publish("k", nest(N))')):
            self.assertEqual(count(self.holds(limit, self.starting(lua)), "publish"), 1)

    def test_all_published_entries(self):
        # With a key of 3 bytes, its quotes and 4 more, each of these takes 1,000 bytes.
        fill = self.starting('for n = 10, 25 do game.publish("k" .. n, ("v"):rep(991)) end '
                             'game.publish("end", ("v"):rep(N - 16000 - 9))')
        self.assertEqual(count(self.holds(16384, fill), "publish"), 17)

    def test_printing(self):
        chatter = self.starting('for _ = 1, N do print(("x"):rep(100 + _)) end')
        lines = self.attempt("sim", self.write(chatter(101))).stderr.splitlines()
        printed = [line.partition(": ")[2] for line in lines]
        self.assertEqual(printed[:90], ["x" * size for size in range(101, 191)])
        self.assertRegex(printed[99], r"\Ax{80,95}\.\.\.x{80,100}\Z")
        self.assertEqual(printed[100:], ["(it prints too much, so some lines are left out)"])


if __name__ == "__main__":
    unittest.main()
