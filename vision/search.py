"""Looks for the dice in a picture: once for most, and again wherever there is room for doubt."""

import math
from statistics import median

import cv2
import numpy as np

from vision.faces import Face, FaceReader
from vision.finder import FINE, MOST_ZOOM, USUAL, WIDE, Find, Finder
from vision.pixels import Image

SUSPECT, COUNTED, CERTAIN = 0.38, 0.55, 0.72  # limits on a face's belief
PLAIN = 0.92  # a belief that calls for no look at another scale
BELIEVED = 0.55  # a finder's score that is not dismissed lightly
GUESSED, RETRIED = 0.5, 0.43  # low scores for our own finds, since the best of many tries flatters
DIM = 100
LIFT = (280 * np.arange(256) / (np.arange(256) + 25)).astype(np.uint8)  # spreads the darkest greys
SMALL_FACE, LARGE_FACE = 12, 52  # in the usual look's pixels
FACE_TO_PIP, PIPS_APART = (1.1, 1.35, 1.65, 2.0, 2.45, 3.0, 3.7), 3
SHIFTS = (0, -0.15j, 0.15j, -0.15, 0.15)  # in faces
SIZE_RATIO = 1.7  # what differs more from the plainest die must be plain itself


class Search:
    def __init__(self, finder: Finder, faces: FaceReader) -> None:
        self._finder = finder
        self._faces = faces

    def faces_in(self, image: Image, expect: int | None) -> list[Face]:
        """One for each die or suspect, the most believable first."""
        finds, scale = self._finder.find(image, USUAL)
        faces = self._faces.read(image, finds)
        sizes = [face.size * scale for face in faces if face.belief >= PLAIN]
        if not sizes or max(sizes) > LARGE_FACE:
            faces += self._look_again(image, WIDE, faces)
            sizes = [face.size * scale for face in faces if face.belief >= PLAIN]
        is_short = len(sizes) < (expect or 1)
        if scale < MOST_ZOOM and (is_short or min(sizes) < SMALL_FACE):
            faces += self._look_again(image, FINE, faces)
        if not any(face.belief >= CERTAIN for face in faces) and np.median(image[::8, ::8]) < DIM:
            image = cv2.LUT(image, LIFT)  # a dark die on a dark floor
            faces += self._look_again(image, WIDE, [])
        if not any(face.belief >= COUNTED for face in faces):
            faces += self._faces.read(image, _around_pips(faces))
        if kept := _one_per_die(faces):
            return _one_per_die(faces + self._faces.read(image, _retries(faces, kept)))
        return _faint(faces)

    def _look_again(self, image: Image, area: int, known: list[Face]) -> list[Face]:
        fresh = []
        for find in self._finder.find(image, area)[0]:
            same = next((face for face in known if _is_same(find, face)), None)
            if same:
                same.score = max(same.score, find.score)
            if not same or same.presence < SUSPECT:  # this find may be better centred
                fresh.append(find)
        return self._faces.read(image, fresh)


def _retries(faces: list[Face], kept: list[Face]) -> list[Find]:
    """To drop a die is the one fault that nothing marks, so what is like the others is retried."""
    size = median(face.size for face in kept)
    return [
        Find(face.x + shift.real * size, face.y + shift.imag * size, size, RETRIED)
        for face in faces
        if face.score > BELIEVED and _fits_among(face, kept)
        for shift in SHIFTS
    ]


def _apart(first: Find | Face, second: Find | Face) -> float:
    return math.hypot(first.x - second.x, first.y - second.y) / max(first.size, second.size)


def _is_same(find: Find, face: Face) -> bool:
    """A find of quite another size at the same place is a rival reading, not the same one."""
    return _apart(find, face) < 0.25 and abs(math.log(find.size / face.size)) < 0.3


def _around_pips(faces: list[Face]) -> list[Find]:
    """Where a die's body hardly shows, the finder settles on its pips and not on its face."""
    near = [face for pip in _faint(faces) for face in faces if _apart(face, pip) < PIPS_APART]
    if not near:
        return []
    across, down = [face.x for face in near], [face.y for face in near]
    x, y = (min(across) + max(across)) / 2, (min(down) + max(down)) / 2
    size = min(face.size for face in near)
    return [Find(x, y, size * growth, GUESSED) for growth in FACE_TO_PIP]


def _is_in_scale(face: Face, kept: list[Face]) -> bool:
    return not kept or 1 / SIZE_RATIO < face.size / kept[0].size < SIZE_RATIO


def _fits_among(face: Face, kept: list[Face]) -> bool:
    return _is_in_scale(face, kept) and all(_apart(face, other) > 0.9 for other in kept)


def _faint(faces: list[Face]) -> list[Face]:
    """An empty tray is a strong claim, so a find that the finder believed in keeps it unsure."""
    found = [face for face in faces if face.score > BELIEVED]
    return sorted(found, key=lambda face: face.score)[-1:]


def _one_per_die(faces: list[Face]) -> list[Face]:
    """Most believable first, without a kept die's side faces and pips."""
    kept: list[Face] = []
    plausible = (face for face in faces if face.belief >= SUSPECT)
    for face in sorted(plausible, key=lambda face: -face.belief * (1 + face.score)):
        is_likely = _is_in_scale(face, kept) or face.belief >= PLAIN
        if is_likely and all(_apart(face, other) > 0.66 for other in kept):
            kept.append(face)
    return sorted(kept, key=lambda face: -face.belief)
