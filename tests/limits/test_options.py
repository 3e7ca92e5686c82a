"""Each range that `--help` gives, at its ends and past them."""

import json
import re
import signal
import unittest
from decimal import Decimal

from capped import LimitTest, capped, costly, heavy
from hosting import PARAPET, SERVER
from meshes import obj, sheet
from operating import answer
from running import Running
from test_help import commands
from toolbox import a_map, a_scenario

RANGE = re.compile(r"\((-?[\d.]+) to ([\d.]+)\)")
PLACES = ["FROM_I", "FROM_J", "TO_I", "TO_J"]


def ranges():
    """Each option that has one: its command, its name and both ends."""
    for program in PARAPET, SERVER:
        for _, words, text in commands(program):
            for row in re.split(r"\n(?=  \S)", text):
                if found := RANGE.search(" ".join(row.split())):
                    yield " ".join(words), row.split()[0], *found.groups()


# What each command needs to do its work. "" is the server.
USUAL = {
    "": ["--port", 0], "bots": [], "client": [],
    "proxy": ["--port", 0, "--seconds", 0.01],
    "token": ["--token-key-file", "key", "--player", "ann"],
    "map check": ["map.json"], "map path": ["map.json"], "map edit": ["map.json", "--no-open"],
    "map render": ["map.json", "--rules", "rules.json", "--shot", "4,4"],
    "map import": ["level.obj", "-o", "out.json"],
    "replay explain": ["run.ppr"], "replay serve": ["run.ppr", "--port", 0],
    "replay view": ["run.ppr", "--no-open"]}


def command_line(command, option, value):
    usual = list(USUAL[command])
    if option in usual:
        del usual[usual.index(option):usual.index(option) + 2]
    given = [] if option in PLACES else [f"{option}={value}"]
    if command == "map path":
        given += ["--", *(value if place == option else 1 for place in PLACES)]
    return [*command.split(), *usual, *given]


class Options(LimitTest):
    @classmethod
    def setUpClass(cls):
        cls.ranges = list(ranges())

    def ends(self, *wanted):
        """Of these commands. A port is left out, since either end may be another program's."""
        return [(command, option, end) for command, option, *ends in self.ranges for end in ends
                if command in wanted and not option.endswith("port")]

    def test_help_gives_them(self):
        self.assertIn(("", "--shards", "1", "64"), self.ranges)
        self.assertEqual({command for command, *_ in self.ranges}, USUAL.keys())

    def test_past_each_end_is_wrong_usage(self):
        step = Decimal("0.001")
        for command, option, least, most in self.ranges:
            for value in Decimal(least) - step, Decimal(most) + step:
                with self.subTest(command, option=option, value=value):
                    said = self.refuses(f"from {least} to {most}",
                                        *command_line(command, option, value), status=2,
                                        program=PARAPET if command else SERVER)
                    self.assertIn(option, said)

    @costly
    def test_a_server_hosts_with_all_at_the_least_and_all_at_the_most(self):
        rules = self.write({"parapet": 1, "max_players": 1024, "units": {"soldier": {}}})
        (self.folder / "replays").mkdir()
        # A loaded machine could not meet the shortest time to join.
        apart = "--bots", "--join-seconds"
        for end in 0, 1:
            options = [f"{option}={ends[end]}" for command, option, *ends in self.ranges
                       if not command and not option.endswith("port") and option not in apart]
            self.allow(4096, 30)
            with self.server("--rules", rules, "--replay-dir",
                             self.folder / "replays", *options) as server:
                reply = answer(server.port)
                if reply["type"] == "redirect":
                    reply = answer(reply["port"])
                self.assertEqual(reply["type"], "welcome")
                server.stop(signal.SIGINT)  # SIGTERM would wait out the longest drain.
        for seconds in "0.01", "3600":
            with self.server("--join-seconds", seconds) as server:
                server.get("/v1/matches")

    @heavy
    def test_the_most_bots(self):
        self.allow(4096, 300)
        most = {(command, option): most for command, option, _, most in self.ranges}
        rules = self.write({"parapet": 1, "max_players": 1024, "tick_rate": 10, "units": {"u": {}}})
        game = "--rules", rules, "--map", self.write(a_map(size=[256, 256]), "map.json")
        with self.server(*game, "--bots", most["", "--bots"]) as server:
            server.wait_for("join", player=int(most["", "--bots"]) - 1)
        rules = self.write({"parapet": 1, "max_players": 1, "tick_rate": 10, "units": {"u": {}}})
        with self.server("--rules", rules, "--shards", 2, "--overload-ms", 0,
                         "--max-clients", 4000, "--max-matches", 4000) as server:
            report = json.loads(self.works(
                "bots", "--connect", server.address, "--count", most["bots", "--count"],
                "--matches", most["bots", "--matches"], "--seconds", 1, "--timeout", 300, "--json"))
        self.assertEqual(report["clients"], int(most["bots", "--count"]))

    def test_the_toolbox_works_at_each_end(self):
        scenario = a_scenario(script=[{"unit": "a", "fire": "gun"}])
        self.write(a_map(), "map.json")
        self.write({"parapet": 1, **scenario["rules"]}, "rules.json")
        self.write("k" * 32, "key")
        self.play(scenario)
        # These are accepted, and then found to name nothing.
        absent = {**dict.fromkeys(PLACES, "map"), "--shot": "shot"}
        for command, option, end in self.ends("map check", "map path", "map render", "map import",
                                              "replay explain", "token"):
            with self.subTest(command, option=option, value=end):
                side = 4 * float(end) if option == "--tile-size" else 4
                self.write(obj(floor=sheet(0, 0, side, side)), "level.obj")
                done = self.attempt(*command_line(command, option, end))
                if option in absent and done.returncode == 1:
                    self.assertIn(absent[option], done.stderr)
                else:
                    self.assertEqual(done.returncode, 0, done.stderr)

    def test_what_goes_on_running_starts_at_each_end(self):
        self.play(a_scenario(rules={"teams": 256, "units": {"soldier": {}}}))
        rules = self.write({"parapet": 1, "teams": 256, "max_players": 256, "units": {"u": {}}})
        with self.server("--rules", rules) as server:
            for command, option, end in self.ends("client", "proxy", "replay serve"):
                # A loaded machine could not meet the shortest time.
                if (option, end) == ("--timeout", "0.1"):
                    continue
                line = command_line(command, option, end)
                if command == "replay serve":
                    line[2] = self.folder / line[2]
                else:
                    line += ["--connect", server.address]
                prlimit, *caps = capped(self.mebibytes, self.seconds)
                with self.subTest(command, option=option, value=end), \
                        Running(*caps, PARAPET, *line, program=prlimit) as running:
                    if command == "client":
                        running.prints("welcome")
                    else:
                        running.says("127.0.0.1:")


if __name__ == "__main__":
    unittest.main()
