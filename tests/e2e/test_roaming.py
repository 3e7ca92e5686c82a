"""A client whose address changes under it, as when a router forgets it or it leaves its Wi-Fi."""

import contextlib
import select
import signal
import socket
import subprocess
import time
import unittest

from hosting import PARAPET, PATIENCE_SECONDS, Server, environment


class Router:
    """Relays each socket of a client through a socket of its own."""

    def __init__(self, server_port, closer):
        self.closer = closer
        self.server = ("127.0.0.1", server_port)
        self.front = self.open_socket()
        self.backs = {}
        #: The client's address for each datagram that it has sent, and how many it was sent.
        self.senders = []
        self.answers = 0

    def open_socket(self):
        opened = self.closer.enter_context(socket.socket(socket.AF_INET, socket.SOCK_DGRAM))
        opened.bind(("127.0.0.1", 0))
        return opened

    def relay(self, ready):
        datagram, sender = ready.recvfrom(2048)
        if ready is self.front:
            self.senders.append(sender)
            if sender not in self.backs:
                self.backs[sender] = self.open_socket()
            self.backs[sender].sendto(datagram, self.server)
        else:
            self.answers += 1
            client = next(client for client, back in self.backs.items() if back is ready)
            self.front.sendto(datagram, client)

    def run_until(self, condition):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not condition():
            if time.monotonic() > deadline:
                raise AssertionError("the relay waited in vain")
            for ready in select.select([self.front, *self.backs.values()], [], [], 0.05)[0]:
                self.relay(ready)


class Roaming(unittest.TestCase):
    def setUp(self):
        closer = contextlib.ExitStack()
        self.addCleanup(closer.close)
        self.server = closer.enter_context(Server())
        self.router = Router(self.server.port, closer)
        address = f"127.0.0.1:{self.router.front.getsockname()[1]}"
        client = closer.enter_context(subprocess.Popen(
            [PARAPET, "client", "--connect", address, "--seconds", "600", "--timeout", "60"],
            stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL, env=environment()))
        closer.callback(client.kill)
        self.router.run_until(lambda: self.router.answers > 60)

    def test_it_is_back_before_its_old_link_has_timed_out(self):
        old = self.router.senders[-1]
        self.router.backs.clear()
        self.router.senders.clear()
        self.router.run_until(lambda: self.server.entries("resume"))
        senders = self.router.senders
        first_of_new = next(n for n, sender in enumerate(senders) if sender != old)
        self.assertIn(old, senders[first_of_new:])
        self.assertEqual(len(self.server.entries("join")), 1)

    def test_it_keeps_its_link_to_a_server_that_only_stalled(self):
        self.server.process.send_signal(signal.SIGSTOP)
        try:
            self.router.run_until(lambda: len(self.router.backs) > 1)
        finally:
            self.server.process.send_signal(signal.SIGCONT)
        self.router.answers = 0
        self.router.run_until(lambda: self.router.answers > 60)
        self.assertEqual(self.server.entries("resume"), [])


if __name__ == "__main__":
    unittest.main()
