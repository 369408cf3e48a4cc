"""Filters that make a face's painted marks stand out.

The far side's marks show through a clear die, and glare, marbling and grain add more, but all
are fainter than the paint on top.
"""

import cv2
import numpy as np

from vision.pixels import Image

_MIDDLE = slice(14, 34)  # the part of a crop that is on the face, however that is turned
_FAINT = 80  # the grey level that is given to a mark of half the paint's strength


def lightest(crop: Image) -> Image:
    """White is the one colour that is bright in all three channels."""
    levels = cv2.GaussianBlur(crop, (0, 0), 0.7).min(axis=2)
    body, paint = np.percentile(levels[_MIDDLE, _MIDDLE], [50, 98])
    bold = np.interp(levels, [0, (body + paint) / 2, paint + 1], [0, _FAINT, 255])
    return np.dstack([bold.astype(np.uint8)] * 3)


def darkest(crop: Image) -> Image:
    return ~lightest(~crop)


def smoothed(crop: Image) -> Image:
    """For a face that is broken up by coarse pixels or by compression."""
    return cv2.GaussianBlur(crop, (0, 0), 1)
