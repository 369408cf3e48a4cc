"""Compares places in two pictures of the tray, to settle what readings alone cannot."""

import math
from collections.abc import Iterable

import cv2
import numpy as np

from vision.events import DieReading
from vision.pixels import Array, Image, cut, shrink

_FACE = 24
_ON_FACE = np.hypot(*(np.mgrid[:_FACE, :_FACE] - (_FACE - 1) / 2)) < _FACE / 2
FLOOR_SIDE = 200


def look_of(image: Image, die: DieReading) -> Array:
    """The face as a unit vector. The dot product of two is near 1 if the die has not turned."""
    patch = cv2.cvtColor(cut(image, die.x, die.y, die.size * 1.25, _FACE), cv2.COLOR_BGR2GRAY)
    levels = cv2.blur(patch, (3, 3))[_ON_FACE].astype(np.float32)
    levels -= levels.mean()
    return np.asarray(levels / (np.linalg.norm(levels) + 10))


class Floor:
    """A small copy of the tray, and which of its pixels are not dice."""

    def __init__(self, image: Image, dice: Iterable[DieReading]) -> None:
        height, width = image.shape[:2]
        self._scale = scale = FLOOR_SIDE / max(height, width)
        small = shrink(image, max(round(width * scale), 2), max(round(height * scale), 2))
        self._light = np.log(cv2.blur(small, (3, 3)).astype(np.float32) + 16)
        self._rows, self._columns = np.ogrid[: small.shape[0], : small.shape[1]]
        self._is_bare = np.ones(small.shape[:2], bool)
        for die in dice:
            self._is_bare &= self._distance(die) > 1.05

    def hides(self, before: "Floor", die: DieReading) -> bool:
        """Whether something now lies over the place where that die was."""
        change = self._change_around(before, die, most_gain=0.25)
        return bool(change.size and (np.abs(change).max(axis=1) > 0.13).mean() > 0.6)

    def is_same_under(self, before: "Floor", die: DieReading) -> bool:
        """Whether that die lies on the same floor, shadows aside, rather than in a hand."""
        change = self._change_around(before, die, most_gain=math.inf)
        return not (change.size and (np.ptp(change, axis=1) > 0.4).mean() > 0.55)

    def shift_from(self, before: "Floor") -> tuple[float, float]:
        """How far the camera was nudged, in picture pixels. A blank floor gives (0, 0)."""
        bare = cv2.erode((self._is_bare & before._is_bare).astype("f"), np.ones((7, 7), np.uint8))
        old, new = (floor._detail() * bare for floor in (before, self))
        (across, down), _ = cv2.phaseCorrelate(old.copy(), new.copy())
        moved = cv2.warpAffine(old, np.array([[1, 0, across], [0, 1, down]]), old.shape[::-1])
        if not np.abs(new - moved).sum() < 0.7 * np.abs(new - old).sum():
            return 0.0, 0.0
        return across / self._scale, down / self._scale

    def _detail(self) -> Array:
        grey = self._light.mean(axis=2)
        return np.asarray(grey - cv2.blur(grey, (7, 7)))

    def _distance(self, die: DieReading) -> Array:
        x, y, size = (length * self._scale for length in (die.x, die.y, die.size))
        return np.asarray(np.hypot(self._columns - x, self._rows - y) / size)

    def _change_around(self, before: "Floor", die: DieReading, most_gain: float) -> Array:
        change = self._light - before._light
        lamp = np.clip(np.median(change[::4, ::4], axis=(0, 1)), -most_gain, most_gain)
        ring = (self._distance(die) < 1.7) & self._is_bare & before._is_bare
        return np.asarray(change[ring] - lamp)
