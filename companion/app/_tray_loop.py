"""The camera process's side of watching the tray."""

import time
from collections.abc import Iterator
from dataclasses import replace

from companion.app.camera_messages import (
    CameraNeeds,
    FromCamera,
    Heartbeat,
    Picture,
    StrangeFaces,
    _Area,
    _PlainSettings,
)
from vision.advice import advice
from vision.annotate import _annotate, as_jpeg
from vision.events import Reading, TrayEvent
from vision.leaning import UsualLean
from vision.pixels import Image
from vision.reader import Reader
from vision.taught import Taught, strange_faces
from vision.watcher import Watcher


class _TimedReader(Reader):
    """Notes how long its latest reading took."""

    seconds = 0.0

    def read(
        self, image: Image, expect: int | None = None, usual: UsualLean | None = None
    ) -> Reading:
        if not self.seconds:
            super().read(image)  # the first run also lays the networks out
        began = time.perf_counter()
        reading = super().read(image, expect, usual)
        self.seconds = time.perf_counter() - began
        return reading


class TrayLoop:
    """Shows the tray's part of each frame to the watcher."""

    def __init__(self, wanted: CameraNeeds) -> None:
        self._wanted = wanted
        self._region = _PlainSettings.of(wanted.settings).tray
        self._reader = _TimedReader(taught=Taught.from_saved(wanted.lessons))
        self.watcher = Watcher(self._reader)

    def take(self, wanted: CameraNeeds, beside_board: _Area, has_kit: bool) -> None:
        """A box that people drew round the tray outranks the room beside the board."""
        drawn = _PlainSettings.of(wanted.settings).tray
        region = beside_board if drawn == _Area() else drawn
        if region != self._region:
            self.watcher = Watcher(self._reader)  # else every die would seem to have moved
        if wanted.lessons != self._wanted.lessons:
            self._reader.taught = Taught.from_saved(wanted.lessons)
        self._wanted, self._region = wanted, region
        self.watcher.expect = wanted.dice or None
        # Until the board is found the tray is the whole frame, and finding it needs the memory.
        self.watcher._keeps_first_picture = not (has_kit and region == _Area())

    def see(self, image: Image, seconds: float, must_read: bool) -> TrayEvent | None:
        tray = image[self._within(image)]
        event = self.watcher.read_now(tray) if must_read else self.watcher.see(tray, seconds)
        self._reader._finder._rest()  # the board's reader may need the room
        return event

    def told(self, event: TrayEvent, image: Image) -> Iterator[FromCamera]:
        tray = image[self._within(image)]
        yield event
        if event.thrown or event.unknown:
            yield StrangeFaces(strange_faces(tray, event.thrown + event.unknown))
        if event.thrown and self._wanted.settings.keep_corrections:
            yield Picture(as_jpeg(tray, 92), is_plain_throw=True)

    def heartbeat(self, image: Image) -> Heartbeat:
        watcher = self.watcher
        found = None if watcher.is_moving else advice(image[self._within(image)], watcher.reading)
        return Heartbeat(found, bool(watcher.reading.dice), self._reader.seconds)

    def draw_on(self, preview: Image, scale: float) -> None:
        """Marks the dice on a copy of the frame that has that scale."""
        reading, area = self.watcher.reading, self._within(preview)
        if not self.watcher.is_moving:
            dice = (*reading.dice, *reading.suspects)
            shrunk = (replace(d, x=d.x * scale, y=d.y * scale, size=d.size * scale) for d in dice)
            _annotate(preview[area], Reading(tuple(shrunk), reading.sure))

    def _within(self, image: Image) -> tuple[slice, slice]:
        region, (height, width) = self._region, image.shape[:2]
        top, left = int(region.top * height), int(region.left * width)
        bottom, right = int(region.bottom * height), int(region.right * width)
        return slice(top, max(bottom, top + 1)), slice(left, max(right, left + 1))
