"""Many matches: shards, redirects and a folder of maps and rules."""

import json
import os
import signal
import time
import unittest

from hosting import PARAPET, PATIENCE_SECONDS, SERVER, Server, run
from operating import OperatorCase, answer, decode, run_bots
from raw_client import RawClient
from test_proxy import Proxy

NAMES = [f"match-{n}" for n in range(8)]


class Shards(OperatorCase):
    def homes(self, port):
        """The port at which each name is welcomed, for a client that first asks at `port`."""
        return {name: answer(port, match=name).get("port", port) for name in NAMES}

    def test_a_name_has_one_home_whichever_shard_is_asked(self):
        with Server("--shards", 2) as server:
            ports = [entry["port"] for entry in server.entries("shard")]
            homes = self.homes(ports[0])
            self.assertEqual(set(homes.values()), set(ports))
            self.assertEqual(self.homes(ports[1]), homes)
            keys = {answer(port, match=name)["resume_key"] for name, port in homes.items()}
            self.assertEqual(len(keys), len(NAMES))

    def test_bots_follow_redirects_while_recording_and_edits_go_on(self):
        self.write("maps/pit.json", size=[12, 12])
        with Server("--shards", 2, "--bots", 2, "--content-dir", self.folder,
                    "--replay-dir", self.folder / "replays") as server:
            self.write("maps/pit.json", size=[14, 14])
            report = run_bots(server, "--count", 12, "--matches", 6, "--seconds", 2, "--map", "pit")
            self.assertEqual((report["clients"], report["mismatches"], report["disconnects"]),
                             (12, 0, 0))
            server.wait_for("content_change")
            self.assertEqual(len(server.entries("match_start", map="pit")), 6)
            for number in range(1, 7):
                server.wait_for("match_end", match=f"bots-{number}")

    def test_redirects_work_behind_a_port_mapping(self):
        inner = self.two_free_ports()
        outer = [self.map_port(port) for port in inner]
        advertised = ",".join(map(str, outer))
        with Server("--shards", 2, "--port", inner[0], "--advertise-ports", advertised) as server:
            homes = self.homes(outer[0])
            self.assertEqual(set(homes.values()), set(outer))
            far = next(name for name in NAMES if homes[name] == outer[1])
            result = run(PARAPET, "client", "--connect", f"127.0.0.1:{outer[0]}", "--match", far,
                         "--name", "traveller", "--seconds", "0.2")
            self.assertEqual(result.returncode, 0, result.stderr)
            server.wait_for("join", match=far, name="traveller")

    def map_port(self, port):
        proxy = Proxy(f"127.0.0.1:{port}")
        self.addCleanup(proxy.__exit__, None, None, None)
        return proxy.pair[1]

    def test_ports_that_cannot_work_are_wrong_usage(self):
        for arguments in (["--advertise-ports", "1"], ["--advertise-ports", "1,2,3"],
                          ["--advertise-ports", "1,70000"], ["--advertise-ports", "1,"],
                          ["--port", "65535"]):
            result = run(SERVER, "--shards", "2", *arguments, PARAPET_PORT="0")
            self.assertEqual(result.returncode, 2, arguments)
            self.assertIn(arguments[0], result.stderr)

    def test_a_later_shard_whose_port_is_taken_is_named(self):
        first, second = self.two_free_ports()
        with Server("--port", second):
            result = run(SERVER, "--shards", "2", "--port", str(first))
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"{second}: the port is in use", result.stderr)

    def test_an_overloaded_server_refuses_new_matches_serves_old_ones_and_recovers(self):
        with Server("--bots", 2) as server:
            deadline = time.monotonic() + PATIENCE_SECONDS
            while not server.entries("overload_start") and time.monotonic() < deadline:
                server.process.send_signal(signal.SIGSTOP)
                time.sleep(0.3)
                server.process.send_signal(signal.SIGCONT)
                time.sleep(0.03)
            with RawClient(server.port) as client:
                client.hello(match="new")
                refusal = decode(client.goodbye())
            self.assertEqual(refusal["code"], "full")
            self.assertIn("overloaded", refusal["reason"])
            self.assertEqual(answer(server.port)["type"], "welcome")
            self.assertGreaterEqual(server.wait_for("match_pause")["late_ms"], 250)
            server.wait_for("overload_end")
            self.assertEqual(answer(server.port, match="new")["type"], "welcome")


