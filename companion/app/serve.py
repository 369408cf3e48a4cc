"""`companion serve`: opens every part, serves until told to stop, and closes them again."""

import faulthandler
import logging
import socket
import sys
import threading
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager, suppress
from functools import partial
from pathlib import Path
from typing import Any

import click
import segno
from waitress import wasyncore
from waitress.server import create_server

from companion import _subprocess
from companion.app import _memory, _mqtt, host
from companion.app._camera_options import CameraOptions
from companion.app._camera_switch import CameraSwitch
from companion.app._connections import connections
from companion.app._outputs import Lamps
from companion.app._phone_server import PhoneServer
from companion.app._speaker import running as _speaker
from companion.app._workers import Workers
from companion.app.camera_link import CameraLink, CameraTimeouts
from companion.app.devices import START_SECONDS, CameraChoice, panel_opener, resolve
from companion.app.network import address_of, listen, local_name
from companion.app.panel_link import PanelLink
from companion.archive.backups import open_table
from companion.archive.saves import MOST_FILE_BYTES
from companion.games.words import listed
from companion.hub import Hub, status
from companion.storage.folder import DataFolder
from hardware._speaker import SpeakerChoice
from hardware._wled import Address
from web import MOST_STREAMS, create_app

ROUND_SECONDS = 5.0


def serve_table(
    address: tuple[str, int],
    data: Path | None,
    camera: CameraChoice,
    panel: str,
    can_switch_off: bool,
    board_camera: CameraChoice | None = None,
    camera_start_seconds: int = START_SECONDS,
    wled: Address | None = None,
    speaker: SpeakerChoice | None = None,
) -> None:
    faulthandler.enable()  # the watchdog's SIGABRT then leaves every thread's stack in the journal
    logging.basicConfig(format="%(message)s")
    logging.getLogger("waitress").setLevel(logging.ERROR)  # it remarks on every short queue
    _memory.limit_heaps()
    _memory.keep_nothing_over(16_000)
    _memory.forgo_resource_tracker()
    _memory.exempt_from_collection()
    _subprocess.is_used = True
    stop = host._stop_on_signals()
    with ExitStack() as parts:
        listener = parts.enter_context(listen(*address))  # first: a taken port changes nothing
        folder = DataFolder(data)
        parts.enter_context(folder.served())
        options = CameraOptions(folder, camera, board_camera)
        _, panel, stand_ins = resolve(options.at_start()["tray"], panel)
        table = open_table(folder)
        parts.enter_context(closing(table.log))
        bound, port = listener.getsockname()[:2]
        hub = Hub(
            table,
            folder,
            panel_kind=panel,
            host_findings=lambda: [*lamps.findings(), host.power(), host.addresses(port, bound)],
            switch_off=host.switch_off if can_switch_off else None,
        )
        if folder.made_again:
            names = listed(file.name for file in folder.made_again)
            hub.notice("storage", f"The disk had spoilt {names}, so the table made that anew.")
        parts.callback(hub.backups.write_due, is_last=True)
        lamps = Lamps(hub, wled)
        panel_link = PanelLink(hub, panel_opener(panel, folder), lamps)
        parts.enter_context(closing(panel_link)).start()
        link = partial(CameraLink, timeouts=CameraTimeouts(to_start=camera_start_seconds))
        cameras = hub.chooser = CameraSwitch(hub, options, PhoneServer(hub, bound, port), link)
        parts.enter_context(closing(cameras))
        parts.enter_context(_mqtt.publishing(hub))
        parts.enter_context(_speaker.sounding(hub, speaker))
        parts.enter_context(serving(hub, listener))
        own = {"0.0.0.0": "127.0.0.1", "::": "::1"}.get(bound, bound)
        folder.announce(f"[{own}]:{port}" if ":" in own else f"{own}:{port}")
        _greet(hub, f"{address_of(listener)}/?key={hub.access.key}", folder, stand_ins)
        host.notify("READY=1")
        pause = min((host.watchdog_seconds() or ROUND_SECONDS * 3) / 3, ROUND_SECONDS)
        while not host._wait(stop, pause):
            do_rounds(hub, pause)
            cameras.look_after()
            hub.backups.write_due()
            _memory.give_back()
        host.notify("STOPPING=1")


def do_rounds(hub: Hub, patience: float) -> None:
    """The watchdog is fed only while the Table answers."""
    if not hub.table.lock.acquire(timeout=patience):
        return
    try:
        host.notify("WATCHDOG=1")
        hub.access.forget_lapsed_knock()
        hub.camera.end_lapsed_test()
        for finding in (host.power(), status.disk(hub.folder)):
            is_bad = finding.verdict in ("warning", "fault")
            hub.notice(finding.part, f"{finding.sentence} {finding.fix}" if is_bad else None)
    finally:
        hub.table.lock.release()


@contextmanager
def serving(hub: Hub, listener: socket.socket) -> Iterator[None]:
    channels: dict[Any, Any] = {}
    server = create_server(
        create_app(hub, lambda: address_of(listener), local_name),
        map=channels,
        sockets=[listener],
        # Each open page holds a worker.
        _dispatcher=Workers(MOST_STREAMS + 16),  # type: ignore[arg-type]
        connection_limit=400,  # idle keep-alives count too
        max_request_body_size=MOST_FILE_BYTES + 1,
        outbuf_high_watermark=1 << 16,  # at 1 MB a stream's buffer would spill to the SD card
        channel_request_lookahead=1,  # lets a stream notice that its page has gone
        asyncore_use_poll=True,
    )
    server.channel_class = connections(hub.clock)  # type: ignore[union-attr]
    thread = threading.Thread(target=server.run, name="web", daemon=True)
    thread.start()
    try:
        yield
    finally:
        hub.feed.close()
        server.task_dispatcher.shutdown(timeout=1)
        pulled = threading.Event()

        def close_all() -> None:
            pulled.wait()  # a reply may wake the loop first, and this closes the trigger's pipe
            wasyncore.close_all(channels)

        server.trigger.pull_trigger(close_all)  # type: ignore[union-attr]
        pulled.set()
        thread.join(1)


def _greet(hub: Hub, address: str, folder: DataFolder, stand_ins: str | None) -> None:
    if stand_ins:
        click.echo(stand_ins)
    if hub.camera.kind == "demo":
        click.echo("To read real dice, choose a webcam or a phone on the page.")
    if hub.is_backup_offered:
        click.echo("The saved games were damaged. The page offers to restore them.")
    if hub.table.now.open_game and not hub.table.now.step.is_over:
        click.echo(f"Going on with the saved game of {hub.table.now.open_game.game.title}.")
    click.echo(f"Games are kept in {click.format_filename(folder.path)}. Ctrl-C stops the table.")
    click.echo(f"Scan the code or open {address}")
    with suppress(UnicodeEncodeError):  # a terminal that has no block characters
        "▀▄█".encode(sys.stdout.encoding)
        segno.make(address, micro=False).terminal(compact=True, border=2)
    sys.stdout.flush()
