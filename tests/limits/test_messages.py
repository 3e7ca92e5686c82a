"""What clients, operators and browsers may send to a server."""

import contextlib
import json
import socket
import time
import unittest

import jwt
import msgpack
import websockets

from browsing import fetch
from capped import MIB, LimitTest, capped, heavy
from hosting import PARAPET, PATIENCE_SECONDS
from operating import decode
from raw_client import RawClient
from running import Running
from sockets import Socket
from toolbox import ROOT, a_map

KEY = "k" * 32


def nested(depth):
    return "[" * depth + "]" * depth


def padded(size, **fields):
    """A message of this size as MessagePack, by a key that nobody knows."""
    spare = size - len(msgpack.packb({**fields, "padding": "x" * 300}))
    return {**fields, "padding": "x" * (300 + spare)}


def hello(**fields):
    return {"type": "hello", "version": 1, **fields}


class MessageTest(LimitTest):
    def assert_goodbye(self, figure, message):
        self.assertEqual(message["type"], "goodbye", message)
        self.assert_names(figure, message["reason"])

    def over_udp(self, server, message):
        with RawClient(server.port) as client:
            client.send(msgpack.packb(message))
            return decode(client.wait_for(b"type"))


class Hellos(MessageTest):
    def test_each_text_and_the_whole(self):
        game = self.folder / "game"
        game.mkdir()
        self.write(a_map(), f"game/maps/{'x' * 31}.json")
        self.write({"parapet": 1, "units": {"u": {}}}, f"game/rules/{'x' * 31}.json")
        with self.server("--content-dir", game) as server:
            def over_websocket(form):
                def ask(_, message):
                    with Socket(server, format=form, match=message.get("match", "")[:63]) as client:
                        client.send(message)
                        return client.receive()
                return ask
            for ask in self.over_udp, over_websocket("msgpack"), over_websocket("json"):
                for key, limit in ("match", 63), ("name", 63), ("map", 31), ("rules", 31), \
                        ("token", 736):
                    with self.subTest(key):
                        fields = {"match": key, key: "x" * limit}
                        self.assertEqual(ask(server, hello(**fields))["type"], "welcome")
                        fields[key] += "x"
                        self.assert_goodbye(limit, ask(server, hello(**fields)))
                self.assertEqual(ask(server, padded(1150, **hello()))["type"], "welcome")
                self.assert_goodbye(1150, ask(server, padded(1151, **hello())))

    def test_the_text_of_a_json_message(self):
        with self.server() as server:
            def answer(size):
                with Socket(server, format="json") as client:
                    client.send_frame(json.dumps(hello()).ljust(size))
                    return client.receive()
            self.assertEqual(answer(6 * 1150)["type"], "welcome")
            self.assert_goodbye(6 * 1150, answer(6 * 1150 + 1))

    def test_the_client_library_refuses_the_same_before_it_connects(self):
        with self.server() as server:
            client = "client", "--connect", server.address
            self.works(*client, "--match", "x" * 63, "--name", "x" * 63, "--token", "x" * 736)
            for option, limit in ("--match", 63), ("--name", 63), ("--map", 31), ("--rules", 31), \
                    ("--token", 736), ("--resume-key", 64):
                done = self.attempt(*client, option, "x" * (limit + 1))
                self.assertIn(done.returncode, (1, 2))
                self.assert_names(limit, done.stderr)

    def test_a_line_for_the_console_client(self):
        with self.server() as server:
            done = self.attempt("client", "--connect", server.address, "--view-rate", 0,
                                typed="view".ljust(4096) + "\n" + "view".ljust(4097) + "\n")
        self.assertEqual(done.stdout.count('"event":"view"'), 1)
        self.assert_names(4096, done.stderr)


def order_input(*orders, lag=0):
    return [0, -1, -1, lag, list(orders)]


def custom(name="word", value="0"):
    return {"type": "custom", "name": name, "value": value}


class Play(MessageTest):
    def reason_after(self, server, message):
        """Why the server hangs up on a player who sends this, and then a mistake of its own."""
        with Socket(server, format="msgpack") as client:
            client.join()
            client.send(message)
            with contextlib.suppress(websockets.ConnectionClosedOK):
                client.send(order_input(lag=-77))
            return client.goodbye()[1]

    def test_each_range_of_an_input_and_of_a_custom_message(self):
        with self.server() as server:
            for limit, past, message_of in (
                    (192, 193, lambda count: order_input(*[[0, 0, 8]] * count)),
                    (65535, 65536, lambda lag: order_input(lag=lag)),
                    (65535, 65536, lambda age: order_input([age, 0, 8])),
                    (31, 32, lambda place: order_input([0, place, 8])),
                    (128, 129, lambda x: order_input([0, 0, 1, x, 0])),
                    (-128, -129, lambda y: order_input([0, 0, 1, 0, y])),
                    (65535, 65536, lambda aim: order_input([0, 0, 2, aim])),
                    (16384, 16385, lambda pitch: order_input([0, 0, 4, pitch])),
                    (-16384, -16385, lambda pitch: order_input([0, 0, 4, pitch])),
                    (2**31 - 1, 2**31, lambda number: {"type": "ask_reach", "id": number}),
                    (31, 32, lambda size: custom(name="n" * size)),
                    (1000, 1001, lambda size: custom(value="1" * size)),
                    (16, 17, lambda depth: custom(value=nested(depth)))):
                with self.subTest(str(message_of(limit))[:60]):
                    self.assert_names(-77, self.reason_after(server, message_of(limit)))
                    reason = self.reason_after(server, message_of(past))
                    self.assertNotIn("-77", reason)
                    self.assert_names(limit, reason)


