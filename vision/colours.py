"""A die's body and mark colours, for games that tell dice apart."""

import numpy as np

from vision.pixels import Array, Image, _cut_roughly

SIDE = 20
_WITHIN = np.flatnonzero(np.hypot(*(np.mgrid[:SIDE, :SIDE] - (SIDE - 1) / 2)) < SIDE / 2)
_MARKED = len(_WITHIN) // 25 + 1  # even a lone pip covers a twentieth of the disc


def colours(image: Image, x: float, y: float, size: float) -> tuple[str, str]:
    """Body, then marks, as `#rrggbb`. A disc stays on the face however the die is turned."""
    pixels = _cut_roughly(image, x, y, size * 0.9, SIDE).reshape(-1, 3).take(_WITHIN, axis=0)
    channels = pixels.T.astype(np.int32, order="C")
    body = np.sort(channels)[:, len(pixels) // 2, None]
    unlike = np.abs(channels - body).sum(axis=0).argsort()[-_MARKED:]
    return _hex(body.ravel()), _hex(channels.take(unlike, axis=1).sum(axis=1) / _MARKED)


def _hex(bgr: Array) -> str:
    return "#" + bytes(map(round, bgr.tolist()))[::-1].hex()
