"""Server-sent events: the current view, then every change."""

import threading
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.feed import Message
from companion.room import Room
from web.audience import Audience

MOST_STREAMS = 64
HEARTBEAT_SECONDS = 5.0
LIFE_SECONDS = 300.0  # a phone that vanishes without closing would hold its thread for hours
CHECK_SECONDS = 1.0


def routes(room: Room) -> Blueprint:
    stream, places = Blueprint("stream", __name__), threading.Semaphore(MOST_STREAMS)

    @stream.get("/events")
    def events() -> ResponseReturnValue:
        audience = Audience.of_request()
        if not places.acquire(blocking=False):
            return {"error": "Too many pages are open on this table; close one."}, 503
        has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
        response = Response(_events(room, audience, has_gone), mimetype="text/event-stream")
        response.call_on_close(places.release)
        return response

    return stream


def _events(room: Room, audience: Audience, has_gone: Callable[[], bool]) -> Iterator[str]:
    with room.table.lock:
        position, key = room.feed.position, room.door.key
        current = Message("view", room.surroundings(), room.table.now)
    yield _formatted(current, audience)
    began = spoke = room.clock()
    while not (room.feed.is_closed or has_gone() or room.clock() - began > LIFE_SECONDS):
        position, messages = room.feed.after(position, CHECK_SECONDS)
        if room.door.key != key:
            return
        text = "".join(_formatted(m, audience) for m in messages if audience.is_page or m.now)
        if not text and room.clock() - spoke >= HEARTBEAT_SECONDS:
            text = "event: heartbeat\ndata: {}\n\n" if audience.is_page else ": heartbeat\n\n"
        if text:
            spoke = room.clock()
            yield text


def _formatted(message: Message, audience: Audience) -> str:
    if (now := message.now) is None:
        return f"event: {message.name}\ndata: {message.text(None, lambda: message.content)}\n\n"
    view = message.text(audience, lambda: audience.view(now, message.content))
    return f"id: {now.revision}\ndata: {view}\n\n"
