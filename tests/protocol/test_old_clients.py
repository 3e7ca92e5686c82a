"""Today's server takes what each release's client said, byte for byte, and obeys it."""

import time
import unittest
from concurrent.futures import ThreadPoolExecutor

import enet
import msgpack

import vectors
from vectors import parapet

from hosting import PATIENCE_SECONDS, Server


class Ghost:
    """Says the recorded packets, and only listens with today's client."""

    def __init__(self, port):
        self.host = enet.Host(None, 1, 2, 0, 0)
        self.peer = self.host.connect(enet.Address(b"127.0.0.1", port), 2)
        self.session = parapet.Session()
        self.session.greet()
        self.types = set()
        self.wait_until(lambda: self.peer.state == enet.PEER_STATE_CONNECTED)

    def wait_until(self, done):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not done():
            assert not self.session.goodbye, self.session.goodbye
            assert time.monotonic() < deadline, "the server did not go on"
            event = self.host.service(10)
            if event.type == enet.EVENT_TYPE_RECEIVE:
                self.session.receive(event.channelID, event.packet.data, 0)
                if event.channelID == 0:
                    self.types.add(msgpack.unpackb(event.packet.data)["type"])

    def say(self, line):
        packet = bytes.fromhex(line["hex"])
        if line["channel"] == 1:
            ack = msgpack.unpackb(packet)[1]
            self.wait_until(lambda: self.session.receiver and self.tick() >= ack)
        # All are reliable, since ENet would shed inputs on a loaded machine.
        self.peer.send(line["channel"], enet.Packet(packet, enet.PACKET_FLAG_RELIABLE))
        self.host.flush()

    def tick(self):
        return self.session.view.tick if self.session.has_view else -1


def last_aims(inputs):
    """In degrees, by place in the squad."""
    return {place: values[2 if parts & 1 else 0] * 360 / 65536
            for *_, orders in inputs for _, place, parts, *values in orders if parts & 2}


class OldClients(unittest.TestCase):
    def faces(self, session, aims):
        bodies = {place: session.unit(place).body for place in aims}
        return all(body and abs((body.aim - aims[place] + 180) % 360 - 180) < 3
                   for place, body in bodies.items())

    def play(self, path):
        header, lines = vectors.parse(path.read_text(encoding="utf-8"))
        if "map" not in header:
            return False
        *said, goodbye = [line for line in lines if line["from"] == "client"]
        inputs = [msgpack.unpackb(bytes.fromhex(line["hex"])) for line in said if line["channel"]]
        with Server("--map", path.parent / header["map"], "--rules", path.parent / header["rules"],
                    "--spectator-delay", 0) as server:
            ghost = Ghost(server.port)
            for line in said:
                ghost.say(line)
            session = ghost.session
            ghost.wait_until(lambda: ghost.tick() > inputs[-1][0])
            if session.view.turn:
                ghost.wait_until(lambda: {"reach", "chance"} <= ghost.types)
            else:
                ghost.wait_until(lambda: self.faces(session, last_aims(inputs)))
            self.assertEqual(session.receiver.mismatches, 0, path.name)
            if session.player != -1:
                self.assertIn("turn" if session.view.turn else "fire",
                              {event.kind for event in session.events()}, path.name)
            ghost.say(goodbye)
            server.wait_for("leave" if session.player != -1 else "spectator_leave")
            self.assertEqual(server.entries("away") + server.entries("refusal"), [], path.name)
        return True

    def test_every_recorded_session(self):
        with ThreadPoolExecutor(len(vectors.pinned())) as pool:
            self.assertGreaterEqual(sum(pool.map(self.play, vectors.pinned())), 12)


if __name__ == "__main__":
    unittest.main()
