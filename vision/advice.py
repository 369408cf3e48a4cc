"""Plain advice on the camera's picture, for whoever is setting it up."""

import statistics

import cv2
import numpy as np

from vision.events import DieReading, Reading
from vision.pixels import Array, Image, cut, shrink

DARK = "The picture is too dark: add a lamp."
BLURRED = "The dice are blurred: clean the lens, focus it, or move the camera further away."
GLARE = "There is glare on the tray: move the lamp to one side."
BRIGHT = "The dice are too bright to read well: use a paler tray, or less light."
SMALL = "The dice are too small in the picture: move the camera closer."
FAR = "The tray fills little of the picture: drag a box round it on the camera page."


def advice(image: Image, reading: Reading) -> tuple[str, ...]:
    height, width = image.shape[:2]
    grey = cv2.cvtColor(shrink(image, 160, 120), cv2.COLOR_BGR2GRAY)
    is_dark = grey.mean() < 30 and np.percentile(grey, 99.8) < 90  # black felt alone is fine
    burnt = (grey > 250).astype(np.uint8)
    for die in reading.dice:  # white dice may well be that bright
        centre = (round(die.x * 160 / width), round(die.y * 120 / height))
        cv2.circle(burnt, centre, round(die.size * 160 / min(width, height)), (0,), -1)
    faults = [(DARK, is_dark), (GLARE, burnt.mean() > 0.02)]
    if reading.dice:
        size = statistics.median(die.size for die in reading.dice)
        faces = [_face(image, die) for die in reading.dice]
        sharpness = statistics.median(map(_sharpness, faces))
        faults += [
            (BRIGHT, 2 * sum(map(_is_washed_out, faces)) > len(faces)),
            (SMALL, size < 22),
            (FAR, 22 <= size < 0.035 * (width * height) ** 0.5),
            (BLURRED, size >= 22 and sharpness < 0.24),
        ]
    return tuple(sentence for sentence, applies in faults if applies)


def _face(image: Image, die: DieReading) -> Array:
    return cv2.cvtColor(cut(image, die.x, die.y, die.size, 24), cv2.COLOR_BGR2GRAY).astype("f")


def _is_washed_out(face: Array) -> bool:
    """A camera that exposes for a dark tray burns pale dice out, and their marks fade too."""
    return bool((face > 250).mean() > 0.6 and face.min() > 70)


def _sharpness(face: Array) -> float:
    """The steepest edges on the face, as a share of its contrast per 1/24 of the face."""
    slope = np.hypot(*np.gradient(face))
    return float(np.percentile(slope, 98) / (np.ptp(face) + 1))
