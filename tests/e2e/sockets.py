"""A server with a web port, and clients for it that use the websockets library."""

import asyncio
import json
import socket
from urllib.parse import urlencode

import msgpack
import websockets

from administering import AdminServer
from browsing import fetch
from hosting import PATIENCE_SECONDS


class WebServer(AdminServer):
    def __init__(self, *arguments, web="127.0.0.1:0", **variables):
        super().__init__("--web", web, *arguments, **variables)
        self.web_port = self.wait_for("web")["port"]
        self.url = f"http://127.0.0.1:{self.web_port}"

    def listing(self):
        return json.loads(fetch(self.url + "/v1/matches").body)


class Socket:
    """`with Socket(server, format="json") as client:`. It reads only when it is asked to."""

    def __init__(self, server, headers=(), path="/v1/play", **query):
        self.is_json = query.get("format") == "json"
        self.loop = asyncio.new_event_loop()
        url = f"ws://127.0.0.1:{server.web_port}{path}?{urlencode(query)}"
        # The library renamed this argument in its version 14.
        name = "extra_headers" if int(websockets.__version__[:2]) < 14 else "additional_headers"

        async def connect():
            return await websockets.connect(url, open_timeout=None, ping_interval=None,
                                            max_queue=None, **{name: dict(headers)})
        try:
            self.link = self.run(connect())
        except Exception:
            self.loop.close()
            raise

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.run(self.link.close())
        self.loop.close()

    def run(self, step):
        return self.loop.run_until_complete(asyncio.wait_for(step, PATIENCE_SECONDS))

    def send_frame(self, frame):
        self.run(self.link.send(frame))

    def send(self, message):
        self.send_frame(json.dumps(message) if self.is_json else msgpack.packb(message))

    def receive(self):
        frame = self.run(self.link.recv())
        assert isinstance(frame, str) == self.is_json, frame
        return json.loads(frame) if self.is_json else msgpack.unpackb(frame)

    def hello(self, **fields):
        """The answer."""
        self.send({"type": "hello", "version": 1, **fields})
        return self.receive()

    def join(self, **fields):
        """The welcome. `self.content` is then the map and the rules."""
        welcome = self.hello(**fields)
        assert welcome["type"] == "welcome", welcome
        self.content = self.read_content(welcome["content_size"])
        return welcome

    def read_content(self, size):
        data = "" if self.is_json else b""
        while len(data) < size:
            chunk = self.receive()
            assert chunk["offset"] == len(data), chunk
            data += chunk["data"]
        return json.loads(data) if self.is_json else msgpack.unpackb(data)

    def goodbye(self):
        """Waits for the server to close the socket in good order, and returns its last word."""
        try:
            while True:
                last = self.receive()
        except websockets.ConnectionClosedOK:
            return last["code"], last["reason"]


class BareSocket:
    """A WebSocket with no manners: it answers nothing, and sends whatever bytes it is given."""

    def __init__(self, server):
        self.link = socket.create_connection(("127.0.0.1", server.web_port), PATIENCE_SECONDS)
        self.link.sendall(b"GET /v1/play HTTP/1.1\r\nHost: localhost\r\nUpgrade: websocket\r\n"
                          b"Connection: Upgrade\r\nSec-WebSocket-Version: 13\r\n"
                          b"Sec-WebSocket-Key: AAAAAAAAAAAAAAAAAAAAAA==\r\n\r\n")
        self.heard = b""

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.link.close()

    def wait_for(self, text):
        while text not in self.heard:
            more = self.link.recv(65536)
            assert more, f"closed before {text} in {self.heard[-200:]}"
            self.heard += more

    def send_frames(self, first_byte, count, payload=b""):
        self.link.sendall((bytes([first_byte, 0x80 | len(payload), 0, 0, 0, 0]) + payload) * count)