class Tokens(MessageTest):
    def token(self, key=KEY, **claims):
        return jwt.encode({"match": "m", "sub": "s", "exp": int(time.time()) + 600, **claims}, key)

    def test_the_length_of_the_key(self):
        for limit, past in (32, 31), (1024, 1025):
            file = self.write("k" * limit + "\n", "key")
            with self.server("--token-key-file", file) as server:
                reply = self.over_udp(server, hello(token=self.token("k" * limit)))
                self.assertEqual(reply["type"], "welcome")
            self.server_refuses(limit, "--token-key-file", self.write("k" * past, "key"))

    def test_the_longest_token_and_its_claims(self):
        file = self.write(KEY, "key")
        issue = "token", "--token-key-file", file, "--match", "m" * 63, "--player"
        tokens = {len(token): (size, token) for size in range(350, 420)
                  for token in [self.token(match="m" * 63, sub="s" * size)]}
        with self.server("--token-key-file", file) as server:
            self.assertEqual(self.over_udp(server, hello(token=tokens[736][1]))["type"], "welcome")
            longer = tokens[min(size for size in tokens if size > 736)]
            self.assert_goodbye(736, self.over_udp(server, hello(token=longer[1])))
            for claim, limit in ("match", 63), ("map", 31), ("rules", 31):
                token = self.token(**{claim: "x" * (limit + 1)})
                self.assert_goodbye(limit, self.over_udp(server, hello(token=token)))
        self.assertGreater(len(self.works(*issue, "s" * (tokens[736][0] - 30))), 690)
        self.refuses(736, *issue, "s" * longer[0])


class Http(LimitTest):
    def test_the_admin_token(self):
        for limit, past in (16, 15), (512, 513):
            file = self.write("t" * limit + "\n", "token")
            with self.server("--admin-token-file", file) as server:
                bearer = {"Authorization": "Bearer " + "t" * limit}
                self.assertEqual(server.call("GET", "/v1/matches", headers=bearer)[0], 200)
            self.server_refuses(limit, "--admin", "127.0.0.1:0", "--admin-token-file",
                                self.write("t" * past, "token"))

    def test_admin_requests(self):
        def start(name, size=0):
            return "/v1/matches", json.dumps({"name": name}).ljust(size)

        def drain(seconds):
            return "/v1/drain", json.dumps({"seconds": seconds})
        with self.server() as server:
            for limit, refusal, request_of in ((63, 400, lambda size: start("n" * size)),
                                               (4096, 413, lambda size: start("final", size)),
                                               (604800, 400, drain)):
                status, answer = server.call("POST", *request_of(limit + 1),
                                             {"Content-Type": "application/json"})
                self.assertEqual(status, refusal)
                self.assert_names(limit, answer["error"])
                status, answer = server.call("POST", *request_of(limit),
                                             {"Content-Type": "application/json"})
                self.assertLess(status, 300, answer)

    def test_the_head_of_a_request_to_the_web_port(self):
        def answer(size):
            head = "GET /v1/matches HTTP/1.1\r\nHost: localhost\r\nCookie: ".ljust(size - 4, "x")
            with socket.create_connection(("127.0.0.1", server.web_port), PATIENCE_SECONDS) as link:
                link.sendall(head.encode() + b"\r\n\r\n")
                return link.recv(4096).decode()
        with self.server() as server:
            self.assertRegex(answer(8192), r"\AHTTP/1.1 200")
            self.assertRegex(answer(8193), r"(?s)\AHTTP/1.1 431.* 8192 bytes")

    @heavy
    def test_an_upload_to_the_editor(self):
        prlimit, *caps = capped(1024, 30)
        with Running(*caps, PARAPET, "map", "edit", self.write(a_map()), "--no-open",
                     program=prlimit) as editor:
            url = editor.shows("http").strip().replace("/editor/", "/api/") + "store-image"
            image = (ROOT / "examples/tiled/tiles.png").read_bytes().ljust(256 * MIB, b"\0")
            self.assertEqual(fetch(url, "POST", image).status, 200)
            refusal = fetch(url, "POST", image + b"\0")
        self.assertEqual(refusal.status, 413)
        self.assert_names(256 * MIB, refusal.body.decode())


if __name__ == "__main__":
    unittest.main()
