"""Pieces of photographs as floors and as clutter. They have textures that no rule here draws."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Array, Image
from vision.render.paint import as_alpha, blur, lay, log_uniform, spread


def backdrop(rng: Generator, picture: Image, shape: tuple[int, int]) -> Array:
    height, width = shape
    spot = rng.uniform(0.15, 0.85, 2) * picture.shape[1::-1]
    place = _placing(rng, spot, np.array([width, height]) / 2, log_uniform(rng, 0.6, 2.2))
    part = cv2.warpAffine(picture, place, (width, height), borderMode=cv2.BORDER_REFLECT)
    return _tinted(rng, as_alpha(part))


def add_prop(rng: Generator, canvas: Array, prop: Array, at: Array, edge: float) -> Array:
    """Lays a cut-out (BGRA) on the canvas, with a shadow. Returns its alpha."""
    scale = edge * log_uniform(rng, 0.8, 5) / max(prop.shape[:2])
    if scale < 1:
        size = np.maximum(np.array(prop.shape[1::-1]) * scale, 1).astype(int).tolist()
        prop, scale = cv2.resize(prop, size, interpolation=cv2.INTER_AREA), 1
    place = _placing(rng, np.array(prop.shape[1::-1]) / 2, at, scale)
    layer = as_alpha(cv2.warpAffine(prop, place, canvas.shape[1::-1]))
    alpha = np.ascontiguousarray(layer[..., 3])
    drop = np.column_stack([np.eye(2), rng.normal(0, edge * 0.12, 2)])
    shadow = blur(cv2.warpAffine(alpha, drop, alpha.shape[::-1]), edge * 0.08)
    canvas *= spread(1 - shadow * np.float32(rng.uniform(0.1, 0.7)))
    lay(canvas, _tinted(rng, np.ascontiguousarray(layer[..., :3])), alpha)
    return alpha


def _placing(rng: Generator, source: Array, target: Array, scale: float) -> Array:
    degrees = rng.uniform(0, 360) if rng.random() < 0.7 else 90 * rng.integers(4)
    matrix = cv2.getRotationMatrix2D(source.tolist(), float(degrees), scale)
    matrix[:, 2] += target - source
    return matrix


def _tinted(rng: Generator, layer: Array) -> Array:
    order = rng.permutation(3) if rng.random() < 0.4 else np.arange(3)
    return cv2.transform(layer, np.diag(rng.uniform(0.65, 1.1, 3))[order])
