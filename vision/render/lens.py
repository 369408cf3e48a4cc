"""What a room and a cheap camera do to a picture."""

import cv2
import numpy as np
from numpy.random import Generator

from vision.pixels import Array, Image
from vision.render.paint import blur, clouds, log_uniform, noise, spread, stroke, turned
from vision.render.scene import to_image


def photograph(rng: Generator, canvas: Array, edge: float) -> Image:
    """Faults are kept in scale with a die's `edge`, so that its face stays legible."""
    shape = canvas.shape
    light = 1 + noise(rng, shape, 200) * rng.uniform(0, 0.22)
    if rng.random() < 0.3:  # a shadow or a sunbeam falls across everything
        shade = np.clip(clouds(rng, shape, 170, 2) * log_uniform(rng, 1, 25), 0, 1)
        light *= 1 - shade * rng.uniform(0.2, 0.7)
    if rng.random() < 0.05:  # mains flicker under a rolling shutter
        bands = np.sin(np.arange(shape[0], dtype="f") / rng.uniform(6, 30))[:, None]
        light *= 1 + bands * rng.uniform(0.05, 0.25)
    exposure = log_uniform(rng, 0.25, 0.7) if rng.random() < 0.12 else rng.uniform(0.7, 1.35)
    canvas = canvas * spread(np.maximum(light, 0.15) * exposure)
    brightest = float(canvas[::4, ::4].max())
    canvas *= max(0.3 / (brightest + 0.01), 1)  # a camera turns its gain up before all is black
    if rng.random() < 0.2:  # glare
        canvas += spread(np.clip(noise(rng, shape, 110), 0, 1.5) * rng.uniform(0, 0.25) * exposure)
    if rng.random() < 0.2:  # bright dice bleed into their surroundings
        canvas += blur(np.maximum(canvas - 0.55, 0), edge * rng.uniform(0.03, 0.12)) * rng.random()
    canvas = cv2.transform(canvas, np.diag(np.exp(rng.normal(0, 0.09, 3))))
    image = to_image(_defocus(rng, canvas, edge))
    curve = (np.arange(256) / 255) ** log_uniform(rng, 0.65, 1.35) * 255
    image = cv2.LUT(image, curve.astype(np.uint8))
    grain = noise(rng, shape, rng.uniform(1, 2)) * log_uniform(rng, 0.3, 6) * min(exposure + 0.3, 1)
    image = cv2.add(image, spread(grain), dtype=cv2.CV_8U)
    if rng.random() < 0.6:
        quality = int(rng.uniform(35 if edge > 30 else 60, 95))
        _, jpeg = cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])
        image = np.asarray(cv2.imdecode(jpeg, cv2.IMREAD_COLOR))
    return image


def _defocus(rng: Generator, canvas: Array, edge: float) -> Array:
    kind = rng.random()
    if kind < 0.1:  # shake
        streak = np.zeros((9, 9), np.uint8)
        reach = turned(np.array([min(edge * rng.uniform(0.02, 0.07), 4), 0]), rng.uniform(0, 3.14))
        stroke(streak, np.array([4 - reach, 4 + reach]), 1)
        return cv2.filter2D(canvas, -1, streak / np.float32(streak.sum()))
    if kind < 0.3:  # a phone's sharpening
        return np.asarray(canvas + (canvas - blur(canvas, rng.uniform(0.8, 2))) * rng.random())
    return blur(canvas, edge * log_uniform(rng, 0.004, 0.04))
