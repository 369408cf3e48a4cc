"""What the counters look like at every turn, and how well each fits at a point."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import cv2
import numpy as np

from vision._drawings import counter_pixels
from vision._sights import Counter
from vision.board._kit.colours import Palette
from vision.board._kit.sheet import windows
from vision.pixels import Array

TURNS, ROUGH_TURNS = 36, 18
SIDE = 33  # of the window that holds a counter at any turn
_SLIVER = 150_000  # the worth of about thirty odd pixels
NOISE = 11  # levels by which a counter that is truly there may differ from its drawing
_FINE = 3  # drawn pixels in one of the flat view
_REACH = 14  # of the pixels that are compared
_MOST_MATCHERS = 4


class Shapes:
    """The counters' drawings in the flat view, by counter and by turn."""

    def __init__(self, counters: Sequence[Counter], scale: float) -> None:
        self.counters = counters
        self.radius = max(counter.size for counter in counters) * scale / 2
        turned = np.array([_turned(counter, scale) for counter in counters])
        self.drawn = turned[..., :3]
        self.covers = turned[..., 3] > 127
        self.inner = np.array([[_inner(one) for one in turns] for turns in turned[..., 3]])


def _turned(counter: Counter, scale: float) -> list[Array]:
    drawn = counter_pixels(counter, scale * _FINE)
    drawn[drawn[..., 3] < 128, :3] = 150  # whatever it lies on blurs into its edge
    middle, whole, turns = (len(drawn) - 1) / 2, SIDE * _FINE, []
    for turn in range(TURNS):
        matrix: Array = cv2.getRotationMatrix2D((middle, middle), -360 * turn / TURNS, 1)
        matrix[:, 2] += (whole - 1) / 2 - middle
        big = cv2.warpAffine(drawn, matrix, (whole, whole), borderValue=(150, 150, 150, 0))
        turns.append(cv2.resize(big, (SIDE, SIDE), interpolation=cv2.INTER_AREA))
    return turns


def _inner(alpha: Array) -> Array:
    """Without the edge, which scissors, glue and blur all change."""
    return np.asarray(cv2.GaussianBlur(alpha, (0, 0), 1.0) > 215)


def evidence(unlit: Array, worth: Array, is_open: Array) -> Array:
    """Six channels, from which a counter's error and worth are each one dot product."""
    seen, weight = unlit.astype(np.float32), is_open.astype(np.float32)
    squares = cv2.transform(seen * seen, np.ones((1, 3)))
    return np.dstack([seen * weight[..., None], squares * weight, weight, worth * weight])


def merit(errors: Array, worths: Array) -> Array:
    """The share of what is odd under a counter that it explains. A sliver gets less."""
    return np.asarray((worths - errors) / (worths + _SLIVER))


@dataclass(frozen=True, eq=False)
class Looks:
    """The counters through one palette and one blur."""

    shapes: Shapes
    palette: Palette
    blur: float

    @cached_property
    def shown(self) -> Array:
        """By counter, turn, row, column and channel."""
        # One turn at a time, since the palette needs 100 bytes for each pixel.
        strips = (np.vstack([*map(self.palette, turns)]) for turns in self.shapes.drawn)
        soft = [cv2.GaussianBlur(strip, (0, 0), self.blur).astype(np.uint8) for strip in strips]
        return np.reshape(soft, self.shapes.drawn.shape)

    @cached_property
    def _close(self) -> Callable[[int], "_Matcher"]:
        """By counter. Each takes half a megabyte, and a look seldom needs them all."""
        shown, inner = self.shown[:, None], self.shapes.inner[:, None]
        return lru_cache(_MOST_MATCHERS)(lambda n: _Matcher(shown[n], inner[n], _REACH))

    @cached_property
    def _rough(self) -> "_Matcher":
        some = self.shown[:, :: TURNS // ROUGH_TURNS]
        soft = softened(some.reshape(-1, SIDE, 3)).reshape(some.shape)
        inner = self.shapes.inner[:, :: TURNS // ROUGH_TURNS]
        return _Matcher(soft[:, :, ::2, ::2], inner[:, :, ::2, ::2], 5.5)

    def rest(self) -> None:
        """The dice reader needs the close matchers' memory, and they are quick to make again."""
        vars(self).pop("_close", None)

    def match(self, channels: Array, points: Array, counters: Array) -> Array:
        """The squared errors and then the worths, by point, one of those counters, and turn."""
        return np.concatenate([self._close(n).match(channels, points) for n in counters], 2)

    def rough_merits(self, channels: Array, points: Array) -> Array:
        """By point and counter, in a view that is softened and of half the size."""
        some = np.array_split(points, len(points) // 100 + 1)  # for the sake of memory
        return np.vstack([merit(*4 * self._rough.match(channels, few)).max(2) for few in some])

    def rough_unlikeness(self, channels: Array, points: Array) -> Array:
        """By point and counter: 0 where its pattern is there, and 1 or more where none of it is."""
        return np.asarray(self._rough.unlikeness(channels, points).min(2))


def softened(image: Array) -> Array:
    return cv2.GaussianBlur(image, (5, 5), 1.0)


class _Matcher:
    """Some counters at every turn as one matrix."""

    def __init__(self, shown: Array, inner: Array, reach: float) -> None:
        middle, self._side = shown.shape[2] // 2, 2 * int(reach) + 1
        near = np.s_[middle - int(reach) : middle + int(reach) + 1]
        y, x = np.indices((self._side, self._side)) - int(reach)
        self._shape, self._within = shown.shape[:2], np.hypot(x, y).ravel() <= reach
        masks = inner[:, :, near, near].reshape(-1, 1, self._side**2)[..., self._within]
        colours = shown[:, :, near, near].reshape(len(masks), -1, 3)[:, self._within]
        rows = np.ones((len(masks), 5, masks.shape[2]), np.float32)
        rows[:, :3] = colours.swapaxes(1, 2)
        rows[:, 4] = np.einsum("ncp,ncp->np", rows[:, :3], rows[:, :3])
        rows[:, :3] *= -2
        rows *= masks
        self._rows = rows.reshape(*self._shape, 5, -1)

    def match(self, channels: Array, points: Array) -> Array:
        seen = self._seen(channels, points)
        terms, worth = seen[:, :5].reshape(len(points), -1).T, seen[:, 5].T
        both = [(own.reshape(len(own), -1) @ terms, own[:, 3] @ worth) for own in self._rows]
        return np.transpose(both, (1, 3, 0, 2))

    def unlikeness(self, channels: Array, points: Array) -> Array:
        seen, rows = self._seen(channels, points), self._rows.reshape(-1, *self._rows.shape[2:])
        sums = np.tensordot(seen[:, :5], rows[:, 3], (2, 1))  # by point, channel and row
        own = np.tensordot(seen[:, 4], rows, (1, 2)).swapaxes(1, 2)
        count, meant = sums[:, 4] + 1e-3, own[:, :3] / -2
        error = self.match(channels, points)[0].reshape(count.shape)
        error -= ((sums[:, :3] - meant) ** 2).sum(1) / count
        variance = own[:, 4] - (meant**2).sum(1) / count
        unlike = np.where(count > 2, error / (variance + 3 * NOISE**2 * count), np.inf)
        return unlike.reshape(-1, *self._shape)

    def _seen(self, channels: Array, points: Array) -> Array:
        every = windows(channels, points, self._side).reshape(len(points), 6, -1)
        return every.compress(self._within, 2)
