"""`parapet bots` against a real server."""

import json
import socket
import tempfile
import threading
import unittest
from pathlib import Path

from hosting import PARAPET, Server, run
from running import Running


def bots(address, *arguments):
    return run(PARAPET, "bots", "--connect", address, *arguments)


def spoil_check(datagram):
    """Flips a bit of the check value, if the datagram starts with a `plain` delta."""
    spoilt = bytearray(datagram)
    command = 4 if spoilt[0] & 0x80 else 2
    if spoilt[command] & 0x0f != 7:
        return datagram
    end = command + 9
    for _ in ("lead", "stamp", "check"):
        end += 1 + (1 << (spoilt[end] & 3) if 0xcc <= spoilt[end] <= 0xd3 else 0)
    spoilt[end - 1] ^= 1
    return spoilt


def relay_spoiling_some(relay, server, done):
    client, count = None, 0
    while not done.is_set():
        try:
            datagram, sender = relay.recvfrom(2048)
        except TimeoutError:
            continue
        if sender == server:
            count += 1
            relay.sendto(spoil_check(datagram) if count % 5 == 0 else datagram, client)
        else:
            client = sender
            relay.sendto(datagram, server)


class Bots(unittest.TestCase):
    def test_they_fight_until_ctrl_c_and_then_leave_and_report(self):
        with Server() as server, \
                Running("client", "--connect", server.address, "--view-rate", 0) as victim, \
                Running("bots", "--connect", server.address, "--count", 9, "--json") as swarm:
            swarm.says("9 of 9 bots are playing")
            victim.prints("score")
            self.assertEqual(swarm.stop(), 0, swarm.err)
            for number in range(1, 10):
                server.wait_for("leave", name=f"bot-{number}")
        report = swarm.summary()
        self.assertEqual((report["clients"], report["mismatches"], report["disconnects"]),
                         (9, 0, 0))
        self.assertGreaterEqual(report["hits"], sum(report["hits_dealt"].values()))
        self.assertGreater(sum(report["hits_dealt"].values()), 0)
        self.assertGreater(report["bytes_per_delta"], 0)
        self.assertGreaterEqual(report["deltas_per_second"], report["least_deltas_per_second"])
        self.assertAlmostEqual(report["deltas"] / 9 / report["seconds"],
                               report["deltas_per_second"], delta=report["deltas_per_second"] / 2)

    def test_they_spread_over_matches_and_print_text(self):
        with Server() as server:
            result = bots(server.address, "--count", "5", "--matches", "2", "--match", "cup",
                          "--seconds", "0.2", "--encoding", "plain")
            self.assertEqual(result.returncode, 0, result.stderr)
            self.assertIn("5 of 5 joined", result.stdout)
            server.wait_for("leave", name="bot-5")
            self.assertEqual([len(server.entries("join", match=name))
                              for name in ("cup-1", "cup-2")], [3, 2])

    def test_a_silent_server_is_named(self):
        with socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            address = "%s:%d" % silent.getsockname()
            result = bots(address, "--count", "3", "--timeout", "0.2", "--seconds", "0.01",
                          "--json")
        self.assertEqual(result.returncode, 1)
        self.assertEqual(result.stderr.count(f"no answer from {address}"), 1)
        self.assertEqual(json.loads(result.stdout)["clients"], 0)

    def test_a_refusal_gives_the_reason_and_the_others_play_on(self):
        with tempfile.TemporaryDirectory() as folder:
            rules = Path(folder, "rules.json")
            rules.write_text('{"parapet": 1, "max_players": 2, "units": {"u": {}}}')
            with Server("--rules", rules) as server:
                result = bots(server.address, "--count", "3", "--seconds", "0.1", "--json")
        self.assertEqual(result.returncode, 1)
        self.assertRegex(result.stderr, r"could not join: .*\(full\)")
        self.assertEqual(json.loads(result.stdout)["clients"], 2)

    def test_a_server_that_stops_is_a_disconnect(self):
        with Server() as server, \
                Running("bots", "--connect", server.address, "--count", 2, "--json") as swarm:
            swarm.says("2 of 2 bots are playing")
            server.stop()
            self.assertEqual(swarm.finish(), 1)
        self.assertEqual(swarm.summary()["disconnects"], 2)
        swarm.says("(shutdown)")

    def test_a_failed_view_check_is_a_failure(self):
        done = threading.Event()
        with Server() as server, socket.socket(socket.AF_INET, socket.SOCK_DGRAM) as relay:
            relay.bind(("127.0.0.1", 0))
            relay.settimeout(0.05)
            thread = threading.Thread(target=relay_spoiling_some, daemon=True,
                                      args=(relay, ("127.0.0.1", server.port), done))
            thread.start()
            result = bots("%s:%d" % relay.getsockname(), "--count", "1", "--seconds", "1",
                          "--encoding", "plain", "--json")
            done.set()
            thread.join()
        self.assertEqual(result.returncode, 1)
        self.assertIn("failed their view check", result.stderr)
        self.assertGreater(json.loads(result.stdout)["mismatches"], 0)

    def test_wrong_usage(self):
        for arguments, cause in ((["127.0.0.1:x"], "HOST:PORT"), (["127.0.0.1:0"], "port 0"),
                                 (["127.0.0.1:0", "--count", "2", "--matches", "3"], "--count")):
            result = bots(*arguments)
            self.assertEqual(result.returncode, 2)
            self.assertIn(cause, result.stderr)


if __name__ == "__main__":
    unittest.main()