class Content(OperatorCase):
    def hash_of(self, server, match, **names):
        return answer(server.port, match=match, **names)["content_hash"]

    def test_each_match_picks_its_map_and_rules(self):
        self.write("maps/pit.json", size=[12, 12])
        self.write("rules/slow.json", tick_rate=20, units={"soldier": {}})
        with Server("--content-dir", self.folder) as server:
            hashes = {self.hash_of(server, "a"), self.hash_of(server, "b", map="pit"),
                      self.hash_of(server, "c", map="pit", rules="slow")}
            self.assertEqual(len(hashes), 3)
            self.assertEqual(self.hash_of(server, "a", map="pit"), self.hash_of(server, "a"))
            result = run(PARAPET, "client", "--connect", server.address, "--match", "d",
                         "--rules", "slow", "--seconds", "0.1")
            self.assertEqual(result.returncode, 0, result.stderr)
            server.wait_for("match_start", match="d", map="default", rules="slow")

    def test_a_name_that_is_not_on_offer_is_refused_and_is_never_a_path(self):
        self.write("secret.json", size=[12, 12])
        with Server("--content-dir", self.folder) as server:
            for names in {"map": "../secret"}, {"rules": "absent"}:
                reply = answer(server.port, **names)
                self.assertEqual(reply["code"], "denied")
                self.assertIn(*names.values(), reply["reason"])

    def test_an_edit_reaches_only_new_matches_and_a_broken_one_is_ignored(self):
        pit = self.write("maps/pit.json", size=[12, 12])
        with Server("--content-dir", self.folder) as server:
            before = self.hash_of(server, "old", map="pit")
            self.write("maps/pit.json", size=[16, 16])
            server.wait_for("content_change")
            after = self.hash_of(server, "new", map="pit")
            self.assertNotEqual(after, before)
            self.assertEqual(self.hash_of(server, "old"), before)

            pit.write_text("{")
            self.assertIn(str(pit), server.wait_for("content_fault")["reason"])
            self.write("maps/pit.json", size=[8, 8], spawns=[{"at": [2, 2]}],
                       walls=[{"points": [[2, 0], [2, 8]]}])
            server.wait_for_line("spawns[0]")
            self.assertEqual(self.hash_of(server, "newer", map="pit"), after)

            os.remove(pit)
            server.wait_for("content_change", games=1)
            self.assertEqual(answer(server.port, match="newest", map="pit")["code"], "denied")
            self.assertEqual(self.hash_of(server, "new"), after)

    def test_the_folder_may_replace_the_default_unless_a_file_is_given(self):
        self.write("maps/default.json", name="theirs", size=[12, 12])
        given = self.write("given.json", name="given", size=[12, 12])
        with Server("--content-dir", self.folder) as server:
            self.assertEqual(server.wait_for("listening")["map"], "theirs")
        with Server("--content-dir", self.folder, "--map", given) as server:
            self.assertEqual(server.wait_for("listening")["map"], "given")

    def test_a_missing_folder_is_a_failure_and_a_bad_file_a_warning(self):
        result = run(SERVER, "--port", "0", "--log", "json", "--content-dir", f"{self.folder}/no")
        self.assertEqual(result.returncode, 1)
        self.assertIn(f"{self.folder}/no", json.loads(result.stderr)["message"])
        self.write("maps/two words.json", size=[12, 12])
        with Server("--content-dir", self.folder) as server:
            self.assertIn("two words", server.wait_for("content_fault")["reason"])


if __name__ == "__main__":
    unittest.main()
