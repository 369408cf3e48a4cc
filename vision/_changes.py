"""Where a fixed camera's picture has changed. What has always been there is not a die."""

import math
from collections.abc import Iterable
from dataclasses import dataclass

import cv2
import numpy as np

from vision.events import DieReading
from vision.finder import Find, _Box
from vision.leaning import UsualLean
from vision.pixels import Array, Image

AREA = 200 * 150
# Logarithms, so that a change of light adds the same everywhere. The 24 keeps dark noise down.
_LEVELS = (100 * np.log((np.arange(256) + 24) / 24)).astype(np.uint8)
LEAST_CHANGE = 11  # of those levels, each about 1%
MOST_FLICKER = 25
LEAST_PATCH = 28  # pixels
LEAST_SHARE = 0.25  # of a find, for it to be something new
MOST_PATCHES = 16
_NEIGHBOURS = np.ones((3, 3), np.uint8)


class Thumbnail:
    """A small copy of a frame, to compare with others."""

    def __init__(self, image: Image) -> None:
        height, width = image.shape[:2]
        self.scale = min(math.sqrt(AREA / (width * height)), 1)
        across, down = max(round(width * self.scale), 1), max(round(height * self.scale), 1)
        samples = cv2.resize(image, (2 * across, 2 * down), interpolation=cv2.INTER_NEAREST)
        self._levels = cv2.LUT(cv2.resize(samples, (across, down)), _LEVELS)
        self._samples = self._levels[:, ::8].transpose(0, 2, 1).astype(np.int16, order="C")
        self._range: tuple[Array, Array] | None = None
        self._unknown = np.zeros((down, across), np.uint8)

    def leave_out(self, dice: Iterable[DieReading]) -> None:
        """The floor under these has not been seen, so anything there counts as a change."""
        for die in dice:
            centre = (round(die.x * self.scale), round(die.y * self.scale))
            cv2.circle(self._unknown, centre, round(die.size * self.scale), (1,), -1)

    def is_same_as(self, before: "Thumbnail") -> bool:
        """Under a steady camera and lamp, a plain difference shows that more quickly."""
        difference = cv2.blur(cv2.absdiff(self._levels, before._levels), (3, 3))
        return difference.max() <= LEAST_CHANGE or Changes(self, [before]).patches() == []

    def changed_since(self, before: "Thumbnail") -> Array:
        """A mask. Shake of a pixel here, a lamp and bands of flicker are no change."""
        if before._range is None:
            low, high = (way(before._levels, _NEIGHBOURS) for way in (cv2.erode, cv2.dilate))
            before._range = low, high
        low, high = before._range
        # The light is measured for each row and channel, since flicker comes in bands.
        samples = self._samples - before._samples
        samples.sort()
        light = samples[..., samples.shape[2] // 2, None]
        lamp = np.sort(light, axis=0)[len(light) // 2]
        light = light.clip(lamp - MOST_FLICKER, lamp + MOST_FLICKER)  # an arm may fill a row
        errors = np.sort(np.abs(samples[::4] - light[::4]), axis=None)
        noise = int(errors[len(errors) // 2])
        bands = cv2.resize(light.swapaxes(1, 2), low.shape[1::-1], interpolation=cv2.INTER_NEAREST)
        lit = cv2.subtract(self._levels, bands, dtype=cv2.CV_8U)
        blue, green, red = cv2.split(cv2.max(cv2.subtract(lit, high), cv2.subtract(low, lit)))
        beyond = cv2.max(cv2.max(blue, green), red) > max(LEAST_CHANGE, 3 * noise)
        crowd = cv2.boxFilter(beyond.view(np.uint8), -1, (3, 3), normalize=False)
        return np.asarray((crowd >= 3).view(np.uint8) | before._unknown)


@dataclass(frozen=True)
class Patch:
    """One changed area, in the picture's pixels."""

    box: _Box
    points: Array  # each as x + iy

    @property
    def square(self) -> tuple[float, float, float]:
        """The centre and the side of a square round it."""
        left, top, right, bottom = self.box
        return (left + right) / 2, (top + bottom) / 2, max(right - left, bottom - top)

    def widened(self, margin: float) -> _Box:
        left, top, right, bottom = self.box
        return left - margin, top - margin, right + margin, bottom + margin


class Changes:
    """The parts of a frame that differ from every one of some earlier frames."""

    def __init__(self, now: Thumbnail, earlier: Iterable[Thumbnail]) -> None:
        masks = [cv2.dilate(now.changed_since(before), _NEIGHBOURS) for before in earlier]
        self._mask, self._scale = np.minimum.reduce(masks), now.scale

    def cover(self, find: Find) -> bool:
        x, y, reach = (length * self._scale for length in (find.x, find.y, find.size * 0.6))
        rows, columns = (slice(max(round(n - reach), 0), round(n + reach) + 1) for n in (y, x))
        part = self._mask[rows, columns]
        return bool(np.count_nonzero(part) > LEAST_SHARE * part.size)

    def patches(self) -> list[Patch] | None:
        """None if so much has changed that the whole picture is as quickly searched."""
        if (changed := cv2.countNonZero(self._mask)) <= LEAST_PATCH:
            return []
        if changed > self._mask.size / 3:
            return None
        patches = []
        for outline in cv2.findContours(self._mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)[0]:
            left, top, width, height = cv2.boundingRect(outline)
            inside = np.zeros((height, width), np.uint8)
            cv2.drawContours(inside, [outline], 0, (1,), cv2.FILLED, offset=(-left, -top))
            rows, columns = np.nonzero(inside & self._mask[top : top + height, left : left + width])
            if len(rows) > LEAST_PATCH:
                x, y, across, down = (n / self._scale for n in (left, top, width, height))
                points = (columns + rows * 1j + complex(left + 0.5, top + 0.5)) / self._scale
                patches.append(Patch((x, y, x + across, y + down), points))
        return patches if len(patches) <= MOST_PATCHES else None


class Focus(UsualLean):
    """All that a fixed camera can tell the reader: how its dice lean, and where to look now."""

    def __init__(self) -> None:
        super().__init__()
        self.changes: Changes | None = None  # None: look everywhere
        self.places: list[Find] = []  # where dice lately were
        self.size = 0.0  # of the dice that were last thrown here, if any were
        self.has_searched = False  # those places are from a look at this same still scene
        self.is_thorough = False  # search the whole picture, though only for what is new
