"""Tells a cocked die from a tilted camera, by how the top faces lean.

Flat dice all lean alike, but for perspective, which adds a lean that grows across the picture.
"""

import cmath
import math
from statistics import median

from vision.faces import Face

# Leans are sines of angles: x to the right and y downwards, as a complex number.
ODD_ONE_OUT = 0.42
LEVEL = 0.42  # up to this a lone die may lean any way
UPRIGHT = math.radians(22)  # beyond that, only as it would under a camera that is held upright
LENSES = (0, 0.15, 0.3, 0.45, 0.6, 0.75)  # the lean that perspective adds at a corner


def cocked(faces: list[Face], width: int, height: int) -> list[bool]:
    reach = math.hypot(width, height) / 2
    spots = [complex(face.x - width / 2, face.y - height / 2) / reach for face in faces]
    fits = [
        [face.lean - lens * spot for face, spot in zip(faces, spots, strict=True)]
        for lens in LENSES
    ]
    if len(faces) < 2:
        return [not any(_is_natural(leans[0]) for leans in fits) for _ in faces]
    errors = min(map(_errors, fits), key=sum)
    return [error > ODD_ONE_OUT for error in errors]


def _is_natural(lean: complex) -> bool:
    return abs(lean) < LEVEL or abs(cmath.phase(lean * 1j)) < UPRIGHT


def _errors(leans: list[complex]) -> list[float]:
    """Of two that differ, the more level is taken to be flat."""
    usual = complex(median(lean.real for lean in leans), median(lean.imag for lean in leans))
    if len(leans) == 2:
        usual = min(leans, key=abs)
    return [abs(lean - usual) for lean in leans]
