"""Looks for the dice in a picture: once for most, and again wherever there is room for doubt."""

from collections.abc import Callable
from statistics import median

import cv2
import numpy as np

from vision import _choice
from vision._changes import Focus, Patch
from vision.faces import WELL_FOUND, Face, FaceReader
from vision.finder import _NEAR_SIDES, FINE, MOST_ZOOM, USUAL, WIDE, Find, Finder
from vision.pixels import Image

SUSPECT, COUNTED, CERTAIN = _choice.SUSPECT, _choice.COUNTED, _choice.CERTAIN
PLAIN, BELIEVED, SIZE_RATIO = _choice.PLAIN, _choice.BELIEVED, _choice.SIZE_RATIO
GUESSED, RETRIED = 0.5, 0.43  # scores for guessed places; low, as the best of many looks too good
DIM = 100
LIFT = (280 * np.arange(256) / (np.arange(256) + 25)).astype(np.uint8)  # spreads the darkest greys
SMALL_FACE, LARGE_FACE = 11, 66  # in the usual look's pixels
FACE_TO_PIP, PIPS_APART = (1.1, 1.35, 1.65, 2.0, 2.45, 3.0, 3.7), 3
SHIFTS = (0, -0.15j, 0.15j, -0.15, 0.15)  # in faces
_MARGIN = 1.4  # of a look at a changed patch, in its widths
_BORDER = 0.35  # or in faces, where their size is known
_UNCLEAR, _RESIZED = 0.7, (0.7, 0.85)  # such a value is tried again at these sizes


class Search:
    """Decides where the networks look."""

    def __init__(self, finder: Finder, faces: FaceReader) -> None:
        self._finder = finder
        self._faces = faces

    def faces_in(self, image: Image, expect: int | None) -> list[Face]:
        """One for each die or suspect, the most believable first."""
        return self._search(image, expect, lambda find: True, [])

    def _new_faces_in(self, image: Image, focus: Focus) -> list[Face]:
        """The same, but only where a fixed camera's picture has changed."""
        assert focus.changes
        faces, patches = self._faces.read(image, focus.places), focus.changes.patches()
        is_new = focus.changes.cover
        if patches is None or focus.is_thorough:
            return self._search(image, None, is_new, faces)
        patches = [p for p in patches if not (focus.has_searched and _explain(faces, p, 0))]
        if patches and focus.size:
            boxes = [patch.widened(focus.size * _BORDER) for patch in patches]
            finds = self._finder._find_within(image, boxes, focus.size)
            faces += self._read_fresh(image, list(filter(is_new, finds)), faces)
            patches = [p for p in patches if not _explain(faces, p, focus.size / 1.3)]
        for side in _NEAR_SIDES:
            finds = [
                find
                for x, y, span in (patch.square for patch in patches)
                for find in self._finder._find_near(image, x, y, span * _MARGIN, side)
            ]
            faces += self._read_fresh(image, list(filter(is_new, finds)), faces)
            least = SMALL_FACE * _MARGIN / side  # of a patch's width
            patches = [p for p in patches if not _explain(faces, p, least * p.square[2])]
        if patches:
            return self._search(image, None, is_new, faces)
        return self._with_retries(image, faces)

    def _search(
        self, image: Image, expect: int | None, is_new: Callable[[Find], bool], faces: list[Face]
    ) -> list[Face]:
        def look(area: int, known: list[Face]) -> list[Face]:
            finds = self._finder.find(image, area)[0]
            return self._read_fresh(image, list(filter(is_new, finds)), known)

        finds, scale = self._finder.find(image, USUAL)
        faces = faces + self._read_fresh(image, list(filter(is_new, finds)), faces)
        sizes = [face.size * scale for face in faces if _choice.is_plain(face)]
        if not sizes or max(sizes) > LARGE_FACE:
            faces += look(WIDE, faces)
        # A finer look makes no plainer what is large already.
        seen = (f for f in faces if _choice.is_plain(f) or _is_large_die(f, scale))
        sizes = [face.size * scale for face in seen]
        is_short = len(sizes) < (expect or 1)
        if scale < MOST_ZOOM and (is_short or min(sizes) < SMALL_FACE):
            faces += look(FINE, faces)
        if not any(face.belief >= CERTAIN for face in faces) and np.median(image[::8, ::8]) < DIM:
            self._finder._rest()  # to make room for the copy
            image = cv2.LUT(image, LIFT)  # a dark die on a dark floor
            faces += look(WIDE, [])
        if not any(face.belief >= COUNTED for face in faces):
            faces += self._faces._read_best(image, _around_pips(faces))
        if not any(map(_choice.is_plain, faces)):
            inside = filter(is_new, self._look_inside(image, faces))
            faces += self._read_fresh(image, list(inside), faces)
        return self._with_retries(image, faces)

    def _with_retries(self, image: Image, faces: list[Face]) -> list[Face]:
        _choice.weigh(faces)
        if not (dice := _choice.one_per_die(faces)):
            return _choice.faint(faces)
        if retries := _retries(faces, dice):
            faces = faces + [f for each in retries for f in self._faces._read_best(image, each)]
            dice = _choice.one_per_die(faces)
        for die in dice:
            self._faces._read_filtered(image, die)
        return _choice.with_doubts(faces, dice)

    def _look_inside(self, image: Image, faces: list[Face]) -> list[Find]:
        """What is no plain die may hold one: a cup, a tray or a dome."""
        side = _NEAR_SIDES[-1]
        large = (f for f in faces if f.presence > 0.1 and f.size > side)
        holders = sorted(large, key=lambda face: -face.presence)[:3]
        return [
            find
            for face in holders
            for find in self._finder._find_near(image, face.x, face.y, face.size * 1.3, side)
            if find.size < face.size * _choice.IN_DOME
        ]

    def _read_fresh(self, image: Image, finds: list[Find], known: list[Face]) -> list[Face]:
        fresh = []
        for find in finds:
            same = next((face for face in known if _choice.is_same(find, face)), None)
            if same and find.score > same.score:
                same.score = find.score
                self._faces._finish(image, same)
            if not same or same.presence < SUSPECT:  # this find may be better centred
                fresh.append(find)
        # Once some dice are plain, a weak find matters only if it could be another of them.
        faces = self._faces.read(image, [find for find in fresh if find.score > BELIEVED])
        plain = [
            face for face in known + faces if _choice.is_plain(face) and face.score > WELL_FOUND
        ]
        weak = [find for find in fresh if find.score <= BELIEVED and _choice.may_join(find, plain)]
        return faces + self._faces.read(image, weak)


