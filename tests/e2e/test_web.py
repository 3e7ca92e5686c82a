"""What the web port serves over plain HTTP, and to which pages."""

import json
import socket
import unittest
from pathlib import Path

import websockets

from administering import eventually
from browsing import fetch
from hosting import PATIENCE_SECONDS, SERVER, run
from sockets import Socket, WebServer

TYPES = {".html": "text/html; charset=utf-8", ".js": "text/javascript; charset=utf-8",
         ".css": "text/css; charset=utf-8", ".svg": "image/svg+xml", ".png": "image/png"}
FRIEND = "https://play.example.com"


def connect(server):
    return socket.create_connection(("127.0.0.1", server.web_port), PATIENCE_SECONDS)


def is_hung_up_on(link):
    try:
        return link.recv(1) == b""
    except ConnectionResetError:
        return True


class Pages(unittest.TestCase):
    @classmethod
    def setUpClass(cls):
        cls.server = cls.enterClassContext(WebServer("--bots", 2, "--web-origin", FRIEND))

    def test_each_file_of_the_viewer_is_served_as_it_is_in_the_tree(self):
        files = [path for folder in ("shared", "viewer") for path in Path("web", folder).rglob("*")
                 if path.suffix in TYPES]
        self.assertGreater(len(files), 10)
        for path in files:
            answer = fetch(f"{self.server.url}/{path.relative_to('web')}")
            self.assertEqual(answer.body, path.read_bytes(), path)
            self.assertEqual(answer.headers["Content-Type"], TYPES[path.suffix])
            self.assertEqual(answer.headers["X-Content-Type-Options"], "nosniff")
            self.assertRegex(answer.headers["Content-Security-Policy"],
                             "^default-src 'none'; script-src 'self';")

    def test_the_front_door_leads_to_the_viewer_by_links_that_survive_a_prefix(self):
        for path in ("/", "/viewer"):
            answer = fetch(self.server.url + path)
            self.assertEqual((answer.status, answer.headers["Location"]), (302, "viewer/"))
        self.assertEqual(fetch(self.server.url + "/viewer/").body,
                         Path("web/viewer/index.html").read_bytes())

    def test_nothing_else_is_there(self):
        for path in ("/editor/", "/replay/", "/metrics", "/v1/matches/default", "/shared/",
                     "/shared/../../CMakeLists.txt"):
            self.assertIn(fetch(self.server.url + path).status, (403, 404), path)
        self.assertEqual(fetch(self.server.url + "/v1/matches", "POST").status, 405)

    def test_a_plain_request_for_the_websocket_is_answered_without_waiting_for_its_body(self):
        answer = fetch(self.server.url + "/v1/play", **{"Content-Length": "100"})
        self.assertEqual((answer.status, answer.headers["Upgrade"]), (426, "websocket"))
        self.assertIn("a proxy must pass on", json.loads(answer.body)["error"])

    def test_the_list_has_counts_and_no_players(self):
        self.assertEqual(self.server.listing(), {"tokens": False, "matches": [
            {"name": "default", "map": "default", "rules": "default", "tick_rate": 60, "players": 2,
             "max_players": 64, "spectators": 0}]})

    def test_only_its_own_pages_and_named_ones_may_connect(self):
        for origin in (self.server.url, FRIEND):
            with Socket(self.server, {"Origin": origin}):
                answer = fetch(self.server.url + "/v1/matches", Origin=origin)
                self.assertEqual(answer.headers["Access-Control-Allow-Origin"], origin)
        strangers = ("https://other.example", "null", FRIEND + ".other.example", "http://127.0.0.1",
                     "http://play.example.com", FRIEND + "x" * 300)
        for origin in strangers:
            with self.subTest(origin[:50]):
                self.assertRaisesRegex(websockets.InvalidHandshake, "403", Socket, self.server,
                                       {"Origin": origin})
                self.assertEqual(fetch(self.server.url + "/v1/matches", Origin=origin).status, 403)
        self.assertIn("--web-origin", self.server.wait_for_line("https://other.example"))
        eventually(lambda: self.server.metric("refusals_total", '"origin"') >= len(strangers),
                   "each is counted")

    def test_a_name_that_was_pointed_at_loopback_is_not_its_own(self):
        for host, status in (("other.example", 403), ("play.example.com", 200), ("localhost", 200)):
            self.assertEqual(fetch(self.server.url + "/v1/matches", Host=host).status, status)
            upgrade = fetch(self.server.url + "/v1/play", Host=host, Origin=f"https://{host}",
                            Upgrade="websocket", Connection="Upgrade",
                            **{"Sec-WebSocket-Key": "A" * 22 + "==", "Sec-WebSocket-Version": "13"})
            self.assertEqual(upgrade.status, 101 if status == 200 else 403)

    def test_a_request_may_come_in_pieces(self):
        with connect(self.server) as link:
            link.sendall(b"GET /v1/mat")
            self.server.listing()
            link.sendall(b"ches HTTP/1.1\r\nHost: localhost\r\n\r\n")
            answer = link.makefile("rb").read()
        self.assertFalse(json.loads(answer.partition(b"\r\n\r\n")[2])["tokens"])


