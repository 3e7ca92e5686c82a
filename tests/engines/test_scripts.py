"""The Python, LÖVE and Godot clients: vectors, drills against a real server, samples and pages.

Each has a program `drills NAME PORT`, which does the same things and prints what it saw as JSON.
"""

import contextlib
import json
import math
import re
import socket
import sys
import tempfile
import unittest
from pathlib import Path
from unittest import mock

import msgpack

import godot3
from hosting import PATIENCE_SECONDS, Server, run
from players import HERE, LOVE, started
from test_proxy import Proxy

import parapet

ROOT = HERE.parents[1]
sys.path.append(str(ROOT / "tests/protocol"))

import vectors  # noqa: E402

PYTHON = [sys.executable, "-B"]
DRILLS = {"python": [*PYTHON, HERE / "python/drills.py"], "love": [*LOVE, "drills"],
          "godot": godot3.command("drills")}


def hosting(rules):
    return Server("--map", HERE / "games/field.json", "--rules", HERE / f"games/{rules}.json")


def from_a_later_release(line):
    """With a key, an unknown field and kind of event, and a section, where each may be added."""
    message = msgpack.unpackb(bytes.fromhex(line["hex"]))
    if line["channel"] == 0:
        message["later"] = {"list": [1.5, None, b"\xff"]}
    else:
        message += [[] for _ in range(20 - len(message))] + [["later"]]
        message[5] += [-4 - 2 ** 50, 31, 7]
        message[10] = message[10] or [-4 - 2 ** 40, 7]
    return {**line, "hex": msgpack.packb(message).hex()}


class Scripts(unittest.TestCase):
    maxDiff = 2000

    def setUp(self):
        self.folder = Path(self.enterContext(tempfile.TemporaryDirectory()))

    def output(self, *command):
        """Its lines, less Godot's greeting. Godot goes on after an error, and only prints it."""
        done = run(*command)
        self.assertEqual((done.returncode, done.stderr[:2000]), (0, ""))
        return [line for line in done.stdout.splitlines() if line and "Godot Engine" not in line
                and not line.isspace()]

    def write(self, name, lines):
        (self.folder / name).write_text("".join(f"{line}\n" for line in lines), encoding="utf-8")
        return self.folder / name


class Decoding(Scripts):
    def replay(self, paths):
        lines = [line for path in paths for line in vectors.parse(path.read_text("utf-8"))[1]]
        count = sum(("view" in line) + len(line.get("events", ())) for line in lines)
        self.assertGreater(count, 100)
        for command in ([*LOVE, "vectors"], godot3.command("vectors")):
            self.assertEqual(self.output(*command, *paths), [str(count)])

    def test_the_vectors(self):
        self.replay(vectors.pinned("*.plain"))

    def test_what_a_later_release_may_add_changes_nothing(self):
        header, lines = vectors.parse((vectors.PINNED / "skirmish.plain.jsonl").read_text("utf-8"))
        lines = [from_a_later_release(line) for line in lines if line["from"] == "server"]
        lines.insert(5, {"from": "server", "channel": 0, "time_us": lines[4]["time_us"],
                         "hex": msgpack.packb({"type": "later"}).hex()})
        vectors.replay(self, lines)
        self.replay([self.write("later.jsonl", map(json.dumps, [header, *lines]))])

    def test_a_body_is_drawn_smoothly_between_views(self):
        """Walking, it goes 0.04 tiles in a frame, and a whole one from view to view."""
        for command in ([*LOVE, "track"], godot3.command("track")):
            printed = self.output(*command, vectors.PINNED / "spectator.plain.jsonl")
            places = [*map(json.loads, printed)]
            steps = sorted(map(math.dist, places, places[1:]))
            self.assertGreater(sum(0.03 < step < 0.05 for step in steps), 20)
            self.assertLess(steps[-3], 0.2)

    def test_every_form_of_messagepack_and_every_truncation(self):
        edges = [sign * (2 ** bits + step) for bits in (0, 5, 7, 8, 15, 16, 31, 32, 52)
                 for step in (-1, 0, 1) for sign in (1, -1)]
        values = [*edges, 1.5, -0.375, True, False, None, "", "é" * 20, "x" * 300, "x" * 70000,
                  [7] * 20, {f"k{n}": [n] for n in range(20)}]
        packed = [*map(msgpack.packb, values), msgpack.packb(-2.25, use_single_float=True)]
        whole = msgpack.packb({"key": [70000, -300, "text", 1.5]})
        packed += [whole[:size] for size in range(1, len(whole))] + [b"\xc1", b"\xdd" + b"\xff" * 4]
        path = self.write("cases", [f"m {each.hex()}" for each in packed])
        for command in ([*LOVE, "codecs"], godot3.command("codecs")):
            self.assertEqual([*map(json.loads, self.output(*command, path))],
                             [*values, -2.25] + ["refused"] * (len(whole) + 1))

    def test_the_json_of_the_love_client(self):
        values = [0.1, -1e-7, 2 ** 53 - 1, 1 / 3, "", 'a"\\/\b\f\n\r\t\x01', "é€😀", False, None,
                  [], [[1, 2], {"a": {"b": [True]}, "": "]},:"}]]
        texts = [json.dumps(value, **style) for value in values for style in
                 ({}, {"ensure_ascii": False, "separators": (" , ", " : ")})]
        printed = self.output(*LOVE, "codecs", self.write("cases", [f"j {text}" for text in texts]))
        self.assertEqual([*map(json.loads, printed)], [*map(json.loads, texts)])


