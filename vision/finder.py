"""Finds the places in a picture that look like the top face of a die."""

import math
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from vision.network import Network
from vision.pixels import STRIDE, Array, Image, _light_of, cut, shrink

# The network knows faces of about 9 to 70 px, so dice of other sizes need another look.
WIDE, USUAL, FINE = 7_000, 40_000, 160_000  # pixels in each
MOST_ZOOM = 1.5
GRANULE = 2 * STRIDE  # the network halves its grid once more inside
LEAST_SCORE = 0.28
MOST_FINDS = 40
_MOST_AT_ONCE, _MOST_AT_REST = 64_000, 16_000  # pixels
_OVERLAP = 2 * GRANULE  # to each side of a seam, so that a face on it is whole in both parts
_NEAR_SIDES = (48, 112)  # for a lone die, and for a huddle
_EXPECTED_FACE = 14  # pixels: as small as is well found, where the size of the dice is known
_COST_OF_A_RUN = 2500  # in pixels, whatever the picture's size

_Box = tuple[float, float, float, float]  # left, top, right and bottom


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
    scale = STRIDE * math.sqrt(x_scale * y_scale)
    cells = [
        (
            1 / (1 + math.exp(-logit)),
            complex((column + 0.5 + across) * x_scale, (row + 0.5 + down) * y_scale) * STRIDE,
            math.exp(log_size) * scale,
        )
        for row, column, (logit, across, down, log_size) in zip(
            rows.tolist(), columns.tolist(), output[:, rows, columns].T.tolist(), strict=True
        )
    ]
    cells.sort(key=lambda cell: -cell[0])
    finds: list[Find] = []
    while cells and len(finds) < MOST_FINDS:
        # Neighbouring cells vote for the same face; their mean is steadier than the best alone.
        best, middle, reach = cells[0]
        votes = [cell for cell in cells if abs(cell[1] - middle) <= reach * 0.4]
        cells = [cell for cell in cells if cell not in votes]
        weight = sum(score**2 for score, _, _ in votes)
        centre = sum(score**2 * place for score, place, _ in votes) / weight
        size = sum(score**2 * size for score, _, size in votes) / weight
        finds.append(Find(centre.real - 0.5, centre.imag - 0.5, size, best))
    return finds


def _whole_granules(start: float, end: float, zoom: float, limit: int) -> tuple[int, int]:
    """About the same stretch of a picture, at a length that the network takes undistorted."""
    length = min(round(max(round((end - start) * zoom / GRANULE), 2) * GRANULE / zoom), limit)
    start = min(max(round((start + end - length) / 2), 0), limit - length)
    return start, start + length


class Finder:
    """Runs the finder network over a whole picture, or over one part of it."""

    def __init__(self, model: Path) -> None:
        self._model, self._network = model, Network(model)

    def _rest(self) -> None:
        """Only a new network lets go of its buffers, and most throws need small ones."""
        if self._network._most_values > 3 * _MOST_AT_REST:
            del self._network  # or there would be two for a moment
            self._network = Network(self._model)

    def _find_near(self, image: Image, x: float, y: float, span: float, side: int) -> list[Find]:
        """Looks at the square of `span` pixels about (x, y), resampled to one of `_NEAR_SIDES`."""
        output = self._network._see(cut(image, x, y, span, side))
        left, top = x - (span - 1) / 2, y - (span - 1) / 2
        finds = decode(output, span / side, span / side)
        return [Find(find.x + left, find.y + top, find.size, find.score) for find in finds]

    def _find_within(self, image: Image, boxes: list[_Box], size: float) -> list[Find]:
        """Looks for faces of about that size, in one box round them all if that is quicker."""
        zoom = min(_EXPECTED_FACE / size, MOST_ZOOM)
        lefts, tops, rights, bottoms = zip(*boxes, strict=True)
        whole = min(lefts), min(tops), max(rights), max(bottoms)

        def cost(box: _Box) -> float:
            return (box[2] - box[0]) * (box[3] - box[1]) * zoom**2 + _COST_OF_A_RUN

        finds = []
        for box in [whole] if cost(whole) < sum(map(cost, boxes)) else boxes:
            left, right = _whole_granules(box[0], box[2], zoom, image.shape[1])
            top, bottom = _whole_granules(box[1], box[3], zoom, image.shape[0])
            part = image[top:bottom, left:right]
            found, _ = self.find(part, round(part.size / 3 * zoom**2))
            finds += [Find(find.x + left, find.y + top, find.size, find.score) for find in found]
        return finds

    def find(self, image: Image, area: int) -> tuple[list[Find], float]:
        """Looks at the picture shrunk to about that many pixels. Returns the scale as well."""
        height, width = image.shape[:2]
        scale = min(math.sqrt(area / (width * height)), MOST_ZOOM)
        across, down = (max(round(n * scale / GRANULE), 1) * GRANULE for n in (width, height))
        small = shrink(image, across, down)
        output = self._run_in_parts(small, _light_of(small))
        return decode(output, width / across, height / down), scale

    def _run_in_parts(self, image: Image, light: tuple[list[float], float]) -> Array:
        """The network keeps buffers for the largest picture that it has seen, 70 bytes a pixel."""
        height, width = image.shape[:2]
        if height * width <= _MOST_AT_ONCE:
            return self._network._see(image, light)
        axis = 0 if height > width else 1
        middle = image.shape[axis] // 2 // GRANULE * GRANULE
        before = self._run_in_parts(np.split(image, [middle + _OVERLAP], axis)[0], light)
        after = self._run_in_parts(np.split(image, [middle - _OVERLAP], axis)[1], light)
        before = np.split(before, [middle // STRIDE], axis + 1)[0]
        after = np.split(after, [_OVERLAP // STRIDE], axis + 1)[1]
        return np.concatenate([before, after], axis + 1)
