"""Colours, noise and blending that the other drawing modules share."""

import colorsys

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Array

SUBPIXEL_BITS = 4


def bgr(hue: float, saturation: float, value: float) -> Array:
    return np.array(colorsys.hsv_to_rgb(hue % 1, saturation, value)[::-1], np.float32)


def any_colour(rng: Generator) -> Array:
    saturation = rng.uniform(0, 0.2) if rng.random() < 0.35 else rng.uniform(0.2, 1)
    return bgr(rng.random(), saturation, rng.uniform(0.05, 1))


def wood_colour(rng: Generator) -> Array:
    return bgr(rng.uniform(0.04, 0.13), rng.uniform(0.12, 0.8), rng.uniform(0.3, 0.95))


def luma(colour: Array) -> float:
    return float(colour @ (0.114, 0.587, 0.299))


def log_uniform(rng: Generator, low: float, high: float) -> float:
    return float(np.exp(rng.uniform(np.log(low), np.log(high))))


def noise(rng: Generator, shape: tuple[int, ...], cell: float, stretch: float = 1.0) -> Array:
    """Smooth noise of about unit deviation, with features `cell` pixels high."""
    height, width = shape[:2]
    grid = (int(height / cell) + 2, int(width / (cell * stretch)) + 2)
    coarse = rng.standard_normal(grid, np.float32)
    return cv2.resize(coarse, (width, height), interpolation=cv2.INTER_CUBIC)


def clouds(rng: Generator, shape: tuple[int, ...], cell: float, octaves: int = 3) -> Array:
    total = noise(rng, shape, cell)
    for octave in range(1, octaves):
        total += noise(rng, shape, max(cell / 2.4**octave, 1)) * 0.55**octave
    return total


def blur(layer: Array, sigma: float) -> Array:
    if sigma < 0.3:
        return layer
    if sigma > 3:  # two box passes look the same and cost nothing extra as they widen
        box = (int(sigma * 1.2) * 2 + 1,) * 2
        return cv2.blur(cv2.blur(layer, box), box)
    return cv2.GaussianBlur(layer, (0, 0), sigma)


def spread(layer: Array) -> Array:
    """One channel as three; much faster to multiply by than a broadcast."""
    return cv2.merge([layer, layer, layer])


def flat(shape: tuple[int, ...], colour: Array) -> Array:
    return np.repeat(np.tile(colour.astype(np.float32), (1, shape[1], 1)), shape[0], axis=0)


def lay(canvas: Array, colour: Array, alpha: Array) -> None:
    """Paint a colour, or a whole layer, over the canvas in place."""
    layer = flat(canvas.shape, colour) if colour.ndim == 1 else colour
    canvas += (layer - canvas) * spread(alpha.astype(np.float32, copy=False))


def as_alpha(mask: Array) -> Array:
    return mask.astype(np.float32) * np.float32(1 / 255)


def fixed(points: Array) -> Array:
    """Coordinates for OpenCV's drawing calls with `shift=SUBPIXEL_BITS`."""
    return np.asarray(np.round(points * (1 << SUBPIXEL_BITS)), np.int32)


def disc(mask: Array, x: float, y: float, radius: float, level: int = 255) -> None:
    cx, cy, r = (round(n * (1 << SUBPIXEL_BITS)) for n in (x, y, radius))
    cv2.circle(mask, (cx, cy), max(r, 1), (level,), -1, cv2.LINE_AA, SUBPIXEL_BITS)


def polygon(mask: Array, points: Array, level: int = 255) -> None:
    cv2.fillPoly(mask, [fixed(points)], (level,), cv2.LINE_AA, SUBPIXEL_BITS)


def stroke(mask: Array, points: Array, width: float, level: int = 255) -> None:
    thickness = max(1, round(width))
    cv2.polylines(mask, [fixed(points)], False, (level,), thickness, cv2.LINE_AA, SUBPIXEL_BITS)


def turned(points: Array, radians: float) -> Array:
    cos, sin = np.cos(radians), np.sin(radians)
    return np.asarray(np.asarray(points) @ np.array([[cos, sin], [-sin, cos]]))


def unit(vector: Array) -> Array:
    return np.asarray(vector / np.linalg.norm(vector), np.float32)
