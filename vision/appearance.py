"""Compares places in two pictures of the tray, to settle what readings alone cannot."""

import math
from collections.abc import Iterable
from functools import cached_property

import cv2
import numpy as np

from vision.events import DieReading
from vision.pixels import Array, Image, _cut_roughly, cut, shrink

_FACE = 24
_ON_FACE = np.hypot(*(np.mgrid[:_FACE, :_FACE] - (_FACE - 1) / 2)) < _FACE / 2
FLOOR_SIDE = 200
_VEIL = 16  # grey levels added before the logarithm, which would swell the noise in the dark
_LOGARITHMS = np.log(np.arange(256, dtype=np.float32) + _VEIL)
# Distances from a die's centre, in its edges.
_TOP, _BODY, _RING, _HAND = 0.55, 1.05, 1.7, 5
_SMALLEST_HAND = 3  # the side of a square as large
_NEAR = np.ones((3, 3), np.uint8)
_ON_ARM, _BESIDE_HAND = 0.35, 0.12  # shares of the ring about a die


def _grey(image: Image | Array) -> Array:
    """All that `look_of` needs of a picture that is kept, in a third of the memory."""
    return image if image.ndim == 2 else cv2.cvtColor(image, cv2.COLOR_BGR2GRAY)


def look_of(image: Image, die: DieReading, degrees: float = 0.0) -> Array:
    """The face as a unit vector. The dot product of two is near 1 if the die has not turned."""
    return _as_vector(cut(image, die.x, die.y, die.size * 1.25, _FACE, degrees))


def _glimpse_of(image: Image, die: DieReading) -> Array:
    """A quicker `look_of`, for two pictures of exactly the same place."""
    return _as_vector(_cut_roughly(image, die.x, die.y, die.size * 1.25, _FACE))


def _as_vector(patch: Image) -> Array:
    levels = cv2.blur(_grey(patch), (3, 3))[_ON_FACE].astype(np.float32)
    levels -= levels.sum() / len(levels)
    return np.asarray(levels / (math.sqrt(levels @ levels) + 10))


