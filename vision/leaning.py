"""Tells a cocked die from a tilted camera, by how the top faces lean.

Flat dice all lean alike, but for perspective, which adds a lean that grows across the picture.
"""

import cmath
import math
from collections import deque
from statistics import median

from vision.faces import LEVEL, Face

# Leans are sines of angles: x to the right and y downwards, as a complex number.
ODD_ONE_OUT = 0.38
UPRIGHT = math.radians(22)  # a lone die that is not level must lean as under an upright camera
FEWEST_KNOWN = 4
LENSES = (0, 0.15, 0.3, 0.45, 0.6, 0.75)  # the lean that perspective adds at a corner


class UsualLean:
    """How dice have lately leant under one fixed camera. A lone die is compared with these."""

    def __init__(self) -> None:
        self.seen: deque[tuple[complex, complex]] = deque(maxlen=21)  # where, and the lean


def cocked(
    faces: list[Face], width: int, height: int, usual: UsualLean | None = None
) -> list[bool]:
    reach = math.hypot(width, height) / 2
    here = [(complex(f.x - width / 2, f.y - height / 2) / reach, f.lean) for f in faces]
    known = list(usual.seen) if usual and len(usual.seen) >= FEWEST_KNOWN else []
    if usual:
        usual.seen.extend(here)
    fits = [[lean - lens * spot for spot, lean in here + known] for lens in LENSES]
    if len(fits[0]) < 2:
        return [not any(_is_natural(leans[0]) for leans in fits) for _ in faces]
    errors = min(map(_errors, fits), key=sum)
    # One make of die may seem to lean among others.
    return [
        error > ODD_ONE_OUT and _leaning_like(face, faces) < FEWEST_KNOWN
        for face, error in zip(faces, errors, strict=False)
    ]


def _leaning_like(face: Face, faces: list[Face]) -> int:
    """How many do, itself included. Dice are seldom cocked alike."""
    return sum(abs(other.lean - face.lean) < ODD_ONE_OUT / 2 for other in faces)


def _is_natural(lean: complex) -> bool:
    return abs(lean) < LEVEL or abs(cmath.phase(lean * 1j)) < UPRIGHT


def _errors(leans: list[complex]) -> list[float]:
    """Of two that differ, the more level is taken to be flat."""
    usual = complex(median(lean.real for lean in leans), median(lean.imag for lean in leans))
    if len(leans) == 2:
        usual = min(leans, key=abs)
    return [abs(lean - usual) for lean in leans]
