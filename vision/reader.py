"""Reads all the dice in one picture, with no calibration."""

import math
from pathlib import Path
from statistics import median

from vision._changes import Focus
from vision._face import LEVEL, MAY_BE_COVERED, STRANGE, WEAK, Face
from vision.colours import colours
from vision.events import DieReading, Doubt, Reading
from vision.faces import FaceReader
from vision.finder import Finder
from vision.leaning import UsualLean, _leaning_like, cocked
from vision.network import MODEL_FOLDER, Network
from vision.pixels import Image
from vision.search import BELIEVED, CERTAIN, COUNTED, SUSPECT, Search
from vision.taught import Taught

LEGIBLE, VERY_LEGIBLE = 0.77, 0.88  # least odds of the value, for a well and a poorly seen die
COVERED, STACKED, STACKED_IF_SHORT = 0.5, 0.8, 0.38
_MOSTLY_COVERED, _SEEMS_IN = 0.85, 0.25  # such a face, no further in than that, is half out
_MAY_BE_TAUGHT = 0.02  # odds of an unknown face, below which no lesson is looked at
CUT_OFF, HALF_OUT = 0.38, 0.15  # from a face's centre to the picture's edge, in faces


class Reader:
    """Reads pictures, with any faces in `taught`. Not thread-safe: give each thread its own."""

    def __init__(self, model: Path = MODEL_FOLDER, taught: Taught | None = None) -> None:
        self.taught = taught or Taught()
        faces, stacks = (Network(model / f"{name}.onnx") for name in ("faces", "stacks"))
        self._faces = FaceReader(faces, stacks)
        self._finder = Finder(model / "finder.onnx")
        self._search = Search(self._finder, self._faces)

    def read(
        self, image: Image, expect: int | None = None, usual: UsualLean | None = None
    ) -> Reading:
        """With `expect`, any other count is unsure. `usual` is for a fixed camera."""
        if isinstance(usual, Focus) and usual.changes:
            faces = self._search._new_faces_in(image, usual)
        else:
            faces = self._search.faces_in(image, expect)
        lessons = {
            face: match
            for face in faces
            if face._strange > _MAY_BE_TAUGHT
            and (match := self.taught._match(image, face.x, face.y, face.size))
        }
        unknown = [face for face in faces if face._is_unknown and face not in lessons]
        faces = [face for face in faces if face not in unknown]
        count = sum(face.belief >= COUNTED for face in faces)
        if count > 1 and expect is None and usual is None:
            # A photo's edge cuts through all sorts of things, and half a face is only a guess.
            whole = [face for face in faces[:count] if not _is_half_out(image, face)]
            others = [face for face in faces if face not in whole and _inset(image, face) > 0]
            faces, count = whole + others, len(whole)
        elif faces and not count and faces[0].legibility > LEGIBLE and faces[0].belief >= SUSPECT:
            count = 1  # a lone die is likelier than an empty tray with a face in it
        if expect is not None:
            certain = sum(face.belief >= CERTAIN for face in faces)
            count = max(certain, min(expect, len(faces)))  # it settles only the borderline ones
        for face in faces[:count]:
            if face._may_be_cocked and _leaning_like(face, faces[:count]) == 1:
                self._faces._measure_lean(image, face)
        tipped = cocked(faces[:count], image.shape[1], image.shape[0], usual)
        # A stack hides a die, so the count is the better test wherever it is known.
        if count < expect if expect is not None else usual is None:
            stacked = self._stacked(image, faces[:count], expect is not None)
            tipped = [is_so or face in stacked for is_so, face in zip(tipped, faces, strict=False)]
        readings = [
            _reading(image, face, n < count and tipped[n], lessons.get(face))
            for n, face in enumerate(faces)
        ]
        dice = tuple(sorted(readings[:count], key=lambda die: (die.value, die.x)))
        readings += [_unknown_reading(image, face) for face in unknown]
        sure = not any(die.doubt for die in readings) and expect in (None, count)
        return Reading(dice, sure, tuple(readings[count:]))

    def _stacked(self, image: Image, dice: list[Face], is_short: bool) -> list[Face]:
        if is_short:
            return [die for die in dice if self._faces.stacked(image, die) > STACKED_IF_SHORT]
        # From a steep camera a die's own sides pass for another below it.
        odds = {die: self._faces.stacked(image, die) for die in dice if abs(die.lean) < LEVEL}
        # So do the shadows from a low lamp, but then for most of the dice.
        if len(odds) > 2 and median(odds.values()) > COVERED:
            return []
        return [die for die in odds if odds[die] > STACKED]


def _inset(image: Image, face: Face) -> float:
    height, width = image.shape[:2]
    return min(face.x, face.y, width - face.x, height - face.y) / face.size


def _is_half_out(image: Image, face: Face) -> bool:
    """The middle of what shows is taken for the face's, so a covered one may lie further out."""
    is_covered = face.mishap > _MOSTLY_COVERED and face.belief < CERTAIN
    return _inset(image, face) <= (_SEEMS_IN if is_covered else HALF_OUT)


def _is_covered(face: Face) -> bool:
    """The finder is slow to mark half a face, so its doubt counts too."""
    return face.mishap > (COVERED if face.score >= BELIEVED else MAY_BE_COVERED)


def _is_poorly_found(image: Image, face: Face) -> bool:
    """A tray with one thing in it is much like a huge die that shows a one."""
    is_huge = face.size > 0.7 * min(image.shape[:2])
    return face.score < (BELIEVED if is_huge else WEAK)


def _unknown_reading(image: Image, face: Face) -> DieReading:
    is_die = face.belief >= CERTAIN
    doubt: Doubt = "unclear" if is_die else "may not be a die"
    paints = colours(image, face.x, face.y, face.size)
    return DieReading(0, face.x, face.y, face.size, face.belief, doubt, *paints, is_die)


def _reading(
    image: Image, face: Face, is_amiss: bool, lesson: tuple[int, bool] | None
) -> DieReading:
    value, legibility, is_strange = face.value, face.legibility, face._is_strange
    is_clear = face._clarity > 1 - STRANGE
    if lesson and is_strange:
        (value, is_clear), legibility = lesson, 1.0
    elif lesson and lesson[1] and lesson[0] != value:  # a lesson never overrules a plain face
        is_clear, is_strange = False, True
    is_well_seen = face.score > 0.7 and abs(face.lean) < LEVEL
    doubt: Doubt = ""
    if face.belief < CERTAIN * math.sqrt(legibility) or _is_poorly_found(image, face):
        doubt = "may not be a die"
    elif _inset(image, face) < CUT_OFF:
        doubt = "cut off"
    elif is_amiss or face._has_rival or _is_covered(face):
        doubt = "not lying clear"
    elif not is_clear or legibility < (LEGIBLE if is_well_seen else VERY_LEGIBLE):
        doubt = "unclear"
    confidence = math.sqrt(legibility) * face.belief
    paints = colours(image, face.x, face.y, face.size)
    return DieReading(value, face.x, face.y, face.size, confidence, doubt, *paints, is_strange)
