"""Datagrams that no sound client would send, for our own server on loopback."""

import select
import socket
import time

from raw_client import knock


def mutate(datagram, dice):
    data = bytearray(datagram)
    at = dice.randrange(len(data))
    kind = dice.randrange(4)
    if kind == 0:
        data[at] ^= 1 << dice.randrange(8)
    elif kind == 1:
        data[at] = dice.choice((0, 0x7F, 0x80, 0xFF))
    elif kind == 2:
        del data[at:]
    else:
        data[at:at] = dice.randbytes(dice.randint(1, 64))
    return bytes(data)


def open_socket():
    opened = socket.socket(socket.AF_INET, socket.SOCK_DGRAM)
    opened.bind(("127.0.0.1", 0))
    return opened


def send_as_a_stranger(port, real_datagrams, count, dice):
    """Noise, handshakes that are never finished, and damaged copies of real traffic."""
    with open_socket() as stranger:
        for number in range(count):
            if number % 2:
                datagram = mutate(dice.choice(real_datagrams), dice)
            elif number % 50:
                datagram = dice.randbytes(dice.choice((0, 1, 3, 48, 300, 1200, 5000)))
            else:
                datagram = knock(dice.getrandbits(32))
            stranger.sendto(datagram, ("127.0.0.1", port))
            time.sleep(0.002)


class Mangler:
    """Relays a client, and damages some of what it sends.

    These datagrams bear a live connection's address, so they get past the server's first look.
    """

    def __init__(self, server_port, dice):
        self.server, self.dice = ("127.0.0.1", server_port), dice
        self.front = open_socket()
        self.port = self.front.getsockname()[1]
        self.backs = {}
        self.real_datagrams = []
        self.damaged = 0

    def __enter__(self):
        return self

    def __exit__(self, *_):
        for opened in self.front, *self.backs.values():
            opened.close()

    def relay(self, seconds, share_damaged):
        deadline = time.monotonic() + seconds
        while time.monotonic() < deadline:
            for ready in select.select([self.front, *self.backs.values()], [], [], 0.05)[0]:
                datagram, sender = ready.recvfrom(2048)
                if ready is self.front:
                    self._pass_on(datagram, sender, self.dice.random() < share_damaged)
                else:
                    client = next(client for client, back in self.backs.items() if back is ready)
                    self.front.sendto(datagram, client)

    def _pass_on(self, datagram, client, damage):
        self.real_datagrams.append(datagram)
        self.damaged += damage
        if client not in self.backs:
            self.backs[client] = open_socket()
        self.backs[client].sendto(mutate(datagram, self.dice) if damage else datagram, self.server)
