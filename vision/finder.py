"""Finds the places in a picture that look like the top face of a die."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.network import Network
from vision.pixels import STRIDE, Array, Image, cut, shrink, standardise

# The network knows faces of about 9 to 70 px, so dice of other sizes need another look.
WIDE, USUAL, FINE = 7_000, 40_000, 160_000  # pixels in each
MOST_ZOOM = 1.5
GRANULE = 2 * STRIDE  # the network halves its grid once more inside
LEAST_SCORE = 0.28
MOST_FINDS = 40
_MOST_AT_ONCE = 64_000  # pixels
_OVERLAP = 2 * GRANULE  # to each side of a seam, so that a face on it is whole in both parts
_NEAR_SIDES = (48, 112)  # for a lone die, and for a huddle


@dataclass(frozen=True)
class Find:
    """A place that may be a top face, in the picture's pixels."""

    x: float
    y: float
    size: float
    score: float


def decode(output: Array, x_scale: float, y_scale: float, least: float = LEAST_SCORE) -> list[Find]:
    """Finds from the network's grid, best first. The scales lead back to the picture's pixels."""
    rows, columns = np.nonzero(output[0] > math.log(least / (1 - least)))
    logits, across, down, log_size = output[:, rows, columns]
    scores = 1 / (1 + np.exp(-logits))
    x = (columns + 0.5 + across) * STRIDE * x_scale - 0.5
    y = (rows + 0.5 + down) * STRIDE * y_scale - 0.5
    size = np.exp(log_size) * STRIDE * math.sqrt(x_scale * y_scale)
    finds: list[Find] = []
    while scores.any() and len(finds) < MOST_FINDS:
        best = scores.argmax()
        # Neighbouring cells vote for the same face; their mean is steadier than the best alone.
        votes = scores * (np.hypot(x - x[best], y - y[best]) < size[best] * 0.4)
        weights = votes**2 / (votes**2).sum()
        means = (float(weights @ part) for part in (x, y, size))
        finds.append(Find(*means, score=float(scores[best])))  # type: ignore[misc]
        scores = scores - votes
    return finds


class Finder:
    """Runs the finder network over a whole picture, or over one part of it."""

    def __init__(self, model: Path) -> None:
        self._network = Network(model)

    def _find_near(self, image: Image, x: float, y: float, span: float, side: int) -> list[Find]:
        """Looks at the square of `span` pixels about (x, y), resampled to one of `_NEAR_SIDES`."""
        output = self._network.run(standardise(cut(image, x, y, span, side))[None])[0]
        left, top = x - (span - 1) / 2, y - (span - 1) / 2
        finds = decode(output, span / side, span / side)
        return [Find(find.x + left, find.y + top, find.size, find.score) for find in finds]

    def find(self, image: Image, area: int) -> tuple[list[Find], float]:
        """Looks at the picture shrunk to about that many pixels. Returns the scale as well."""
        height, width = image.shape[:2]
        scale = min(math.sqrt(area / (width * height)), MOST_ZOOM)
        across, down = (max(round(n * scale / GRANULE), 1) * GRANULE for n in (width, height))
        output = self._run_in_parts(standardise(shrink(image, across, down)))
        return decode(output, width / across, height / down), scale

    def _run_in_parts(self, planes: Array) -> Array:
        """The network keeps buffers for the largest picture that it has seen, 70 bytes a pixel."""
        if planes[0].size <= _MOST_AT_ONCE:
            return np.asarray(self._network.run(planes[None])[0])
        axis = 1 if planes.shape[1] > planes.shape[2] else 2
        middle = planes.shape[axis] // 2 // GRANULE * GRANULE
        before = self._run_in_parts(np.split(planes, [middle + _OVERLAP], axis)[0])
        after = self._run_in_parts(np.split(planes, [middle - _OVERLAP], axis)[1])
        before = np.split(before, [middle // STRIDE], axis)[0]
        return np.concatenate([before, np.split(after, [_OVERLAP // STRIDE], axis)[1]], axis)
