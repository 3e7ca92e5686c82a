"""parapet-server as an operator meets it."""

import json
import signal
import subprocess
import tempfile
import unittest
from pathlib import Path

from hosting import PARAPET, PATIENCE_SECONDS, SERVER, Server, environment, run
from operating import OperatorCase
from raw_client import RawClient

NASTY_NAME = 'a"\\\n\x1b[2J\u202e%s\u00e9'


class Starting(OperatorCase):
    def write(self, name, /, **fields):
        return str(super().write(name, **fields))

    def assert_fails(self, status, words, *arguments, **variables):
        result = run(SERVER, *arguments, **{"PARAPET_PORT": "0", **variables})
        self.assertEqual((result.returncode, result.stdout), (status, ""), result.stderr)
        for word in words:
            self.assertIn(word, result.stderr)

    def test_it_listens_on_loopback_and_says_how_to_join(self):
        with Server(log="text") as server:
            self.assertEqual(server.address, f"127.0.0.1:{server.port}")
            server.wait_for_line(f"parapet client --connect {server.address}")
            server.wait_for_line(f"parapet bots --connect {server.address}")

    def test_options_come_from_the_environment_unless_given(self):
        yard = self.write("yard.json", name="yard", size=[8, 8])
        with Server(PARAPET_MAP=yard, PARAPET_LOG="text") as server:
            self.assertEqual(server.wait_for("listening")["map"], "yard")

    def test_wrong_usage_exits_2(self):
        self.assert_fails(2, ["--prot"], "--prot", "1")
        self.assert_fails(2, ["--port", "65535"], "--port", "70000")
        self.assert_fails(2, ["PARAPET_LOG"], PARAPET_LOG="xml")

    def test_a_fault_in_a_file_names_the_file_and_the_place(self):
        walled = self.write("walled.json", size=[8, 8], spawns=[{"at": [2, 2]}],
                            walls=[{"points": [[2, 0], [2, 8]]}])
        self.assert_fails(1, [walled, "spawns[0]"], "--map", walled)
        self.assert_fails(1, ["absent.json"], "--map", str(self.folder / "absent.json"))
        empty = self.write("empty.json")
        self.assert_fails(1, [empty, "add a unit type"], "--rules", empty)

    def test_more_bots_than_places_are_refused(self):
        self.assert_fails(1, ["--bots", "max_players"], "--bots", "65")

    def test_a_port_in_use_is_named_and_in_json_if_asked(self):
        with Server() as server:
            self.assert_fails(1, [server.address, "in use"], "--port", str(server.port))
            result = run(SERVER, "--port", str(server.port), "--log", "json")
            self.assertEqual(json.loads(result.stderr)["level"], "error")


class Serving(unittest.TestCase):
    def test_each_signal_tells_the_clients_and_exits_0(self):
        for number in signal.SIGINT, signal.SIGTERM:
            with self.subTest(number), Server() as server, RawClient(server.port) as client:
                client.hello()
                client.wait_for(b"welcome")
                server.process.send_signal(number)
                self.assertIn(b"shutdown", client.goodbye())
                server.wait_for("stop", signal=number.name)

    def test_a_malformed_message_gets_a_reason_and_harms_nobody_else(self):
        with Server() as server, RawClient(server.port) as good, RawClient(server.port) as bad:
            good.hello(name="good")
            good.wait_for(b"welcome")
            bad.send(b"\xdd\xff\xff\xff\xff")
            goodbye = bad.goodbye()
            self.assertIn(server.wait_for("refusal", code="malformed")["reason"].encode(), goodbye)
            server.process.terminate()
            self.assertIn(b"shutdown", good.goodbye())

    def test_another_version_is_told_both(self):
        with Server() as server, RawClient(server.port) as client:
            client.hello(version=99)
            self.assertRegex(client.goodbye(), b"(?s)version.*99")

    def test_a_full_server_says_so(self):
        with Server("--max-clients", 1) as server:
            with RawClient(server.port), RawClient(server.port) as second:
                self.assertIn(b"limit of 1 clients", second.goodbye())

    def test_names_stay_text_in_the_json_log(self):
        with Server() as server, RawClient(server.port) as client:
            client.hello(name=NASTY_NAME, match=NASTY_NAME)
            server.wait_for("join", name=NASTY_NAME, match=NASTY_NAME)

    def test_names_stay_text_in_the_text_log(self):
        with Server(log="text") as server, RawClient(server.port) as client:
            client.hello(name=NASTY_NAME, match=NASTY_NAME)
            self.assertEqual(server.wait_for_line("joined").count("%s\u00e9"), 2)
        for line in server.lines:
            self.assertRegex(line, r"^\d{4}-\d\d-\d\dT[^\x00-\x1f\u202e]*\n$")

    def test_resume_keys_differ_even_with_one_seed_and_are_not_logged(self):
        keys = set()
        for _ in range(2):
            with Server("--seed", 1) as server, RawClient(server.port) as client:
                client.hello()
                key = client.wait_for(b"welcome").split(b"resume_key")[1][2:34].decode()
                server.process.terminate()
                client.goodbye()
            self.assertRegex(key, "^[0-9a-f]{32}$")
            self.assertNotIn(key, "".join(server.lines))
            keys.add(key)
        self.assertEqual(len(keys), 2)

    def test_a_log_that_nobody_reads_does_not_stop_play(self):
        with subprocess.Popen([SERVER, "--port", "0", "--log", "json"], stderr=subprocess.PIPE,
                              env=environment(), pipesize=4096) as process:
            try:
                port = json.loads(process.stderr.readline())["port"]
                for _ in range(40):
                    with RawClient(port) as client:
                        client.send(b"\xc1")
                        self.assertIn(b"malformed", client.goodbye())
            finally:
                process.terminate()
            self.assertEqual(process.wait(PATIENCE_SECONDS), 0)


class Playing(unittest.TestCase):
    def test_its_own_bots_fight_a_round_to_the_end_and_start_the_next(self):
        with tempfile.TemporaryDirectory() as folder:
            pit, quick = Path(folder, "pit.json"), Path(folder, "quick.json")
            pit.write_text(json.dumps({"parapet": 1, "size": [10, 10]}))
            quick.write_text(json.dumps({
                "parapet": 1, "score_limit": 1, "intermission": 0.1,
                "units": {"soldier": {"weapons": ["gun"]}},
                "weapons": {"gun": {"kind": "bullet", "damage": 100}}}))
            with Server("--map", pit, "--rules", quick, PARAPET_BOTS="4") as server:
                server.wait_for("kill", weapon="gun")
                server.wait_for("round_end", round=1)
                server.wait_for("round_start", round=2)
                self.assertEqual([join["team"] for join in server.entries("join")], [0, 1, 0, 1])

    def test_outside_bots_play_in_several_matches_which_end_when_they_leave(self):
        with Server() as server:
            result = run(PARAPET, "bots", "--connect", server.address, "--count", "6",
                         "--matches", "2", "--seconds", "2", "--json")
            self.assertEqual(result.returncode, 0, result.stderr)
            report = json.loads(result.stdout)
            self.assertEqual((report["clients"], report["mismatches"], report["disconnects"]),
                             (6, 0, 0))
            self.assertGreater(report["deltas"], 0)
            started = server.entries("match_start")
            self.assertEqual(len(started), 2)
            for entry in started:
                server.wait_for("match_end", match=entry["match"])


if __name__ == "__main__":
    unittest.main()
