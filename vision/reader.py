"""Reads all the dice in one picture, with no calibration."""

import math
from pathlib import Path

import cv2
import numpy as np

from vision.colours import colours
from vision.events import DieReading, Doubt, Reading
from vision.faces import LEVEL, Face, FaceReader
from vision.finder import FINE, MOST_ZOOM, USUAL, WIDE, Find, Finder
from vision.leaning import UsualLean, cocked
from vision.network import MODEL_FOLDER, Network
from vision.pixels import Image

# Limits on a face's belief, which joins what the finder and the face reader think of it.
SUSPECT, COUNTED, CERTAIN = 0.38, 0.55, 0.72
LEGIBLE, VERY_LEGIBLE = 0.87, 0.96  # least odds of the value, for a well and a poorly found die
COVERED, STACKED, STACKED_IF_SHORT = 0.6, 0.9, 0.75
PLAIN = 0.92  # a belief that calls for no look at another scale
DIM = 100
LIFT = (280 * np.arange(256) / (np.arange(256) + 25)).astype(np.uint8)  # spreads the darkest greys
SMALL_FACE, LARGE_FACE = 12, 52  # in the usual look's pixels
FACE_TO_PIP, PIPS_APART = (1.1, 1.35, 1.65, 2.0, 2.45, 3.0, 3.7), 3
GUESSED = 0.5  # the score of a place that the finder did not propose
SIZE_RATIO = 1.7  # what differs more from the plainest die must be plain itself


class Reader:
    """Not thread-safe: give each thread its own."""

    def __init__(self, model: Path = MODEL_FOLDER) -> None:
        self._finder = Finder(model / "finder.onnx")
        self._faces = FaceReader(Network(model / "faces.onnx"), Network(model / "stacks.onnx"))

    def read(
        self, image: Image, expect: int | None = None, usual: UsualLean | None = None
    ) -> Reading:
        """With `expect`, any other count is unsure. `usual` is for a fixed camera."""
        faces = self._search(image, expect)
        count = sum(_belief(face) >= COUNTED for face in faces)
        if faces and not count and _legibility(faces[0]) > LEGIBLE and _belief(faces[0]) >= SUSPECT:
            count = 1  # a lone die is likelier than an empty tray with a face in it
        if expect is not None:
            certain = sum(_belief(face) >= CERTAIN for face in faces)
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

    def _search(self, image: Image, expect: int | None) -> list[Face]:
        """One look serves most pictures. The others are taken only if it leaves room for doubt."""
        finds, scale = self._finder.find(image, USUAL)
        faces = self._faces.read(image, finds)
        sizes = [face.size * scale for face in faces if _belief(face) >= PLAIN]
        if not sizes or max(sizes) > LARGE_FACE:
            faces += self._look_again(image, WIDE, faces)
            sizes = [face.size * scale for face in faces if _belief(face) >= PLAIN]
        is_short = len(sizes) < (expect or 1)
        if scale < MOST_ZOOM and (is_short or min(sizes) < SMALL_FACE):
            faces += self._look_again(image, FINE, faces)
        if not any(_belief(face) >= CERTAIN for face in faces) and np.median(image[::8, ::8]) < DIM:
            image = cv2.LUT(image, LIFT)  # a dark die on a dark floor
            faces += self._look_again(image, WIDE, [])
        if not any(_belief(face) >= COUNTED for face in faces):
            faces += self._faces.read(image, _around_pips(faces))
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
    return float(face.odds[face.value] / face.odds[1:].sum())


def _around_pips(faces: list[Face]) -> list[Find]:
    """Where a die's body hardly shows, the finder settles on its pips and not on its face."""
    near = [face for pip in _faint(faces) for face in faces if _apart(face, pip) < PIPS_APART]
    if not near:
        return []
    across, down = [face.x for face in near], [face.y for face in near]
    x, y = (min(across) + max(across)) / 2, (min(down) + max(down)) / 2
    size = min(face.size for face in near)
    return [Find(x, y, size * growth, GUESSED) for growth in FACE_TO_PIP]


def _faint(faces: list[Face]) -> list[Face]:
    """An empty tray is a strong claim, so a find that the finder believed in keeps it unsure."""
    found = [face for face in faces if face.score > 0.55]
    return sorted(found, key=lambda face: face.score)[-1:]


def _one_per_die(faces: list[Face]) -> list[Face]:
    """Most believable first, without a kept die's side faces and pips."""
    kept: list[Face] = []
    plausible = (face for face in faces if _belief(face) >= SUSPECT)
    for face in sorted(plausible, key=lambda face: -_belief(face) * (1 + face.score)):
        is_in_scale = not kept or 1 / SIZE_RATIO < face.size / kept[0].size < SIZE_RATIO
        is_strong = _belief(face) >= PLAIN
        if (is_in_scale or is_strong) and all(_apart(face, other) > 0.66 for other in kept):
            kept.append(face)
    return sorted(kept, key=lambda face: -_belief(face))


def _reading(image: Image, face: Face, is_amiss: bool) -> DieReading:
    height, width = image.shape[:2]
    legibility = _legibility(face)
    doubt: Doubt = ""
    if _belief(face) < CERTAIN * math.sqrt(legibility):
        doubt = "may not be a die"
    elif min(face.x, face.y, width - face.x, height - face.y) < 0.38 * face.size:
        doubt = "cut off"
    elif is_amiss or face.mishap > COVERED:
        doubt = "not lying clear"
    elif legibility < (LEGIBLE if face.score > 0.7 else VERY_LEGIBLE):
        doubt = "unclear"
    confidence = math.sqrt(legibility) * _belief(face)
    paints = colours(image, face.x, face.y, face.size)
    return DieReading(face.value, face.x, face.y, face.size, confidence, doubt, *paints)
