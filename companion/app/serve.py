"""`companion serve`: opens every part, serves until told to stop, and closes them again."""

import logging
import signal
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from pathlib import Path
from typing import Any

import click
import segno
from waitress import wasyncore
from waitress.server import create_server

from companion.app.camera_link import CameraLink
from companion.app.devices import CameraChoice, resolve
from companion.app.network import address_of, listen
from companion.app.panel_link import PanelLink, open_gpio
from companion.folder import DataFolder
from companion.log import Log
from companion.room import Room
from companion.saves import MOST_FILE_BYTES
from companion.table import Table
from web import MOST_STREAMS, create_app


def serve_table(host: str, port: int, data: Path | None, camera: CameraChoice, panel: str) -> None:
    logging.basicConfig(format="%(message)s")
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it remarks on every short queue
    camera, panel, stand_ins = resolve(camera, panel)
    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    with ExitStack() as parts:
        listener = parts.enter_context(listen(host, port))  # first: a taken port changes nothing
        folder = DataFolder(data)
        parts.enter_context(folder.claimed())
        room = Room(Table(parts.enter_context(closing(Log(folder.log)))), folder)
        panel_link = PanelLink(room, open_gpio if panel == "gpio" else None)
        parts.enter_context(closing(panel_link)).start()
        if camera.kind != "none":
            parts.enter_context(closing(CameraLink(room, camera)))
        parts.enter_context(serving(room, listener))
        _greet(room, f"{address_of(listener)}/?key={room.door.key}", folder, stand_ins)
        stop.wait()


@contextmanager
def serving(room: Room, listener: socket.socket) -> Iterator[None]:
    channels: dict[Any, Any] = {}
    server = create_server(
        create_app(room, lambda: address_of(listener)),
        map=channels,
        sockets=[listener],
        threads=MOST_STREAMS + 16,  # each open page holds one
        connection_limit=400,  # idle keep-alives count too
        max_request_body_size=MOST_FILE_BYTES + 1,
        outbuf_high_watermark=1 << 20,
        channel_request_lookahead=1,  # lets a stream notice that its page has gone
        asyncore_use_poll=True,
    )
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        room.feed.close()
        server.task_dispatcher.shutdown(timeout=1)
        server.trigger.pull_trigger(lambda: wasyncore.close_all(channels))  # type: ignore[union-attr]
        thread.join(1)


def _greet(room: Room, address: str, folder: DataFolder, stand_ins: str | None) -> None:
    if stand_ins:
        click.echo(stand_ins)
    if room.table.now.sitting and not room.table.now.step.is_over:
        click.echo(f"Going on with the saved game of {room.table.now.sitting.game.title}.")
    click.echo(f"Games are kept in {click.format_filename(folder.path)}. Ctrl-C stops the table.")
    click.echo(f"Scan the code or open {address}")
    with suppress(UnicodeEncodeError):  # a terminal that has no block characters
        segno.make(address, micro=False).terminal(compact=True, border=2)
    sys.stdout.flush()
