"""What dice are thrown on: felt, wood, cloth, paper, stone, boards and trays."""

from collections.abc import Callable

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Array
from vision.render import paint
from vision.render.paint import any_colour, as_alpha, blur, clouds, lay, log_uniform, noise, spread

Shape = tuple[int, int]


def random_surface(rng: Generator, shape: Shape, edge: float) -> Array:
    """`edge` is a die's edge in pixels, so that patterns can be as big as dice or pips."""
    kinds, weights = zip(*_KINDS, strict=True)
    surface: Array = kinds[rng.choice(len(kinds), p=weights)](rng, shape, edge)
    fibres = noise(rng, shape, log_uniform(rng, 1, 3.5)) * log_uniform(rng, 0.005, 0.14)
    surface *= spread(1 + fibres + noise(rng, shape, 90) * rng.uniform(0, 0.1))
    if rng.random() < 0.1:  # fibres that catch the light
        sparks = np.clip(
            noise(rng, shape, rng.uniform(1, 2.5)) + noise(rng, shape, 70) * 0.5 - 1.6, 0, 1
        )
        surface += spread(sparks * rng.uniform(0.1, 0.6))
    if rng.random() < 0.25:
        _add_crumbs(rng, surface, edge)
    return surface


def _axes(rng: Generator, shape: Shape) -> tuple[Array, Array]:
    """Pixel coordinates, turned at random and slightly rippled."""
    y, x = np.ogrid[: shape[0], : shape[1]]
    angle = rng.uniform(0, np.pi) if rng.random() < 0.7 else rng.normal(0, 0.03)
    cos, sin = np.cos(angle), np.sin(angle)
    ripple = noise(rng, shape, 60) * log_uniform(rng, 0.1, 4)
    along, across = (x * cos + y * sin).astype("f"), (y * cos - x * sin).astype("f")
    return along + ripple, across - ripple


def _tiled(rng: Generator, shape: Shape, tile: Array, along: float, across: float) -> Array:
    u, v = _axes(rng, shape)
    return cv2.remap(tile, u / along, v / across, cv2.INTER_LINEAR, borderMode=cv2.BORDER_WRAP)


def _plain(rng: Generator, shape: Shape, edge: float) -> Array:
    pale, dark = paint.bgr(rng.random(), 0.06, rng.uniform(0.6, 1)), any_colour(rng) * 0.25
    return paint.flat(shape, (pale, dark, any_colour(rng))[rng.integers(3)])


def _wood(rng: Generator, shape: Shape, edge: float) -> Array:
    grain = _tiled(rng, shape, clouds(rng, (96, 96), 6), rng.uniform(6, 40), rng.uniform(0.5, 3))
    rings = np.sin(noise(rng, shape, rng.uniform(40, 120), 3) * rng.uniform(4, 20))
    shade = 1 + grain * log_uniform(rng, 0.02, 0.25) + rings * rng.uniform(0, 0.07)
    if rng.random() < 0.35:
        knots = np.zeros(shape, np.uint8)
        for _ in range(rng.integers(1, 4)):
            x, y = rng.uniform(0, shape[::-1])
            paint.disc(knots, x, y, edge * rng.uniform(0.08, 0.4))
        shade *= 1 - blur(as_alpha(knots), edge * rng.uniform(0.03, 0.15)) * rng.uniform(0.3, 0.8)
    return np.asarray(paint.flat(shape, paint.wood_colour(rng)) * spread(shade.astype("f")))


def _cloth(rng: Generator, shape: Shape, edge: float) -> Array:
    u, v = _axes(rng, shape)
    pitch = 6.28 / max(edge * log_uniform(rng, 0.06, 0.6), 2.5)
    weave = np.sin(u * pitch) * np.sin(v * pitch * rng.uniform(0.6, 1.4))
    tufts = noise(rng, shape, max(3 / pitch, 1))
    shade = 1 + weave * rng.uniform(0, 0.45) + tufts * rng.uniform(0.03, 0.3)
    return np.asarray(paint.flat(shape, any_colour(rng)) * spread(shade.astype("f")))


