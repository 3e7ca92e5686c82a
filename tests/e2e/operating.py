"""What the tests of shards, limits and stopping share."""

import json
import socket
import tempfile
import unittest
from pathlib import Path

import msgpack

from hosting import PARAPET, run
from raw_client import RawClient


def decode(message):
    return msgpack.unpackb(message)


def first_reply(client, **hello):
    client.hello(**hello)
    return decode(client.wait_for(b"type"))


def answer(port, **hello):
    """The server's reply to a hello. A player that it admits stays until the link times out."""
    with RawClient(port) as client:
        return first_reply(client, **hello)


def run_bots(server, *arguments):
    result = run(PARAPET, "bots", "--connect", server.address, "--json", *map(str, arguments))
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


class OperatorCase(unittest.TestCase):
    def setUp(self):
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def write(self, name, /, **fields):
        """Replaces a map or rules in one step, so that the server never reads half of it."""
        path, draft = self.folder / name, self.folder / "draft"
        path.parent.mkdir(exist_ok=True)
        draft.write_text(json.dumps({"parapet": 1, **fields}))
        return draft.replace(path)

    def udp_socket(self):
        made = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
        self.addCleanup(made.close)
        return made

    def two_free_ports(self):
        """In a row."""
        while True:
            with self.udp_socket() as first, self.udp_socket() as second:
                first.bind(("127.0.0.1", 0))
                port = first.getsockname()[1]
                try:
                    second.bind(("127.0.0.1", port + 1))
                except (OSError, OverflowError):
                    continue
                return port, port + 1
