"""One player's side of the protocol, with no socket or clock: packets and time in, packets out."""

from typing import Any, NamedTuple

import msgpack

from .mailbox import Mailbox, Message
from .outbox import Outbox
from .pacer import Pacer
from .readers import Malformed
from .receiver import Receiver
from .tables import VERSION
from .unit import Unit
from .view import Event, View, event_of, view_of

CONTROL, PLAY = 0, 1
MOST_SQUAD = 32
HELLO_KEYS = ("match", "name", "team", "spectate", "bot", "encoding", "send_rate", "resume_key",
              "token", "map", "rules")


class Goodbye(NamedTuple):
    """Why a session ended: one of the protocol's codes, and a sentence for people."""

    code: str
    reason: str


class Notice(NamedTuple):
    code: str
    text: str


class Session:
    def __init__(self, **hello: Any) -> None:
        """The arguments are keys of the protocol's `hello`, such as `name`, `match` or `token`."""
        # The server ignores a key that it does not know, so a misspelt one would go unnoticed.
        for key in hello.keys() - {*HELLO_KEYS, "version"}:
            raise TypeError(f"there is no option {key!r}; a hello has {', '.join(HELLO_KEYS)}")
        self.player = -1
        self.team = -1
        self.match = ""
        self.map: dict[str, Any] = {}
        self.rules: dict[str, Any] = {}
        self.goodbye: Goodbye | None = None
        self.redirect: tuple[str, int] | None = None
        self.receiver: Receiver | None = None
        self.pacer: Pacer | None = None
        self.outbox = Outbox()
        self.mailbox = Mailbox()
        self._hello = {"type": "hello", "version": VERSION, **hello}
        self._welcome: Message = {}
        self._content = bytearray()
        self._packets: list[tuple[int, bytes]] = []
        self._notices: list[Notice] = []
        self._view: View | None = None

    @property
    def has_view(self) -> bool:
        return bool(self._view or (self.receiver and self.receiver.views))

    @property
    def view(self) -> View:
        """The newest view."""
        if self.receiver and self.receiver.views:
            newest = self.receiver.views[-1]
            if not self._view or self._view.tick != newest.tick:
                self._view = view_of(newest, self.rules)
        if not self._view:
            raise RuntimeError("there is no view until the match has been joined")
        return self._view

    @property
    def resume_key(self) -> Any:
        """Give it to a new session to take this player's place. Keep it secret."""
        return self._hello.get("resume_key")

    def unit(self, place: int = 0) -> Unit:
        """One unit of the player's squad."""
        if not 0 <= place < MOST_SQUAD:
            raise ValueError(f"there is no place {place} in a squad; give 0 to {MOST_SQUAD - 1}")
        return Unit(self, place)

    def events(self) -> list[Event]:
        """Those that came since the last call, each once and in order."""
        if not self.receiver:
            return []
        rows, self.receiver.events = self.receiver.events, []
        return [event_of(row, self.rules) for row in rows]

    def notices(self) -> list[Notice]:
        """Those that came since the last call."""
        notices, self._notices = self._notices, []
        return notices

    def published(self, key: str, team: int | None = None) -> Any:
        """What the game mode has published under `key`, to this team or to all; or None."""
        entries = self.mailbox.published
        return entries.get((self.team if team is None else team, key), entries.get((-1, key)))

    def send(self, name: str, value: Any = None) -> None:
        """Sends the game mode's script a custom message. `value` is anything that JSON holds."""
        self.mailbox.send_custom(name, value)

    def set_ready(self, ready: bool = True) -> None:
        """Says, in the lobby of a turn-based match, whether it may start."""
        self.mailbox.send_ready(ready)

    def greet(self) -> None:
        """Starts a connection, which resumes the last one if there was one."""
        if self.has_view:
            self._view = self.view
        self._packets, self._welcome, self.pacer, self.redirect = [], {}, None, None
        self._say(self._hello)

    def leave(self, code: str = "left", reason: str = "") -> None:
        if not self.goodbye:
            self._say_mail()
            self.goodbye = Goodbye(code, reason)
            self._say({"type": "goodbye", "code": code, "reason": reason})

    def receive(self, channel: int, packet: bytes, now: float) -> None:
        """`now` is in seconds, on any steady clock."""
        if self.goodbye:
            return
        try:
            message = (bytes(packet) if channel != CONTROL and packet[0] < 0x80 else
                       msgpack.unpackb(packet, unicode_errors="replace", strict_map_key=False))
            if channel == CONTROL:
                self._take_control(message, now)
            elif self.pacer and self.receiver:
                lead = self.receiver.take_delta(message)
                if lead is not None:
                    self.pacer.note_view(self.receiver.views[-1].tick, lead, self.outbox, now)
        except (ValueError, LookupError, TypeError, AttributeError, ArithmeticError) as fault:
            self.leave("malformed", f"the client cannot read a message of the server: {fault}")

    def packets(self, now: float) -> list[tuple[int, bytes]]:
        """What to send now, each with its channel. Channel 0 is reliable."""
        if self.pacer and self.receiver and not self.goodbye:
            if due := self.pacer.next_input(self.receiver, self.outbox, now):
                self._packets.append((PLAY, msgpack.packb(due)))
            self._say_mail()
        packets, self._packets = self._packets, []
        return packets

    def _say(self, message: Message) -> None:
        self._packets.append((CONTROL, msgpack.packb(message)))

    def _say_mail(self) -> None:
        while self.pacer and self.receiver and self.receiver.views and self.mailbox.unsent:
            self._say(self.mailbox.unsent.pop(0))

    def _take_control(self, message: Message, now: float) -> None:
        kind = message.get("type")
        if kind == "welcome":
            self._take_welcome(message, now)
        elif kind == "content":
            self._take_content(message, now)
        elif kind == "events" and self.receiver:
            self.receiver.take_events(message)
        elif kind == "notice":
            self._notices.append(Notice(message.get("code") or "", message.get("text") or ""))
        elif kind == "redirect":
            self.redirect = (message.get("host") or "", int(message["port"]))
        elif kind == "goodbye":
            self.goodbye = Goodbye(message.get("code") or "", message.get("reason") or "")
        else:
            self.mailbox.take(message)

    def _take_welcome(self, welcome: Message, now: float) -> None:
        if welcome.get("version") != VERSION:
            self.leave("version", f"the server speaks protocol version {welcome.get('version')} "
                                  f"and this client speaks version {VERSION}")
            return
        self._welcome, self._content = welcome, bytearray()
        player, team = (-1 if welcome.get(key) is None else welcome[key]
                        for key in ("player", "team"))
        same_player = (player, team) == (self.player, self.team)
        self.player, self.team = player, team
        self.match = welcome.get("match") or ""
        self._hello["resume_key"] = welcome.get("resume_key")
        if self.receiver and welcome["content_hash"] == self._hello.get("content_hash"):
            self.receiver.start_again(welcome.get("tick") or 0, same_player)
            self._start_play(now)

    def _take_content(self, part: Message, now: float) -> None:
        if (part.get("offset") or 0) != len(self._content):
            raise Malformed("a part of the content is out of order")
        self._content += part["data"]
        if len(self._content) >= self._welcome["content_size"]:
            self.map, self.rules = msgpack.unpackb(self._content)[:2]
            self._hello["content_hash"] = self._welcome["content_hash"]
            self.receiver = Receiver(self.map, self.rules)
            self._start_play(now)

    def _start_play(self, now: float) -> None:
        origin = self._welcome.get("tick") or 0
        self.pacer = Pacer(origin, self.rules["tick_rate"], self.player != -1, now)
        self.outbox.in_turns = bool(self.rules.get("turns"))
        self.outbox.start_again()
        self.mailbox.start_again()
