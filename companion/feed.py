"""Hands every change to each open page, in order."""

import json
import threading
from collections import deque
from dataclasses import dataclass
from typing import Any

BACKLOG = 64  # a reader further behind than this skips ahead; each view is whole anyway


@dataclass(frozen=True)
class Message:
    name: str
    data: str
    revision: int | None = None

    @classmethod
    def of(cls, name: str, content: dict[str, Any]) -> "Message":
        return cls(name, json.dumps(content), content["revision"] if name == "view" else None)


class Feed:
    """Keeps the views apart from the rest, so that a spinning wheel cannot crowd one out."""

    def __init__(self) -> None:
        self.is_closed = False
        self.position = 0
        self._arrival = threading.Condition()
        self._views: deque[tuple[int, Message]] = deque(maxlen=BACKLOG)
        self._latest: dict[str, tuple[int, Message]] = {}

    def publish(self, message: Message) -> None:
        with self._arrival:
            self.position += 1
            if message.revision is None:
                self._latest[message.name] = (self.position, message)
            else:
                self._views.append((self.position, message))
            self._arrival.notify_all()

    def after(self, position: int, timeout: float) -> tuple[int, list[Message]]:
        """Waits for what came after that position. Returns the next position and the news."""
        with self._arrival:
            self._arrival.wait_for(lambda: self.position > position or self.is_closed, timeout)
            newer = [
                entry for entry in (*self._views, *self._latest.values()) if entry[0] > position
            ]
            return self.position, [message for _, message in sorted(newer, key=lambda e: e[0])]

    def close(self) -> None:
        with self._arrival:
            self.is_closed = True
            self._arrival.notify_all()
