"""Reads all the dice in one picture, with no calibration."""

import math
from pathlib import Path

from vision.colours import colours
from vision.events import DieReading, Doubt, Reading
from vision.faces import Face, FaceReader
from vision.finder import FINE, MOST_ZOOM, USUAL, WIDE, Find, Finder
from vision.leaning import cocked
from vision.network import MODEL_FOLDER, Network
from vision.pixels import Image

# Limits on a face's belief, which joins what the finder and the face reader think of it.
SUSPECT, COUNTED, CERTAIN = 0.38, 0.55, 0.72
FAINT = 0.1  # enough to be a suspect where there is nothing else
LEGIBLE = 0.9  # least odds of the value, given that it is a die
COVERED, STACKED = 0.6, 0.85
SMALL_FACE, LARGE_FACE = 13, 52  # in the usual look's pixels
SIZE_RATIO = 2.2  # dice in one throw differ less than this


class Reader:
    """Not thread-safe: give each thread its own."""

    def __init__(self, model: Path = MODEL_FOLDER) -> None:
        self._finder = Finder(model / "finder.onnx")
        self._faces = FaceReader(Network(model / "faces.onnx"), Network(model / "stacks.onnx"))

    def read(self, image: Image, expect: int | None = None) -> Reading:
        """With `expect`, any other count is unsure. The count never makes a reading sure."""
        faces = self._search(image, expect)
        count = sum(_belief(face) >= COUNTED for face in faces)
        if faces and not count and _legibility(faces[0]) > LEGIBLE and _belief(faces[0]) >= SUSPECT:
            count = 1  # a lone die is likelier than an empty tray with a face in it
        if expect is not None:
            certain = sum(_belief(face) >= CERTAIN for face in faces)
            count = max(certain, min(expect, len(faces)))  # it settles only the borderline ones
        for face in faces[:count]:
            self._faces.look_underneath(image, face)
        tipped = cocked(faces[:count], image.shape[1], image.shape[0])
        readings = [_reading(image, face, n < count and tipped[n]) for n, face in enumerate(faces)]
        dice = tuple(sorted(readings[:count], key=lambda die: (die.value, die.x)))
        sure = not any(die.doubt for die in readings) and expect in (None, count)
        return Reading(dice, sure, tuple(readings[count:]))

    def _search(self, image: Image, expect: int | None) -> list[Face]:
        """One look serves most pictures. The others are taken only if it leaves room for doubt."""
        finds, scale = self._finder.find(image, USUAL)
        faces = self._faces.read(image, finds)
        sizes = [face.size * scale for face in faces if _belief(face) >= CERTAIN]
        if not sizes or max(sizes) > LARGE_FACE:
            faces += self._look_again(image, WIDE, faces)
            sizes = [face.size * scale for face in faces if _belief(face) >= CERTAIN]
        is_short = len(sizes) < (expect or 1)
        if scale < MOST_ZOOM and (is_short or min(sizes) < SMALL_FACE):
            faces += self._look_again(image, FINE, faces)
        return _one_per_die(faces) or _faint(faces)

    def _look_again(self, image: Image, area: int, known: list[Face]) -> list[Face]:
        fresh = []
        for find in self._finder.find(image, area)[0]:
            same = next((face for face in known if _is_same(find, face)), None)
            if same:
                same.score = max(same.score, find.score)
            else:
                fresh.append(find)
        return self._faces.read(image, fresh)


def _apart(first: Find | Face, second: Find | Face) -> float:
    return math.hypot(first.x - second.x, first.y - second.y) / max(first.size, second.size)


def _is_same(find: Find, face: Face) -> bool:
    """A find of quite another size at the same place is a rival reading, not the same one."""
    return _apart(find, face) < 0.25 and abs(math.log(find.size / face.size)) < 0.3


def _belief(face: Face) -> float:
    """What is no die seldom looks like any one value, so that counts as well."""
    return math.sqrt(face.presence * face.odds[face.value]) * min((face.score - 0.15) / 0.4, 1)


def _legibility(face: Face) -> float:
    return float(face.odds[face.value]) / face.presence


def _faint(faces: list[Face]) -> list[Face]:
    """An empty tray is a strong claim, so a find that the finder believed in keeps it unsure."""
    found = [face for face in faces if face.score > 0.55 and _belief(face) >= FAINT]
    return sorted(found, key=_belief)[-1:]


def _one_per_die(faces: list[Face]) -> list[Face]:
    """Most believable first, without a kept die's side faces and pips."""
    kept: list[Face] = []
    plausible = (face for face in faces if _belief(face) >= SUSPECT)
    for face in sorted(plausible, key=lambda face: -_belief(face) * (1 + face.score)):
        is_in_scale = not kept or 1 / SIZE_RATIO < face.size / kept[0].size < SIZE_RATIO
        is_strong = face.score > 0.5 and face.presence > 0.97
        if (is_in_scale or is_strong) and all(_apart(face, other) > 0.66 for other in kept):
            kept.append(face)
    return sorted(kept, key=lambda face: -_belief(face))


def _reading(image: Image, face: Face, is_cocked: bool) -> DieReading:
    height, width = image.shape[:2]
    legibility = _legibility(face)
    doubt: Doubt = ""
    if _belief(face) < CERTAIN * math.sqrt(legibility):
        doubt = "may not be a die"
    elif min(face.x, face.y, width - face.x, height - face.y) < 0.38 * face.size:
        doubt = "cut off"
    elif is_cocked or face.mishap > COVERED or face.stacked > STACKED:
        doubt = "not lying clear"
    elif legibility < LEGIBLE:
        doubt = "unclear"
    confidence = math.sqrt(legibility) * _belief(face)
    paints = colours(image, face.x, face.y, face.size)
    return DieReading(face.value, face.x, face.y, face.size, confidence, doubt, *paints)
