"""Just enough of ENet and MessagePack to say things that the client library would not."""

import socket
import struct

from hosting import PATIENCE_SECONDS

ACKNOWLEDGE, CONNECT, VERIFY_CONNECT, DISCONNECT, SEND_RELIABLE, SEND_UNRELIABLE = 1, 2, 3, 4, 6, 7
COMMAND_SIZES = {1: 8, 2: 48, 3: 44, 4: 8, 5: 4, 6: 6, 7: 8, 10: 12, 11: 16}
WANTS_ACK, HAS_TIME, NO_PEER, NO_CHANNEL = 0x80, 0x8000, 0xFFF, 0xFF


def pack(value):
    """A small map, a short text or a small number, as MessagePack."""
    if isinstance(value, dict):
        return bytes([0x80 | len(value)]) + b"".join(pack(k) + pack(v) for k, v in value.items())
    if isinstance(value, str):
        return b"\xd9" + bytes([len(value.encode())]) + value.encode()
    return bytes([value])


def knock(connect_id=1):
    """The datagram that asks to connect."""
    return struct.pack(">HHBBHHBB10I", NO_PEER | HAS_TIME, 0, CONNECT | WANTS_ACK, NO_CHANNEL, 1,
                       0, 0xFF, 0xFF, 1400, 65536, 2, 0, 0, 5000, 2, 2, connect_id, 0)


class RawClient:
    """A connection to a server on loopback, where nothing is lost."""

    def __init__(self, port, source="127.0.0.1"):
        self.socket = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.socket.settimeout(PATIENCE_SECONDS)
        self.socket.bind((source, 0))
        self.socket.connect(("127.0.0.1", port))
        self.messages = []
        self.disconnected = False
        self.acknowledges = True
        self._peer = NO_PEER
        self._sent = 0
        self.socket.send(knock())
        while self._peer == NO_PEER:
            self._receive()

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.socket.close()

    def _send(self, command):
        self.socket.send(struct.pack(">HH", self._peer | HAS_TIME, 0) + command)

    def _receive(self):
        data = self.socket.recv(4096)
        flags, time = struct.unpack_from(">HH", data)
        at = 4 if flags & HAS_TIME else 2
        while at < len(data):
            first, channel, sequence = struct.unpack_from(">BBH", data, at)
            kind = first & 0x0F
            if kind == VERIFY_CONNECT:
                peer, _, session = struct.unpack_from(">HBB", data, at + 4)
                self._peer = peer | session << 12
            at += COMMAND_SIZES[kind]
            if kind in (SEND_RELIABLE, SEND_UNRELIABLE):
                size = int.from_bytes(data[at - 2:at], "big")
                self.messages.append(data[at:at + size])
                at += size
            self.disconnected |= kind == DISCONNECT
            if first & WANTS_ACK and self.acknowledges:
                self._send(struct.pack(">BBHHH", ACKNOWLEDGE, channel, sequence, sequence, time))

    def send(self, message):
        self._sent += 1
        self._send(struct.pack(">BBHH", SEND_RELIABLE | WANTS_ACK, 0, self._sent, len(message))
                   + message)

    def hello(self, **fields):
        self.send(pack({"type": "hello", "version": 1, **fields}))

    def wait_for_a_repeat(self):
        """Until the server sends a message again."""
        while len(set(self.messages)) == len(self.messages):
            self._receive()

    def wait_for(self, text):
        """The first message that holds these bytes."""
        while not (found := [message for message in self.messages if text in message]):
            assert not self.disconnected, f"no {text} among {self.messages}"
            self._receive()
        return found[0]

    def goodbye(self):
        """Waits for the server to hang up, and returns what it said before."""
        message = self.wait_for(b"goodbye")
        while not self.disconnected:
            self._receive()
        return message