class Drills(Scripts):
    def drill(self, name, rules, *network):
        """Each client's result. They run at once, each against a server of its own."""
        with contextlib.ExitStack() as stack:
            running = {}
            for client, command in DRILLS.items():
                server = stack.enter_context(hosting(rules))
                proxy = stack.enter_context(Proxy(server.address, *network))
                running[client] = stack.enter_context(started(*command, name, proxy.pair[1]))
            results = {client: json.loads(drill.shows("{")) for client, drill in running.items()}
            for client, drill in running.items():
                self.assertEqual((drill.finish(), drill.err), (0, []), client)
            return results.items()

    def test_on_a_bad_network_the_clock_gets_ahead_and_each_shot_and_message_counts_once(self):
        network = ("--delay", 75, "--loss", 20, "--duplicate", 10)
        for client, result in self.drill("mode", "echo", *network):
            self.assertEqual(result, {
                "headings": [0, 45, 90, 135, 180, 225, 270, 315], "weapons": ["rifle", "épée"],
                "echo": {"text": 'Zoë "😀"\n', "list": [1, 2.5, True]}}, client)

    def test_in_turns_questions_are_answered_and_orders_run_as_given(self):
        for client, result in self.drill("turns", "turns"):
            self.assertGreater(result.pop("tiles"), 150)
            self.assertEqual(result, {
                "lobby": ["lobby", False], "points": [9, 4], "cost": 2, "before": 11,
                "nobody": "no_target", "chance": [1, 10],
                "kinds": ["arrive", "hit", "hit", "overwatch", "turn", "turn"]}, client)

    def test_a_message_sent_just_before_leaving_arrives_and_mistakes_are_named(self):
        for client, command in DRILLS.items():
            with (self.subTest(client), hosting("echo") as server,
                  parapet.connect("127.0.0.1", server.port) as witness):
                with started(*command, "parting", server.port) as drill:
                    witness.wait_for(lambda: witness.published("resign"), PATIENCE_SECONDS)
                    self.assertRegex(json.loads(drill.shows("{"))["mistake"], "spectator.*spectate")
                    drill.finish()
                    self.assertIn("no place 5; it has 1", "".join(drill.err))


