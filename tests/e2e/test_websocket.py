"""The WebSocket link of --web, against the websockets library and the Python client's decoder."""

import contextlib
import json
import sys
import tempfile
import unittest
from pathlib import Path

import websockets

from administering import eventually
from hosting import PARAPET, PATIENCE_SECONDS, run
from raw_client import RawClient
from sockets import BareSocket, Socket, WebServer

sys.path.append(str(Path(__file__).resolve().parents[2] / "client/python"))
from parapet.receiver import Receiver  # noqa: E402

NAME = 'Zoë "😀" \\ </script>'
NO_VIEW = [0, -1, -1, 0, []]


class Player:
    """Decodes what a socket is sent. Every view is held to its check value."""

    def __init__(self, socket, **hello):
        self.socket = socket
        self.welcome = socket.join(**hello)
        self.client = Receiver(*socket.content)
        socket.send(NO_VIEW)

    def read(self):
        while isinstance(message := self.socket.receive(), dict):
            assert message["type"] != "goodbye", message
            if message["type"] == "events":
                self.client.take_events(message)
        assert self.client.take_delta(message) is not None, message
        return self.client.views[-1]

    def answer(self, view, *orders):
        self.socket.send([view.tick + 1, view.tick, self.client.heard, 1, orders])

    def play_until(self, condition, *orders):
        for _ in range(3600):
            if condition(view := self.read()):
                return view
            self.answer(view, *orders)
        raise AssertionError("it never came true")


def own(view):
    return next(iter(view.tables["own"].values()), None)


