"""The camera and its readers. They have a process to themselves, since a driver can hang."""

import os
import signal
import threading
from contextlib import closing, suppress
from multiprocessing import parent_process
from multiprocessing.connection import Connection

import cv2

from companion.app import _memory
from companion.app._board_loop import BoardLoop
from companion.app._board_messages import BoardNeeds, BoardSetUp
from companion.app._busy_signal import BusySignal
from companion.app._camera_opening import open_camera
from companion.app._tray_loop import TrayLoop
from companion.app.camera_messages import (
    CameraNeeds,
    Failure,
    FromCamera,
    Heartbeat,
    Picture,
    StagedGesture,
    StagedThrow,
    StagedView,
    _Busy,
)
from companion.app.devices import CameraChoice
from companion.app.staged_cameras import ClipCamera, DemoCamera, StagedCamera
from hardware.camera import Camera, Frame
from hardware.signals import DeviceError
from vision.annotate import as_jpeg
from vision.pixels import Image, shrink

ALIVE_SECONDS = 1.0
PREVIEW_SECONDS = 3.0  # pictures are made for this long after a page asked for one
PREVIEW_GAP = {True: 0.08, False: 1.0}  # by whether anything is moving
PREVIEW_SIDE = 800
_BOARD_PREVIEW_SIDE = 1280


def run(pipe: Connection, choice: CameraChoice, wanted: CameraNeeds) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    threading.Thread(target=_die_with_parent, daemon=True).start()
    cv2.setNumThreads(1)
    cv2.ipp.setUseIPP(False)  # a second set of routines, for x86 alone, which takes 4 MB
    _memory.limit_heaps()
    with suppress(EOFError, ConnectionError):
        try:
            with closing(open_camera(choice, wanted)) as camera:
                loop = CameraLoop(pipe, camera, wanted)
                with loop._busy.beating():
                    while True:
                        loop.turn()
        except DeviceError as error:
            pipe.send(Failure(str(error)))


def _die_with_parent() -> None:
    """A killed server must not leave the camera busy, even with this process stuck in a driver."""
    if parent := parent_process():
        parent.join()
        os._exit(0)


class CameraLoop:
    """Shows each frame to the tray's loop and the board's, and tells the server what came of it."""

    def __init__(self, pipe: Connection, camera: Camera, wanted: CameraNeeds) -> None:
        self._pipe, self._sending = pipe, threading.Lock()
        self._busy = BusySignal(lambda: self._send(_Busy()))
        self._camera = camera
        self._wanted = wanted
        self._tray = TrayLoop(wanted) if wanted.sees != "board" else None
        self._board = BoardLoop()
        self._staged: object = None
        self._is_clip_waiting = isinstance(camera, ClipCamera)
        self._alive_at = self._shown_at = self._asked_at = float("-inf")

    def turn(self) -> None:
        """Deals with one frame."""
        kit, (image, seconds) = self._board.kit, self._next_frame()
        must_read = self._obey(seconds)
        if self._board.kit is not kit and isinstance(self._camera, DemoCamera):
            image, seconds = self._next_frame()  # that frame was of the table before this one
        tray, event, is_new = self._tray, None, False
        if tray and not self._board.is_searching:  # or its counters would be read as dice
            tray.take(self._wanted, self._board.beside, has_kit=self._board.kit is not None)
            before = tray.watcher.reading
            event = tray.see(image, seconds, must_read)
            is_new = tray.watcher.reading is not before
        # A throw says that the last move is over, so that move must be heard of first.
        seen = self._board.see(image, seconds, must_look=bool(event and event.arrived))
        if is_beat := seconds - self._alive_at >= ALIVE_SECONDS:
            self._alive_at = seconds
            self._send(tray.heartbeat(image) if tray else Heartbeat(()))
        if seen:
            self._send(seen)
        for message in tray.told(event, image) if tray and event else ():
            self._send(message)
        if is_beat or is_new or seen:
            _memory.give_back()  # before the preview takes more
        is_moving = self._board.is_moving or bool(tray and tray.watcher.is_moving)
        is_watched = seconds - self._asked_at < PREVIEW_SECONDS
        is_due = seconds - self._shown_at >= PREVIEW_GAP[is_moving]
        staged = self._camera.view if isinstance(self._camera, DemoCamera) else None
        is_staged = staged is not self._staged
        if is_new or is_staged or (is_watched and (is_due or seen)):
            self._shown_at = seconds
            self._send(Picture(self._preview(image)))
        if staged and is_staged:
            self._staged = staged
            self._send(StagedView(staged))

    def _next_frame(self) -> Frame:
        self._busy.note(is_working=isinstance(self._camera, StagedCamera))  # which has no driver
        frame = self._camera.read()
        self._busy.note(is_working=True)
        return frame

    def _obey(self, seconds: float) -> bool:
        """True if someone pressed "read now"."""
        orders = []
        staged = self._camera if isinstance(self._camera, StagedCamera) else None
        while self._pipe.poll():
            match message := self._pipe.recv():
                case CameraNeeds():
                    self._wanted = message
                case BoardSetUp() | BoardNeeds():
                    self._board.take(message)
                    if staged:
                        staged.set_table(self._board.kit, self._board.expected)
                case StagedGesture(gesture) if staged:
                    staged.act(gesture)
                case _:
                    orders.append(message)
        if "preview" in orders:
            self._asked_at = seconds
        # A clip waits for the first roll to fall due, or its throw would come before any game.
        is_cued = self._is_clip_waiting and self._wanted.dice is not None
        count = next((order.count for order in orders if isinstance(order, StagedThrow)), 0)
        if staged and (is_cued or count or "throw" in orders):
            self._is_clip_waiting = False
            staged.throw(count or self._wanted.dice or 1)
        return "read" in orders

    def _preview(self, image: Image) -> bytes:
        height, width = image.shape[:2]
        side = _BOARD_PREVIEW_SIDE if self._board.kit else PREVIEW_SIDE
        scale = min(side / max(height, width), 1)
        preview = shrink(image, round(width * scale), round(height * scale))
        if self._tray:
            self._tray.draw_on(preview, scale)
        return as_jpeg(preview, 75)

    def _send(self, message: FromCamera) -> None:
        with self._sending:
            self._pipe.send(message)
