"""Hands every change to each open page, in order."""

import json
import threading
from collections import deque
from collections.abc import Callable, Hashable
from dataclasses import dataclass, field
from typing import Any

from companion.table import Snapshot

BACKLOG = 64  # a reader further behind than this skips ahead; each view is whole anyway


@dataclass(frozen=True)
class Message:
    name: str
    content: dict[str, Any]  # the same for everyone
    now: Snapshot | None = None  # for a view, which differs from seat to seat
    _texts: dict[Hashable, str] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)

    def text(self, audience: Hashable, compose: Callable[[], dict[str, Any]]) -> str:
        """Composed once for each audience, however many pages belong to it."""
        with self._lock:
            if audience not in self._texts:
                self._texts[audience] = json.dumps(compose())
            return self._texts[audience]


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
            if message.now is None:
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
