"""A caller at the web port who goes away in the middle of a request."""

import contextlib
import socket
import unittest

from hosting import PATIENCE_SECONDS
from sockets import WebServer


class HangingUp(unittest.TestCase):
    def test_the_web_port_lets_go_without_waiting_for_its_timeout(self):
        with WebServer() as server:
            for part in b"", b"GET /v1/mat", b"GET /v1/play HTTP/1.1\r\nHost: localhost\r\n":
                address = "127.0.0.1", server.web_port
                with socket.create_connection(address, PATIENCE_SECONDS) as caller:
                    caller.sendall(part)
                    caller.shutdown(socket.SHUT_WR)
                    with contextlib.suppress(ConnectionResetError):
                        self.assertEqual(caller.recv(1), b"")
                self.assertEqual(server.metric("web_dropped_connections_total"), 0, part)


if __name__ == "__main__":
    unittest.main()
