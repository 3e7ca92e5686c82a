"""A session over ENet, which follows redirects and comes back after losing its link."""

import math
import time
from collections.abc import Callable
from typing import Any, TypeVar

import enet

from .session import CONTROL, Goodbye, Session

Found = TypeVar("Found")

MOST_REDIRECTS = 4
REDIAL_SECONDS = 3
FAREWELL_SECONDS = 0.5
LONGEST_POLL_SECONDS = 0.25
SLICE_SECONDS = 0.004


class Ended(ConnectionError):
    """The server refused or dismissed the client, or could not be reached."""

    def __init__(self, code: str, reason: str) -> None:
        super().__init__(f"{reason} ({code})")
        self.code = code
        self.reason = reason


class Client(Session):
    """Starts to join at once, without blocking. It has no thread: call `poll` often."""

    def __init__(self, host: str = "127.0.0.1", port: int = 7777, *, timeout: float = 10,
                 **hello: Any) -> None:
        """`timeout` is how many seconds to try to reach the server, at first or on losing it."""
        super().__init__(**hello)
        self._address = (host, port)
        self._found: Any = None
        self._timeout = timeout
        self._redirects = 0
        self._polled_at = time.monotonic()
        self._silence = self._patience = 0.0
        self._host: Any = None
        self._peer: Any = None
        self._connected = False
        self._dial()

    def __enter__(self) -> "Client":
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def poll(self, seconds: float = 0.1) -> bool:
        """Sends and receives until there is a new view, for at most `seconds`.

        Returns False once the session has ended; `goodbye` then says why.
        """
        deadline, before = time.monotonic() + seconds, self._newest_tick()
        while not self.goodbye:
            self._exchange(min(SLICE_SECONDS, max(0, deadline - time.monotonic())))
            if self._newest_tick() != before or time.monotonic() >= deadline:
                break
        return not self.goodbye

    def wait_for(self, find: Callable[[], Found | None], seconds: float = 10) -> Found:
        """Polls until `find` gives something true, and returns that.

        Raises `TimeoutError` after `seconds`, or `Ended` if the session ends first.
        """
        deadline = time.monotonic() + seconds
        while not (found := find()):
            if self.goodbye:
                raise Ended(*self.goodbye)
            if time.monotonic() >= deadline:
                raise TimeoutError(f"what was waited for did not happen in {seconds} s")
            self.poll()
        return found

    def close(self) -> None:
        """Leaves, which gives the player's place up."""
        self.leave()
        if self._connected:
            self._send()
            self._peer.disconnect_later()
            deadline = time.monotonic() + FAREWELL_SECONDS
            while time.monotonic() < deadline:
                event = self._next_event(0.01)
                if event and event.type == enet.EVENT_TYPE_DISCONNECT:
                    break
        self._hang_up()

    def _newest_tick(self) -> int | None:
        return self.receiver.views[-1].tick if self.receiver and self.receiver.views else None

    def _dial(self) -> None:
        self._hang_up()
        host, port = self._address
        try:
            # Only once: an outage that makes it dial again takes the name server away too.
            if self._found is None:
                self._found = enet.Address(host.encode(), port)
        except OSError:
            self.goodbye = Goodbye("failed", f"there is no IPv4 address for {host}")
            return
        self._host = enet.Host(None, 1, 2, 0, 0)
        self._peer = self._host.connect(self._found, 2)
        self._patience = REDIAL_SECONDS
        self.greet()

    def _hang_up(self) -> None:
        if self._peer is not None:
            self._peer.disconnect_now()
        self._host, self._peer, self._connected = None, None, False

    def _exchange(self, wait: float) -> None:
        # Time that the script spent on other things says nothing of the server.
        passed = min(LONGEST_POLL_SECONDS, time.monotonic() - self._polled_at)
        self._polled_at = time.monotonic()
        self._silence += passed
        self._patience -= passed
        self._send()
        self._receive(wait)
        if self.receiver and self.receiver.views and not self.redirect:
            self._redirects = 0
        if self.goodbye:
            self.close()
        elif self.redirect:
            self._follow(*self.redirect)
        elif self._silence > self._timeout:
            self.leave("timeout", "no answer from {}:{}; is the server running, and its UDP port "
                                  "open?".format(*self._address))
            self._connected = False
            self._hang_up()
        elif self._patience < 0:
            self._dial()

    def _send(self) -> None:
        if not self._connected:
            return
        for channel, packet in self.packets(time.monotonic()):
            flags = enet.PACKET_FLAG_RELIABLE if channel == CONTROL else 0
            self._peer.send(channel, enet.Packet(packet, flags))
        self._host.flush()

    def _next_event(self, wait: float) -> Any:
        """None if there is none. A socket that fails, as when the network is down, is silent."""
        try:
            event = self._host.service(math.ceil(wait * 1000))
        except OSError:
            time.sleep(wait)
            return None
        return None if event.type == enet.EVENT_TYPE_NONE else event

    def _receive(self, wait: float) -> None:
        event = self._next_event(wait)
        while event:
            if event.type == enet.EVENT_TYPE_RECEIVE:
                self._silence, self._patience = 0, REDIAL_SECONDS
                self.receive(event.channelID, event.packet.data, time.monotonic())
            else:
                self._connected = event.type == enet.EVENT_TYPE_CONNECT
                self._patience = REDIAL_SECONDS if self._connected else LONGEST_POLL_SECONDS
            event = self._next_event(0)

    def _follow(self, host: str, port: int) -> None:
        self._redirects += 1
        if self._redirects > MOST_REDIRECTS:
            self.leave("failed", "the servers keep redirecting; check their --advertise-ports")
            self.close()
            return
        self._address = (host or self._address[0], port)
        # A name may stand for several machines, and the redirect is to a port of this one.
        if host:
            self._found = None
        else:
            self._found.port = port
        self._dial()


def connect(host: str = "127.0.0.1", port: int = 7777, *, timeout: float = 10,
            **hello: Any) -> Client:
    """Joins a match and waits for its first view. Raises `Ended` with the reason if it cannot."""
    client = Client(host, port, timeout=timeout, **hello)
    return client.wait_for(lambda: client if client.has_view else None, math.inf)
