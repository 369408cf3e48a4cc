"""Works out which dice stayed, arrived, left or changed face between two still pictures."""

import cmath
import itertools
import math
import time
from collections import Counter, deque
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace

from vision._choice import apart as apart
from vision.appearance import Floor, _grey, look_of
from vision.events import DieReading, Reading, TrayDie, TrayEvent
from vision.pixels import Array, Image

# Distances are in die edges, and likeness is the dot product of two looks.
IN_PLACE, NUDGED, TIPPED = 0.25, 0.7, 1.4
ALIKE, UNTOUCHED = 0.55, 0.88
_ALWAYS_THERE = 0.75
_LASTING_SECONDS = 3  # what keeps still for so long is no hand
HIDDEN_SECONDS = 30  # a die that stays covered for longer is taken to be gone

# A camera that starts again must not give the ids of the dice that a game is following to others.
_ids = itertools.count(time.monotonic_ns() // 1000)


@dataclass(frozen=True, eq=False)
class Still:
    """The tray at rest."""

    frame: int
    seconds: float
    image: Image
    reading: Reading
    after_bump: bool  # no hand came, or too briefly to pick a die up and throw it


@dataclass(eq=False)
class _Die:
    """A die that is being followed."""

    reading: DieReading
    look: Array
    floor: Floor  # as it was when this die was last seen
    seen_at: float
    id: int = 0
    throw: int = 0  # dice that arrived together share one; 0 for dice that were never thrown

    @property
    def plain(self) -> TrayDie:
        return TrayDie(self.id, self.reading)


def _is_twin(old: _Die, new: _Die) -> bool:
    return old.reading.value == new.reading.value and float(old.look @ new.look) > ALIKE


def _is_same_value(old: _Die, new: _Die) -> bool:
    return old.reading.value == new.reading.value


def _is_misread(old: _Die, new: _Die) -> bool:
    if not old.throw and float(old.look @ new.look) > _ALWAYS_THERE:
        return True  # it may be a drawing on the board, with a pawn moved about on it
    is_doubted = bool(old.reading.doubt or new.reading.doubt)
    return is_doubted and float(old.look @ new.look) > UNTOUCHED


def _pair_off(
    olds: list[_Die], news: list[_Die], reach: float, fits: Callable[[_Die, _Die], bool]
) -> list[tuple[_Die, _Die]]:
    """Nearest first. Each pair leaves both lists, and the new die inherits the old one's id."""
    pairs = []
    for old, new in sorted(itertools.product(olds, news), key=_gap):
        if _gap((old, new)) <= reach and old in olds and new in news and fits(old, new):
            olds.remove(old)
            news.remove(new)
            new.id, new.throw = old.id, old.throw
            pairs.append((old, new))
    return pairs


def _gap(pair: tuple[_Die, _Die]) -> float:
    return apart(pair[0].reading, pair[1].reading)


def _spot(die: _Die) -> complex:
    return complex(die.reading.x, die.reading.y)


def _fitting_moves(olds: list[_Die], news: list[_Die]) -> Iterator[tuple[complex, complex]]:
    """Shifts and turns that may lay all the old dice on new ones. One die alone shows neither."""
    if len(olds) < 2:
        return
    first, last = max(itertools.combinations(olds, 2), key=_gap)
    for one in (new for new in news if _is_same_value(first, new)):
        yield _spot(one) - _spot(first), 1
        if len(olds) < 3:  # two thrown dice may well fall as far apart as they lay
            continue
        for other in (new for new in news if _is_same_value(last, new)):
            turn = (_spot(other) - _spot(one)) / (_spot(last) - _spot(first) or 1)
            if 0.8 < abs(turn) < 1.25:
                yield _spot(one) - _spot(first) * turn, turn


def _plain(dice: Sequence[_Die]) -> tuple[TrayDie, ...]:
    return tuple(die.plain for die in dice)


class Tracker:
    """Remembers the dice from one still picture to the next."""

    def __init__(self, first: Still) -> None:
        """Dice that lie there at the start were not thrown."""
        self._image = _grey(first.image)
        self._floors = deque([Floor(first.image, first.reading.dice)], maxlen=8)
        self._dice = self._found(first, self._floors[0])
        for die in self._dice:
            die.id = next(_ids)
        self._lifted: list[_Die] = []
        self._lasting, self._still_at = self._floors.copy(), first.seconds

    @property
    def dice(self) -> tuple[TrayDie, ...]:
        return _plain(self._dice)

    def is_new(self, image: Image, die: DieReading) -> bool:
        """False where the picture has not changed: the reader merely overlooked it before."""
        return float(look_of(self._image, die) @ look_of(image, die)) < UNTOUCHED

    def is_in_hand(self, still: Still) -> bool:
        """Whether dice are being held in view, rather than lying on the floor of the tray."""
        floor = Floor(still.image, still.reading.dice)
        return self._is_on_arm(still, floor) or any(
            not any(floor.is_same_under(before, die) for before in self._floors)
            for die in self._new_dice(still)
        )

    def _is_on_arm(self, still: Still, floor: Floor | None = None) -> bool:
        """A hand that lay there empty a moment ago is still a hand."""
        floor = floor or Floor(still.image, still.reading.dice)
        return any(
            all(floor._is_arm_under(before, die) for before in self._lasting)
            for die in self._new_dice(still)
        )

    def _new_dice(self, still: Still) -> list[DieReading]:
        seen = [*still.reading.dice, *(die for die in still.reading.suspects if die.is_unknown)]
        known = [die.reading for die in self._dice]
        return [die for die in seen if all(apart(die, other) > IN_PLACE for other in known)]

    def _note_stir(self, seconds: float) -> None:
        """The rest that followed the latest still picture is over."""
        if seconds - self._still_at > _LASTING_SECONDS and self._floors[-1] not in self._lasting:
            self._lasting.append(self._floors[-1])

    def update(self, still: Still) -> TrayEvent | None:
        floor = Floor(still.image, still.reading.dice)
        found = self._found(still, floor)
        olds, news = self._follow_camera(floor, found), list(found)

        _pair_off(olds, news, IN_PLACE, _is_twin)
        for old, new in _pair_off(olds, news, IN_PLACE, _is_misread):
            new.reading = max(old.reading, new.reading, key=lambda die: die.confidence)
        nudged = _pair_off(olds, news, NUDGED, _is_twin)
        changed = []
        if still.after_bump:
            nudged += _pair_off(olds, news, TIPPED, _is_same_value)
            changed = [new for _, new in _pair_off(olds, news, TIPPED, lambda old, new: True)]
        arrived = [die for die in news if self.is_new(still.image, die.reading)]
        if len(self._floors) == 1:  # the camera may have started out of focus
            arrived = [d for d in arrived if not self._floors[0].shows_blur_of(floor, d.reading)]
        left = [die for die in olds if not self._is_still_there(die, still, floor)]
        # Among thrown dice, one that lands near its old place was thrown too.
        if (arrived and left) or (len(changed) > 1 and len(changed + nudged) == len(found)):
            left += [old for old, _ in nudged] + [
                d for d in self._dice if d.id in {c.id for c in changed}
            ]
            arrived += [new for _, new in nudged] + changed
            changed = []
        for die in found:
            if die in arrived or not die.id:
                die.id = next(_ids)

        self._dice = found + [die for die in olds if die not in left]
        is_return = self._note_throw(arrived, left)
        suspects = tuple(die for die in still.reading.suspects if self.is_new(still.image, die))
        self._image, self._still_at = _grey(still.image), still.seconds
        self._floors.append(floor)
        if not (arrived or left or changed or any(die.is_unknown for die in suspects)):
            return None
        return TrayEvent(
            still.frame,
            self.dice,
            _plain(arrived),
            _plain(left),
            _plain(changed),
            suspects,
            is_return,
        )

    def _found(self, still: Still, floor: Floor) -> list[_Die]:
        return [
            _Die(die, look_of(still.image, die), floor, still.seconds) for die in still.reading.dice
        ]

    def _follow_camera(self, floor: Floor, found: list[_Die]) -> list[_Die]:
        """The known dice, moved as the whole picture moved. Whichever move explains most wins."""

        def explained(dice: list[_Die]) -> int:
            copies = [replace(die) for die in found]
            return len(_pair_off(list(dice), copies, IN_PLACE, _is_twin))

        guesses = [self._moved(0), self._moved(complex(*floor.shift_from(self._floors[-1])))]
        # On a blank floor, only the dice moving as one can show it.
        as_one = (self._moved(*move) for move in _fitting_moves(self._dice, found))
        guesses += [dice for dice in as_one if explained(dice) == len(dice)]
        return max(guesses, key=explained)

    def _moved(self, shift: complex, turn: complex = 1) -> list[_Die]:
        degrees, moved = -math.degrees(cmath.phase(turn)), []
        for die in self._dice:
            spot = _spot(die) * turn + shift
            reading = replace(die.reading, x=spot.real, y=spot.imag)
            look = look_of(self._image, die.reading, degrees) if degrees else die.look
            moved.append(replace(die, reading=reading, look=look))
        return moved

    def _is_still_there(self, die: _Die, still: Still, floor: Floor) -> bool:
        if float(die.look @ look_of(still.image, die.reading)) > UNTOUCHED:
            return True
        return still.seconds - die.seen_at < HIDDEN_SECONDS and (
            floor.hides(die.floor, die.reading)
            or floor.shows_blur_of(die.floor, die.reading)
            or floor._is_hand_beside(die.floor, die.reading)
        )

    def _note_throw(self, arrived: list[_Die], left: list[_Die]) -> bool:
        """Whether the arrivals look like dice of the latest throw being put back."""
        lying = {die.throw for die in self._dice if die not in arrived} - {0}
        self._lifted = [die for die in self._lifted + left if die.throw in lying]
        if not arrived:
            return False
        values = Counter(die.reading.value for die in arrived)
        if values - Counter(die.reading.value for die in self._lifted):
            self._lifted = []
            for die in arrived:
                die.throw = arrived[0].id
            return False
        for die in arrived:
            twin = next(lifted for lifted in self._lifted if _is_same_value(lifted, die))
            self._lifted.remove(twin)
            die.throw = twin.throw
        return True
