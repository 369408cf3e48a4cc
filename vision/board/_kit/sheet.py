"""A part's print, in the flat view in which it is read."""

import re
from dataclasses import replace
from random import Random

import cv2
import numpy as np

from vision._drawings import part_pixels
from vision._sights import Box, Part
from vision.pixels import Array, Image

PER_MILLIMETRE = 4 / 3  # pixels of the flat view, in which a counter is 21 across
BLURS = (0.6, 0.8, 1.05, 1.35, 1.7)  # deviations that a flat view may have
PATCH = 13  # the side of the print round a landmark
_MARGIN = 30  # round the paper, for counters that hang over its edge
_CUT = 2  # how far in the scissors or a neighbour may have come
_INSIDE = 3  # what lies no further than this into a place does not hide it
_WORDS = re.compile(r"<text\b.*?</text>", re.DOTALL)
_SAMPLES_OF_A_COLOUR = 24


class Mask:
    """Some of a flat view's pixels, kept in a bit for each."""

    def __init__(self, pixels: Array) -> None:
        self._bits, self._width = np.packbits(pixels, 1), pixels.shape[1]

    @property
    def pixels(self) -> Array:
        return np.unpackbits(self._bits, 1, self._width).view(bool)


class Packed:
    """A drawing, kept as a PNG, since flat colours pack well."""

    def __init__(self, pixels: Image) -> None:
        self._png = cv2.imencode(".png", pixels)[1]

    @property
    def pixels(self) -> Image:
        return np.asarray(cv2.imdecode(self._png, cv2.IMREAD_COLOR))


class Sheet:
    """What one part should look like. Points on it are pixels of the flat view."""

    def __init__(self, part: Part, millimetres: float) -> None:
        self.part, self.scale = part, PER_MILLIMETRE * millimetres
        width, height = (2 * (round(side * self.scale / 2) + _MARGIN) for side in part.box[2:])
        self.size = (width, height)
        self._origin = np.array(part.box[:2]) - _MARGIN / self.scale
        left, top = self._origin
        whole = replace(part, box=(left, top, width / self.scale, height / self.scale))
        drawn = part_pixels(whole, self.scale)[..., :3].copy()
        self.print = Packed(drawn)
        wordless = part_pixels(replace(whole, svg=_WORDS.sub("", part.svg)), self.scale)[..., :3]
        # A printer's fonts are not ours, so where there are words the ink may lie anywhere.
        inked = cv2.absdiff(drawn, wordless).max(2) > 12
        self._words = Mask(cv2.dilate(inked.astype(np.uint8), np.ones((3, 7), np.uint8)) > 0)
        paper = np.zeros((height, width), bool)
        paper[self.within(part.box, _CUT)] = True
        self._paper = Mask(paper)
        self.outlines = np.array([self.corners(place.box) for place in part.places.values()])
        self.insides = [self.within(place.box, _INSIDE) for place in part.places.values()]
        grey = cv2.cvtColor(drawn, cv2.COLOR_BGR2GRAY)
        looks = [cv2.GaussianBlur(grey, (0, 0), blur) for blur in BLURS]
        self.relief = relief(looks[1])
        self.landmarks = self._landmarks()
        self.patches = np.stack([patches(look, self.landmarks) for look in looks], dtype=np.float16)
        self.samples = self._samples(drawn)
        x, y = self.samples.T
        self.sampled = [cv2.GaussianBlur(drawn, (0, 0), blur)[y, x] for blur in BLURS]
        across, down = self.landmarks.T.astype(np.int32)
        x, y = self.samples.T.astype(np.int32)[..., None]
        self.landmark_of_sample = ((x - across) ** 2 + (y - down) ** 2).argmin(1)

    @property
    def paper(self) -> Array:
        return self._paper.pixels

    @property
    def words(self) -> Array:
        return self._words.pixels

    def pixels(self, points: object) -> Array:
        """From the units of the part's drawing."""
        return np.asarray((np.array(points, float) - self._origin) * self.scale - 0.5)

    def corners(self, box: Box) -> Array:
        left, top, width, height = box
        right, bottom = left + width, top + height
        return self.pixels([(left, top), (right, top), (right, bottom), (left, bottom)])

    def within(self, box: Box, inset: int = 0) -> tuple[slice, slice]:
        (left, top), _, (right, bottom), _ = (self.corners(box) + 0.5).round().astype(int)
        return np.s_[top + inset : bottom - inset, left + inset : right - inset]

    def _landmarks(self) -> Array:
        """Corners in the print, spread over all of it."""
        inner = cv2.erode(self.paper.astype(np.uint8), np.ones((7, 7), np.uint8))
        wordy = cv2.blur(self.words.astype(np.float32), (PATCH, PATCH)) > 0.4
        apart = max(7.0, (self.paper.sum() / 220) ** 0.5)
        found = cv2.goodFeaturesToTrack(self.relief, 200, 0.03, apart, mask=inner * ~wordy)
        return np.asarray(found[:, 0].round(), int)

    def _samples(self, drawn: Image) -> Array:
        """Points of each colour, where the print is as even as that colour gets."""
        soft = cv2.GaussianBlur(drawn, (0, 0), BLURS[1])
        uneven = cv2.morphologyEx(soft, cv2.MORPH_GRADIENT, np.ones((3, 3), np.uint8)).max(2)
        y, x = np.nonzero(self.paper & ~self.words & (uneven < 90))
        colours = soft[y, x] // 52 @ (1, 5, 25)
        luck = np.frombuffer(Random(0).randbytes(4 * len(x)), "<u4")  # NumPy's would load 3 MB
        order = np.lexsort((luck, uneven[y, x] // 20, colours))
        _, starts, counts = np.unique(colours[order], return_index=True, return_counts=True)
        taken = np.minimum(counts // 3, _SAMPLES_OF_A_COLOUR + counts // 100)
        chosen = np.concatenate([order[at : at + n] for at, n in zip(starts, taken, strict=True)])
        return np.column_stack([x[chosen], y[chosen]])


def relief(grey: Array) -> Array:
    """The detail alone, at one strength whatever the light and the ink."""
    level = grey.astype(np.float32)
    mean = cv2.blur(level, (9, 9))
    detail: Array = level - mean
    strength: Array = cv2.blur(np.abs(detail), (11, 11)) + 0.02 * mean + 1
    return cv2.convertScaleAbs(np.maximum(detail / strength, -3), alpha=40, beta=128)


def patches(grey: Array, points: Array) -> Array:
    """What lies round each point, scaled so that a dot product is a correlation."""
    cut = windows(grey, points, PATCH).reshape(len(points), -1).astype(np.float32)
    cut -= cut.mean(1, keepdims=True)
    return np.asarray(cut / (np.linalg.norm(cut, axis=1, keepdims=True) + 1))


def windows(image: Array, points: Array, side: int) -> Array:
    """The square about each point. Any channels come before its rows and columns."""
    every = np.lib.stride_tricks.sliding_window_view(image, (side, side), (0, 1))
    x, y = (points - side // 2).clip(0, (every.shape[1] - 1, every.shape[0] - 1)).T
    return np.asarray(every[y, x])
