"""The camera process's side of following the board: when to look, and where the tray is."""

import math
from collections import OrderedDict
from collections.abc import Iterable, Mapping
from dataclasses import replace
from typing import Protocol, runtime_checkable

from companion.app._board_messages import BoardNeeds, BoardSeen, BoardSetUp, ToBoardCamera
from companion.app.camera_messages import _Area
from vision._sights import SMALLEST_TRAY, Arrangement, BoardSight, Kit, Outline
from vision.motion import Motion, MotionMeter
from vision.pixels import Image

REST_SECONDS = 0.4
BUSY_SECONDS = 2.0  # a hand that never keeps still must not hold up the rest of the board
# A lamp or a lens cap can change the picture without any movement.
RECHECK_SECONDS = {True: 2.0, False: 15.0}  # by whether something was amiss
_KEPT_PICTURES = 2  # for a reader that learns, until the follower has agreed with one
_NARROWEST = SMALLEST_TRAY * 1.01  # so that rounding leaves it wide enough
_INTRUSION = 0.02  # of the picture; a part that is nudged less leaves the tray as it is

_Edges = tuple[float, float, float, float]  # left, top, right and bottom, in fractions
_WHOLE: _Edges = (0, 0, 1, 1)


class SightReader(Protocol):
    """Reads our printed kit, or people's own box."""

    def look(self, picture: Image, serial: int, expected: Arrangement) -> BoardSight: ...

    def accept(self, picture: Image, arrangement: Arrangement) -> None: ...


@runtime_checkable
class LearningReader(Protocol):
    """Has to be shown people's own box once."""

    def learn(self, picture: Image, arrangement: Arrangement) -> None: ...

    def take_learnt(self) -> bytes | None: ...


def _reader_for(kit: Kit, corners: Mapping[str, Outline], learnt: bytes) -> SightReader:
    """Each is loaded only when it is needed, for a small Pi's memory."""
    if corners:
        from vision.board._box import BoxReader

        return BoxReader(kit, corners, learnt)
    from vision.board._kit import KitReader

    return KitReader(kit)


class BoardLoop:
    """Has the board read each time that it is let go."""

    def __init__(self) -> None:
        self.kit: Kit | None = None
        self.expected: Arrangement = {}
        self.beside = _Area()  # the broadest part of the picture that the board leaves free
        self._reader: SightReader | None = None
        self._is_learning = self._has_looked = self._is_set_up = False
        self._meter: MotionMeter | None = None
        self._shape: tuple[int, ...] = ()
        self._sight = BoardSight(0)
        self._pictures: OrderedDict[int, Image] = OrderedDict()
        self._looked_at = self._moved_at = -math.inf
        self._due_since: float | None = None  # when the board first changed after the last look

    @property
    def is_moving(self) -> bool:
        return self._due_since is not None

    @property
    def is_searching(self) -> bool:
        """Whether a kit has come that has yet to be looked for, which takes under a second."""
        return self.kit is not None and not self._has_looked

    def take(self, message: ToBoardCamera) -> None:
        match message:
            case BoardSetUp(kit, corners, expected, learnt):
                self.kit, self.expected, self.beside, self._meter = kit, expected, _Area(), None
                self._reader = None  # or there would be two for a moment
                self._reader = _reader_for(kit, corners, learnt) if kit else None
                self._is_learning, self._due_since = bool(corners), None
                self._sight = BoardSight(self._sight.serial)
                self._pictures.clear()
                self._has_looked = self._is_set_up = False
            case BoardNeeds(expected, agreed, is_set_up):
                if self._reader and agreed and agreed[0] in self._pictures:
                    self._reader.accept(self._pictures.pop(agreed[0]), agreed[1])
                self._is_set_up |= is_set_up
                if self._is_learning and (is_set_up or expected != self.expected):
                    self._looked_at = -math.inf
                self.expected = expected

    def see(self, image: Image, seconds: float, must_look: bool = False) -> BoardSeen | None:
        """With `must_look`, a board that has changed is read without waiting for it to rest."""
        if not (self._reader and self.kit):
            return None
        if self._meter is None or image.shape != self._shape:
            self._meter, self._shape, self._due_since = MotionMeter(image), image.shape, seconds
        meter, board = self._meter, _edges(self._sight.parts.values()) or _WHOLE
        if meter.measure(image, seconds) is not Motion.NONE:
            self._moved_at = meter._stirred_within(board)
            if self._due_since is None and self._moved_at == seconds:
                self._due_since = seconds
        if self._due_since is None:
            is_amiss = bool(self._sight.advice) or not self._sight.fits
            if seconds - self._looked_at < RECHECK_SECONDS[is_amiss]:
                return None
        elif not (must_look or self._has_rested(seconds, self._due_since)):
            return None
        was_moving, before = self.is_moving, self._sight
        learner = self._reader if isinstance(self._reader, LearningReader) else None
        if learner and self._is_set_up and seconds - self._moved_at >= REST_SECONDS:
            learner.learn(image, self.expected)
            self._is_set_up = False
            self._pictures.clear()
        learnt = learner.take_learnt() if learner else None
        sight = self._reader.look(image, before.serial + 1, self.expected)
        self._looked_at, self._has_looked = seconds, True
        self._due_since = seconds if seconds - self._moved_at < REST_SECONDS else None
        if self.is_moving:
            sight = _without_stirred(sight, meter, seconds - REST_SECONDS)
        elif not (was_moving or learnt) and (sight.fits, sight.advice) == (
            before.fits,
            before.advice,
        ):
            return None
        self._keep(sight, image)
        return BoardSeen(self.kit.name, sight, learnt)

    def _has_rested(self, seconds: float, due_since: float) -> bool:
        return seconds - self._moved_at >= REST_SECONDS or seconds - due_since >= BUSY_SECONDS

    def _keep(self, sight: BoardSight, image: Image) -> None:
        self._sight = sight
        if self._is_learning and not self.is_moving:
            self._pictures[sight.serial] = image
            if len(self._pictures) > _KEPT_PICTURES:
                self._pictures.popitem(last=False)
        board = _edges((*sight.parts.values(), *sight.outlines.values()))
        if board and _overlap(board, self.beside) > _INTRUSION:
            self.beside = _beside(board)


def _without_stirred(sight: BoardSight, meter: MotionMeter, since: float) -> BoardSight:
    """A piece that is being slid is not yet anywhere."""
    fits = {
        place: contents
        for place, contents in sight.fits.items()
        if meter._stirred_within(_edges([sight.outlines.get(place, ())]) or _WHOLE) <= since
    }
    return replace(sight, fits=fits)


def _edges(outlines: Iterable[Outline]) -> _Edges | None:
    points = [point for outline in outlines for point in outline]
    if not points:
        return None
    across, down = ([min(max(n, 0), 1) for n in axis] for axis in zip(*points, strict=True))
    return min(across), min(down), max(across), max(down)


def _overlap(board: _Edges, region: _Area) -> float:
    across = min(board[2], region.right) - max(board[0], region.left)
    return min(across, min(board[3], region.bottom) - max(board[1], region.top))


def _beside(board: _Edges) -> _Area:
    """Counters and the print can pass for dice, so the dice reader is kept away from them."""
    left, top, right, bottom = board
    strips = (
        (left, _Area(right=max(left, _NARROWEST))),
        (top, _Area(bottom=max(top, _NARROWEST))),
        (1 - right, _Area(left=min(right, 1 - _NARROWEST))),
        (1 - bottom, _Area(top=min(bottom, 1 - _NARROWEST))),
    )
    return max(strips, key=lambda strip: strip[0])[1]
