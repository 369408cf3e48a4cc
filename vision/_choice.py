"""Which of the faces that were read are dice, judged by each other."""

import math
from collections.abc import Iterable

from vision._face import LEVEL, WEAK, WELL_FOUND, Face
from vision.events import DieReading
from vision.finder import Find

SUSPECT, COUNTED, CERTAIN = 0.38, 0.55, 0.72  # limits on a face's belief
PLAIN = 0.92  # a belief that calls for no look at another scale
BELIEVED = 0.55  # a finder's score that is not dismissed lightly
SIZE_RATIO = 1.7  # what differs more from the plainest die must be plain itself
_ONE_SET, _ONE_FIND = 1.18, 1.35  # the same ratio for dice of one set, and for two finds of one die
_OVERLAPPING, _TOUCHING = 0.66, 0.9  # between two centres, in faces
IN_DOME = 0.5  # a plain die that is so much smaller than an unknown face may lie inside that
_MANY, _BEYOND_DOUBT = 7, 0.98  # among so many look-alikes, a die needs that presence

_Place = Find | Face | DieReading


def apart(first: _Place, second: _Place) -> float:
    return math.hypot(first.x - second.x, first.y - second.y) / max(first.size, second.size)


def _is_beyond(distance: float, place: _Place, others: Iterable[Face]) -> bool:
    return all(apart(place, other) > distance for other in others)


def _is_sized_like(ratio: float, place: _Place, others: Iterable[Face]) -> bool:
    """Whether it is within that ratio of any of them."""
    return any(1 / ratio < place.size / other.size < ratio for other in others)


def is_plain(face: Face) -> bool:
    """An unknown face is not, since it may be a dome or a cup with a die inside."""
    return face.belief >= PLAIN and not face._is_strange


def is_same(find: Find, face: Face) -> bool:
    """A find of quite another size at the same place is a rival reading, not the same one."""
    return apart(find, face) < 0.25 and _is_sized_like(_ONE_FIND, find, [face])


def may_join(place: _Place, dice: list[Face], distance: float = _OVERLAPPING) -> bool:
    """Whether it could be one more of those dice."""
    return not dice or (
        _is_sized_like(SIZE_RATIO, place, dice) and _is_beyond(distance, place, dice)
    )


def is_left_out(face: Face, kept: list[Face]) -> bool:
    """Whether it is like the kept dice, and lies clear of them."""
    return may_join(face, kept, _TOUCHING)


def weigh(faces: list[Face]) -> None:
    """Raises or lowers the belief in each, by what else is in the picture."""
    _doubt_among_lookalikes(faces)
    certain = [face for face in faces if face.belief >= CERTAIN and face.score >= BELIEVED]
    for face in faces:
        if not certain or face.score >= WEAK:
            continue
        # The dice of one throw are much of a size, which settles what the finder was unsure of.
        is_clear = face.mishap < 0.5 and face._clarity > 0.98 and face.presence > PLAIN
        if not _is_sized_like(_ONE_SET, face, certain) or any(_is_side(face, d) for d in certain):
            face._most_belief = SUSPECT / 2
        elif is_clear and _is_beyond(_TOUCHING, face, certain):
            face.score = BELIEVED


def _is_side(face: Face, die: Face) -> bool:
    """A low camera sees a die's sides as well as its top, and they lean the other way."""
    is_beside = apart(face, die) < _TOUCHING * 1.5
    return is_beside and abs(die.lean) > LEVEL and abs(face.lean - die.lean) > 1.5 * LEVEL


def _doubt_among_lookalikes(faces: list[Face]) -> None:
    """Tiles, keys and dominoes come in numbers, and one or two of them pass for dice."""
    if len(faces) < _MANY:
        return
    found: list[Face] = []
    for face in sorted(faces, key=_rank):
        if face.score > BELIEVED and _is_beyond(_OVERLAPPING, face, found):
            found.append(face)
    refused = [face for face in found if face.belief < SUSPECT]
    if len(refused) >= max(_MANY, 0.75 * len(found)):
        for face in faces:
            if face.presence < _BEYOND_DOUBT:
                face._most_belief = SUSPECT / 2


def one_per_die(faces: list[Face]) -> list[Face]:
    """Most believable first, without a kept die's side faces and pips."""
    kept: list[Face] = []
    unknown = [face for face in faces if face._is_strange and face.belief >= CERTAIN]
    plausible = (
        f for f in faces if f.belief >= SUSPECT and not any(_is_part(f, u) for u in unknown)
    )
    for face in sorted(plausible, key=_rank):
        is_likely = may_join(face, kept[:1]) or face.belief >= PLAIN
        if face._is_strange and kept and is_plain(kept[0]):  # as any scrap of print may be
            is_likely &= face.belief >= COUNTED
        if is_likely and _is_beyond(_OVERLAPPING, face, kept):
            kept.append(face)
    return _by_belief(kept)


def with_doubts(faces: list[Face], dice: list[Face]) -> list[Face]:
    """Adds what was refused though well found, and marks each die that has a rival reading."""
    kept = _by_belief(dice)  # which a second look may have changed
    for face in faces:
        if face not in dice and _is_too_good_to_drop(face) and is_left_out(face, kept):
            kept.append(face)
    for die in kept:
        die._has_rival = any(_is_rival(face, die) for face in faces)
    return kept


def faint(faces: list[Face]) -> list[Face]:
    """An empty tray is a strong claim, so a find that the finder believed in keeps it unsure."""
    found = [face for face in faces if face.score > BELIEVED or face.presence > 0.85]
    return sorted(found, key=lambda face: face.score)[-1:]


def _is_too_good_to_drop(face: Face) -> bool:
    is_clear = face.score > WELL_FOUND and face.legibility > PLAIN and not face._is_strange
    return is_clear or (face.score > 0.7 and face.presence > 0.1)


def _is_rival(face: Face, die: Face) -> bool:
    """A cocked die shows two faces that each pass for its top."""
    if face.value == die.value or apart(face, die) >= _OVERLAPPING:
        return False
    is_known = not (face._is_strange or die._is_strange)
    return is_known and _is_sized_like(_ONE_FIND, face, [die]) and face.belief >= CERTAIN


def _is_part(face: Face, whole: Face) -> bool:
    """Such as one figure of the 14 on a twenty-sided die."""
    least = IN_DOME if is_plain(face) and face.score > 0.7 else 0.38
    is_within = least < face.size / whole.size < 0.8 and apart(face, whole) < _OVERLAPPING
    return is_within and not face._is_strange


def _by_belief(faces: list[Face]) -> list[Face]:
    return sorted(faces, key=lambda face: -face.belief)


def _rank(face: Face) -> tuple[bool, float]:
    is_named = face.belief >= CERTAIN and face._clarity >= PLAIN
    return not is_named, -face.belief * (1 + face.score)
