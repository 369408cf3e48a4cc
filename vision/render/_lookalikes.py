"""Things from the games cupboard and the desk that have been taken for dice."""

import itertools
import string

import numpy as np
from numpy.random import Generator

from vision.pixels import Array
from vision.render import paint
from vision.render.clutter import _SQUARE, _solid, _writing
from vision.render.marks import _PIPS
from vision.render.paint import any_colour, as_alpha, bgr, lay, log_uniform, turned


class _Sketch:
    """Draws about one spot of a canvas. Lengths are in the thing's own size."""

    def __init__(self, rng: Generator, canvas: Array, at: Array, size: float) -> None:
        self.rng, self.canvas, self.at, self.size = rng, canvas, at, size
        self.angle = rng.uniform(0, 6.28) if rng.random() < 0.6 else rng.integers(4) * np.pi / 2

    def mask(self) -> Array:
        return np.zeros(self.canvas.shape[:2], np.uint8)

    def place(self, points: Array | tuple[float, float]) -> Array:
        return np.asarray(self.at + turned(np.asarray(points) * self.size, self.angle))

    def discs(self, centres: Array, radius: float, line: float = 0) -> Array:
        """With `line`, only their outlines."""
        mask = self.mask()
        for x, y in self.place(np.reshape(centres, (-1, 2))):
            paint.disc(mask, x, y, radius * self.size)
            if line:
                paint.disc(mask, x, y, max((radius - line) * self.size - 1, 0), 0)
        return mask

    def boxes(self, centres: Array, sides: tuple[float, float], rounding: float = 0) -> Array:
        mask = self.mask()
        for centre in np.reshape(centres, (-1, 2)):
            outline = self.place(centre + _SQUARE * np.subtract(sides, rounding))
            paint.polygon(mask, outline)
            paint.stroke(mask, np.vstack([outline, outline[:1]]), rounding * self.size)
        return mask

    def print(self, mask: Array, colour: Array) -> None:
        lay(self.canvas, colour, as_alpha(mask))

    def raise_up(self, mask: Array, colour: Array, bulge: float) -> None:
        if mask.any():
            _solid(self.canvas, mask, colour, self.size * bulge, self.rng.uniform(0, 0.4))

    def text(self, at: Array, height: float, text: str) -> Array:
        shape = self.canvas.shape
        return _writing(self.rng, shape, self.place(at), height * self.size, text, self.angle)


_MIDDLE = np.zeros(2)


def add_lookalike(rng: Generator, canvas: Array, at: Array, edge: float) -> None:
    kinds = (_domino, _tiles, _keypad, _plug, _home, _track, _gear, _box, _draughts, _title)
    kind = kinds[rng.choice(len(kinds), p=np.array([3, 25, 6, 5, 6, 11, 12, 9, 4, 19]) / 100)]
    kind(rng, _Sketch(rng, canvas, at, edge * rng.uniform(0.85, 1.25)))


def _body_and_ink(rng: Generator) -> tuple[Array, Array]:
    pale = bgr(rng.uniform(0.08, 0.16), rng.uniform(0, 0.45), rng.uniform(0.7, 1))
    dark = any_colour(rng) * 0.25
    return (pale, dark) if rng.random() < 0.72 else (dark, pale)


def _domino(rng: Generator, sketch: _Sketch) -> None:
    body, ink = _body_and_ink(rng)
    sketch.raise_up(sketch.boxes(np.array([0.5, 0]), (2, 1), rng.uniform(0.03, 0.2)), body, 0.03)
    spacing, radius = rng.uniform(0.24, 0.3), rng.uniform(0.07, 0.11)
    for half, value in enumerate(rng.integers(1, 7, 2) * (1, rng.random() < 0.85)):
        if value:
            pips = np.array(_PIPS[value])[:, ::-1] * spacing + (half, 0)
            sketch.print(sketch.discs(pips, radius), ink if rng.random() < 0.8 else any_colour(rng))
    sketch.print(sketch.boxes(np.array([0.5, 0]), (0.03, rng.uniform(0.7, 0.85))), ink)
    if rng.random() < 0.4:
        sketch.print(sketch.discs(np.array([0.5, 0]), 0.06), bgr(0.12, 0.6, 0.7))


def _tiles(rng: Generator, sketch: _Sketch) -> None:
    """Words, with each letter's score in its corner."""
    body, ink = _body_and_ink(rng)
    pitch, height = rng.uniform(1.02, 1.15), rng.uniform(0.6, 0.9)
    row = [(n, 0) for n in range(-rng.integers(3), rng.integers(1, 4))]
    places = np.array(row + [(0, n) for n in (-1, 1, 2) if rng.random() < 0.35]) * pitch
    sketch.raise_up(sketch.boxes(places, (0.96, 0.96), rng.uniform(0, 0.15)), body, 0.025)
    letters = np.zeros(sketch.canvas.shape[:2], np.float32)
    for place in places:
        letters += sketch.text(place - 0.04, height, rng.choice(list(string.ascii_uppercase)))
        letters += sketch.text(place + 0.31, 0.25, str(rng.integers(1, 9)))
    lay(sketch.canvas, ink, np.minimum(letters, 1))


