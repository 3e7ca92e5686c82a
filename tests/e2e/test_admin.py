"""The admin API as an operator meets it."""

import contextlib
import ctypes
import os
import re
import shutil
import socket
import subprocess
import tempfile
import unittest
from pathlib import Path
from urllib.parse import quote

from administering import SPEC, AdminServer, eventually
from hosting import PARAPET, PATIENCE_SECONDS, SERVER, Server, run
from raw_client import RawClient
from sidecar import Sidecar

NASTY_NAME = 'a"\\\n\x1b[2J}%s\u00e9'
TOKEN = "correct-horse-battery-staple"
PROMTOOL = os.environ.get("PROMTOOL") or shutil.which("promtool")


@contextlib.contextmanager
def frozen_shards(server):
    """Holds every thread of the server but the main one, as a debugger would."""
    seize, interrupt, detach, any_thread = 0x4206, 0x4207, 17, 0x40000000
    ptrace, pid = ctypes.CDLL(None).ptrace, server.process.pid
    with contextlib.ExitStack() as held:
        for thread in set(map(int, os.listdir(f"/proc/{pid}/task"))) - {pid}:
            if ptrace(seize, thread, None, None) != 0:
                raise unittest.SkipTest("this system does not let a test trace its child")
            held.callback(ptrace, detach, thread, None, None)
            ptrace(interrupt, thread, None, None)
            os.waitpid(thread, any_thread)
        yield


