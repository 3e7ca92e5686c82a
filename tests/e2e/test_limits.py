"""Each limit, and what strangers can and cannot do to a server."""

import random
import select
import struct
import time
import unittest

from administering import AdminServer, eventually
from operating import OperatorCase, answer, decode, first_reply, run_bots
from raw_client import ACKNOWLEDGE, HAS_TIME, NO_CHANNEL, NO_PEER, RawClient, knock, pack
from running import Running


def wait_for_count(server, reason, count=1):
    eventually(lambda: server.metric("refusals_total", f'"{reason}"') >= count, f"{reason} counted")


class Limits(OperatorCase):
    def assert_sent_away(self, client, code, words):
        goodbye = decode(client.goodbye())
        self.assertEqual(goodbye["code"], code)
        self.assertIn(words, goodbye["reason"])

    def test_connections_per_address(self):
        with AdminServer("--max-per-address", 2) as server:
            with RawClient(server.port) as first, RawClient(server.port):
                with RawClient(server.port) as third:
                    self.assert_sent_away(third, "full", "2 connections from one address")
                with RawClient(server.port, source="127.0.0.2") as neighbour:
                    self.assertEqual(first_reply(neighbour)["type"], "welcome")
                self.assertEqual(first_reply(first)["type"], "welcome")
            wait_for_count(server, "max_per_address")

    def test_clients(self):
        with AdminServer("--max-clients", 1) as server, RawClient(server.port):
            self.assertEqual(answer(server.port)["code"], "full")
            wait_for_count(server, "max_clients")

    def test_time_to_join(self):
        with AdminServer("--join-seconds", 0.1) as server, RawClient(server.port) as client:
            self.assert_sent_away(client, "timeout", "within 0.1 s")
            wait_for_count(server, "join_seconds")

    def test_message_size(self):
        with AdminServer("--max-message-bytes", 64) as server, RawClient(server.port) as client:
            self.assertEqual(answer(server.port)["type"], "welcome")
            client.hello(name="n" * 60)
            self.assert_sent_away(client, "malformed", "the limit is 64")
            wait_for_count(server, "max_message_bytes")

    def test_message_rate(self):
        with AdminServer("--max-message-rate", 1) as server, RawClient(server.port) as client:
            first_reply(client)
            for _ in range(100):
                client.send(pack({"type": "later"}))
            self.assert_sent_away(client, "flood", "1 a second")
            server.wait_for("refusal", code="flood")
            wait_for_count(server, "max_message_rate")

    def test_queued_bytes(self):
        walls = [{"points": [[x, y], [x + 0.5, y]]} for x in range(50) for y in range(50)]
        maze = self.write("maze.json", size=[64, 64], walls=walls)
        with AdminServer("--max-queued-bytes", 4096, "--map", maze) as server:
            with RawClient(server.port) as deaf:
                deaf.acknowledges = False
                self.assertGreater(first_reply(deaf)["content_size"], 3 * 4096)
                self.assertEqual(run_bots(server, "--count", 1, "--seconds", 0.1)["clients"], 1)
                deaf.wait_for_a_repeat()
                self.assertLessEqual(sum(map(len, set(deaf.messages))), 4096)

    def test_matches_players_and_spectators(self):
        with AdminServer("--max-matches", 1, "--max-players", 2, "--max-spectators", 1) as server:
            key = answer(server.port)["resume_key"]
            self.assertIn("1 matches", answer(server.port, match="other")["reason"])
            self.assertEqual(answer(server.port)["type"], "welcome")
            self.assertIn("2 players", answer(server.port)["reason"])
            self.assertEqual(answer(server.port, resume_key=key)["player"], 0)
            self.assertEqual(answer(server.port, spectate=True)["type"], "welcome")
            self.assertIn("1 spectators", answer(server.port, spectate=True)["reason"])
            for reason in "max_matches", "max_players", "max_spectators":
                wait_for_count(server, reason)


class Strangers(OperatorCase):
    def stranger(self, server):
        made = self.udp_socket()
        made.connect(("127.0.0.1", server.port))
        return made

    def is_answered(self, stranger, seconds):
        return bool(select.select([stranger], [], [], seconds)[0])

    def knock_until_answered(self, stranger):
        for _ in range(600):
            stranger.send(knock())
            if self.is_answered(stranger, 0.1):
                return stranger.recv(4096)
        self.fail("no answer")

    def test_half_open_slots_are_few_and_stale_ones_make_way(self):
        with AdminServer("--max-half-open", 2) as server:
            strangers = [self.stranger(server) for _ in range(20)]
            for stranger in strangers:
                stranger.send(knock())
            self.knock_until_answered(self.stranger(server))
            answered = sum(self.is_answered(stranger, 0) for stranger in strangers)
            self.assertIn(answered, range(2, 7))
            wait_for_count(server, "max_half_open", 14)

    def test_an_unproven_address_is_sent_at_most_twice_what_it_sent(self):
        with AdminServer() as server:
            stranger = self.stranger(server)
            stranger.send(knock())
            received = len(stranger.recv(4096))
            while self.is_answered(stranger, 2):
                received += len(stranger.recv(4096))
            self.assertLessEqual(received, 2 * len(knock()))

    def test_a_handshake_cannot_be_finished_without_reading_the_answer(self):
        with AdminServer() as server:
            replies = [self.knock_until_answered(self.stranger(server)) for _ in range(4)]
            self.assertGreater(len({reply[6:8] for reply in replies}), 2)

            stranger = self.stranger(server)
            _, sent, sequence, peer, session = struct.unpack_from(
                ">HH2xHHxB", self.knock_until_answered(stranger))
            header = struct.pack(">HH", peer | session << 12 | HAS_TIME, 0)
            guess = sequence ^ 1
            stranger.send(header + struct.pack(">BBHHH", ACKNOWLEDGE, NO_CHANNEL, 1, guess, sent))
            hello = pack({"type": "hello", "version": 1, "name": "blind"})
            stranger.send(header + struct.pack(">BBHH", 0x86, 0, 1, len(hello)) + hello)
            answer(server.port, name="honest")
            server.wait_for("join", name="honest")
            self.assertEqual(server.entries("join", name="blind"), [])

    def test_junk_and_idle_connections_do_not_disturb_a_match(self):
        dice = random.Random(6)
        with AdminServer() as server, Running("bots", "--connect", server.address, "--count", 4,
                                              "--seconds", 2, "--json") as bots:
            server.wait_for("join", player=3)
            idlers = [RawClient(server.port) for _ in range(50)]
            junk = self.stranger(server)
            for _ in range(100):
                for _ in range(50):
                    header = struct.pack(">H", dice.choice([NO_PEER, 0, 1, dice.getrandbits(16)]))
                    junk.send(header + dice.randbytes(dice.choice([0, 1, 50, 1400, 5000])))
                junk.send(knock(dice.getrandbits(32)))
                time.sleep(0.01)
            self.assertEqual(bots.finish(), 0)
            report = bots.summary()
            for idler in idlers:
                idler.socket.close()
            self.assertEqual((report["clients"], report["mismatches"], report["disconnects"]),
                             (4, 0, 0))
            self.assertGreater(report["deltas"], 0)
            self.assertEqual(server.entries("away") + server.entries("resume"), [])
            self.assertGreater(server.metric("junk_datagrams_total"), 100)


if __name__ == "__main__":
    unittest.main()
