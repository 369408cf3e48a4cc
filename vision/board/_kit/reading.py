"""Sorts a sheet's pixels into print, counters and things that are neither."""

from dataclasses import dataclass

import cv2
import numpy as np

from vision.board._kit.beneath import beneath, buried
from vision.board._kit.colours import WHITE, Palette, Samples, unlit
from vision.board._kit.counters import SIDE, Looks
from vision.board._kit.lie import View
from vision.board._kit.pieces import Piece, Search, covered
from vision.board._kit.sheet import BLURS, Mask, Packed
from vision.pixels import Array, Image

_SPECK, _HAND = 9, 110  # pixels: what is passed over, and what may be part of a hand
_CHANGE = 16  # levels
_STRIPS = 8  # a palette takes 64 bytes for each pixel that it is working on
_CLIPPED, _GLARE = 245, 150  # a level, and pixels


def disc(radius: int) -> Array:
    return cv2.getStructuringElement(cv2.MORPH_ELLIPSE, (2 * radius + 1,) * 2)


class Bare:
    """What a sheet may look like with nothing on it."""

    def __init__(self, view: View, palette: Palette) -> None:
        sheet, self.palette, self.blur = view.sheet, palette, view.blur
        shown = np.vstack([palette(rows) for rows in np.array_split(sheet.print.pixels, _STRIPS)])
        self.meant = Packed(cv2.GaussianBlur(shown, (0, 0), BLURS[view.blur]).astype(np.uint8))


def _bounds(meant: Image, palette: Palette, words: Array) -> tuple[Image, Image]:
    """The darkest and the lightest that each pixel may be."""
    darkest, lightest = cv2.erode(meant, disc(1)), cv2.dilate(meant, disc(1))
    contrast = max(palette.contrast, 0.7)
    darkest[words] = cv2.erode(meant, np.ones((5, 9), np.uint8))[words] * 0.8
    lightest[words] = cv2.dilate(meant, np.ones((7, 9), np.uint8))[words]
    dimmed = cv2.convertScaleAbs(darkest, alpha=1 - 0.12 * contrast)
    darkest = cv2.subtract(dimmed, np.full_like(dimmed, round(12 * contrast)))
    return darkest, cv2.convertScaleAbs(lightest, alpha=1.05, beta=22)


@dataclass(frozen=True, eq=False)
class Reading:
    """What lies on one sheet."""

    view: View
    samples: Samples
    bare: Bare
    judged: Image  # each part of the unlit view as it was when it was last searched
    pieces: list[Piece]
    hidden: Mask  # where there is something else, or the picture ends
    hands: Mask  # where that is large
    scraps: Mask  # where it is small, and is not left by the edge of a shadow
    white: float  # the paper's level in the picture
    is_cut_off: bool
    has_glare: bool


