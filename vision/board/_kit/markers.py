"""Finds the kit's markers. OpenCV's own detector is missing from some builds of 4.6."""

from collections.abc import Iterable, Iterator

import cv2
import numpy as np

from vision.appearance import _grey
from vision.pixels import Array, Image

_CELLS, _FINE = 6, 4  # across a marker, and samples across a cell
_SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)], np.float32) * _CELLS * _FINE - 0.5
_INKS = (0.8, 0.5)  # of the light nearby; the darker one parts a marker from a dark table
_SMALLEST = 10  # pixels across
_LEAST_LIKENESS, _LEAST_LEAD = 0.8, 0.12
_LEAST_CONTRAST = 5  # the cells' deviation, in levels of 255


class Markers:
    """The patterns of one kit. A marker's corners run clockwise from its own top left."""

    def __init__(self, patterns: Iterable[int]) -> None:
        self._patterns = list(patterns)
        bits = np.array(self._patterns, int).reshape(-1, 1) >> np.arange(16) & 1
        cells = np.pad(bits.reshape(-1, 4, 4), ((0, 0), (1, 1), (1, 1)))
        turned = np.stack([np.rot90(cells, -turn, (1, 2)) for turn in range(4)], 1)
        looks = turned.reshape(-1, _CELLS**2).astype(np.float32)
        self._looks = (looks - looks.mean(1, keepdims=True)) / looks.std(1, keepdims=True)

    def find(self, picture: Image) -> dict[int, Array]:
        """The corners of each marker in the picture, by its pattern."""
        found: dict[int, Array] = {}
        for corners in _quadrilaterals(picture):
            if read := self.read(picture, corners):
                found.setdefault(read[0], np.roll(corners, -read[1], 0))
        return found

    def read(self, picture: Image, corners: Array) -> tuple[int, int] | None:
        """The pattern within these corners, and which of them is its top left."""
        onto = cv2.getPerspectiveTransform(corners.astype(np.float32), _SQUARE)
        fine = _grey(cv2.warpPerspective(picture, onto, (_CELLS * _FINE,) * 2))
        cells = fine.reshape(_CELLS, _FINE, _CELLS, _FINE)[:, 1:-1, :, 1:-1].mean((1, 3)).ravel()
        if not self._patterns or (deviation := cells.std()) < _LEAST_CONTRAST:
            return None
        likeness = self._looks @ cells / (deviation * len(cells))
        second, best = likeness.argsort()[-2:]
        if likeness[best] < max(_LEAST_LIKENESS, likeness[second] + _LEAST_LEAD):
            return None
        return self._patterns[best // 4], int(best % 4)


def _quadrilaterals(picture: Image) -> Iterator[Array]:
    for ink in _INKS:
        outlines, _ = cv2.findContours(_dark(picture, ink), cv2.RETR_LIST, cv2.CHAIN_APPROX_NONE)
        for outline in outlines:
            if not 3 * _SMALLEST <= len(outline) <= min(picture.shape[:2]):
                continue
            area = -cv2.contourArea(outline, oriented=True)  # a hole's is negative
            if area < max(_SMALLEST**2, len(outline) ** 2 / 60):
                continue
            hull = cv2.convexHull(outline)
            rough = cv2.approxPolyDP(hull, 0.16 * area**0.5, closed=True)
            if len(rough) == 4 and area > 0.7 * cv2.contourArea(hull):
                yield _sharpened(rough[:, 0].astype(float), cv2.contourArea(hull))


def _dark(picture: Image, ink: float) -> Array:
    """It keeps no more than two grey copies of the picture, since each may take 2 MB."""
    grey = _grey(picture)
    work = cv2.blur(grey, (max(min(grey.shape) // 24, 15),) * 2)
    cv2.convertScaleAbs(work, work, ink)
    return cv2.compare(grey, work, cv2.CMP_LT, work)


def _sharpened(corners: Array, area: float) -> Array:
    """Blur rounds the corners off, and an outline runs through the middles of its pixels."""
    middle, own = corners.mean(0), cv2.contourArea(corners.astype(np.float32))
    return np.asarray(middle + (corners - middle) * (area**0.5 + 1) / max(own, 1) ** 0.5)
