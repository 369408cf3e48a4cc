"""A die's make: shape, material and marks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

from vision.pixels import Array
from vision.render.marks import Numerals, Pictures, Pips
from vision.render.paint import any_colour, bgr, clouds, log_uniform, luma, noise, wood_colour

GRAIN = 64  # side of the texture that is wrapped through the body


@dataclass(frozen=True, eq=False)
class Look:
    """All that is the same for every die of one make."""

    body: Array
    ink: Array
    marks: Pips | Numerals | Pictures
    rounding: float = 0.2  # edge radius, in half edges
    ball: float = 1.8  # radius of a sphere that cuts the corners off; above 1.73 it cuts nothing
    vein: Array | None = None  # the second colour of a marbled, wooden or speckled body
    grain: Array | None = None  # where the vein shows, 0 to 1
    accent: Array | None = None  # ink of the accented faces
    accented: tuple[int, ...] = ()
    clarity: float = 0.0  # 0 is opaque
    gloss: float = 0.4
    shine: float = 40.0
    dimple: float = 0.6
    ink_gloss: float = 0.5
    wear: float = 0.0  # how much of the ink has rubbed off
    dirt: float = 0.0
    seed: int = 0
    hollows: float = 0.0  # how much darker the rim and the shaded side of each mark are
    scuff: float = 0.0  # how much paler (or, below 0, darker) the edges are
    ring: float = 0.0  # how much darker a line round each mark is
    shape: str = "cube"  # or "d4", "d8", "d10", "d12", "d20" or "crystal"
    polish: float = 0.0  # how brightly the edges mirror the room's lamps

    def is_strange(self, value: int) -> bool:
        """Whether that face is anything but pips or a numeral on a cube."""
        is_picture = isinstance(self.marks, Pictures) and value in self.marks.faces
        return is_picture or self.shape != "cube"


def random_look(rng: Generator, fonts: Sequence[str] = (), numerals: float = 0.33) -> Look:
    """Any die that people own. `numerals` is the chance of numerals in place of pips."""
    marks = _numerals(rng, fonts) if rng.random() < numerals else _pips(rng)
    has_pips = isinstance(marks, Pips)
    clear = rng.random() < 0.22
    body = _body(rng, clear, has_pips)
    ink = _ink(rng, body, clear)
    vein, grain = _pattern(rng, body, ink, 0.2 if has_pips else 0.55)
    has_accent = has_pips and luma(body) > 0.6 and rng.random() < 0.25
    return Look(
        body=body,
        ink=ink,
        marks=marks,
        rounding=rng.uniform(0.03, 0.2) if clear or not has_pips else rng.uniform(0.04, 0.42),
        ball=rng.uniform(1.33, 1.58) if rng.random() < (0.5 if has_pips else 0.15) else 1.8,
        vein=vein,
        grain=grain,
        accent=bgr(rng.normal(0, 0.015), rng.uniform(0.7, 1), rng.uniform(0.55, 0.95)),
        accented=((1,), (1, 4), (1, 4), (1, 3, 5))[rng.integers(4)] if has_accent else (),
        clarity=rng.uniform(0.25, 0.95) if clear else 0.0,
        gloss=rng.uniform(0, 0.9),
        shine=log_uniform(rng, 6, 200),
        dimple=rng.uniform(0.2, 1.6) if rng.random() < 0.85 else 0.0,
        ink_gloss=rng.uniform(0, 1.3),
        wear=rng.uniform(0.1, 0.6) if rng.random() < 0.15 else 0.0,
        dirt=rng.uniform(0.1, 0.7) if rng.random() < 0.2 else 0.0,
        seed=int(rng.integers(1 << 30)),
        hollows=rng.uniform(0.1, 0.7) if rng.random() < 0.35 else 0.0,
        scuff=rng.uniform(-0.35, 0.35) if rng.random() < 0.2 else 0.0,
    )


def _pips(rng: Generator) -> Pips:
    spacing = rng.uniform(0.36, 0.62)
    radius = min(rng.uniform(0.11, 0.28), spacing * rng.uniform(0.44, 0.53))
    big_ace = rng.random() < 0.25
    return Pips(
        radius=radius,
        spacing=spacing,
        ace_scale=min(rng.uniform(1.2, 2.3), 0.48 / radius) if big_ace else 1.0,
        six_columns=rng.uniform(0.6, 1) if rng.random() < 0.4 else 1.0,
        six_rows=rng.uniform(1, 1.18),
        two_abreast=rng.random() < 0.12,
        hollow=rng.uniform(0.5, 0.75) if rng.random() < 0.03 else 0.0,
    )


def _numerals(rng: Generator, fonts: Sequence[str]) -> Numerals:
    flames = tuple(value for value in range(1, 7) if rng.random() < 0.6)
    has_flames = rng.random() < 0.25
    corner = rng.choice([-1, 1], 2) * (rng.uniform(0.5, 0.66), rng.uniform(0.1, 0.62))
    return Numerals(
        font=fonts[int(rng.integers(len(fonts)))] if fonts else None,
        height=rng.uniform(0.36, 0.62 if has_flames else 0.76),
        stretch=rng.uniform(0.8, 1.35),
        weight=int(rng.choice([0, 0, 0, 1, 2, 3])),
        slant=rng.normal(0, 0.05),
        is_penned=rng.random() < 0.3,
        flag=float(rng.choice([0, 0, 15, 22, 30, 36])),
        six_mark=str(rng.choice(["bar", "bar", "dot", "dot", ""])),
        flames=flames if has_flames else (),
        flame_at=(corner[0], corner[1]),
        flame_size=rng.uniform(0.14, 0.28),
    )


def _body(rng: Generator, clear: bool, has_pips: bool) -> Array:
    kind = rng.random()
    if not clear and kind < (0.42 if has_pips else 0.15):  # white to old ivory
        return bgr(rng.uniform(0.08, 0.17), rng.uniform(0, 0.65) ** 2, rng.uniform(0.75, 1))
    if kind > 0.84:
        return bgr(rng.normal(0, 0.02), rng.uniform(0.65, 1), rng.uniform(0.35, 1))
    if not clear and kind > 0.73:
        return bgr(rng.random(), rng.uniform(0, 0.5), rng.uniform(0.02, 0.2))
    if not clear and kind > 0.68:
        return wood_colour(rng)
    return bgr(rng.random(), rng.uniform(0.15, 1), rng.uniform(0.2, 1))


def _ink(rng: Generator, body: Array, clear: bool) -> Array:
    while True:
        kind = rng.random()
        if kind < 0.05:  # a tint of the body: thin paint, or dull gold on red
            return np.clip(body * 0.8 + bgr(0.12, rng.random(), rng.uniform(0.3, 0.5)), 0, 1)
        if kind < 0.4:
            ink = bgr(rng.random(), rng.uniform(0, 0.15), rng.uniform(0.75, 1))
        elif kind < (0.45 if clear else 0.72):
            ink = bgr(rng.random(), rng.uniform(0, 0.6), rng.uniform(0.02, 0.25))
        elif kind < 0.87:  # gold or yellow
            ink = bgr(rng.uniform(0.09, 0.16), rng.uniform(0.4, 0.95), rng.uniform(0.6, 1))
        else:
            ink = any_colour(rng)
        least = 0.2 if rng.random() < 0.3 else 0.35  # faint marks are rare
        if abs(luma(ink) - luma(body)) > least or np.abs(ink - body).max() > least + 0.4:
            return ink


def _pattern(
    rng: Generator, body: Array, ink: Array, chance: float
) -> tuple[Array | None, Array | None]:
    if rng.random() > chance:
        return None, None
    shape = (GRAIN, GRAIN)
    kind = rng.integers(5)
    if kind == 0:  # marbled
        grain = 0.5 + 0.5 * np.sin(clouds(rng, shape, rng.uniform(12, 40)) * rng.uniform(1, 4))
    elif kind == 1:  # speckled
        grain = (noise(rng, shape, rng.uniform(1, 2.5)) - rng.uniform(0, 1.2)) * 2
    elif kind == 2:  # wood grain
        grain = 0.4 + 0.3 * noise(rng, shape, rng.uniform(1.2, 4), 12)
    elif kind == 3:  # pearly: the body itself, paler in swirls
        swirls = clouds(rng, shape, rng.uniform(8, 30)) + noise(rng, shape, 3, 5) * rng.random()
        return body + (1 - body) * rng.uniform(0.3, 0.7), np.clip(0.3 + swirls * 0.4, 0, 1)
    else:  # two colours poured together
        grain = 0.5 + clouds(rng, shape, rng.uniform(20, 50)) * rng.uniform(0.4, 3)
    vein = any_colour(rng) if rng.random() < 0.5 else body * rng.uniform(0.3, 1.5) + 0.08
    if abs(luma(vein) - luma(ink)) < 0.2:  # makers keep their marks legible
        vein = (vein + body) / 2
    return np.clip(vein, 0, 1), np.clip(grain, 0, 1).astype(np.float32)
