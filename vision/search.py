"""Looks for the dice in a picture: once for most, and again wherever there is room for doubt."""

import math
from collections.abc import Callable
from statistics import median

import cv2
import numpy as np

from vision._changes import Focus, Patch
from vision.faces import WELL_FOUND, Face, FaceReader
from vision.finder import _NEAR_SIDES, FINE, MOST_ZOOM, USUAL, WIDE, Find, Finder
from vision.pixels import Image

SUSPECT, COUNTED, CERTAIN = 0.38, 0.55, 0.72  # limits on a face's belief
PLAIN = 0.92  # a belief that calls for no look at another scale
BELIEVED = 0.55  # a finder's score that is not dismissed lightly
GUESSED, RETRIED = 0.5, 0.43  # scores for guessed places; low, as the best of many looks too good
DIM = 100
LIFT = (280 * np.arange(256) / (np.arange(256) + 25)).astype(np.uint8)  # spreads the darkest greys
SMALL_FACE, LARGE_FACE = 12, 66  # in the usual look's pixels
FACE_TO_PIP, PIPS_APART = (1.1, 1.35, 1.65, 2.0, 2.45, 3.0, 3.7), 3
SHIFTS = (0, -0.15j, 0.15j, -0.15, 0.15)  # in faces
_MANY, _BEYOND_DOUBT = 7, 0.98  # among so many look-alikes, a die needs that presence
_MARGIN = 1.4  # of a look at a changed patch, in its widths
_WEAK = 0.46  # a finder's score
_SAME_SIZE = 0.17  # the logarithm of two sizes' ratio
_IN_DOME = 0.5  # a plain die that is so much smaller than an unknown face may lie inside that
_UNCLEAR, _RESIZED = 0.7, (0.7, 0.85)  # such a value is tried again at these sizes
SIZE_RATIO = 1.7  # what differs more from the plainest die must be plain itself


class Search:
    """Decides where the two networks look, and which of their finds to keep."""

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
        for side in _NEAR_SIDES:
            finds = [
                find
                for patch in patches
                for find in self._finder._find_near(image, patch.x, patch.y, _span(patch), side)
            ]
            faces += self._read_fresh(image, list(filter(is_new, finds)), faces)
            patches = [p for p in patches if not _explain(faces, p, SMALL_FACE * _span(p) / side)]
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
        sizes = [face.size * scale for face in faces if _is_plain(face)]
        if not sizes or max(sizes) > LARGE_FACE:
            faces += look(WIDE, faces)
            sizes = [face.size * scale for face in faces if _is_plain(face)]
        is_short = len(sizes) < (expect or 1)
        if scale < MOST_ZOOM and (is_short or min(sizes) < SMALL_FACE):
            faces += look(FINE, faces)
        if not any(face.belief >= CERTAIN for face in faces) and np.median(image[::8, ::8]) < DIM:
            image = cv2.LUT(image, LIFT)  # a dark die on a dark floor
            faces += look(WIDE, [])
        if not any(face.belief >= COUNTED for face in faces):
            faces += self._faces.read(image, _around_pips(faces))
        if not any(map(_is_plain, faces)):
            inside = filter(is_new, self._look_inside(image, faces))
            faces += self._read_fresh(image, list(inside), faces)
        return self._with_retries(image, faces)

    def _with_retries(self, image: Image, faces: list[Face]) -> list[Face]:
        _doubt_among_lookalikes(faces)
        _weigh_against_certain_dice(faces)
        if not (kept := _one_per_die(faces)):
            return _faint(faces)
        faces = faces + self._faces.read(image, _retries(faces, kept))
        kept = _one_per_die(faces)
        for face in faces:  # what is still refused, though well found, keeps the reading unsure
            if _is_too_good_to_drop(face) and _fits_among(face, kept):
                kept.append(face)
        for die in kept:
            die._has_rival = any(_is_rival(face, die) for face in faces)
        return kept

    def _look_inside(self, image: Image, faces: list[Face]) -> list[Find]:
        """What is no plain die may hold one: a cup, a tray or a dome."""
        side = _NEAR_SIDES[-1]
        large = (f for f in faces if f.presence > 0.1 and f.size > side)
        holders = sorted(large, key=lambda face: -face.presence)[:3]
        return [
            find
            for face in holders
            for find in self._finder._find_near(image, face.x, face.y, face.size * 1.3, side)
            if find.size < face.size * 0.38
        ]

    def _read_fresh(self, image: Image, finds: list[Find], known: list[Face]) -> list[Face]:
        fresh = []
        for find in finds:
            same = next((face for face in known if _is_same(find, face)), None)
            if same:
                same.score = max(same.score, find.score)
            if not same or same.presence < SUSPECT:  # this find may be better centred
                fresh.append(find)
        # Once some dice are plain, a weak find matters only if it could be another of them.
        faces = self._faces.read(image, [find for find in fresh if find.score > BELIEVED])
        plain = [face for face in known + faces if _is_plain(face) and face.score > WELL_FOUND]
        weak = [find for find in fresh if find.score <= BELIEVED and _may_join(find, plain)]
        return faces + self._faces.read(image, weak)


def _is_plain(face: Face) -> bool:
    """An unknown face is not, since it may be a dome or a cup with a die inside."""
    return face.belief >= PLAIN and not face._is_strange


def _span(patch: Patch) -> float:
    return patch.span * _MARGIN