def _keypad(rng: Generator, sketch: _Sketch) -> None:
    body, ink = _body_and_ink(rng)
    places = np.array(list(itertools.product((-1, 0, 1), repeat=2))) * rng.uniform(1.08, 1.3)
    sketch.print(sketch.boxes(_MIDDLE, (4.6, 4.6)), body * rng.uniform(0.2, 1.1))
    sketch.raise_up(sketch.boxes(places, (1, 1), rng.uniform(0.05, 0.3)), body, 0.05)
    shift, height = rng.uniform(-0.22, 0, 2), rng.uniform(0.3, 0.55)
    signs = rng.choice(list(string.digits + "ASDFGE+-*"), len(places))
    letters = sum(sketch.text(at + shift, height, s) for at, s in zip(places, signs, strict=True))
    lay(sketch.canvas, ink, np.minimum(letters, 1))


def _plug(rng: Generator, sketch: _Sketch) -> None:
    """A USB plug, whose shell has two or four square holes."""
    sketch.raise_up(sketch.boxes(np.array([3, 0]), (4, 0.3)), case := any_colour(rng) * 0.6, 0.08)
    sketch.raise_up(sketch.boxes(_MIDDLE, (1.1, 1)), bgr(0.1, 0.1, rng.uniform(0.4, 1)), 0.03)
    sketch.raise_up(sketch.boxes(np.array([1.4, 0]), (1.8, 1.3), 0.2), case, 0.1)
    holes = np.array([(-0.1, -0.22), (-0.1, 0.22), (0.3, -0.22), (0.3, 0.22)])
    sketch.print(sketch.boxes(holes[: rng.choice([2, 2, 4])], (0.16, 0.18)), case * 0.2)


def _home(rng: Generator, sketch: _Sketch) -> None:
    """A corner of a race game: a printed field with four places, and a track that runs past."""
    field, line = any_colour(rng), any_colour(rng) * 0.3
    if rng.random() < 0.7:
        sketch.print(sketch.boxes(rng.uniform(-0.8, 0.8, 2), (3.2, 3.2)), any_colour(rng))
    if (shape := rng.random()) < 0.6:
        sketch.print(sketch.discs(_MIDDLE, 0.62), line)
        sketch.print(sketch.discs(_MIDDLE, 0.59), field)
    elif shape < 0.75:
        sketch.print(sketch.boxes(_MIDDLE, (1.1, 1.1)), line)
        sketch.print(sketch.boxes(_MIDDLE, (1.04, 1.04)), field)
    places, radius = _SQUARE * rng.uniform(0.32, 0.55), rng.uniform(0.08, 0.13)
    gap, steps = rng.uniform(0.7, 0.95), np.arange(-3, 4) * radius * rng.uniform(2.2, 2.8)
    track = [(gap + lane, gap - 0.6 + step) for lane in (0, radius * 2.5) for step in steps]
    spots = np.vstack([places, track, np.array(track)[:, ::-1]])
    sketch.print(sketch.discs(spots, radius), any_colour(rng))
    sketch.print(sketch.discs(spots[rng.random(len(spots)) < 0.3], radius), field)
    if rng.random() < 0.7:
        sketch.print(sketch.discs(spots, radius, 0.005), line)
    pawns = places[rng.random(4) < 0.4] + rng.normal(0, 0.03, 2)
    sketch.raise_up(sketch.discs(pawns, radius), field * 0.8, 0.04)


def _track(rng: Generator, sketch: _Sketch) -> None:
    """Rows of printed spaces or holes, with pegs in some."""
    pitch, lanes = log_uniform(rng, 0.25, 1.3), rng.integers(1, 4)
    spots = np.array(list(itertools.product(range(-4, 5), range(lanes)))) * pitch
    spots[:, 1] -= rng.integers(lanes) * pitch
    spots[:, 1] += spots[:, 0] ** 2 * rng.choice([0, 0, 0.15])
    if rng.random() < 0.5:
        sketch.print(sketch.discs(spots, pitch * 0.8), any_colour(rng))
    radius = pitch * rng.uniform(0.28, 0.47)
    sketch.print(sketch.discs(spots, radius), any_colour(rng))
    sketch.print(sketch.discs(spots, radius, pitch * rng.uniform(0.02, 0.1)), any_colour(rng) * 0.5)
    pegs, colour = spots[rng.random(len(spots)) < 0.3], any_colour(rng)
    sketch.raise_up(sketch.discs(pegs, radius * 0.9), colour, pitch * 0.1)
    sketch.raise_up(sketch.discs(pegs + pitch * 0.1, radius * 0.5), colour, pitch * 0.1)