def _stone(rng: Generator, shape: Shape, edge: float) -> Array:
    surface = paint.flat(shape, any_colour(rng))
    for _ in range(rng.integers(1, 4)):
        patches = clouds(rng, shape, log_uniform(rng, 3, 70), 4) - rng.uniform(0, 1)
        lay(surface, any_colour(rng), np.clip(patches * log_uniform(rng, 0.2, 4), 0, 1))
    return surface


def _ruled(rng: Generator, shape: Shape, edge: float) -> Array:
    """Squared paper, stripes and tartan."""
    surface = _plain(rng, shape, edge)
    u, v = _axes(rng, shape)
    for _ in range(rng.integers(1, 3)):
        pitch, colour = max(edge * log_uniform(rng, 0.2, 2.5), 4), any_colour(rng)
        width = rng.uniform(0.4, 1.2) if rng.random() < 0.5 else pitch * rng.uniform(0.1, 0.3)
        strength = rng.uniform(0.2, 0.8)
        for axis in (u, v)[: 2 if rng.random() < 0.75 else 1]:
            lay(surface, colour, np.clip(width - np.abs(axis % pitch - pitch / 2), 0, 1) * strength)
    return surface


def _mosaic(rng: Generator, shape: Shape, edge: float) -> Array:
    """Squares of about a die's size: a game board, tiles or a printed mat."""
    palette = np.array([any_colour(rng) for _ in range(rng.integers(2, 6))])
    cells = palette[rng.integers(len(palette), size=(8, 8))] * rng.uniform(0.7, 1.1, (8, 8, 1))
    tile = cv2.resize(cells.astype("f"), (192, 192), interpolation=cv2.INTER_NEAREST)
    if rng.random() < 0.6:
        tile[::24] = tile[:, ::24] = any_colour(rng)
    scale = edge * log_uniform(rng, 0.5, 2.2) / 24
    return _tiled(rng, shape, tile, scale, scale)


def _board(rng: Generator, shape: Shape, edge: float) -> Array:
    """Illustrated tiles with a numbered round token on each."""
    tile = cv2.resize(_jumble(rng, (192, 192), edge), (128, 128), interpolation=cv2.INTER_AREA)
    borders, tokens, figures = np.zeros((3, 128, 128), np.uint8)
    radius, corners = rng.uniform(7, 15), np.radians(np.arange(7) * 60 + 30)
    for x, y in ((32, 32), (96, 32), (0, 96), (64, 96), (128, 96)):
        paint.stroke(borders, (x, y) + np.stack([np.cos(corners), np.sin(corners)], 1) * 37, 4)
        paint.disc(tokens, x, y, radius)
        text, scale = str(rng.integers(2, 13)), radius / 24
        corner = (round(x - 10 * scale * len(text)), round(y + 10 * scale))
        cv2.putText(figures, text, corner, cv2.FONT_HERSHEY_SIMPLEX, scale, (255,), 1, cv2.LINE_AA)
        for dot in range(dots := int(rng.integers(0, 6))):  # its odds, under the number
            paint.disc(figures, x + (dot - dots / 2 + 0.5) * radius / 4, y + radius * 0.65, 0.4)
    card = paint.bgr(rng.uniform(0.08, 0.16), rng.uniform(0, 0.4), rng.uniform(0.7, 1))
    for colour, mask in ((card * 0.9, borders), (card, tokens), (any_colour(rng) * 0.4, figures)):
        lay(tile, colour, as_alpha(mask))
    scale = edge * log_uniform(rng, 1.2, 4) / 64
    return _tiled(rng, shape, tile, scale, scale * rng.uniform(0.7, 1))


def _dotted(rng: Generator, shape: Shape, edge: float) -> Array:
    """Polka dots and perforations, the classic false pips."""
    surface = _plain(rng, shape, edge)
    dot = np.zeros((32, 32), np.uint8)
    paint.disc(dot, 16, 16, rng.uniform(3, 11))
    scale = max(edge * log_uniform(rng, 0.2, 1.2), 5) / 32
    lay(surface, any_colour(rng), blur(_tiled(rng, shape, as_alpha(dot), scale, scale), 0.6))
    return surface


