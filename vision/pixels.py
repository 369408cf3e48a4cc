"""Array types and the resampling that reading and training must do alike."""

import cmath
import math
from typing import Any

import cv2
import numpy as np
from numpy.typing import NDArray

Array = NDArray[Any]
Image = NDArray[Any]  # height x width x 3, uint8, BGR

CROP = 48  # side of the face network's input
FACE_IN_CROP = 28  # the top face's edge within it
NOISE_FLOOR = 8  # keeps a blank surface's noise from being stretched into detail
STRIDE = 8  # picture pixels per cell of the finder's output
_BACKWARDS = cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP


def shrink(image: Image, width: int, height: int) -> Image:
    """Resize without aliasing. Exact halving has a fast path that general area resizing lacks."""
    small = image
    while small.shape[1] >= 2 * width and small.shape[0] >= 2 * height:
        rows, columns = small.shape[0] // 2, small.shape[1] // 2
        even = small[: 2 * rows, : 2 * columns]
        small = cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA)
    if small is not image and small.shape[:2] == (height, width):
        return small
    return cv2.resize(small, (width, height), interpolation=cv2.INTER_LINEAR)


def cut(image: Image, x: float, y: float, span: float, side: int, degrees: float = 0.0) -> Image:
    """The square of `span` pixels about (x, y), turned and resampled to `side` pixels."""
    fine = side * (1 if span < 1.3 * side else 2 if span < 3.5 * side else 4)
    step = cmath.rect(span / fine, math.radians(degrees))  # from one pixel to the next
    corner = complex(x, y) - step * (1 + 1j) * (fine - 1) / 2
    matrix = np.array([[step.real, -step.imag, corner.real], [step.imag, step.real, corner.imag]])
    patch = cv2.warpAffine(image, matrix, (fine, fine), None, _BACKWARDS, cv2.BORDER_REPLICATE)
    return patch if fine == side else shrink(patch, side, side)


def _cut_roughly(image: Image, x: float, y: float, span: float, side: int) -> Image:
    """As `cut`, but to the nearest pixel, which is three times as quick."""
    height, width = image.shape[:2]
    left, top, across = round(x - (span - 1) / 2), round(y - (span - 1) / 2), round(span)
    if across < side or not (0 <= left <= width - across and 0 <= top <= height - across):
        return cut(image, x, y, span, side)
    return shrink(image[top : top + across, left : left + across], side, side)


def face_crop(image: Image, x: float, y: float, size: float, degrees: float = 0.0) -> Image:
    """What the face network sees of a top face whose edge is `size` pixels."""
    return cut(image, x, y, size * CROP / FACE_IN_CROP, CROP, degrees)


def standardise(image: Image) -> Array:
    """Channels first, with the colour cast and the exposure taken out."""
    return _standardised(image.transpose(2, 0, 1), *_light_of(image))


def _light_of(image: Image) -> tuple[list[float], float]:
    """The mean of each channel, and the gain that evens the contrast."""
    means, deviations = (each.ravel().tolist() for each in cv2.meanStdDev(image))
    return means, 1 / (sum(deviations) / 3 + NOISE_FLOOR)


def _standardised(channels: Array, means: list[float], gain: float) -> Array:
    planes = channels.astype(np.float32, order="C")
    rows = planes.reshape(3, -1)
    rows -= np.array(means, np.float32)[:, None]
    rows *= np.float32(gain)
    return planes
