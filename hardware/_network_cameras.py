"""Cameras that are reached over the network: a stream at an address, and a phone."""

import os
import queue
import threading
import time
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import Any

import cv2
import simplejpeg
from numpy.typing import NDArray

from hardware.camera import _MJPG, Frame
from hardware.signals import DeviceError

OPENING_SECONDS = 10.0
STALL_SECONDS = 4.0
_JPEG_SCAN, _JPEG_END = b"\xff\xda", b"\xff\xd9"
# Lost UDP packets would smear the picture, and look like movement.
FFMPEG_OPTIONS = "rtsp_transport;tcp|analyzeduration;500000|flags;low_delay"


class StreamCamera:
    """An MJPEG or RTSP stream. A thread drains it, so that no old frame waits in a queue."""

    def __init__(self, address: str, name: str, stall_seconds: float = STALL_SECONDS) -> None:
        """Only `name` is ever shown, since the address may hold a password."""
        os.environ.setdefault("OPENCV_FFMPEG_CAPTURE_OPTIONS", FFMPEG_OPTIONS)
        self._name, self._stall_seconds = name, stall_seconds
        settings = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, round(OPENING_SECONDS * 1000)]
        settings += [cv2.CAP_PROP_READ_TIMEOUT_MSEC, round(stall_seconds * 1000)]
        if threads := getattr(cv2, "CAP_PROP_N_THREADS", None):  # each holds a frame back
            settings += [threads, 1]
        self._capture = cv2.VideoCapture(address, cv2.CAP_FFMPEG, settings)
        if not self._capture.isOpened():
            raise DeviceError(
                f"{name} does not answer with video: check that it is on, its address and its"
                " password."
            )
        # FFmpeg would decode every frame, wanted or not, and keep three copies of it.
        is_mjpeg = self._capture.get(cv2.CAP_PROP_FOURCC) == _MJPG
        self._is_undecoded = is_mjpeg and self._capture.set(cv2.CAP_PROP_FORMAT, -1)
        self._frames: queue.SimpleQueue[Frame | None] = queue.SimpleQueue()
        self._is_wanted, self._is_closing = threading.Event(), False
        self._thread = threading.Thread(target=self._drain, name="stream", daemon=True)
        self._thread.start()

    def read(self) -> Frame:
        self._is_wanted.set()
        try:
            frame = self._frames.get(timeout=self._stall_seconds)
        except queue.Empty:
            frame = None
        if frame is None:
            raise DeviceError(f"{self._name} stopped sending pictures.")
        return frame

    def close(self) -> None:
        self._is_closing = True
        self._thread.join(1)

    def _drain(self) -> None:
        try:
            while not self._is_closing and self._capture.grab():
                if self._is_wanted.is_set():
                    self._hand_over()
        finally:
            self._frames.put(None)
            self._capture.release()

    def _hand_over(self) -> None:
        is_read, data = self._capture.retrieve()
        if not is_read:
            return
        image = _decoded(data.tobytes()) if self._is_undecoded else data
        if image is not None:
            self._is_wanted.clear()
            self._frames.put((image, time.monotonic()))


class PhoneCamera:
    """Asks the server for each JPEG, which is the newest that the phone has sent, or empty."""

    def __init__(self, frames: Connection, stall_seconds: float = STALL_SECONDS) -> None:
        self._frames, self._stall_seconds = frames, stall_seconds

    def read(self) -> Frame:
        deadline = time.monotonic() + self._stall_seconds
        while time.monotonic() < deadline:
            self._frames.send_bytes(b"next")
            if (image := _decoded(self._frames.recv_bytes())) is not None:
                return image, time.monotonic()
        raise DeviceError("The phone stopped sending pictures.")

    def close(self) -> None:
        self._frames.close()


def _decoded(jpeg: bytes) -> NDArray[Any] | None:
    """None for a damaged picture, since the next will do."""
    if jpeg.rfind(_JPEG_END) > jpeg.rfind(_JPEG_SCAN):  # or its lower part would be grey
        with suppress(ValueError):
            # Not strictly, since webcams pad their pictures.
            image: NDArray[Any] = simplejpeg.decode_jpeg(jpeg, "BGR", strict=False)
            return image
    return None
