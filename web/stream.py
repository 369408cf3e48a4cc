"""Server-sent events: the current view, then every change."""

import threading
from collections.abc import Callable, Iterator

from flask import Blueprint, Response, request
from flask.typing import ResponseReturnValue

from companion.feed import Message
from companion.room import Room

MOST_STREAMS = 64
HEARTBEAT_SECONDS = 5.0
LIFE_SECONDS = 300.0  # a phone that vanishes without closing would hold its thread for hours
CHECK_SECONDS = 1.0


def routes(room: Room) -> Blueprint:
    stream, places = Blueprint("stream", __name__), threading.Semaphore(MOST_STREAMS)

    @stream.get("/events")
    def events() -> ResponseReturnValue:
        if not places.acquire(blocking=False):
            return {"error": "Too many pages are open on this table; close one."}, 503
        # Scripts get a plain run of revisions. Pages also ask for what changes between them.
        is_page = "live" in request.args
        has_gone = request.environ.get("waitress.client_disconnected", lambda: False)
        response = Response(_events(room, is_page, has_gone), mimetype="text/event-stream")
        response.call_on_close(places.release)
        return response

    return stream


def _events(room: Room, is_page: bool, has_gone: Callable[[], bool]) -> Iterator[str]:
    with room.table.lock:
        position, view = room.feed.position, room.view()
    yield _formatted(Message.of("view", view))
    began = spoke = room.clock()
    while not (room.feed.is_closed or has_gone() or room.clock() - began > LIFE_SECONDS):
        position, messages = room.feed.after(position, CHECK_SECONDS)
        text = "".join(_formatted(m) for m in messages if is_page or m.revision is not None)
        if not text and room.clock() - spoke >= HEARTBEAT_SECONDS:
            text = "event: heartbeat\ndata: {}\n\n" if is_page else ": heartbeat\n\n"
        if text:
            spoke = room.clock()
            yield text


def _formatted(message: Message) -> str:
    head = f"event: {message.name}" if message.revision is None else f"id: {message.revision}"
    return f"{head}\ndata: {message.data}\n\n"