def _gear(rng: Generator, sketch: _Sketch) -> None:
    """Line drawings, as on a printed cloth."""
    mask, width = sketch.mask(), sketch.size * rng.uniform(0.015, 0.06)
    angles = np.linspace(0, 6.283, 65)
    teeth = np.clip(np.sin(angles * rng.integers(4, 10)) * 3, -1, 1) * rng.uniform(0, 0.1)
    ring = np.column_stack([np.cos(angles), np.sin(angles)])
    for outline in (ring * (0.55 + teeth[:, None]), ring * rng.uniform(0.1, 0.35)):
        paint.stroke(mask, sketch.place(outline), width)
    for centre in ring[rng.integers(65, size=9)] * rng.uniform(1.1, 2, (9, 1)):
        shape = (ring, _SQUARE[[0, 1, 2, 3, 0]], rng.normal(0, 0.7, (5, 2)))[rng.integers(3)]
        paint.stroke(mask, sketch.place(centre + shape * rng.uniform(0.1, 0.6, 2)), width)
    sketch.print(mask, _body_and_ink(rng)[1])


def _box(rng: Generator, sketch: _Sketch) -> None:
    """A whole tray from far off, with dice in it no bigger than pips."""
    floor, sides = any_colour(rng) * rng.choice([0.1, 1]), (1.1, rng.uniform(0.9, 1.4))
    sketch.raise_up(sketch.boxes(_MIDDLE, (sides[0] + 0.1, sides[1] + 0.1)), any_colour(rng), 0.02)
    sketch.print(sketch.boxes(_MIDDLE, sides), floor)
    side, colour = rng.uniform(0.06, 0.16), any_colour(rng)
    for spot in rng.normal(0, 0.17, (rng.choice([1, 1, 2, 3, 5]), 2)):
        die = _Sketch(rng, sketch.canvas, sketch.place(spot), sketch.size * side)
        die.raise_up(die.boxes(_MIDDLE, (1, 1)), colour, 0.1)
        die.print(die.discs(np.array(_PIPS[int(rng.integers(1, 7))]) * 0.27, 0.06), 1 - colour)


def _draughts(rng: Generator, sketch: _Sketch) -> None:
    """A piece on a square is very like an ace."""
    pitch = log_uniform(rng, 0.3, 1.2)
    cells = np.array(list(itertools.product(range(-2, 3), repeat=2)))
    pale, dark = _body_and_ink(rng)
    sketch.print(sketch.boxes(_MIDDLE, (pitch * 5, pitch * 5)), pale)
    squares = cells[cells.sum(1) % 2 == 0] * pitch
    sketch.print(sketch.boxes(squares, (pitch, pitch)), dark)
    for colour in (pale, any_colour(rng) * 0.6):
        men = squares[rng.random(len(squares)) < 0.35] + rng.normal(0, pitch * 0.05, 2)
        sketch.raise_up(sketch.discs(men, pitch * rng.uniform(0.25, 0.4)), colour, pitch * 0.05)


def _title(rng: Generator, sketch: _Sketch) -> None:
    """A game's name on a panel of its board. The panel or each letter is as large as a die."""
    sketch.size *= log_uniform(rng, 1, 6) if rng.random() < 0.6 else 1
    corners = rng.integers(3, 7)
    angles = (np.arange(corners + 1) + 0.5) * 6.283 / corners + 1.57
    outline = np.column_stack([np.cos(angles), np.sin(angles) * rng.uniform(0.6, 1)]) * 0.7
    panel, border, ground = sketch.mask(), sketch.mask(), sketch.mask()
    paint.polygon(ground, sketch.place(outline * rng.uniform(1, 1.8)))
    paint.polygon(panel, sketch.place(outline))
    paint.stroke(border, sketch.place(outline), sketch.size * rng.uniform(0.01, 0.06))
    for mask in (ground, panel, border):
        sketch.print(mask, any_colour(rng))
    if rng.random() < 0.5:
        holes = np.concatenate(np.linspace(outline[:-1], outline[1:], rng.integers(3, 8))) * 1.3
        sketch.print(sketch.discs(holes, rng.uniform(0.04, 0.08)), any_colour(rng))
    word = "".join(rng.choice(list(string.ascii_uppercase), rng.integers(3, 8)))
    letters = sketch.text(_MIDDLE, min(1.4 / len(word), 110 / sketch.size), word)
    lay(sketch.canvas, _body_and_ink(rng)[rng.integers(2)], letters)