class Floor:
    """A small copy of the tray, and which of its pixels are not dice."""

    def __init__(self, image: Image, dice: Iterable[DieReading]) -> None:
        height, width = image.shape[:2]
        self._scale = scale = FLOOR_SIDE / max(height, width)
        small = shrink(image, max(round(width * scale), 2), max(round(height * scale), 2))
        self._levels = cv2.blur(small, (3, 3))
        self._rows, self._columns = np.ogrid[: small.shape[0], : small.shape[1]]
        clearance = np.full(small.shape[:2], np.inf)
        for die in dice:
            clearance = np.minimum(clearance, self._distance(die))
        self._is_bare, self._is_clear = clearance > _BODY, clearance > _RING

    @property
    def _light(self) -> Array:
        """It is not kept, since a tracker remembers many floors."""
        return cv2.LUT(self._levels, _LOGARITHMS)

    def hides(self, before: "Floor", die: DieReading) -> bool:
        """Whether something now lies over the place where that die was."""
        change = self._change_around(before, die, most_gain=0.25)
        if not (change.size and (np.abs(change).max(axis=1) > 0.13).mean() > 0.6):
            return False
        return not self._is_shaded(before, die, change) or self._has_new_outline(before, die)

    def shows_blur_of(self, sharp: "Floor", die: DieReading) -> bool:
        """Whether a die of the sharp picture stands out here too, though none was read there."""
        top, ring = self._distance(die) < _TOP, self._ring(sharp, die)
        if not (top.any() and ring.any() and self._is_bare[top].all()):
            return False
        here, there = (
            floor._light[top].mean(axis=0) - np.median(floor._light[ring], axis=0)
            for floor in (self, sharp)
        )
        contrast = float(np.linalg.norm(there))
        return contrast > 0.3 and float(np.linalg.norm(here - there)) < 0.4 * contrast

    def is_same_under(self, before: "Floor", die: DieReading) -> bool:
        """Whether that die lies on the same floor, shadows aside, rather than in a hand."""
        change = self._change_around(before, die, most_gain=math.inf)
        return not (change.size and (np.ptp(change, axis=1) > 0.4).mean() > 0.55)

    def _is_arm_under(self, before: "Floor", die: DieReading) -> bool:
        """Whether that die lies on something new, of a skin's hue, that reaches in from outside."""
        ring = (self._distance(die) < _RING) & self._is_bare
        if not (ring.any() and self._is_warm[ring].mean() > _ON_ARM):
            return False
        parts = self._patches_of_skin(before)
        at_edge = np.concatenate([parts[0], parts[-1], parts[:, 0], parts[:, -1]])
        return bool(np.isin(parts[ring], at_edge[at_edge > 0]).mean() > _ON_ARM)

    def _is_hand_beside(self, before: "Floor", die: DieReading) -> bool:
        """One fingertip is enough to make a die of the earlier picture unreadable."""
        ring = self._ring(before, die)
        if not (ring.any() and self._is_warm[ring].mean() > _BESIDE_HAND):
            return False
        # By its size, since an arm over a wooden table cannot be traced to the picture's edge.
        parts = self._patches_of_skin(before)
        is_large = np.bincount(parts.ravel()) > (_SMALLEST_HAND * die.size * self._scale) ** 2
        return bool((is_large[parts] & (parts > 0))[ring].mean() > _BESIDE_HAND)

    @cached_property
    def _is_warm(self) -> Array:
        blue, green, red = np.moveaxis(self._light, 2, 0)
        return np.asarray((red > green + 0.03) & (red > blue + 0.03))

    def _patches_of_skin(self, before: "Floor") -> Array:
        """Numbers each new patch of a skin's hue, from 1."""
        change = self._light - before._light
        change -= np.median(change[::4, ::4], axis=(0, 1))
        # The hand may have been there when the camera started, and only have moved since.
        tint = np.ptp(self._light - np.median(self._light[::4, ::4], axis=(0, 1)), axis=2)
        has_moved = cv2.dilate((np.abs(change).max(axis=2) > 0.12).view(np.uint8), _NEAR) > 0
        is_skin = self._is_warm & ((np.ptp(change, axis=2) > 0.25) | (has_moved & (tint > 0.4)))
        return np.asarray(cv2.connectedComponents(is_skin.view(np.uint8))[1])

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
        return np.asarray(change[self._ring(before, die)] - lamp)

    def _ring(self, other: "Floor", die: DieReading) -> Array:
        return np.asarray((self._distance(die) < _RING) & self._is_bare & other._is_bare)

    def _is_shaded(self, before: "Floor", die: DieReading, change: Array) -> bool:
        """Whether the floor about that die kept its colour, as under a shadow or flicker."""
        light = before._light[self._ring(before, die)]
        was, now = np.exp(light) - _VEIL, np.exp(light + change) - _VEIL
        gain = np.clip(now.sum(axis=1) / (was.sum(axis=1) + 1), 0.4, 1.6)[:, None]
        tint = np.abs(np.log((now + _VEIL) / (was * gain + _VEIL))).max(axis=1)
        return bool(np.median(tint) < 0.07)

    def _has_new_outline(self, before: "Floor", die: DieReading) -> bool:
        """A hand may have the colour of the floor, but unlike the light it has a sharp edge."""
        change = (self._light - before._light).mean(axis=2)
        change -= np.median(change, axis=1, keepdims=True)  # mains flicker comes in bands
        steps = cv2.morphologyEx(change, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8))
        is_clear = self._is_clear & before._is_clear  # of the dice's shadows
        near = steps[is_clear & (self._distance(die) < _HAND)]
        return bool(np.count_nonzero(near > 0.1) > 3 * die.size * self._scale)
