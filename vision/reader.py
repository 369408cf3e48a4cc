"""Reads all the dice in one picture, with no calibration."""

import math
from pathlib import Path

from vision.colours import colours
from vision.events import DieReading, Doubt, Reading
from vision.faces import LEVEL, Face, FaceReader
from vision.finder import Finder
from vision.leaning import UsualLean, cocked
from vision.network import MODEL_FOLDER, Network
from vision.pixels import Image
from vision.search import CERTAIN, COUNTED, SUSPECT, Search

LEGIBLE, VERY_LEGIBLE = 0.87, 0.96  # least odds of the value, for a well and a poorly found die
COVERED, STACKED, STACKED_IF_SHORT = 0.6, 0.8, 0.42
CUT_OFF, HALF_OUT = 0.38, 0.15  # from a face's centre to the picture's edge, in faces


class Reader:
    """Not thread-safe: give each thread its own."""

    def __init__(self, model: Path = MODEL_FOLDER) -> None:
        self._faces = FaceReader(Network(model / "faces.onnx"), Network(model / "stacks.onnx"))
        self._search = Search(Finder(model / "finder.onnx"), self._faces)

    def read(
        self, image: Image, expect: int | None = None, usual: UsualLean | None = None
    ) -> Reading:
        """With `expect`, any other count is unsure. `usual` is for a fixed camera."""
        faces = self._search.faces_in(image, expect)
        count = sum(face.belief >= COUNTED for face in faces)
        if count > 1 and expect is None and usual is None:
            # A photo's edge cuts through all sorts of things, and half a face is only a guess.
            whole = [face for face in faces[:count] if _inset(image, face) > HALF_OUT]
            faces, count = whole + [face for face in faces if face not in whole], len(whole)
        elif faces and not count and faces[0].legibility > LEGIBLE and faces[0].belief >= SUSPECT:
            count = 1  # a lone die is likelier than an empty tray with a face in it
        if expect is not None:
            certain = sum(face.belief >= CERTAIN for face in faces)
            count = max(certain, min(expect, len(faces)))  # it settles only the borderline ones
        tipped = cocked(faces[:count], image.shape[1], image.shape[0], usual)
        # A stack hides a die, so the count is the better test wherever it is known.
        if count < expect if expect is not None else usual is None:
            least = STACKED if expect is None else STACKED_IF_SHORT
            for index, face in enumerate(faces[:count]):
                # From a steep camera its own sides pass for a die below.
                if expect is not None or abs(face.lean) < LEVEL:
                    tipped[index] |= self._faces.stacked(image, face) > least
        readings = [_reading(image, face, n < count and tipped[n]) for n, face in enumerate(faces)]
        dice = tuple(sorted(readings[:count], key=lambda die: (die.value, die.x)))
        sure = not any(die.doubt for die in readings) and expect in (None, count)
        return Reading(dice, sure, tuple(readings[count:]))


def _inset(image: Image, face: Face) -> float:
    height, width = image.shape[:2]
    return min(face.x, face.y, width - face.x, height - face.y) / face.size


def _reading(image: Image, face: Face, is_amiss: bool) -> DieReading:
    legibility = face.legibility
    doubt: Doubt = ""
    if face.belief < CERTAIN * math.sqrt(legibility):
        doubt = "may not be a die"
    elif _inset(image, face) < CUT_OFF:
        doubt = "cut off"
    elif is_amiss or face.mishap > COVERED:
        doubt = "not lying clear"
    elif legibility < (LEGIBLE if face.score > 0.7 else VERY_LEGIBLE):
        doubt = "unclear"
    confidence = math.sqrt(legibility) * face.belief
    paints = colours(image, face.x, face.y, face.size)
    return DieReading(face.value, face.x, face.y, face.size, confidence, doubt, *paints)
