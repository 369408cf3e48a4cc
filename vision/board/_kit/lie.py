"""Where a sheet lies in the picture, and how that is found from its print."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.appearance import _grey
from vision.board._kit.sheet import PATCH, Sheet, patches, relief
from vision.pixels import Array, Image

_ACROSS, _DOWN = np.array([(x, n - x) for n in range(4) for x in range(n + 1)]).T  # powers
_SPAN = 100  # pixels of the flat view in one unit of the polynomial
_LEEWAY = np.array([1000, 1000, 4, 0.5])[_ACROSS + _DOWN]  # of each term, in the same pixels
_ERROR = 0.4  # of a landmark
_REACH = 2.5  # a landmark is looked for once it is foreseen this closely
_ALIKE, _FEWEST_ALIKE = 0.7, 6
_WELL_MATCHED = 0.6  # of the landmarks
_LEAST_BLUR, _OWN_BLUR = 0.6, 0.65  # in the flat view, and in a sharp camera's own pixels
_STOP = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 8, 0.05)


@dataclass(frozen=True, eq=False)
class Lie:
    """A cubic from the flat view to the picture, which takes in tilt, the lens and curled paper."""

    size: tuple[int, int]
    terms: Array

    def __call__(self, points: Array) -> Array:
        return np.asarray(powers(points, self.size) @ self.terms)

    def slope(self, point: Array) -> Array:
        """Its rows are the steps in the picture for one across and one down."""
        here, *beside = self(point + np.array([(0, 0), (1, 0), (0, 1)]))
        return np.asarray(beside - here)

    @property
    def zoom(self) -> float:
        """Pixels of the picture in one of the flat view."""
        return float(abs(np.linalg.det(self.terms[1:3])) ** 0.5 / _SPAN)

    def maps(self) -> list[Array]:
        """Where each pixel of the flat view is. They are quickly made, and too large to keep."""
        x, y = (((np.arange(n) - n / 2) / _SPAN)[:, None] for n in self.size)
        across, down = (x**_ACROSS).astype(np.float32), y**_DOWN
        return [(down * terms).astype(np.float32) @ across.T for terms in self.terms.T]

    def flat(self, picture: Image) -> Image:
        x, y = self.maps()
        left, top = (max(int(axis[::8, ::8].min()) - 16, 0) for axis in (x, y))
        right, bottom = (max(int(axis[::8, ::8].max() + 16 * self.zoom), 0) for axis in (x, y))
        seen = picture[top:bottom, left:right]
        if not seen.size or not 0.2 < self.zoom < 20:
            return np.zeros((*x.shape, *picture.shape[2:]), np.uint8)
        seen = cv2.GaussianBlur(seen, (2 * round(self.zoom * 0.7) + 1,) * 2, self.zoom * 0.45)
        flat = cv2.remap(seen, x - left, y - top, cv2.INTER_LINEAR, borderMode=cv2.BORDER_REPLICATE)
        # A near camera is sharper than any of BLURS, and its thin lines would seem too bright.
        lacking = _LEAST_BLUR**2 - (_OWN_BLUR / self.zoom) ** 2
        return cv2.GaussianBlur(flat, (3, 3), lacking**0.5) if lacking > 0.1 else flat


@dataclass(eq=False)
class View:
    """A sheet as one picture shows it."""

    sheet: Sheet
    lie: Lie
    flat: Image  # until it has been read
    matched: Array  # which landmarks are seen where they belong
    blur: int  # which of BLURS


def powers(points: Array, size: tuple[int, int]) -> Array:
    x, y = ((np.reshape(points, (-1, 2)) - np.divide(size, 2)) / _SPAN).T
    xx, yy = x * x, y * y
    return np.array([np.ones_like(x), y, x, yy, x * y, xx, yy * y, x * yy, xx * y, xx * x]).T


def rough_lie(sheet: Sheet, points: Array, seen_at: Array) -> Lie:
    terms = np.zeros((len(_LEEWAY), 2))
    terms[:3] = np.linalg.lstsq(powers(points, sheet.size)[:, :3], seen_at, rcond=None)[0]
    return Lie(sheet.size, terms)


def view_from(sheet: Sheet, picture: Image, points: Array, seen_at: Array) -> View | None:
    """Starts from a few points whose places are roughly known, and works outwards from them."""
    grounds, start = powers(points, sheet.size), rough_lie(sheet, points, seen_at)
    weights = np.full(len(points), 0.3)
    lie, doubt = _fitted(start, grounds, seen_at, weights)
    landmarks, tried = powers(sheet.landmarks, sheet.size), np.zeros(len(sheet.landmarks), bool)
    for _ in range(10):
        unsureness = ((landmarks @ doubt) * landmarks).sum(1)
        fewest = min(int(tried.sum()) + 10, len(tried) - 1)
        is_last, tried = tried.all(), unsureness <= max(_REACH**2, np.sort(unsureness)[fewest])
        found, is_alike = _followed(sheet, _grey(lie.flat(picture)), tried)
        lie, doubt = _fitted(
            start,
            np.vstack([grounds, landmarks[is_alike]]),
            np.vstack([seen_at, lie(found[is_alike])]),
            np.concatenate([weights, np.ones(is_alike.sum())]),
        )
        if is_last or not is_alike.any():
            break
    return view_near(sheet, picture, lie)


def view_near(sheet: Sheet, picture: Image, lie: Lie) -> View | None:
    """Follows a sheet that is where it was, or within a few millimetres."""
    view = _settled(sheet, picture, lie)
    if view and view.matched.mean() < _WELL_MATCHED and (straight := _straightened(view)):
        again = _settled(sheet, picture, straight)
        if again and again.matched.sum() > view.matched.sum():
            return again
    return view


def _straightened(view: View) -> Lie | None:
    """As flat paper would lie. A pattern that repeats can lead a corner of the cubic astray."""
    sheet, points = view.sheet, view.sheet.landmarks.astype(float)
    if len(matched := points[view.matched]) < _FEWEST_ALIKE:
        return None
    onto = cv2.findHomography(matched, view.lie(matched), cv2.RANSAC, view.lie.zoom)[0]
    if onto is None:
        return None
    seen_at = cv2.perspectiveTransform(points[None], onto)[0]
    start = rough_lie(sheet, points, seen_at)
    return _fitted(start, powers(points, sheet.size), seen_at, np.ones(len(points)))[0]


def _settled(sheet: Sheet, picture: Image, lie: Lie) -> View | None:
    start, every = lie, np.ones(len(sheet.landmarks), bool)
    for tries_left in (2, 1, 0):
        flat = lie.flat(picture)
        found, is_alike = _followed(sheet, _grey(flat), every)
        if is_alike.sum() < _FEWEST_ALIKE:
            return None
        grounds = powers(sheet.landmarks[is_alike], sheet.size)
        better, _ = _fitted(start, grounds, lie(found[is_alike]), np.ones(len(grounds)))
        if not tries_left or np.abs(grounds @ (better.terms - lie.terms)).max() < 0.4 * lie.zoom:
            break
        lie = better
    return view_of(sheet, lie, flat)


def view_of(sheet: Sheet, lie: Lie, flat: Image) -> View:
    likeness = (sheet.patches * patches(_grey(flat), sheet.landmarks)).sum(2)
    matched = likeness.max(0) > _ALIKE
    return View(sheet, lie, flat, matched, int(likeness[:, matched].sum(1).argmax()))


def _followed(sheet: Sheet, grey: Array, wanted: Array) -> tuple[Array, Array]:
    """Where each landmark is in this flat view, and whether what is there looks like it."""
    found = sheet.landmarks.astype(np.float32)
    found[wanted] = cv2.calcOpticalFlowPyrLK(
        sheet.relief,
        relief(grey),
        found[wanted],
        None,
        winSize=(PATCH - 2, PATCH - 2),
        maxLevel=1,
        criteria=_STOP,
    )[0]
    likeness = (sheet.patches[2] * patches(grey, found.round().astype(int))).sum(1)
    is_near = np.abs(found - sheet.landmarks).max(1) < 8
    return found, wanted & is_near & (likeness > _ALIKE)


def _fitted(start: Lie, grounds: Array, seen_at: Array, weights: Array) -> tuple[Lie, Array]:
    """It stays near `start` where no point says otherwise. Also gives its terms' covariance."""
    missed, trust = (seen_at - grounds @ start.terms) / start.zoom, weights
    for allowed in (3, 1.5, 0.8, 0.8):
        weighted = grounds.T * trust / _ERROR**2
        doubt = np.linalg.inv(weighted @ grounds + np.diag(_LEEWAY**-2.0))
        change = doubt @ weighted @ missed
        trust = weights / (1 + ((missed - grounds @ change) ** 2).sum(1) / allowed**2) ** 2
    return Lie(start.size, start.terms + change * start.zoom), doubt