def _jumble(rng: Generator, shape: Shape, edge: float) -> Array:
    """Overlapping shapes of every size, which have much the statistics of a photograph."""
    picture = (_plain(rng, shape, edge) * 255).astype(np.uint8)
    palette = [any_colour(rng) for _ in range(rng.integers(2, 8))]
    for _ in range(rng.integers(15, 140)):
        colour = (palette[rng.integers(len(palette))] * rng.uniform(150, 255)).tolist()
        centre, reach = rng.uniform(0, shape[::-1]), log_uniform(rng, 2, 70)
        if rng.random() < 0.5:
            box = (tuple(centre), (reach, reach * rng.uniform(0.2, 1)), rng.uniform(0, 180))
            cv2.ellipse(picture, box, colour, -1, cv2.LINE_AA)
        else:
            corners = centre + rng.normal(0, reach / 2, (rng.integers(3, 6), 2))
            cv2.fillPoly(picture, [corners.astype(np.int32)], colour, cv2.LINE_AA)
    return blur(as_alpha(picture), rng.uniform(0, 1.5))


def _add_crumbs(rng: Generator, surface: Array, edge: float) -> None:
    crumbs = np.zeros(surface.shape[:2], np.uint8)
    for _ in range(int(log_uniform(rng, 3, 120))):
        spot = rng.uniform(0, crumbs.shape[::-1])
        if rng.random() < 0.7:
            paint.disc(crumbs, spot[0], spot[1], edge * log_uniform(rng, 0.005, 0.1))
        else:
            paint.stroke(crumbs, spot + rng.normal(0, edge * 0.12, (3, 2)), 1)
    lay(surface, np.full(3, rng.choice([0.03, 0.9])), as_alpha(crumbs) * rng.uniform(0.3, 1))


def random_tray(rng: Generator, surface: Array, edge: float) -> Array:
    """Paints a round or square tray's walls and the table beyond. Returns the floor's mask."""
    shape = (surface.shape[0], surface.shape[1])
    u, v = _axes(rng, shape)
    x, y = (int(n * rng.uniform(0.25, 0.75)) for n in shape[::-1])
    u, v = u - u[y, x], v - v[y, x]
    reach = max(edge * 0.9, shape[0] * rng.uniform(0.2, 0.6))
    is_round = rng.random() < 0.4
    beyond = (np.hypot(u, v) if is_round else np.maximum(abs(u), abs(v) * 0.8)) - reach
    wall, rim = edge * rng.uniform(0.15, 1.3), edge * rng.uniform(0.08, 0.7)
    material = (_wood if rng.random() < 0.5 else _plain)(rng, shape, edge)
    facing = np.cos(np.arctan2(v, u) + rng.uniform(0, 6.28)).astype("f")
    surface *= spread(1 - rng.uniform(0, 0.5) * np.clip(1 + beyond / (edge * 0.6), 0, 1))
    lay(surface, material * spread(0.62 + facing * rng.uniform(0, 0.35)), np.clip(beyond, 0, 1))
    lay(surface, material, np.clip(beyond - wall, 0, 1))
    lay(surface, random_surface(rng, shape, edge), np.clip(beyond - wall - rim, 0, 1))
    return np.asarray(beyond < -edge * 0.3)


def add_cup(rng: Generator, surface: Array, at: Array, edge: float) -> None:
    """The rings of a cup that fits one die so closely that it could pass for the die."""
    y, x = np.ogrid[: surface.shape[0], : surface.shape[1]]
    across, down = at + rng.normal(0, edge * 0.15, 2)
    beyond = np.hypot(x - across, y - down) / edge - rng.uniform(0.8, 1.3)
    rings = np.interp(beyond, np.linspace(0, 1.2, 12), [1, *rng.uniform(0.45, 1.5, 11)])
    surface *= spread(rings.astype("f"))


_KINDS: list[tuple[Callable[[Generator, Shape, float], Array], float]] = [
    (_plain, 0.27),
    (_board, 0.05),
    (_wood, 0.18),
    (_cloth, 0.13),
    (_stone, 0.1),
    (_ruled, 0.08),
    (_mosaic, 0.07),
    (_dotted, 0.04),
    (_jumble, 0.08),
]
