"""The plain values that pass between the table and a camera over the board. They name no game.

Lengths on a part are in the units of its drawing, with x to the right and y down.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

Point: TypeAlias = tuple[float, float]
Box: TypeAlias = tuple[float, float, float, float]  # left, top, width and height
Outline: TypeAlias = tuple[Point, ...]  # clockwise, in fractions of the picture's width and height

Content: TypeAlias = tuple[str, ...]  # the kinds of the pieces on one place, sorted
Arrangement: TypeAlias = Mapping[str, Content]  # by place; a place that is left out is bare

UNFAMILIAR: Content = ("?",)
SMALLEST_TRAY = 0.05  # of the picture, each way


@dataclass(frozen=True)
class Counter:
    """A kind of flat piece. Its drawing is centred on the origin."""

    kind: str
    size: float
    svg: str
    facings: tuple[str, ...] = ()  # its kinds when it points up, right, down and left on its part


@dataclass(frozen=True)
class Place:
    """A space, or a room in which several pieces lie anywhere."""

    box: Box
    holds: tuple[str, ...]  # the counters that could be meant to lie there, by `Counter.kind`
    is_room: bool = False


@dataclass(frozen=True)
class Pose:
    """Where a part's origin lies, and how far the part is turned clockwise about it."""

    x: float
    y: float
    degrees: float = 0


@dataclass(frozen=True)
class Part:
    """A flat part of the board, which lies on the table by itself."""

    name: str
    box: Box  # the paper
    grid: Box  # what any make of this part has: its spaces or rooms, with no margins
    svg: str
    places: Mapping[str, Place]
    pose: Pose | None = None  # where it usually lies on the table; None if it lies in a dock
    # Places beside this part whose content is the name of the part that lies there.
    docks: Mapping[str, Pose] = field(default_factory=dict)
    # Black squares of 6 by 6 cells, by their patterns. Bit n is set if the cell in row n // 4 and
    # column n % 4 of the inner sixteen is white.
    markers: Mapping[int, Box] = field(default_factory=dict)


@dataclass(frozen=True)
class Kit:
    """Everything that may lie on the table in one game, as it is printed."""

    name: str  # of the game and its components, so that what is remembered of it can be found again
    parts: tuple[Part, ...]
    counters: tuple[Counter, ...]
    millimetres: float  # in one unit


@dataclass(frozen=True)
class BoardSight:
    """What one still picture of the board shows. The rules decide what that means."""

    serial: int
    # What each place may hold: one content where that is sure, and several where they look alike.
    # A place is left out if it is hidden, out of view, or under something that is no piece.
    fits: Mapping[str, frozenset[Content]] = field(default_factory=dict)
    outlines: Mapping[str, Outline] = field(default_factory=dict)  # of each place that was found
    parts: Mapping[str, Outline] = field(default_factory=dict)  # of each part that was found
    familiar: frozenset[Content] = frozenset()  # UNFAMILIAR fits any other, but never a bare place
    advice: tuple[str, ...] = ()  # sentences on what is out of view or too small
    unlearnt: tuple[str, ...] = ()  # outlines that wait for people to say that the table is set up

    def allows(self, place: str, content: Content) -> bool:
        """A place that is not seen allows anything."""
        fits = self.fits.get(place)
        if fits is None or content in fits:
            return True
        return UNFAMILIAR in fits and bool(content) and content not in self.familiar

    def against(self, arrangement: Arrangement) -> list[str]:
        """The places that are seen to hold something else."""
        return [place for place in self.fits if not self.allows(place, arrangement.get(place, ()))]