class Case(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def join(self, port, **fields):
        client = RawClient(port)
        self.addCleanup(client.socket.close)
        client.hello(**fields)
        client.wait_for(b"welcome")
        return client

    def assert_refused(self, answer, status, words):
        self.assertEqual(answer[0], status, answer)
        self.assertIn(words, answer[1]["error"])


class Matches(Case):
    def test_create_list_inspect_kick_and_end(self):
        with AdminServer("--shards", 2) as server:
            self.assertEqual(server.matches(), {})
            made = [server.call("POST", "/v1/matches", {"name": f"m{n}"}) for n in range(8)]
            self.assertEqual({status for status, _ in made}, {201})
            self.assertEqual({match["shard"] for match in server.matches().values()}, {0, 1})
            self.assert_refused(server.call("POST", "/v1/matches", {"name": "m0"}), 409, "")

            port = made[0][1]["port"]
            rude = self.join(port, match="m0", name=NASTY_NAME)
            calm = self.join(port, match="m0", name="calm")
            roster = {row["name"]: row for row in server.get("/v1/matches/m0")["roster"]}
            self.assertEqual(set(roster), {NASTY_NAME, "calm"})
            self.assertEqual(roster["calm"]["address"], "%s:%d" % calm.socket.getsockname())

            kick = {"player": roster[NASTY_NAME]["player"]}
            self.assertEqual(server.call("POST", "/v1/matches/m0/kick", kick)[0], 200)
            self.assertIn(b"kicked", rude.goodbye())
            eventually(lambda: server.get("/v1/matches/m0")["players"] == 1, "one player is left")
            self.assert_refused(server.call("POST", "/v1/matches/m0/kick", {"player": 99}), 404, "")

            self.assertEqual(server.call("DELETE", "/v1/matches/m0")[0], 200)
            calm.goodbye()
            self.assertNotIn("m0", server.matches())
            self.assert_refused(server.call("DELETE", "/v1/matches/m0"), 404, "")

    def test_any_name_that_a_client_gives_can_be_ended(self):
        with AdminServer() as server:
            for name in ("a b+c?d&e=f", "eu/1", "x/kick", "\u00e9%"):
                self.join(server.port, match=name)
                self.assertEqual(server.get("/v1/matches/" + quote(name, safe=""))["name"], name)
            for name in ("..", "a//b", "a b+c?d&e=f", NASTY_NAME):
                self.join(server.port, match=name)
                path = "/v1/matches/-?hex=" + name.encode().hex()
                self.assertEqual(server.call("DELETE", path)[0], 200, name)
            self.assertEqual(set(server.matches()), {"eu/1", "x/kick", "\u00e9%"})
            self.assert_refused(server.call("GET", "/v1/matches/-?hex=2"), 400, "hexadecimal")

    def test_a_line_break_does_not_cut_a_path_down_to_another_match(self):
        with AdminServer() as server:
            server.call("POST", "/v1/matches", {"name": "final"})
            self.assert_refused(server.call("DELETE", "/v1/matches/final%0Ax"), 400, "line break")
            self.assertEqual(set(server.matches()), {"final"})

    def test_a_bad_request_is_told_why_and_changes_nothing(self):
        with AdminServer() as server:
            for body, status, words in (
                    (None, 400, "name"), ({"name": 7}, 400, "name"), ([], 400, "object"),
                    ({"name": "x" * 64}, 400, "63 bytes"), (b"{", 400, "not JSON"),
                    (b'{"name": "\xff"}', 400, "not JSON"), ({"name": "a", "mpa": ""}, 400, "mpa"),
                    ({"name": "a", "map": "moon"}, 400, "moon"), (b" " * 100000, 413, "4096")):
                self.assert_refused(server.call("POST", "/v1/matches", body), status, words)
            self.assert_refused(server.call("POST", "/v1/drain", {"seconds": -1}), 400, "seconds")
            self.assert_refused(server.call("POST", "/v1/matches/a/kick", {}), 400, "player")
            self.assert_refused(server.call("GET", "/v1/replays"), 404, "--replay-dir")
            self.assert_refused(server.call("GET", "/nothing"), 404, "/nothing")
            self.assert_refused(server.call("PUT", "/v1/matches", {}), 405, "GET, POST")
            self.assertEqual((server.matches(), server.call("GET", "/readyz")[0]), ({}, 200))

    def test_every_path_in_the_openapi_file_is_served_with_those_methods(self):
        with AdminServer() as server:
            for path, operations in SPEC["paths"].items():
                self.assertEqual(server.call("PATCH", re.sub("[{}]", "", path), {})[0], 405)
                allowed = set(server.headers["Allow"].lower().split(", "))
                self.assertLessEqual(set(operations) - {"parameters"}, allowed)

    def test_a_drain_refuses_new_matches_and_a_deadline_ends_the_rest(self):
        with AdminServer() as server:
            client = self.join(server.port, match="old")
            self.assertEqual(server.call("POST", "/v1/drain")[0], 202)
            self.assert_refused(server.call("GET", "/readyz"), 503, "draining")
            self.assert_refused(server.call("POST", "/v1/matches", {"name": "new"}), 503, "")
            self.assertEqual((list(server.matches()), server.metric("draining")), (["old"], 1))
            server.call("POST", "/v1/drain", {"seconds": 0})
            client.goodbye()
            self.assertEqual((server.matches(), server.call("GET", "/healthz")[0]), ({}, 200))


class Replays(Case):
    def test_only_a_finished_replay_is_sent(self):
        (self.folder / "secret.txt").write_text("not a replay")
        with AdminServer("--replay-dir", self.folder / "replays") as server:
            self.join(server.port, match="final")
            [row] = eventually(lambda: [row for row in server.get("/v1/replays")["replays"]
                                        if row["match"] == "final"], "it is listed")
            path = "/v1/replays/" + row["file"]
            self.assert_refused(server.call("GET", path), 409, "not finished")
            server.call("DELETE", "/v1/matches/final")
            eventually(lambda: server.get("/v1/replays")["replays"][0]["finished"], "it finished")
            (self.folder / "copy.ppr").write_bytes(server.get(path))
            self.assertEqual(server.get(path), (self.folder / "replays" / row["file"]).read_bytes())
            for name in ("..%2Fsecret.txt", "../secret.txt", "%2Fetc", "a.ppr"):
                self.assertEqual(server.call("GET", "/v1/replays/" + name)[0], 404)

            # Only the end of a file tells whether it is finished, so this stands for a long one.
            large = os.urandom(3000000) + server.get(path)
            (self.folder / "replays" / row["file"]).write_bytes(large)
            self.assertTrue(server.get(path) == large)
        verified = run(PARAPET, "replay", "verify", str(self.folder / "copy.ppr"))
        self.assertEqual(verified.returncode, 0, verified.stderr)

    def test_a_match_that_was_saved_to_be_resumed_is_not_finished(self):
        with AdminServer("--replay-dir", self.folder) as server:
            self.join(server.port, match="paused")
        with AdminServer("--replay-dir", self.folder) as server:
            [row] = server.get("/v1/replays")["replays"]
            self.assertEqual((row["match"], row["finished"]), ("paused", False))
            self.assertEqual(server.call("GET", "/v1/replays/" + row["file"])[0], 409)

    def test_the_list_comes_in_pages_newest_first(self):
        names = [f"20260101-000000.{n:03}-0123456789ab.ppr" for n in range(130)]
        for name in names:
            (self.folder / name).write_text("damaged")
        with AdminServer("--replay-dir", self.folder) as server:
            first = server.get("/v1/replays")
            second = server.get("/v1/replays?before=" + first["next"])
        self.assertEqual([row["file"] for row in first["replays"] + second["replays"]], names[::-1])
        self.assertIsNone(second["next"])


class Guards(Case):
    def token_file(self, text):
        (self.folder / "token").write_bytes(text.encode())
        return str(self.folder / "token")

    def test_it_is_off_unless_asked_for(self):
        with Server() as server:
            pass
        self.assertEqual(server.entries("admin"), [])

    def test_a_web_page_cannot_call_it(self):
        with AdminServer() as server:
            for headers in ({"Origin": "http://page.example"}, {"Origin": "null"},
                            {"Sec-Fetch-Site": "cross-site"}, {"Sec-Fetch-Site": "same-site"},
                            {"Host": "rebound.example:7780"}, {"Host": "127.0.0.1.example"}):
                for method, path in (("GET", "/v1/matches"), ("POST", "/v1/drain"),
                                     ("OPTIONS", "/v1/drain")):
                    self.assertEqual(server.call(method, path, headers=headers)[0], 403, headers)
                    self.assertNotIn("Access-Control-Allow-Origin", server.headers)
            form = server.call("POST", "/v1/drain", b"{}", {"Content-Type": "text/plain"})
            self.assert_refused(form, 415, "application/json")
            self.assertEqual((server.metric("draining"), server.metric("admin_denials_total")),
                             (0, 18))
            # libwebsockets takes an encoded line break for a real one.
            for mark in ("%0A", "%0D%0A", "%20%0D%0A"):
                path = f"/v1/matches{mark}Host:localhost:"
                self.assertEqual(server.call("GET", path, headers={"Host": "a.example"})[0], 400)
            typed = {"Sec-Fetch-Site": "none", "Host": "localhost:7780"}
            self.assertEqual(server.call("GET", "/metrics", headers=typed)[0], 200)

    def test_a_token_guards_all_but_health(self):
        with AdminServer("--admin-token-file", self.token_file(f"\ufeff{TOKEN}\r\n")) as server:
            for path in ("/metrics", "/v1/matches", "/nothing"):
                for given in ("", "Bearer ", TOKEN, f"Bearer {TOKEN[:-1]}", f"Bearer {TOKEN}x"):
                    status, _ = server.call("GET", path, headers={"Authorization": given})
                    self.assertEqual((status, server.headers["WWW-Authenticate"]), (401, "Bearer"))
            right = {"Authorization": f"bearer {TOKEN}", "Host": "parapet.internal"}
            self.assertEqual(server.call("GET", "/v1/matches", headers=right)[0], 200)
            for path in ("/healthz", "/readyz"):
                self.assertEqual(server.get(path), {"status": "ok"})
        self.assertNotIn(TOKEN, "".join(server.lines))

    def test_off_loopback_and_without_a_token_only_health_answers(self):
        with AdminServer(admin="0.0.0.0:0") as server:
            server.wait_for("admin_locked")
            self.assertEqual(server.call("GET", "/healthz")[0], 200)
            self.assert_refused(server.call("GET", "/metrics"), 403, "--admin-token-file")
            self.assert_refused(server.call("POST", "/v1/drain"), 403, "--admin-token-file")

    def test_a_fault_at_the_start_names_its_cause(self):
        with socket.create_server(("127.0.0.1", 0)) as taken:
            for status, words, *arguments in (
                    (1, "in use", "--admin", "127.0.0.1:%d" % taken.getsockname()[1]),
                    (2, "HOST:PORT", "--admin", "127.0.0.1:web"),
                    (1, "16 to 512", "--admin", "127.0.0.1:0",
                     "--admin-token-file", self.token_file("short")),
                    (1, "No such file", "--admin", "127.0.0.1:0",
                     "--admin-token-file", str(self.folder / "missing")),
                    (2, "add --admin", "--admin-token-file", "token"),
                    (2, "add --admin", "--probe")):
                result = run(SERVER, "--port", "0", *arguments)
                self.assertEqual(result.returncode, status, result.stderr)
                self.assertIn(words, result.stderr)

    def test_callers_that_stall_babble_or_leave_disturb_nobody(self):
        with AdminServer() as server:
            def send(text):
                link = socket.create_connection(("127.0.0.1", server.admin_port), PATIENCE_SECONDS)
                self.addCleanup(link.close)
                link.sendall(text)
                return link

            head = b" HTTP/1.1\r\nHost: localhost\r\n"
            for _ in range(10):
                send(b"")
                send(b"\x16\x03\x01\x00junk\r\n\r\n")
                send(b"POST /v1/matches" + head + b"Content-Length: 50\r\n\r\n{")
                send(b"GET /v1/matches" + head + b"\r\n").close()
                send((b"GET /v1/matches" + head + b"\r\n") * 2)
                send(b"GET /v1/matches" + head + b"Content-Length: 2\r\n\r\n{}")
                send(b"GET /" + head + b"Connection: Upgrade\r\nUpgrade: websocket\r\n\r\n")
            self.assertEqual(server.matches(), {})
            # As `curl -X POST` sends it, with no length.
            self.assertIn(b" 202 ", send(b"POST /v1/drain" + head + b"\r\n").recv(64))


class Crowd(Case):
    HEAD = b" HTTP/1.1\r\nHost: localhost\r\n"
    #: More than the kernel's buffers hold.
    SIZE = 32 << 20

    def setUp(self):
        folder = self.enterContext(tempfile.TemporaryDirectory())
        self.server = self.enterContext(AdminServer("--replay-dir", folder))
        name = "20200101-000000.000-00000000000a.ppr"
        with open(Path(folder, name), "wb") as file:
            file.seek(self.SIZE)
            # The last chunk of a finished replay.
            file.write(next(Path("tests/compat").glob("*/*.ppr")).read_bytes()[-28:])
        self.download = f"GET /v1/replays/{name}".encode() + self.HEAD + b"\r\n"

    def send(self, text, segment_bytes=0):
        link = self.enterContext(socket.socket())
        link.settimeout(PATIENCE_SECONDS)
        link.setsockopt(socket.IPPROTO_TCP, socket.TCP_MAXSEG, segment_bytes)
        link.connect(("127.0.0.1", self.server.admin_port))
        link.sendall(text)
        return link

    def test_idle_callers_make_way_for_a_health_check_and_spare_a_download(self):
        download = self.send(self.download).makefile("rb")
        self.assertIn(b" 200 ", download.readline())
        bodiless = b"POST /v1/drain" + self.HEAD + b"Content-Length: 9\r\n\r\n"
        stalls = (b"", b"GET /healthz", bodiless)
        idle = [self.send(stalls[n % 3]) for n in range(600)]
        self.assertEqual(self.server.get("/healthz"), {"status": "ok"})
        idle[-2].sendall(self.HEAD + b"\r\n")
        self.assertIn(b" 200 ", idle[-2].recv(64))
        self.assertGreater(len(download.read()), self.SIZE)

    def test_so_do_stalled_downloads(self):
        # Small segments keep the kernel's buffers small.
        for _ in range(300):
            self.assertIn(b" 200 ", self.send(self.download, segment_bytes=536).recv(64))
        self.assertEqual(self.server.get("/healthz"), {"status": "ok"})


class Health(Case):
    def test_it_fails_and_agones_hears_no_health_while_a_shard_does_not_tick(self):
        sidecar = Sidecar()
        self.addCleanup(sidecar.close)
        sidecar.start()
        with AdminServer("--agones-port", sidecar.port) as server:
            sidecar.wait_for("Ready", 0)
            with frozen_shards(server):
                self.assert_refused(server.call("GET", "/v1/matches"), 504, "")
                eventually(lambda: server.call("GET", "/healthz")[0] == 503, "it is unhealthy")
                self.assert_refused(server.call("GET", "/readyz"), 503, "stopped ticking")
                sidecar.wait(lambda: sidecar.labels["agones.dev/sdk-accepting"] == "false")
                eventually(lambda: server.metric("shard_silence_seconds") > 4, "it has lasted")
                pings = len(sidecar.statuses("/health"))
                eventually(lambda: server.metric("shard_silence_seconds") > 6.5, "a ping was due")
                self.assertEqual(len(sidecar.statuses("/health")), pings)
                probed = run(SERVER, "--probe", "--admin", f"127.0.0.1:{server.admin_port}")
                self.assertEqual(probed.returncode, 1)
                self.assertIn("shard 0 has stopped ticking", probed.stderr)
            eventually(lambda: server.call("GET", "/healthz")[0] == 200, "it is healthy again")
            sidecar.wait(lambda: len(sidecar.statuses("/health")) > pings)

    def test_the_probe_tells_a_live_server_from_a_stopped_one(self):
        with AdminServer() as server:
            address = f"127.0.0.1:{server.admin_port}"
            alive = run(SERVER, "--probe", PARAPET_ADMIN=address)
            self.assertEqual((alive.returncode, alive.stderr), (0, ""))
        gone = run(SERVER, "--probe", "--admin", address)
        self.assertEqual(gone.returncode, 1)
        self.assertIn("nothing answers", gone.stderr)


class Metrics(Case):
    def test_they_follow_a_match_and_are_those_of_the_manual(self):
        with AdminServer("--max-matches", 1, "--replay-dir", self.folder) as server:
            self.join(server.port, match=NASTY_NAME, name=NASTY_NAME)
            with RawClient(server.port) as late:
                late.hello(match="second")
                late.goodbye()
            for name in ("matches", "players", "joins_total", "replays_started_total"):
                eventually(lambda: server.metric(name) == 1, f"{name} is 1")
            eventually(lambda: server.metric("refusals_total", "max_matches") == 1, "it is counted")
            for name in ("ticks_total", "sent_bytes_total", "received_bytes_total", "clients",
                         "tick_duration_seconds_sum", "tick_lateness_seconds_count",
                         "round_trip_seconds_count"):
                eventually(lambda: server.metric(name) > 0, f"{name} has risen")
            text = server.get("/metrics").decode("ascii")
        manual = Path("docs/metrics.md").read_text()
        self.assertEqual(set(re.findall(r"# TYPE parapet_(\w+) (\w+)", text)),
                         set(re.findall(r"\| `(\w+)` \| (gauge|counter|histogram) ", manual)))

    @unittest.skipUnless(PROMTOOL, "./dev metrics-check fetches promtool and runs this")
    def test_promtool_accepts_them(self):
        with AdminServer("--shards", 2, "--bots", 2, "--replay-dir", self.folder) as server:
            eventually(lambda: server.metric("ticks_total") > 0, "it ticks")
            checked = subprocess.run([PROMTOOL, "check", "metrics"], input=server.get("/metrics"),
                                     capture_output=True, timeout=PATIENCE_SECONDS)
        self.assertEqual((checked.returncode, checked.stdout + checked.stderr), (0, b""))


if __name__ == "__main__":
    unittest.main()
