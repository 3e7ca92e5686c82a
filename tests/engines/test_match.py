"""Every client together: in one match, refused, redirected, cut off, and of the wrong version."""

import contextlib
import re
import signal
import tempfile
import time
import unittest
from pathlib import Path

import enet
import msgpack

from hosting import PARAPET, PATIENCE_SECONDS, Server, run
from players import HERE, PLAYERS, started
from test_proxy import Proxy

import parapet

GAME = ("--map", HERE / "games/field.json", "--rules", HERE / "games/harmless.json")


@contextlib.contextmanager
def everyone(port, token=None):
    """Each client by its name. `token` gives a name's."""
    with contextlib.ExitStack() as stack:
        yield {name: stack.enter_context(
            started(*command, "127.0.0.1", port, name, *([token(name)] if token else [])))
            for name, command in PLAYERS.items()}


class Together(unittest.TestCase):
    def expect_goodbye(self, players, pattern):
        for name, player in players.items():
            with self.subTest(name):
                self.assertRegex(player.shows("goodbye "), "^goodbye " + pattern)
                self.assertEqual((player.finish(), player.err), (0, []))

    def test_each_moves_fires_and_sees_all_the_others(self):
        self.assertLessEqual({"c", "csharp", "godot", "love", "python"}, set(PLAYERS))
        with Server(*GAME) as server, everyone(server.port) as players:
            for player in players.values():
                for name in players:
                    player.shows(f"moved {name}\n")
                    player.shows(f"fired {name}\n")
            server.stop()
            self.expect_goodbye(players, r"shutdown \w")

    def test_a_token_admits_and_a_refusal_gives_its_reason(self):
        def token(name):
            return run(PARAPET, "token", "--token-key-file", key, "--player", name,
                       "--name", f"guest-{name}").stdout.strip()

        with tempfile.TemporaryDirectory() as folder:
            key = Path(folder, "key")
            key.write_text("k" * 40)
            with Server(*GAME, "--token-key-file", key) as server:
                with everyone(server.port, token) as players:
                    for name, player in players.items():
                        player.shows(f"fired guest-{name}\n")
                with everyone(server.port) as players:
                    self.expect_goodbye(players, "denied .*token")

    def test_a_redirect_is_followed(self):
        with Server(*GAME, "--shards", 2) as server:
            for shard in range(2):
                with everyone(server.wait_for("shard", shard=shard)["port"]) as players:
                    for player in players.values():
                        player.shows("joined")

    def test_a_lost_link_is_regained_and_what_held_still_does(self):
        with Server(*GAME) as server, Proxy(server.address) as proxy:
            with everyone(proxy.pair[1]) as players:
                for name, player in players.items():
                    player.shows(f"fired {name}\n")
                proxy.stop(signal.SIGKILL)
                with Proxy(server.address, "--port", proxy.pair[1]):
                    for name in players:
                        server.wait_for("resume", name=name)
                    self.assertEqual(len(server.entries("join")), len(players))
                    self.expect_all_to_fire(server, set(players))

    def expect_all_to_fire(self, server, idle):
        def all_have():
            view = witness.view
            idle.difference_update(view.players[view.bodies[event.unit].player].name
                                   for event in witness.events() if event.kind == "fire")
            return not idle

        with parapet.connect("127.0.0.1", server.port) as witness:
            witness.wait_for(all_have, PATIENCE_SECONDS)

    def answer_everyone(self, answer, pattern):
        """A stand-in server gives each hello this answer. Returns the goodbyes that it got."""
        host = enet.Host(enet.Address(b"127.0.0.1", 0), 64, 2, 0, 0)
        deadline, goodbyes = time.monotonic() + PATIENCE_SECONDS, []
        with everyone(host.address.port) as players:
            while any(player.process.poll() is None for player in players.values()):
                self.assertLess(time.monotonic(), deadline)
                event = host.service(20)
                if event.type != enet.EVENT_TYPE_RECEIVE:
                    continue
                message = msgpack.unpackb(event.packet.data)
                if message["type"] == "hello":
                    event.peer.send(0, enet.Packet(answer(host.address.port),
                                                   enet.PACKET_FLAG_RELIABLE))
                else:
                    goodbyes.append(message)
            self.expect_goodbye(players, pattern)
        return goodbyes

    def test_a_server_of_another_version_is_named_with_the_clients(self):
        both = r"version .*(\b37\b.*\b1\b|\b1\b.*\b37\b)"
        goodbyes = self.answer_everyone(
            lambda _: msgpack.packb({"type": "welcome", "version": 37, "player": "new"}), both)
        self.assertTrue(goodbyes)
        for goodbye in goodbyes:
            self.assertRegex("{code} {reason}".format(**goodbye), both)

    def test_a_client_of_another_version_is_told_both(self):
        with Server(*GAME) as server, self.assertRaises(parapet.Ended) as refusal:
            parapet.connect("127.0.0.1", server.port, version=37)
        self.assertEqual(refusal.exception.code, "version")
        self.assertLessEqual({"1", "37"}, set(re.findall(r"\d+", refusal.exception.reason)))

    def test_a_message_that_is_cut_short_ends_the_session(self):
        self.answer_everyone(lambda _: msgpack.packb({"type": "welcome", "version": 1})[:-3],
                             r"malformed \w")

    def test_endless_redirects_are_given_up(self):
        self.answer_everyone(lambda port: msgpack.packb({"type": "redirect", "port": port}),
                             r"\w+ .*redirect")
