"""The control messages of play: published state, given weapons, custom messages and questions."""

import json
import re
from typing import Any

from .advice import Chance, Reach

Message = dict[str, Any]

MOST_VALUE_BYTES = 1000


class Mailbox:
    def __init__(self) -> None:
        self.published: dict[tuple[int, str], Any] = {}
        self.weapons: dict[int, list[int]] = {}
        self.unsent: list[Message] = []
        self._open: dict[int, tuple[Message, Reach | Chance]] = {}
        self._asked = 0
        self._ready = False

    def send_custom(self, name: str, value: Any) -> None:
        text = json.dumps(value, ensure_ascii=False, allow_nan=False, separators=(",", ":"))
        if not re.fullmatch(r"[A-Za-z0-9_.-]{1,31}", name):
            raise ValueError(f"{name!r} cannot name a message; give 1 to 31 letters, digits, "
                             "dots, - and _")
        if len(text.encode()) > MOST_VALUE_BYTES:
            raise ValueError(f"the message {name!r} is over {MOST_VALUE_BYTES} bytes of JSON")
        self.unsent.append({"type": "custom", "name": name, "value": text})

    def send_ready(self, ready: bool) -> None:
        self._ready = ready
        self.unsent.append({"type": "ready", "ready": ready})

    def ask(self, question: Message, answer: Reach | Chance) -> None:
        self._asked += 1
        question = {**question, "id": self._asked}
        self._open[self._asked] = (question, answer)
        self.unsent.append(question)

    def take(self, message: Message) -> None:
        kind = message.get("type")
        if kind == "state":
            entry = (-1 if message.get("team") is None else message["team"], message["key"])
            if message.get("value"):
                self.published[entry] = json.loads(message["value"])
            else:
                self.published.pop(entry, None)
        elif kind == "weapons":
            self.weapons[message.get("place") or 0] = message.get("weapons") or []
        elif kind in ("reach", "chance") and message.get("id") in self._open:
            answer = self._open[message["id"]][1]
            answer.take(message)
            if answer.done:
                del self._open[message["id"]]

    def start_again(self) -> None:
        """A new connection is told the state afresh, and knows of no question."""
        self.published, self.weapons = {}, {}
        if self._ready:
            self.unsent.append({"type": "ready", "ready": True})
        for question, answer in self._open.values():
            if isinstance(answer, Reach):
                answer.tiles.clear()
            if question not in self.unsent:
                self.unsent.append(question)
