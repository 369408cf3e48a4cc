"""The less common makes of die: hard to see, or with faces that are not 1 to 6."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from numpy.random import Generator

from vision.pixels import Array
from vision.render._emblems import random_emblem
from vision.render._shapes import SHAPES
from vision.render.looks import GRAIN, Look, random_look
from vision.render.marks import Pictures, Pips
from vision.render.paint import bgr, luma, noise


def any_make(
    rng: Generator, fonts: Sequence[str], numerals: float, strange: float, symbols: Sequence[Array]
) -> Look:
    """`strange` is the chance of pictures for faces, or of a shape that is no cube."""
    kind = rng.random()
    if kind < strange * 0.45:
        look = _finished(rng, random_look(rng, fonts, 1))
        look = replace(look, shape=str(rng.choice(list(SHAPES))))
        return _pictured(rng, look, 6, symbols, fonts) if rng.random() < 0.25 else look
    look = _finished(rng, random_look(rng, fonts, numerals))
    if kind < strange:
        return _pictured(rng, look, int(rng.choice([3, 6, 6])), symbols, fonts)
    return look


def _finished(rng: Generator, look: Look) -> Look:
    """Strange dice get the same finishes as plain ones, or the finish would give them away."""
    has_pips = isinstance(look.marks, Pips)
    odds = (0.06, 0.12, 0.07, 0.05, 0.2) if has_pips else (0.33, 0.17, 0.02, 0, 0.03)
    choice = rng.choice(6, p=[*odds, 1 - sum(odds)])
    if choice == 4:
        return _matt(rng, look)
    if choice < 4:
        look = (_pearly, _glassy, _ringed, _round_faced)[choice](rng, look)
    return replace(look, polish=rng.uniform(0.2, 1)) if rng.random() < 0.4 else look


def _pictured(
    rng: Generator, look: Look, count: int, symbols: Sequence[Array], fonts: Sequence[str]
) -> Look:
    assert not isinstance(look.marks, Pictures)
    values = rng.permutation(6)[:count] + 1
    faces = {int(value): random_emblem(rng, symbols, fonts) for value in values}
    return replace(look, marks=Pictures(look.marks, faces))


def _matt(rng: Generator, look: Look) -> Look:
    """Black and white with no shine, as dominoes and printed spaces are too."""
    pale = bgr(rng.normal(0.13, 0.15), rng.random() ** 3, rng.uniform(0.8, 1))
    dark = bgr(0, 0, rng.uniform(0.01, 0.12))
    body, ink = (pale, dark) if rng.random() < 0.72 else (dark, pale)
    marks = look.marks
    if isinstance(marks, Pips):
        marks = replace(marks, radius=marks.spacing * rng.uniform(0.3, 0.5), ace_scale=1)
    gloss, ink_gloss = rng.random(2) ** 3
    dimple = rng.uniform(0, 1) * (rng.random() < 0.5)
    plain = Look(body, ink, marks, look.rounding, look.ball, seed=look.seed)
    return replace(plain, gloss=gloss / 2, ink_gloss=ink_gloss, dimple=dimple)


def _ringed(rng: Generator, look: Look) -> Look:
    """Pale pips on a pale body, which show mostly by the shade in their rims."""
    body = bgr(rng.random(), rng.uniform(0, 0.55) ** 2, rng.uniform(0.5, 0.92))
    return replace(
        look,
        body=body,
        ink=body + (1 - body) * rng.uniform(0.3, 1),
        accented=(),
        vein=None,
        clarity=look.clarity * 0.4,
        dimple=rng.uniform(0.5, 1.6),
        ring=rng.uniform(0.25, 0.7),
        scuff=rng.uniform(0, 0.9),
    )


def _round_faced(rng: Generator, look: Look) -> Look:
    """Cut from a ball, with faces of another shade than the corners."""
    body = bgr(rng.random(), rng.random() ** 2, rng.uniform(0.25, 0.7))
    ink = body + (1 - body) * rng.uniform(0.35, 1)
    ball, scuff = rng.uniform(1.3, 1.44), rng.choice([-0.6, 0.9, 0.9]) * rng.uniform(0.5, 1)
    return replace(look, body=body, ink=ink, accented=(), vein=None, ball=ball, scuff=scuff)


def _gold(rng: Generator) -> Array:
    return bgr(rng.uniform(0.06, 0.14), rng.uniform(0.3, 0.8), rng.uniform(0.7, 1))


def _pearly(rng: Generator, look: Look) -> Look:
    """Fine, bright swirls or glitter, which can stand out nearly as much as the marks."""
    shape, kind = (GRAIN, GRAIN), rng.random()
    body = bgr(rng.random(), rng.uniform(0.5, 1) * (rng.random() < 0.85), rng.uniform(0.08, 0.75))
    vein = np.clip(body * rng.uniform(1, 2.2) + rng.uniform(0, 0.45), 0, 0.9)
    if kind < 0.2:
        grain = noise(rng, shape, rng.uniform(1, 1.8)) - rng.uniform(0.3, 1.3)
    elif kind < 0.5:  # combed into streaks that run one way
        folds = noise(rng, shape, rng.uniform(8, 20), rng.uniform(2, 5)) * rng.uniform(2, 5)
        grain = (folds % 2) * rng.uniform(0.2, 0.5) + noise(rng, shape, 22) * 0.35
    else:
        folds = noise(rng, shape, rng.uniform(12, 30), rng.uniform(1, 3)) * rng.uniform(2, 7)
        grain = (np.sin(folds) + noise(rng, shape, 14) * 0.6) * rng.uniform(0.4, 1) + 0.15
    if kind > 0.85:  # swirled with black
        body, vein = vein, body * 0.2
    ink = _gold(rng) if rng.random() < 0.45 else bgr(0.12, rng.uniform(0, 0.1), 0.97)
    grain = np.clip(grain, 0, 1).astype(np.float32)
    return replace(look, body=body, vein=vein, grain=grain, ink=ink, clarity=0.0, accented=())


def _glassy(rng: Generator, look: Look) -> Look:
    """Colourless or pastel, and clear, with marks in gold, white or black."""
    body = bgr(rng.random(), rng.uniform(0, 0.85) * (rng.random() < 0.75), rng.uniform(0.65, 1))
    white = bgr(0, 0, rng.uniform(0.8, 1))
    ink = (_gold(rng), white, white, white, white * 0.1)[rng.integers(5)]
    if abs(luma(ink) - luma(body)) < 0.2:
        body = body * 0.8
    glitter = np.clip(noise(rng, (GRAIN, GRAIN), 1.3) - 0.5, 0, 1)
    return replace(
        look,
        body=body,
        ink=ink,
        vein=np.full(3, 1.8, np.float32) if rng.random() < 0.15 else None,
        grain=glitter,
        clarity=rng.uniform(0.4, 0.95),
        dimple=rng.uniform(0.4, 1.6),
        ring=rng.uniform(0.1, 0.4) * (rng.random() < 0.5),
    )
