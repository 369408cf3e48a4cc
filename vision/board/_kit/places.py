"""What each place of a sheet may hold, given the counters that were found on it."""

import cv2
import numpy as np

from vision._sights import Content
from vision.board._kit.reading import Reading, disc
from vision.pixels import Array

_ON_THE_LINE = 2.2  # pixels of the flat view to either side of it
_BESIDE = 7  # a counter this near to a place, and on no other, may be meant for it
_BY_A_HAND = 8  # this near, it may not have been let go
_HALF_COVERED = 2.2  # radii; so far from a counter's middle may one that lies under it reach
_MOST_CONTENTS = 64

_Kinds = frozenset[str | None]


class Places:
    """The places of one reading."""

    def __init__(self, reading: Reading, radius: float) -> None:
        self.reading, self._reach = reading, radius + _BY_A_HAND
        sheet, lie = reading.view.sheet, reading.view.lie
        hidden, hands = reading.hidden.pixels, reading.hands.pixels
        self.hands = lie(2 * np.argwhere(hands[::2, ::2])[:, ::-1])  # in the picture
        middles = np.array([(piece.x, piece.y) for piece in reading.pieces], int).reshape(-1, 2)
        self._middles = lie(middles)
        low, high = sheet.outlines[:, 0], sheet.outlines[:, 2]
        outside = np.maximum(low - middles[:, None], middles[:, None] - high).max(2)
        is_astray = (outside.min(1) > 0) & sheet.paper[middles[:, 1], middles[:, 0]]
        self._is_on = outside < np.where(is_astray, _BESIDE, _ON_THE_LINE)[:, None]
        self._contents: list[set[Content]] = [{()} for _ in sheet.part.places]
        for piece, place in np.argwhere(self._is_on):
            kinds = reading.pieces[piece].kinds
            if outside[piece, place] > -_ON_THE_LINE:
                kinds |= {None}
            self._contents[place] = _with(self._contents[place], kinds)
        self._is_hidden = np.array([len(one) > _MOST_CONTENTS for one in self._contents])
        if hidden.any():
            covered = hidden | _widened(hands)
            self._is_hidden |= [covered[within].any() for within in sheet.insides]
            strange = np.argwhere(hidden)[::2, ::-1]
            scraps = np.argwhere(reading.scraps.pixels)[:, ::-1]
            is_beside = _is_near(middles, strange, self._reach)
            is_beside |= _is_near(middles, scraps, _HALF_COVERED * radius)
            self._is_hidden |= self._is_on[is_beside].any(0)

    def fits(self, hands: Array) -> dict[str, frozenset[Content]]:
        """`hands` are points of the picture, since one may reach over from the next part."""
        view = self.reading.view
        is_held = _is_near(self._middles, hands, self._reach * view.lie.zoom)
        is_hidden = self._is_hidden | self._is_on[is_held].any(0)
        places = zip(view.sheet.part.places, self._contents, is_hidden, strict=True)
        return {name: frozenset(contents) for name, contents, is_out in places if not is_out}


def _with(contents: set[Content], kinds: _Kinds) -> set[Content]:
    if len(contents) > _MOST_CONTENTS:
        return contents
    return {tuple(sorted((*one, kind))) if kind else one for one in contents for kind in kinds}


def _widened(hands: Array) -> Array:
    """Parts of a hand may pass for the floor, so its gaps are filled in."""
    closed = cv2.morphologyEx(hands.view(np.uint8), cv2.MORPH_CLOSE, np.ones((21, 21), np.uint8))
    return np.asarray(cv2.dilate(closed, disc(4)) > 0)


def _is_near(points: Array, others: Array, reach: float) -> Array:
    x, y = others.T
    return np.array([((x - a) ** 2 + (y - b) ** 2 < reach**2).any() for a, b in points], bool)