def read(
    view: View, samples: Samples, looks: Looks, size: tuple[int, int], last: Reading | None
) -> Reading:
    """Counters are looked for again only where the view has changed since the last reading."""
    is_out = view.sheet.paper & _is_beyond(view, size)
    paper, words = view.sheet.paper & ~is_out, view.sheet.words
    is_same = last and last.bare.palette is looks.palette and last.bare.blur == view.blur
    bare = last.bare if last and is_same else Bare(view, looks.palette)
    meant = bare.meant.pixels
    light = unlit(view, samples, looks.palette, meant)
    seen, (darkest, lightest) = light.seen, _bounds(meant, looks.palette, words)
    darker = paper & (_most(cv2.subtract(darkest, seen)) > 0)
    odd = darker | paper & (_most(cv2.subtract(seen, lightest)) > 0)
    known, wanted, judged = _unchanged(last, seen, paper)
    pieces = Search(looks, seen, meant, odd, paper).pieces(known, wanted)
    new = pieces[len(known) :]
    pieces += [
        *beneath(new, pieces, darker, looks.shapes),
        *buried(new, pieces, seen, meant, darker, looks.shapes),
    ]
    under = covered(pieces, odd.shape)
    # Round a counter lie its white edge, the side of its card and its shadow.
    is_dark = _most(cv2.subtract(cv2.convertScaleAbs(darkest, alpha=0.62), seen)) > 0
    rim, shade = cv2.dilate(under, disc(2)) > 0, cv2.dilate(under, disc(5)) > 0
    strange = odd & ~rim & (is_dark | ~shade)
    # The edge of a shadow leaves a thin line, and anything that lies across it leaves more.
    strange &= ~light.is_on_edge | (cv2.blur((odd & ~rim).astype(np.float32), (13, 13)) > 0.5)
    strange |= _is_blank(seen, meant, paper & ~shade & ~words)
    hidden, hands = _things(strange)
    scraps = hidden & ~hands & (cv2.dilate(light.is_on_edge.astype(np.uint8), disc(5)) == 0)
    return Reading(
        view,
        samples,
        bare,
        judged,
        pieces,
        Mask(hidden | is_out),
        Mask(hands),
        Mask(scraps),
        light.white,
        bool(is_out.any()),
        bool(np.count_nonzero(view.flat[hands].min(1) > _CLIPPED) > _GLARE),
    )


def _is_beyond(view: View, size: tuple[int, int]) -> Array:
    x, y = view.lie.maps()
    return np.asarray((x < 0) | (y < 0) | (x > size[0] - 1) | (y > size[1] - 1))


def _most(image: Image) -> Array:
    blue, green, red = cv2.split(image)
    return cv2.max(cv2.max(blue, green), red)


def _unchanged(last: Reading | None, seen: Image, paper: Array) -> tuple[list[Piece], Array, Image]:
    """The pieces that need no second look, where to look for others, and the new `judged`."""
    if last is None:
        return [], np.ones_like(paper), seen
    near = paper | (covered(last.pieces, paper.shape) > 0)
    changed = (_most(cv2.blur(cv2.absdiff(seen, last.judged), (3, 3))) > _CHANGE) & near
    changed |= last.hidden.pixels & (cv2.dilate(last.hands.pixels.view(np.uint8), disc(2)) == 0)
    stale: Array = cv2.dilate(changed.astype(np.uint8), disc(2))
    known = list(last.pieces)
    while gone := [piece for piece in known if (stale[piece.window] & piece.covers).any()]:
        known = [piece for piece in known if piece not in gone]
        stale |= covered(gone, paper.shape)  # so a pile is taken apart as a whole
    wanted = cv2.dilate(stale, np.ones((SIDE * 2 // 3,) * 2, np.uint8)) > 0
    judged = last.judged.copy()
    cv2.copyTo(seen, stale, judged)
    return known, wanted, judged


def _is_blank(seen: Image, meant: Image, is_open: Array) -> Array:
    """Where the print's lines are missing, as under a hand of the floor's own colour."""
    lines, printed = (_lines(image) * is_open for image in (seen, meant))
    both, own = (cv2.blur(other * printed, (11, 11)) for other in (lines, printed))
    return np.asarray((own > (WHITE / 110) ** 2) & (both < 0.3 * own) & (np.abs(printed) > 1.5))


def _lines(image: Image) -> Array:
    grey = cv2.cvtColor(image, cv2.COLOR_BGR2GRAY).astype(np.float32)
    return np.asarray((grey - cv2.blur(grey, (5, 5))).clip(-15, 15))


def _things(strange: Array) -> tuple[Array, Array]:
    """All but the specks, and the large ones among them."""
    joined = cv2.dilate(strange.astype(np.uint8), disc(2))
    labels: Array = cv2.connectedComponents(joined)[1]
    areas = np.bincount(labels[strange], minlength=labels.max() + 1)
    return strange & (areas >= _SPECK)[labels], strange & (areas >= _HAND)[labels]
