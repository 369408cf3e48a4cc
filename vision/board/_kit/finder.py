"""Finds the kit's parts in each picture, starting from where they last were."""

import cv2
import numpy as np

from vision._sights import Kit, Part
from vision.board._kit.docks import lies_among
from vision.board._kit.lie import View, view_from, view_near, view_of
from vision.board._kit.markers import Markers
from vision.board._kit.sheet import Sheet
from vision.pixels import Array, Image, shrink

# The share of its landmarks that a part must show: beside its marker, and in its old place with no
# marker showing.
_MARKED, _UNMARKED = 0.15, 0.55
# Where the parts in its docks say that it is: its likeness, and how many times less like it is
# any other way round.
_DOCKED, _LEAD = 0.7, 2.5
_COLOURED = 60  # levels between channels
_SMALL, _CHANGE = 4, 7  # a picture that is so many times smaller may change by so many levels
_MOST_LOST = 4  # parts that are out of sight and still remembered


class Finder:
    """A part that looks as it did keeps the very same view, so that it need not be read again."""

    def __init__(self, kit: Kit) -> None:
        self._kit = kit
        self._markers = Markers(pattern for part in kit.parts for pattern in part.markers)
        self._last: dict[str, View] = {}
        self._thumbnails: dict[View, Array] = {}  # of the picture that each marked one came from

    def views(self, picture: Image) -> dict[str, View]:
        """Markers are looked for only while a part is missing."""
        small = shrink(picture, picture.shape[1] // _SMALL or 1, picture.shape[0] // _SMALL or 1)
        views, unmarked = {}, {}
        for name, last in self._last.items():
            if last in self._thumbnails and _is_still(last, self._thumbnails[last], small):
                views[name] = last
                continue
            view = view_near(last.sheet, picture, last.lie)
            if view and self._is_marked(view, picture):
                views[name] = view
            elif view and not self._marks(view, picture) and view.matched.mean() >= _UNMARKED:
                unmarked[name] = view
        wanted = sum(bool(part.pose) + len(part.docks) for part in self._kit.parts)
        if len(views) < wanted or self._missing(views):
            found = self._markers.find(picture)
            for part in (part for part in self._kit.parts if part.name not in views):
                if view := self._by_markers(part, found, picture):
                    views[part.name] = view
        self._thumbnails = {view: self._thumbnails.get(view, small) for view in views.values()}
        views |= {name: view for name, view in unmarked.items() if not _is_taken(view, views)}
        for part in self._missing(views):
            if view := self._by_docks(part, views, picture):
                views[part.name] = view
        lost = [(name, view) for name, view in self._last.items() if not _is_taken(view, views)]
        self._last = views | dict(lost[:_MOST_LOST])
        return views

    def _missing(self, views: dict[str, View]) -> list[Part]:
        return [part for part in self._kit.parts if part.pose and part.name not in views]

    def _sheet(self, part: Part) -> Sheet:
        last = self._last.get(part.name)
        return last.sheet if last else Sheet(part, self._kit.millimetres)

    def _marks(self, view: View, picture: Image) -> list[bool]:
        """For each marker that can be read where this part has one, whether it is its own."""
        boxes, corners = view.sheet.part.markers.items(), view.sheet.corners
        read = [(self._markers.read(picture, view.lie(corners(box))), own) for own, box in boxes]
        return [one == (own, 0) for one, own in read if one]

    def _is_marked(self, view: View, picture: Image) -> bool:
        marks = self._marks(view, picture)
        return 2 * sum(marks) > len(marks) and view.matched.mean() >= _MARKED

    def _by_markers(self, part: Part, found: dict[int, Array], picture: Image) -> View | None:
        if not (own := [pattern for pattern in part.markers if pattern in found]):
            return None
        sheet = self._sheet(part)
        # All together, and then each alone, in case one was misread or is on another copy.
        for some in [own, *([pattern] for pattern in own if len(own) > 1)]:
            points = np.vstack([sheet.corners(part.markers[pattern]) for pattern in some])
            view = view_from(sheet, picture, points, np.vstack([found[one] for one in some]))
            if view and self._is_marked(view, picture):
                return view
        return None

    def _by_docks(self, host: Part, views: dict[str, View], picture: Image) -> View | None:
        """Counters may cover all its markers, so it is tried each way round beside the others."""
        loose = [view for view in views.values() if not view.sheet.part.pose]
        sheet = self._sheet(host)
        if len(lies := lies_among(sheet, loose)) < 2:
            return None
        flats = [lie.flat(picture) for lie in lies]
        likeness = np.array([_likeness_in_colour(sheet, flat) for flat in flats])
        second, best = likeness.argsort()[-2:]
        if likeness[best] < max(_DOCKED, 1 - (1 - likeness[second]) / _LEAD):
            return None
        return view_near(sheet, picture, lies[best]) or view_of(sheet, lies[best], flats[best])


def _likeness_in_colour(sheet: Sheet, flat: Image) -> float:
    """A correlation, over the coloured parts of the print alone."""
    seen, meant = (image - image.mean(2, keepdims=True) for image in (flat, sheet.print.pixels))
    is_coloured = sheet.paper & (np.ptp(meant, axis=2) > _COLOURED)
    if not is_coloured.any():
        return 0
    seen, meant = (one[is_coloured] - one[is_coloured].mean(0) for one in (seen, meant))
    return float(np.vdot(seen, meant) / (np.linalg.norm(seen) * np.linalg.norm(meant) + 1))


def _is_still(view: View, then: Image, now: Image) -> bool:
    if then.shape != now.shape:
        return False
    paper = np.zeros(now.shape[:2], np.uint8)
    corners = view.lie(view.sheet.corners(view.sheet.part.box)) / _SMALL
    cv2.fillConvexPoly(paper, corners.astype(np.int32), 1)
    x, y, width, height = cv2.boundingRect(paper)
    within = np.s_[y : y + height, x : x + width]
    return (
        bool(width) and cv2.norm(then[within], now[within], cv2.NORM_INF, paper[within]) <= _CHANGE
    )


def _is_taken(view: View, others: dict[str, View]) -> bool:
    """Whether it has been found elsewhere, or another part lies where it lay."""
    x, y = view.lie(np.divide(view.sheet.size, 2))[0]
    papers = (other.lie(other.sheet.corners(other.sheet.part.box)) for other in others.values())
    return view.sheet.part.name in others or any(
        cv2.pointPolygonTest(paper.astype(np.float32), (x, y), False) > 0 for paper in papers
    )
