"""Runs the executables under caps on memory and CPU time, which only a blow-up should reach."""

import json
import os
import re
import subprocess
import unittest

import hosting
from hosting import PARAPET, SERVER, environment
from sockets import WebServer
from toolbox import ToolboxTest

MIB = 1 << 20
SANITIZED = bool(os.environ.get("PP_SANITIZED"))
HEAVY = bool(os.environ.get("PP_HEAVY"))

costly = unittest.skipIf(SANITIZED, "too slow under a sanitizer")
heavy = unittest.skipUnless(HEAVY, "set PP_HEAVY=1 to run it")
if HEAVY:
    hosting.PATIENCE_SECONDS = 600


def capped(mebibytes, seconds):
    """The start of a command line. A sanitizer maps terabytes, so it gets no cap on memory."""
    if SANITIZED:
        return ["prlimit", "--core=0", f"--cpu={10 * seconds}"]
    return ["prlimit", "--core=0", f"--cpu={seconds}", f"--as={mebibytes * MIB}"]


class CappedServer(WebServer):
    def __init__(self, *arguments, mebibytes=1024, seconds=30):
        self.caps = capped(mebibytes, seconds)
        # glibc would map 64 MiB for each thread.
        super().__init__(*arguments, MALLOC_ARENA_MAX="1")

    def start(self, command, **variables):
        super().start([*self.caps, *command], **variables)


class LimitTest(ToolboxTest):
    mebibytes, seconds = 512, 10

    def allow(self, mebibytes, seconds):
        """Other caps, for the rest of this test."""
        self.mebibytes, self.seconds = mebibytes, seconds

    def write(self, content, name="in.json"):
        """Returns the whole path, which a server can open too."""
        return self.folder / super().write(content, name)

    def attempt(self, *arguments, program=PARAPET, typed=""):
        command = [*capped(self.mebibytes, self.seconds), program, *map(str, arguments)]
        return subprocess.run(command, cwd=self.folder, capture_output=True, encoding="utf-8",
                              input=typed, env=environment())

    def works(self, *arguments, **how):
        """Its output. It may warn."""
        done = self.attempt(*arguments, **how)
        self.assertEqual(done.returncode, 0, done.stderr[-2000:])
        return done.stdout

    def assert_names(self, figure, message):
        """Takes a number, which must stand alone, or words."""
        self.assertRegex(message, rf"(?<![\d.-]){re.escape(str(figure))}(?!\.?\d)")

    def refuses(self, figure, *arguments, status=1, **how):
        done = self.attempt(*arguments, **how)
        self.assertEqual(done.returncode, status, done.stderr[-2000:])
        self.assert_names(figure, done.stderr)
        return done.stderr

    def server_refuses(self, figure, *arguments, status=1):
        return self.refuses(figure, "--port", 0, *arguments, status=status, program=SERVER)

    def server(self, *arguments):
        return CappedServer(*arguments, mebibytes=self.mebibytes + 512, seconds=self.seconds + 20)

    def play(self, scenario):
        """Runs and records it, verifies the replay, and returns the events."""
        printed = self.works("sim", self.write(scenario), "--record", "run.ppr")
        self.assertIn("verified", self.works("replay", "verify", "run.ppr"))
        return [json.loads(line) for line in printed.splitlines()]

    def refuses_to_play(self, figure, scenario):
        return self.refuses(figure, "sim", self.write(scenario))

    def holds(self, limit, scenario_of, figure=None):
        """`scenario_of(limit)` plays, and one more is refused. Returns the events."""
        self.refuses_to_play(figure or limit, scenario_of(limit + 1))
        return self.play(scenario_of(limit))

    def host(self, *arguments):
        """A bot joins such a server, loads its map, and is sent views that are right."""
        with self.server(*arguments) as server:
            report = json.loads(self.works("bots", "--connect", server.address, "--count", 1,
                                           "--seconds", 0.3, "--timeout", 120, "--json"))
        self.assertEqual((report["clients"], report["mismatches"]), (1, 0))


def count(events, kind):
    return sum(event["event"] == kind for event in events)