class Python(Scripts):
    def test_a_name_is_looked_up_once_however_often_it_dials(self):
        with (socket.socket(type=socket.SOCK_DGRAM) as silent,
              mock.patch("parapet.client.REDIAL_SECONDS", 0.01),
              mock.patch("enet.Address", wraps=parapet.client.enet.Address) as look_up):
            silent.bind(("127.0.0.1", 0))
            silent.setblocking(False)
            dialled_from = set()
            with parapet.Client("localhost", silent.getsockname()[1], timeout=60) as client:
                self.assertRaisesRegex(RuntimeError, "has_view", client.unit().fire)
                while len(dialled_from) < 3:
                    self.assertTrue(client.poll())
                    with contextlib.suppress(BlockingIOError):
                        dialled_from.add(silent.recvfrom(2000)[1])
            self.assertEqual(look_up.call_count, 1)

    def test_a_silent_address_is_named(self):
        with socket.socket(type=socket.SOCK_DGRAM) as silent:
            silent.bind(("127.0.0.1", 0))
            host, port = silent.getsockname()
            with self.assertRaisesRegex(parapet.Ended, f"no answer from {host}:{port}"):
                parapet.connect(host, port, timeout=0.2)

    def test_a_socket_that_cannot_send_is_taken_for_a_silent_server(self):
        """The system refuses to send to port 0, as it does to any while the network is down."""
        with self.assertRaisesRegex(parapet.Ended, "no answer from 127.0.0.1:0"):
            parapet.connect("127.0.0.1", 0, timeout=0.2)

    def test_mistakes_are_named_and_cost_no_connection(self):
        with hosting("harmless") as server, parapet.connect("127.0.0.1", server.port) as client:
            unit = client.unit()
            for mistake, words in ((lambda: unit.fire("rifel"), "the rules have rifle"),
                                   (lambda: unit.goto(30, 0), "30 by 16"),
                                   (lambda: client.send("two words"), "letters"),
                                   (lambda: client.send("long", "é" * 500), "1000 bytes"),
                                   (lambda: client.unit(1).jump(), "no place 1; it has 1"),
                                   (lambda: client.unit(32), "0 to 31")):
                self.assertRaisesRegex(ValueError, words, mistake)
            client.wait_for(lambda: unit.body, PATIENCE_SECONDS)
            client.close()
            server.wait_for("leave")

    def test_a_full_squad_of_orders_waits_for_room_and_none_is_lost(self):
        session, sent = parapet.Session(), 0
        for tick in range(1, 200):
            for place in range(32 if tick < 3 else 0):
                for part, *values in (("goto", 1000, 1000), ("goto_height", 10 ** 8),
                                      ("aim", 60000 + tick), ("pitch", -16384), ("fire", 4000)):
                    session.outbox.give(place, part, *values)
            session.outbox.stamp(tick)
            orders = session.outbox.orders(tick)
            self.assertLessEqual(len(msgpack.packb([2 ** 31] * 3 + [65535, orders])), 1150)
            sent += sum(order[0] == 0 for order in orders)
            session.outbox.confirm(tick - 20)
        self.assertEqual(sent, 64)


class Games(Scripts):
    """The samples, and the code in the manual."""

    def snippet(self, page, language, port=0):
        text = (ROOT / f"docs/{page}.md").read_text(encoding="utf-8")
        code, = re.findall(rf"```{language}\n(.*?)```", text, re.S)
        self.assertEqual("7777" in code, bool(port))
        return code.replace("7777", str(port))

    @contextlib.contextmanager
    def witnessed(self):
        """Gives a server's port, and a function that waits until another player walks and fires."""
        def has_played():
            kinds.update(event.kind for event in witness.events())
            return "fire" in kinds and any(body.vx > 1 for body in witness.view.bodies.values())

        kinds = set()
        with hosting("harmless") as server, parapet.connect("127.0.0.1", server.port) as witness:
            yield server.port, lambda: witness.wait_for(has_played, PATIENCE_SECONDS)

    def expect_play(self, has_played, *command, **variables):
        with started(*command, **variables) as game:
            has_played()
            game.shows("drawn")
            self.assertEqual(game.err, [])

    def test_the_love_sample(self):
        with self.witnessed() as (port, has_played):
            self.expect_play(has_played, *LOVE, "game", ROOT / "client/love/main.lua", "127.0.0.1",
                             port)

    def test_the_love_page(self):
        with self.witnessed() as (port, has_played):
            main = self.write("main.lua", [self.snippet("love", "lua", port)])
            self.expect_play(has_played, *LOVE, "game", main)

    def test_the_godot_sample(self):
        with self.witnessed() as (port, has_played):
            self.expect_play(has_played, *godot3.command("game"), "res://sample/main.gd",
                             PARAPET_HOST="127.0.0.1", PARAPET_PORT=str(port))

    def test_the_godot_page(self):
        with self.witnessed() as (port, has_played):
            godot3.put("page.gd", self.snippet("godot", "gdscript", port))
            self.expect_play(has_played, *godot3.command("game"), "res://page.gd")

    def test_the_python_page(self):
        with Server() as server:
            printed, = self.output(*PYTHON, "-c", self.snippet("python", "python", server.port))
            self.assertRegex(printed, r"^fired the rifle at heading (88|89|90|91|92)$")

    def test_the_page_of_vectors(self):
        with contextlib.chdir(ROOT):
            self.output(*PYTHON, "-c", self.snippet("protocol-vectors", "python"))

    def test_the_python_bot(self):
        rules = json.loads((HERE / "games/harmless.json").read_text())
        rules["weapons"]["rifle"] = {"kind": "hitscan", "damage": 1}
        path = self.write("rules.json", [json.dumps(rules)])
        with Server("--map", HERE / "games/field.json", "--rules", path, "--bots", 1) as server:
            with started(*PYTHON, ROOT / "client/python/examples/hunter.py", "127.0.0.1",
                         server.port) as bot:
                bot.shows("hit for 1 with the rifle")