class Playing(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(WebServer("--bots", 2, "--spectator-delay", 0))

    def test_a_player_walks_in_either_format_and_both_are_sent_the_same_content(self):
        contents = []
        for form in ("json", "msgpack"):
            with self.subTest(form), Socket(self.server, format=form, match=form) as socket:
                player = Player(socket, match=form, name=NAME)
                start = own(player.play_until(own))["y"]
                view = player.play_until(lambda v: own(v)["y"] > start + 32768, [0, 0, 1, 0, 128])
                row = view.tables["players"][player.welcome["player"]]
                self.assertEqual(row["name"], NAME)
                contents.append(socket.content)
        self.assertEqual(contents[0], contents[1])
        self.assertEqual(contents[0][0]["name"], "Viaduct")

    def test_both_links_meet_in_one_match_and_the_operator_sees_both(self):
        with Socket(self.server, format="json") as socket, RawClient(self.server.port) as udp:
            player = Player(socket, match="mixed", name="web")
            udp.hello(match="mixed", name="udp")
            udp.wait_for(b"welcome")
            player.play_until(own)
            listed = self.server.get("/v1/matches/mixed")["roster"]
            self.assertEqual([entry["name"] for entry in listed], ["web", "udp"])
            self.assertRegex(listed[0]["address"], r"^127\.0\.0\.1:\d+$")
            self.assertGreater(self.server.metric("websocket_clients"), 0)
            self.assertGreater(self.server.metric("websocket_sent_bytes_total"), 5000)
            self.assertGreater(self.server.metric("websocket_received_bytes_total"), 50)
            self.server.call("POST", "/v1/matches/mixed/kick", {"player": 0})
            self.assertEqual(socket.goodbye()[0], "kicked")

    def test_a_player_whose_socket_closes_resumes_and_is_spared_the_content(self):
        with Socket(self.server, format="json") as socket:
            first = socket.join(match="back")
        self.server.wait_for("away", match="back")
        with Socket(self.server) as socket:
            again = socket.hello(match="back", resume_key=first["resume_key"],
                                 content_hash=first["content_hash"])
            self.assertEqual((again["type"], again["player"]), ("welcome", first["player"]))
            socket.send(NO_VIEW)
            self.assertIsInstance(socket.receive(), list)

    def test_json_may_come_as_engines_write_it(self):
        hello = '{"type": "hello", "version": 1.0, "team": 1.0, "spectate": true, "x": [0.5]}'
        for frame in (hello.encode() + b"\0", [hello[:9], "", hello[9:]]):
            with self.subTest(frame), Socket(self.server, format="json") as socket:
                socket.send_frame(frame)
                self.assertEqual(socket.receive()["team"], 1)

    def test_a_slow_reader_skips_deltas_and_misses_no_event(self):
        with Socket(self.server) as slow, Socket(self.server) as quick:
            laggard, witness = Player(slow, spectate=True), Player(quick, spectate=True)
            stalled = laggard.play_until(lambda _: laggard.client.heard >= 0)
            laggard.answer(stalled)
            since = max(stalled.tick, witness.read().tick) + 1

            def is_late_enough(view):
                laggard.answer(stalled)
                return view.tick > since + 150 and witness.client.events
            now = witness.play_until(is_late_enough).tick

            ticks = []
            laggard.play_until(lambda view: ticks.append(view.tick) or view.tick >= now)
            self.assertLessEqual(len(ticks), 61)
            self.assertGreater(self.server.metric("skipped_deltas_total"), 60)
            laggard.answer(laggard.client.views[-1])
            laggard.play_until(lambda _: laggard.client.heard >= now)
            told = [[(e["tick"], e["kind"]) for e in who.client.events if since < e["tick"] < now]
                    for who in (laggard, witness)]
            self.assertEqual(told[0], told[1])

    def test_a_bad_frame_is_named_in_a_goodbye(self):
        for form, frame, reason in (
                ("json", "hello", "not JSON"),
                ("json", "", "not JSON"),
                ("json", b'{"type": "\xff"}', "not JSON"),
                ("json", "[" * 100 + "]" * 100, "nests more than 64"),
                ("json", '{"type": "hello", "version": 1, "team": 0.5}', "team: 0.5 is not"),
                ("json", '{"type": "hello", "version": 1e300}', "version: 1e+300 is not a whole"),
                ("json", json.dumps({"type": "x" * 1200}), "limit of 1150 bytes"),
                ("json", " " * 100000, "limit of 6900 bytes"),
                ("msgpack", "{}", "format=json"),
                ("msgpack", b"\xc1", "not MessagePack"),
                ("msgpack", [b"x" * 1000] * 2, "limit of 1150 bytes")):
            with self.subTest(frame[:40]), Socket(self.server, format=form) as socket:
                socket.send_frame(frame)
                code, said = socket.goodbye()
                self.assertEqual(code, "malformed")
                self.assertIn(reason, said)

    def test_a_wrong_url_is_refused_before_the_upgrade(self):
        for status, wrong in ((400, {"format": "xml"}), (404, {"path": "/"})):
            with self.assertRaisesRegex(websockets.InvalidHandshake, str(status)):
                Socket(self.server, **wrong)


class Shards(unittest.TestCase):
    def test_one_port_reaches_every_shard_and_a_stop_says_goodbye_on_each(self):
        names = ["a b+c&d=é%41/?#", *(f"match-{n}" for n in range(10, 22))]
        with WebServer("--shards", 3, "--advertise-ports", "1,2,3") as server:
            sockets = [self.enterContext(Socket(server, match=name)) for name in names]
            for name, socket in zip(names, sockets):
                self.assertEqual(socket.join(match=name)["match"], name)
            shards = {name: match["shard"] for name, match in server.matches().items()}
            self.assertEqual(set(shards.values()), {0, 1, 2})
            self.assertEqual([match["name"] for match in server.listing()["matches"]], names)

            far = next(name for name in names if shards[name] != shards[names[1]])
            with Socket(server, match=names[1], format="json") as lost:
                answer = lost.hello(match=far)
            self.assertEqual((answer["type"], answer["match"]), ("redirect", far))
        for socket in sockets:
            self.assertEqual(socket.goodbye()[0], "shutdown")


class Stopping(unittest.TestCase):
    def test_a_drain_lets_a_match_go_on_and_starts_no_other(self):
        with WebServer("--shards", 2, "--drain-seconds", 600) as server, Socket(server) as socket:
            player = Player(socket)
            server.process.terminate()
            server.wait_for("drain")
            tick = player.play_until(own).tick
            player.play_until(lambda view: view.tick > tick + 10)
            with Socket(server, match="late", format="json") as late:
                self.assertEqual(late.hello(match="late")["code"], "draining")
            # Neither these nor the player will answer the goodbye.
            self.enterContext(BareSocket(server)).wait_for(b"HTTP/1.1 101")
            server.call("DELETE", "/v1/matches/default")
            self.assertEqual(server.process.wait(PATIENCE_SECONDS), 0)
            self.assertEqual(socket.goodbye()[0], "ended")

    def test_a_resumed_match_whose_map_has_gone_is_still_sent_as_json(self):
        folder = Path(self.enterContext(tempfile.TemporaryDirectory()))
        (folder / "maps").mkdir()
        (folder / "maps/yard.json").write_text('{"parapet": 1, "name": "Yard", "size": [9, 9]}')
        options = ("--content-dir", folder, "--replay-dir", folder / "replays", "--resume")
        with WebServer(*options) as server:
            player = Player(self.enterContext(Socket(server)), map="yard")
            player.play_until(own)
        (folder / "maps/yard.json").unlink()
        with WebServer(*options) as server, Socket(server, format="json") as socket:
            socket.join(resume_key=player.welcome["resume_key"])
            self.assertEqual(socket.content[0]["name"], "Yard")


class Limits(unittest.TestCase):
    def assert_refused(self, server, socket, code, metric):
        self.assertEqual(socket.goodbye()[0], code)
        eventually(lambda: server.metric("refusals_total", f'"{metric}"') == 1, f"{metric} counts")

    def test_tokens_are_needed_and_hide_the_matches(self):
        key = Path(self.enterContext(tempfile.TemporaryDirectory()), "key")
        key.write_text("a key of more than thirty-two bytes")
        token = run(PARAPET, "token", "--token-key-file", key, "--player", "ann", "--match",
                    "final").stdout.strip()
        with WebServer("--token-key-file", key) as server:
            with Socket(server, format="json") as socket:
                self.assertEqual(socket.hello(match="final")["code"], "denied")
            with Socket(server, format="json") as socket:
                self.assertEqual(socket.join(token=token)["match"], "final")
                self.assertEqual(server.listing(), {"tokens": True, "matches": []})

    def test_both_links_share_the_limit_on_clients(self):
        with WebServer("--max-clients", 2) as server, RawClient(server.port) as udp:
            udp.hello()
            udp.wait_for(b"welcome")
            with Socket(server) as second, Socket(server) as third:
                self.assert_refused(server, third, "full", "max_clients")
                self.assertEqual(second.hello()["type"], "welcome")
                with RawClient(server.port) as fourth:
                    self.assertIn(b"limit of 2 clients", fourth.goodbye())

    def test_only_a_named_proxy_is_believed_and_only_for_the_address_that_it_added(self):
        def through(server, addresses):
            return Socket(server, {"X-Forwarded-For": addresses})

        with WebServer("--max-per-address", 1) as server:
            with through(server, "192.0.2.1"), through(server, "192.0.2.2") as second:
                self.assert_refused(server, second, "full", "max_per_address")
        with WebServer("--max-per-address", 1, "--web-proxy", "127.0.0.1") as server:
            with through(server, "192.0.2.1"), through(server, "192.0.2.1, 2001:db8::1") as second:
                second.join()
                self.assertEqual(server.wait_for("join")["address"], "2001:db8::1")
                with through(server, "192.0.2.9, 192.0.2.1") as third:
                    self.assert_refused(server, third, "full", "max_per_address")

    def test_a_flood_and_a_silence_end_the_connection(self):
        with WebServer("--max-message-rate", 1, "--join-seconds", 1.5) as server:
            with Socket(server) as silent, Socket(server) as loud:
                with contextlib.suppress(websockets.ConnectionClosedOK):
                    for _ in range(50):
                        loud.send(NO_VIEW)
                self.assert_refused(server, loud, "flood", "max_message_rate")
                self.assert_refused(server, silent, "timeout", "join_seconds")

    def test_frames_that_carry_no_message_are_limited_too(self):
        ping, pong, binary_start, continuation = 0x89, 0x8A, 0x02, 0x00
        with WebServer("--join-seconds", 100) as server, Socket(server) as polite:
            rude = {kind: self.enterContext(BareSocket(server))
                    for kind in (ping, pong, continuation)}
            for kind, socket in rude.items():
                socket.wait_for(b"HTTP/1.1 101")
                socket.send_frames(binary_start, 1)
                socket.send_frames(kind, 5000)
            # Far more bytes than the limit, but in messages.
            for _ in range(40):
                polite.send({"type": "unheard of", "text": "x" * 1000})
                polite.run(polite.run(polite.link.ping()))
            for socket in rude.values():
                socket.wait_for(b"too many pings, pongs or fragments")
            eventually(lambda: server.metric("refusals_total", '"max_message_rate"') == 3, "counts")
            self.assertEqual(polite.hello()["type"], "welcome")

    def test_those_who_ignore_their_goodbye_leave_room_for_others(self):
        with WebServer("--max-clients", 1, "--join-seconds", 100) as server:
            with Socket(server):
                for _ in range(100):
                    self.enterContext(BareSocket(server)).wait_for(b"limit of 1 clients")
            eventually(lambda: server.metric("websocket_clients") == 0, "the first one leaves")
            with Socket(server) as newcomer:
                newcomer.join()

    def test_a_large_map_waits_for_its_reader_and_arrives_whole(self):
        # Frames of unequal sizes, queued behind one another.
        ids = [f"wall-{n}" + '"é' * (n * n // 7 % 9) for n in range(12000)]
        walls = [{"id": name, "points": [[n % 200, n // 200], [n % 200 + 0.5, n // 200]]}
                 for n, name in enumerate(ids)]
        path = Path(self.enterContext(tempfile.TemporaryDirectory()), "map.json")
        path.write_text(json.dumps({"parapet": 1, "size": [200, 200], "walls": walls}))
        with WebServer("--map", path) as server, Socket(server, format="json") as socket:
            size = socket.hello()["content_size"]
            eventually(lambda: server.metric("ticks_total") > 60, "the buffers fill")
            self.assertLess(server.metric("websocket_sent_bytes_total"), size)
            self.assertEqual([wall["id"] for wall in socket.read_content(size)[0]["walls"]], ids)


if __name__ == "__main__":
    unittest.main()