def _is_large_die(face: Face, scale: float) -> bool:
    return face.belief >= CERTAIN and face.size * scale > 3 * SMALL_FACE and not face._is_strange


def _explain(faces: list[Face], patch: Patch, least_size: float) -> bool:
    """Whether a changed patch is all plain dice and their shadows."""
    is_near = np.zeros(len(patch.points), bool)
    for face in faces:
        left, top, right, bottom = patch.widened(reach := 1.4 * face.size)
        is_beside = left < face.x < right and top < face.y < bottom
        if is_beside and face.belief >= CERTAIN and face.size > least_size:
            is_near |= np.abs(patch.points - complex(face.x, face.y)) < reach
    return bool(np.count_nonzero(is_near) > 0.8 * len(is_near))


def _retries(faces: list[Face], kept: list[Face]) -> list[list[Find]]:
    """To drop a die is the one fault that nothing marks, so what is like the others is retried."""
    size = median(face.size for face in kept)
    shifted = [
        [Find(face.x + by.real * size, face.y + by.imag * size, size, RETRIED) for by in SHIFTS]
        for face in faces
        if face.score > BELIEVED and _choice.is_left_out(face, kept)
    ]
    smaller = [  # the finder may have taken in a die's sides, or the dome round it
        [Find(die.x, die.y, die.size * growth, BELIEVED) for growth in _RESIZED]
        for die in kept
        if die.legibility < _UNCLEAR and not die._is_strange and die.score > BELIEVED
    ]
    return shifted + smaller


def _around_pips(faces: list[Face]) -> list[Find]:
    """Where a die's body hardly shows, the finder settles on its pips and not on its face."""
    near = [
        face
        for pip in _choice.faint(faces)
        for face in faces
        if _choice.apart(face, pip) < PIPS_APART
    ]
    if not near:
        return []
    across, down = [face.x for face in near], [face.y for face in near]
    x, y = (min(across) + max(across)) / 2, (min(down) + max(down)) / 2
    size = min(face.size for face in near)
    return [Find(x, y, size * growth, GUESSED) for growth in FACE_TO_PIP]
