"""Faces that players have taught the reader: logos, symbols, and whatever else it does not know.

A lesson keeps the face's picture and not a network's view of it, so it outlives any model.
"""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from vision._likeness import picture_of, probes, templates
from vision.events import DieReading
from vision.lessons import SIDE, SavedLesson, StrangeFace, TeachingError, next_id
from vision.pixels import Array, Image

_LIKELY, _SAME = 0.64, 0.76  # likeness for a guess, and for a sure reading
_LEAD = 0.06  # over the best lesson with another value, for a sure reading


@dataclass(frozen=True, eq=False)
class Lesson:
    """One picture of a face, and what that face is worth."""

    id: int
    value: int
    picture: Image

    @cached_property
    def _templates(self) -> Array:
        return templates(self.picture)


class Taught:
    """A set of lessons. Give it to a `Reader`, which follows any later change to it."""

    def __init__(self, lessons: Iterable[Lesson] = ()) -> None:
        self.lessons = tuple(lessons)

    def teach(self, image: Image, die: DieReading, value: int) -> Lesson:
        """`die` is from a reading of `image`. Plain pips and numerals cannot be taught."""
        if not die.is_strange:
            raise TeachingError("That face shows pips or a numeral, which cannot be taught.")
        number = next_id([lesson.id for lesson in self.lessons], value)
        self.lessons += (Lesson(number, value, picture_of(image, die.x, die.y, die.size)),)
        return self.lessons[-1]

    def forget(self, lesson_id: int) -> None:
        if all(lesson.id != lesson_id for lesson in self.lessons):
            raise TeachingError(f"There is no lesson {lesson_id}.")
        self.lessons = tuple(lesson for lesson in self.lessons if lesson.id != lesson_id)

    def to_bytes(self) -> bytes:
        from vision._lesson_file import file_of

        return file_of(
            SavedLesson.of(lesson.id, lesson.value, lesson.picture.tobytes())
            for lesson in self.lessons
        )

    @classmethod
    def from_bytes(cls, content: bytes) -> "Taught":
        from vision._lesson_file import lessons_in

        return cls.from_saved(lessons_in(content))

    @classmethod
    def from_saved(cls, saved: Iterable[SavedLesson]) -> "Taught":
        return cls(
            Lesson(each.id, each.value, np.frombuffer(each.pixels, "u1").reshape(SIDE, SIDE, 3))
            for each in saved
        )

    def _match(self, image: Image, x: float, y: float, size: float) -> tuple[int, bool] | None:
        """The value of the lesson that this face resembles, and whether that is beyond doubt."""
        if not self.lessons:
            return None
        seen = probes(picture_of(image, x, y, size)).T
        scores = [(float((each._templates @ seen).max()), each.value) for each in self.lessons]
        likeness, value = max(scores)
        rival = max((score for score, other in scores if other != value), default=0)
        lead = 2 * _LEAD if rival > _SAME else _LEAD  # both may be lessons of this very face
        is_sure = likeness > max(_SAME, rival + lead)
        return (value, is_sure) if likeness > _LIKELY else None


def strange_faces(image: Image, dice: Iterable[DieReading]) -> tuple[StrangeFace, ...]:
    """Those of these dice that are worth asking about. They are from a reading of `image`."""
    asked = (die for die in dice if die.is_strange and die.doubt == "unclear")
    return tuple(StrangeFace(d, picture_of(image, d.x, d.y, d.size).tobytes()) for d in asked)
