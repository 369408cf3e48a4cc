"""Array types and the resampling that reading and training must do alike."""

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


def shrink(image: Image, width: int, height: int) -> Image:
    """Resize without aliasing. Exact halving has a fast path that general area resizing lacks."""
    while image.shape[1] >= 2 * width and image.shape[0] >= 2 * height:
        rows, columns = image.shape[0] // 2, image.shape[1] // 2
        even = image[: 2 * rows, : 2 * columns]
        image = cv2.resize(even, (columns, rows), interpolation=cv2.INTER_AREA)
    return cv2.resize(image, (width, height), interpolation=cv2.INTER_LINEAR)


def cut(image: Image, x: float, y: float, span: float, side: int, degrees: float = 0.0) -> Image:
    """The square of `span` pixels about (x, y), turned and resampled to `side` pixels."""
    fine = side * (1 if span < 1.3 * side else 2 if span < 3.5 * side else 4)
    matrix = cv2.getRotationMatrix2D((float(x), float(y)), degrees, fine / span)
    matrix[:, 2] += (fine - 1) / 2 - np.array([x, y])
    patch = cv2.warpAffine(image, matrix, (fine, fine), borderMode=cv2.BORDER_REPLICATE)
    return patch if fine == side else shrink(patch, side, side)


def face_crop(image: Image, x: float, y: float, size: float, degrees: float = 0.0) -> Image:
    """What the face network sees of a top face whose edge is `size` pixels."""
    return cut(image, x, y, size * CROP / FACE_IN_CROP, CROP, degrees)


def standardise(image: Image) -> Array:
    """Channels first, with the colour cast and the exposure taken out."""
    means, deviations = cv2.meanStdDev(image)
    planes = image.transpose(2, 0, 1).astype(np.float32, order="C")
    planes -= means.astype(np.float32).reshape(3, 1, 1)
    planes *= np.float32(1 / (float(deviations.mean()) + NOISE_FLOOR))
    return planes
