"""Reads the printed kit from one picture, with nothing to calibrate. It knows no game."""

import numpy as np

from vision._sights import Arrangement, BoardSight, Content, Kit, Outline
from vision.board._kit.advice import SMALLEST_ZOOM, advice_on
from vision.board._kit.colours import Palette, Samples
from vision.board._kit.counters import Looks, Shapes
from vision.board._kit.docks import Dock, docks_of
from vision.board._kit.finder import Finder
from vision.board._kit.lie import View
from vision.board._kit.places import Places
from vision.board._kit.reading import read
from vision.board._kit.sheet import BLURS, PER_MILLIMETRE
from vision.pixels import Array, Image

_OTHER_BLUR = 0.12


class KitReader:
    """What it keeps from earlier pictures saves work, and follows a part with covered markers."""

    def __init__(self, kit: Kit) -> None:
        self._kit, self._finder = kit, Finder(kit)
        self._shapes = Shapes(kit.counters, PER_MILLIMETRE * kit.millimetres)
        self._looks = Looks(self._shapes, Palette(), BLURS[0])
        self._places: dict[str, Places] = {}  # by part

    def look(self, picture: Image, serial: int, expected: Arrangement) -> BoardSight:
        """What is expected is no evidence of what is there, so it is not used."""
        size = (picture.shape[1], picture.shape[0])
        views = self._finder.views(picture)
        self._read(views, size)
        hands = np.vstack([np.zeros((0, 2)), *(one.hands for one in self._places.values())])
        fits: dict[str, frozenset[Content]] = {}
        outlines: dict[str, Outline] = {}
        parts: dict[str, Outline] = {}
        for name, view in views.items():
            sheet = view.sheet
            if view.lie.zoom >= SMALLEST_ZOOM:
                fits |= self._places[name].fits(hands)
            corners = view.lie(sheet.outlines).reshape(-1, 4, 2)
            outlines.update(zip(sheet.part.places, _outlines(corners, size), strict=True))
            [parts[name]] = _outlines(view.lie(sheet.corners(sheet.part.box))[None], size)
        readings = {name: places.reading for name, places in self._places.items()}
        advice = list(advice_on(self._kit, readings, float(picture[::16, ::16].max())))
        for dock in self._docks(list(views.values()), picture):
            [outlines[dock.name]] = _outlines(dock.corners[None], size)
            if dock.content is not None:
                fits[dock.name] = frozenset([dock.content])
            advice += filter(None, [dock.advice])
        return BoardSight(serial, fits, outlines, parts, advice=tuple(advice))

    def accept(self, picture: Image, arrangement: Arrangement) -> None:
        """It has nothing to learn: the print itself says what everything looks like."""

    def _read(self, views: dict[str, View], size: tuple[int, int]) -> None:
        last, looks = {name: one.reading for name, one in self._places.items()}, self._looks
        kept = {n: self._places[n] for n in views if n in last and last[n].view is views[n]}
        new = {n: Samples(view, looks.palette) for n, view in views.items() if n not in kept}
        self._places = kept
        if not new:
            return
        palette = looks.palette.fitted([*new.values(), *(last[name].samples for name in kept)])
        blur = float(np.mean([BLURS[view.blur] for view in views.values()]))
        if palette is not looks.palette or abs(blur - looks.blur) > _OTHER_BLUR:
            self._looks = Looks(self._shapes, palette, blur)
        for name, samples in new.items():
            reading = read(views[name], samples, self._looks, size, last.pop(name, None))
            self._places[name] = Places(reading, self._shapes.radius)
            del views[name].flat
        self._looks.rest()

    def _docks(self, views: list[View], picture: Image) -> list[Dock]:
        like = next((part for part in self._kit.parts if not part.pose), None)
        return (
            [dock for host in views for dock in docks_of(host, views, like, picture)]
            if like
            else []
        )


def _outlines(corners: Array, size: tuple[int, int]) -> list[Outline]:
    return [tuple(map(tuple, one)) for one in ((corners + 0.5) / size).round(4).tolist()]