class Arrivals(unittest.TestCase):
    def test_idle_connections_make_way_for_new_ones(self):
        with WebServer("--max-half-open", 2) as server:
            idle = [self.enterContext(connect(server)) for _ in range(2)]
            self.assertEqual(server.listing()["matches"], [])
            self.assertTrue(is_hung_up_on(idle[0]))
            self.assertEqual(server.metric("web_dropped_connections_total"), 1)
            self.assertEqual(server.metric("web_requests_total"), 1)

    def test_so_do_those_that_hold_back_a_body(self):
        with WebServer() as server:
            for _ in range(20):
                for _ in range(20):
                    self.enterContext(connect(server)).sendall(
                        b"POST / HTTP/1.1\r\nHost: localhost\r\nContent-Length: 9\r\n\r\n")
                self.assertEqual(server.listing()["matches"], [])
            self.assertGreaterEqual(server.metric("web_dropped_connections_total"), 400 - 256)

    def test_a_request_that_never_ends_is_dropped(self):
        with WebServer("--join-seconds", 0.1) as server, connect(server) as link:
            link.sendall(b"GET /v1/play HTTP/1.1\r\n")
            self.assertTrue(is_hung_up_on(link))
            self.assertEqual(server.metric("web_dropped_connections_total"), 1)


class Options(unittest.TestCase):
    def test_a_wrong_option_is_named_with_its_cure(self):
        web = ("--web", "127.0.0.1:0")
        for arguments, said in (((*web, "--web-origin", FRIEND + "/"), "no path or final slash"),
                                ((*web, "--web-origin", "play.example.com"), "is not an origin"),
                                ((*web, "--web-proxy", "proxy"), "not an IPv4 address"),
                                (("--web", "127.0.0.1:http"), "--web: "),
                                (("--admin", "127.0.0.1:http"), "--admin: "),
                                (("--bind", "::1"), "--bind: "),
                                (("--web-origin", "*"), "add --web")):
            done = run(SERVER, "--port", "0", *arguments)
            self.assertEqual(done.returncode, 2)
            self.assertIn(said, done.stderr)

    def test_a_port_that_is_taken_stops_the_start(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            done = run(SERVER, "--port", "0", "--web", f"127.0.0.1:{taken.getsockname()[1]}")
        self.assertEqual(done.returncode, 1)
        self.assertRegex(done.stderr, "--web: cannot listen on TCP .*in use")

    def test_the_environment_may_let_every_page_in(self):
        with WebServer(PARAPET_WEB_ORIGIN=f"{FRIEND},*") as server:
            with Socket(server, {"Origin": "https://other.example"}) as link:
                self.assertEqual(link.hello()["type"], "welcome")


if __name__ == "__main__":
    unittest.main()
