"""A die's body and mark colours, for games that tell dice apart."""

import numpy as np

from vision.pixels import Array, Image, cut

SIDE = 20
_WITHIN = np.hypot(*(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2)) < SIDE / 2


def colours(image: Image, x: float, y: float, size: float) -> tuple[str, str]:
    """Body, then marks, as `#rrggbb`. A disc stays on the face however the die is turned."""
    pixels = cut(image, x, y, size * 0.9, SIDE)[_WITHIN].astype(np.float32)
    body = np.sort(pixels, axis=0)[len(pixels) // 2]
    # Even a lone pip covers a twentieth of the disc.
    unlike = np.abs(pixels - body).sum(axis=1).argsort()[-len(pixels) // 25 :]
    return _hex(body), _hex(pixels[unlike].mean(axis=0))


def _hex(bgr: Array) -> str:
    return "#" + bytes(round(float(level)) for level in bgr[::-1]).hex()