def _explain(faces: list[Face], patch: Patch, least_size: float) -> bool:
    """Whether a changed patch is all plain dice and their shadows."""
    is_near = np.zeros(len(patch.points), bool)
    for face in faces:
        if face.belief >= CERTAIN and face.size > least_size:
            is_near |= np.abs(patch.points - complex(face.x, face.y)) < 1.4 * face.size
    return bool(is_near.mean() > 0.8)


def _retries(faces: list[Face], kept: list[Face]) -> list[Find]:
    """To drop a die is the one fault that nothing marks, so what is like the others is retried."""
    size = median(face.size for face in kept)
    shifted = [
        Find(face.x + shift.real * size, face.y + shift.imag * size, size, RETRIED)
        for face in faces
        if face.score > BELIEVED and _fits_among(face, kept)
        for shift in SHIFTS
    ]
    smaller = [  # the finder may have taken in a die's sides, or the dome round it
        Find(die.x, die.y, die.size * growth, BELIEVED)
        for die in kept
        if die.legibility < _UNCLEAR and not die._is_strange and die.score > BELIEVED
        for growth in _RESIZED
    ]
    return shifted + smaller


def _apart(first: Find | Face, second: Find | Face) -> float:
    return math.hypot(first.x - second.x, first.y - second.y) / max(first.size, second.size)


def _size_gap(first: Find | Face, second: Find | Face) -> float:
    return abs(math.log(first.size / second.size))


def _is_same(find: Find, face: Face) -> bool:
    """A find of quite another size at the same place is a rival reading, not the same one."""
    return _apart(find, face) < 0.25 and _size_gap(find, face) < 0.3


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


def _may_join(find: Find, plain: list[Face]) -> bool:
    is_like = any(1 / SIZE_RATIO < find.size / die.size < SIZE_RATIO for die in plain)
    return not plain or (is_like and all(_apart(find, die) > 0.66 for die in plain))


def _fits_among(face: Face, kept: list[Face]) -> bool:
    return _is_in_scale(face, kept) and all(_apart(face, other) > 0.9 for other in kept)


def _faint(faces: list[Face]) -> list[Face]:
    """An empty tray is a strong claim, so a find that the finder believed in keeps it unsure."""
    found = [face for face in faces if face.score > BELIEVED or face.presence > 0.85]
    return sorted(found, key=lambda face: face.score)[-1:]


def _doubt_among_lookalikes(faces: list[Face]) -> None:
    """Tiles, keys and dominoes come in numbers, and one or two of them pass for dice."""
    found: list[Face] = []
    for face in sorted(faces, key=_rank):
        if face.score > BELIEVED and all(_apart(face, other) > 0.66 for other in found):
            found.append(face)
    refused = [face for face in found if face.belief < SUSPECT]
    if len(refused) >= max(_MANY, 0.75 * len(found)):
        for face in faces:
            if face.presence < _BEYOND_DOUBT:
                face._most_belief = SUSPECT / 2


def _weigh_against_certain_dice(faces: list[Face]) -> None:
    """The dice of one throw are much of a size, which settles what the finder was unsure of."""
    certain = [face for face in faces if face.belief >= CERTAIN and face.score >= BELIEVED]
    for face in faces:
        if certain and face.score < _WEAK:
            unlike = min(_size_gap(face, die) for die in certain)
            is_clear = face.mishap < 0.5 and all(_apart(face, die) > 0.9 for die in certain)
            if unlike > _SAME_SIZE:
                face._most_belief = SUSPECT / 2
            elif is_clear and face.presence * face._clarity > PLAIN:
                face.score = BELIEVED


def _is_too_good_to_drop(face: Face) -> bool:
    is_clear = face.score > WELL_FOUND and face.legibility > PLAIN and not face._is_strange
    return is_clear or (face.score > 0.7 and face.presence > 0.1)


def _is_rival(face: Face, die: Face) -> bool:
    """A cocked die shows two faces that each pass for its top."""
    is_close = _apart(face, die) < 0.66 and _size_gap(face, die) < 0.3
    is_other = face.value != die.value and not (face._is_strange or die._is_strange)
    return is_other and is_close and face.belief >= CERTAIN


def _is_part(face: Face, whole: Face) -> bool:
    """Such as one figure of the 14 on a twenty-sided die."""
    least = _IN_DOME if _is_plain(face) and face.score > 0.7 else 0.38
    is_within = least < face.size / whole.size < 0.8 and _apart(face, whole) < 0.66
    return is_within and not face._is_strange


def _rank(face: Face) -> tuple[bool, float]:
    return not _is_plain(face), -face.belief * (1 + face.score)


def _one_per_die(faces: list[Face]) -> list[Face]:
    """Most believable first, without a kept die's side faces and pips."""
    kept: list[Face] = []
    unknown = [face for face in faces if face._is_strange and face.belief >= CERTAIN]
    plausible = (
        f for f in faces if f.belief >= SUSPECT and not any(_is_part(f, u) for u in unknown)
    )
    for face in sorted(plausible, key=_rank):
        is_likely = _is_in_scale(face, kept) or face.belief >= PLAIN
        if kept and _is_plain(kept[0]) and face._is_strange:  # as any scrap of print may be
            is_likely &= face.belief >= COUNTED
        if is_likely and all(_apart(face, other) > 0.66 for other in kept):
            kept.append(face)
    return sorted(kept, key=lambda face: -face.belief)
