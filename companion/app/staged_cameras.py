"""Cameras that throw when asked: the demo's rendered table, and a clip."""

import time
from collections import deque
from collections.abc import Iterator
from pathlib import Path
from typing import TYPE_CHECKING

from companion.camera._messages import DemoView, Gesture
from hardware.camera import USUAL_RATE, Frame, clip_frames
from vision._sights import Arrangement, Kit
from vision.pixels import Image

if TYPE_CHECKING:
    from companion.app._demo_table import DemoHands

Take = Iterator[tuple[Image, float]]  # pictures, and how long each lasts
_FIRST_REST = 20  # frames for which a new table lies still, so that its board is found
_MOST_ACTS = 20  # that wait their turn on the demo's table


class StagedCamera:
    """Plays a take in real time, and shows its last picture until the next."""

    def __init__(self, first: Image) -> None:
        self._image = first
        self._take: Take | None = None
        self._seconds = 0.0  # the take's own time, so that a slow machine sees the same throw
        self._due = time.monotonic()

    def throw(self, count: int) -> None:
        self._take = self._take or self._stage(count)

    def act(self, gesture: object) -> None:
        """A clip cannot be touched."""

    def set_table(self, kit: Kit | None, expected: Arrangement) -> None:
        """Says what game is followed, if any, and what its table should show."""

    def read(self) -> Frame:
        shot = next(self._take, None) if self._take else None
        if shot is None:
            self._take, shot = None, (self._image, 1 / USUAL_RATE)
        self._image, lasts = shot
        self._seconds += lasts
        self._due = max(self._due + lasts, time.monotonic())
        time.sleep(max(self._due - time.monotonic(), 0))
        return self._image, self._seconds

    def close(self) -> None:
        self._take = None

    def _stage(self, count: int) -> Take:
        raise NotImplementedError


def _hands_for(kit: Kit | None, expected: Arrangement) -> "DemoHands":
    from companion.app._demo_table import DemoHands  # a real camera need not load the renderer

    return DemoHands(kit, expected)


class DemoCamera(StagedCamera):
    """Only its pictures reach the readers, which are not told what was thrown or moved."""

    def __init__(self) -> None:
        self._hands = _hands_for(None, {})
        self._acts: deque[Iterator[Image]] = deque()  # the first is being played
        self._throw: Iterator[Image] | None = None
        super().__init__(self._hands.table.picture())

    @property
    def view(self) -> DemoView:
        """For the pages alone. It is the same object until something has moved."""
        return self._hands.view

    def throw(self, count: int) -> None:
        if self._throw not in self._acts:
            self._throw = self._hands.throw(count)
            self._queue(self._throw)

    def act(self, gesture: object) -> None:
        assert isinstance(gesture, Gesture)
        self._queue(self._hands.play(gesture))

    def set_table(self, kit: Kit | None, expected: Arrangement) -> None:
        if kit != self._hands.kit:
            self.close()
            del self._hands  # first, so that two tables never take up memory at once
            self._hands = _hands_for(kit, expected)
            self._queue(self._hands.table.rest(_FIRST_REST))
        self._hands.expected = expected

    def close(self) -> None:
        super().close()
        self._acts.clear()
        self._throw = None

    def _queue(self, act: Iterator[Image]) -> None:
        if len(self._acts) < _MOST_ACTS:
            self._acts.append(act)
            self._take = self._take or self._playing()

    def _playing(self) -> Take:
        while self._acts:
            yield from ((image, 1 / USUAL_RATE) for image in self._acts[0])
            self._acts.popleft()


class ClipCamera(StagedCamera):
    """Plays a video file as each throw."""

    def __init__(self, path: Path) -> None:
        self._path = path
        super().__init__(next(clip_frames(path))[0])

    def _stage(self, count: int) -> Take:
        previous = 0.0
        for image, seconds in clip_frames(self._path):
            yield image, seconds - previous
            previous = seconds
