"""Hands every change to each open page, in order."""

import json
import threading
from collections import deque
from collections.abc import Callable, Hashable, Mapping
from dataclasses import dataclass, field
from itertools import takewhile
from typing import Any, NamedTuple, TypeVar

from companion.table import Snapshot

BACKLOG = 64  # a reader further behind than this skips ahead; each view is whole anyway
FRESH = 4  # only so many views keep their JSON text, which is large
_FORGOTTEN = object()

T = TypeVar("T")


class Event(NamedTuple):
    """A throw or a happening, for other programs."""

    name: str
    content: Mapping[str, Any]


@dataclass(frozen=True)
class FeedMessage:
    """A view, or a change of the devices or the lights, for every open page."""

    name: str
    content: Mapping[str, object]  # the same for everyone
    now: Snapshot | None = None  # for a view, which differs from seat to seat
    _made: dict[Hashable, Any] = field(default_factory=dict)
    _lock: threading.Lock = field(default_factory=threading.Lock)
    events: tuple[Event, ...] = ()  # that came with a view
    at: float = 0.0  # by the hub's clock

    @property
    def suspense(self) -> float:
        """Seconds until the table has shown all that its events tell."""
        return max((event.content["suspense"] for event in self.events), default=0.0)

    def once(self, key: Hashable, make: Callable[[], T]) -> T:
        """Made for the first page that asks, and shared by the rest."""
        made: T | None = self._made.get(key)  # so that nobody queues for what is ready
        if made is None:
            with self._lock:
                if (made := self._made.get(key)) is None:
                    made = make()
                    if _FORGOTTEN not in self._made:
                        self._made[key] = made
        return made

    def text(self, audience: Hashable, compose: Callable[[], Mapping[str, object]]) -> str:
        return self.once(("text", audience), lambda: json.dumps(compose()))

    def forget(self) -> None:
        """For good, or a page that catches up would fill the whole backlog again."""
        self._made.clear()
        self._made[_FORGOTTEN] = True


class Feed:
    """The latest messages. Views are kept apart, so that a spinning wheel cannot crowd one out."""

    def __init__(self) -> None:
        self.is_closed = False
        self.position = 0
        self._arrival = threading.Condition()
        self._views: deque[tuple[int, FeedMessage]] = deque(maxlen=BACKLOG)
        self._latest: dict[str, tuple[int, FeedMessage]] = {}

    def publish(self, message: FeedMessage) -> None:
        with self._arrival:
            self.position += 1
            if message.now is None:
                self._latest[message.name] = (self.position, message)
            else:
                self._views.append((self.position, message))
                if len(self._views) > FRESH:
                    self._views[-FRESH - 1][1].forget()
            self._arrival.notify_all()

    def after(self, position: int, timeout: float) -> tuple[int, list[FeedMessage]]:
        """Waits for what came after that position. Returns the next position and the news."""
        with self._arrival:
            self._arrival.wait_for(lambda: self.position > position or self.is_closed, timeout)
            newer = [entry for entry in self._latest.values() if entry[0] > position]
            newer += takewhile(lambda entry: entry[0] > position, reversed(self._views))
            return self.position, [message for _, message in sorted(newer, key=lambda e: e[0])]

    def views_since(self, revision: int, at: float) -> list[FeedMessage]:
        """Those after that revision, unless they came before that time."""
        with self._arrival:
            recent = (message for _, message in self._views if message.at >= at)
            return [one for one in recent if one.now and one.now.revision > revision]

    def close(self) -> None:
        with self._arrival:
            self.is_closed = True
            self._arrival.notify_all()
