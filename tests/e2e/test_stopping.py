"""Draining, and saving matches for --resume."""

import json
import signal
import unittest

from administering import AdminServer, eventually
from hosting import PARAPET, PATIENCE_SECONDS, Server, run
from operating import OperatorCase, answer, decode, first_reply
from raw_client import RawClient, pack
from running import Running

NAMES = [f"match-{n}" for n in range(4)]


class Stopping(OperatorCase):
    def assert_exits_0(self, server):
        self.assertEqual(server.process.wait(PATIENCE_SECONDS), 0)

    def completeness(self):
        """Of each replay, all of which must verify."""
        files = sorted((self.folder / "replays").glob("*.ppr"))
        for file in files:
            result = run(PARAPET, "replay", "verify", str(file))
            self.assertEqual(result.returncode, 0, result.stderr)
        return [json.loads(run(PARAPET, "replay", "info", "--json", str(file)).stdout)["complete"]
                for file in files]

    def test_a_drain_refuses_new_matches_and_ends_when_the_last_player_leaves(self):
        with Server("--drain-seconds", 600) as server, RawClient(server.port) as client:
            first_reply(client)
            server.process.terminate()
            client.wait_for(b"draining")
            self.assertEqual(answer(server.port, match="new")["code"], "draining")
            self.assertEqual(answer(server.port, spectate=True)["type"], "welcome")
            self.assertIsNone(server.process.poll())
            client.send(pack({"type": "goodbye", "code": "left"}))
            self.assert_exits_0(server)

    def test_a_drain_ends_a_match_with_its_round(self):
        rules = self.write("rules.json", time_limit=1, intermission=0.1, units={"soldier": {}})
        with Server("--drain-seconds", 600, "--rules", rules, "--replay-dir",
                    self.folder / "replays") as server:
            with Running("client", "--connect", server.address, "--seconds", 600):
                server.wait_for("join")
                server.process.terminate()
                self.assertIn("the round is over", server.wait_for("match_end")["reason"])
                self.assert_exits_0(server)
        self.assertEqual(self.completeness(), [True])

    def test_a_drain_ends_at_its_deadline_or_at_a_second_signal(self):
        for seconds in 0.2, 600:
            with Server("--drain-seconds", seconds) as server, RawClient(server.port) as client:
                first_reply(client)
                server.process.terminate()
                server.wait_for("drain")
                if seconds == 600:
                    server.process.terminate()
                self.assertEqual(decode(client.goodbye())["code"], "shutdown")
                self.assert_exits_0(server)

    def test_the_servers_own_bots_do_not_hold_a_drain_up(self):
        with Server("--drain-seconds", 600, "--bots", 2) as server:
            server.wait_for("join")
        self.assertIn("no player is left", server.wait_for("match_end")["reason"])

    def play(self, server, match):
        """Joins until the test ends, and returns the resume key."""
        client = Running("client", "--connect", server.address, "--match", match, "--map", "pit",
                         "--seconds", 600)
        self.addCleanup(client.__exit__)
        client.prints("spawn")
        return client.prints("welcome")["resume_key"]

    def test_saved_matches_come_back_on_other_shards_and_after_an_edit(self):
        self.write("maps/pit.json", size=[12, 12])
        options = "--content-dir", self.folder, "--replay-dir", self.folder / "replays"
        with Server(*options, "--shards", 3) as server:
            keys = {name: self.play(server, name) for name in NAMES}
        self.assertEqual(len(server.entries("match_end")), len(NAMES))
        self.assertEqual(self.completeness(), [False] * len(NAMES))

        self.write("maps/pit.json", size=[20, 20])
        with Server(*options, "--shards", 2, "--resume") as server:
            for name, key in keys.items():
                result = run(PARAPET, "client", "--connect", server.address, "--match", name,
                             "--resume-key", key, "--seconds", "0.1")
                self.assertEqual(result.returncode, 0, result.stderr)
                server.wait_for("resume", match=name)
            self.assertEqual(server.entries("resume_refusal"), [])
            self.assertEqual(server.stop(signal.SIGINT), 0)
        self.assertEqual(self.completeness(), [True] * len(NAMES))

    def test_a_match_made_ahead_still_waits_after_a_restart(self):
        with AdminServer("--replay-dir", self.folder) as server:
            server.call("POST", "/v1/matches", {"name": "ahead"})
        with AdminServer("--replay-dir", self.folder, "--resume") as server:
            eventually(lambda: server.metric("ticks_total") > 0, "it ticks")
            self.assertEqual(list(server.matches()), ["ahead"])

    def test_sigint_ends_matches_for_good(self):
        with Server("--bots", 2, "--replay-dir", self.folder / "replays") as server:
            server.wait_for("join")
            self.assertEqual(server.stop(signal.SIGINT), 0)
        self.assertEqual(self.completeness(), [True])


if __name__ == "__main__":
    unittest.main()
