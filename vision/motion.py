"""Tells movement from noise, flicker and soft shadows, cheaply enough for every frame."""

import math

import cv2
import numpy as np

from vision.pixels import Array, Image

THUMBNAIL_AREA = 240 * 180
LEAST_PIXELS = 3
RESTLESS_SECONDS = 4.0
PAUSE_SECONDS = 0.7
_NEIGHBOURS = np.ones((3, 3), np.uint8)


def _thumbnail(image: Image) -> Array:
    height, width = image.shape[:2]
    scale = min(math.sqrt(THUMBNAIL_AREA / (width * height)), 1)
    across, down = max(round(width * scale), 1), max(round(height * scale), 1)
    # Four samples a pixel halve the noise, and cost the same however large the frame is.
    samples = cv2.resize(image, (2 * across, 2 * down), interpolation=cv2.INTER_NEAREST)
    grey = cv2.cvtColor(samples, cv2.COLOR_BGR2GRAY)
    return cv2.resize(grey, (across, down), interpolation=cv2.INTER_AREA).astype(np.float32)


def _row_light(thumbnail: Array) -> Array:
    return np.asarray(cv2.reduce(thumbnail, 1, cv2.REDUCE_AVG) + 1)


class MotionMeter:
    """Compares each frame with the last one that moved, so that a slow creep adds up."""

    def __init__(self, image: Image) -> None:
        self._hold(_thumbnail(image))
        self._stirred_at = np.full(self._anchor.shape, -math.inf)
        self._stirring_since = np.zeros(self._anchor.shape)

    def moved(self, image: Image, seconds: float) -> bool:
        thumbnail = _thumbnail(image)
        # Mains flicker comes in bands, so the light is matched row by row.
        change = thumbnail * (self._light / _row_light(thumbnail)) - self._anchor
        change = np.abs(change - cv2.blur(change, (15, 15)))
        noise = min(max(6 * cv2.mean(change)[0], 7), 28)
        mask = change > self._slack + noise
        if np.count_nonzero(mask) < LEAST_PIXELS:
            return False
        self._hold(thumbnail)
        return np.count_nonzero(mask & ~self._restless(mask, seconds)) >= LEAST_PIXELS

    def _restless(self, mask: Array, seconds: float) -> Array:
        """Movement that goes on and on at the picture's edge: an elbow, a screen, a curtain.

        A spinning die goes on and on too, but touches no edge.
        """
        near = cv2.dilate(mask.astype(np.uint8), np.ones((25, 25), np.uint8))
        is_near = near > 0
        self._stirring_since[is_near & (seconds - self._stirred_at > PAUSE_SECONDS)] = seconds
        self._stirred_at[is_near] = seconds
        _, patches = cv2.connectedComponents(near)
        at_edge = np.concatenate([patches[0], patches[-1], patches[:, 0], patches[:, -1]])
        is_long = seconds - self._stirring_since > RESTLESS_SECONDS
        return np.asarray(is_long & np.isin(patches, at_edge))

    def _hold(self, thumbnail: Array) -> None:
        self._anchor = thumbnail
        self._light = _row_light(thumbnail)
        # Sharp edges may tremble by part of a pixel, as they do under a hand-held camera.
        self._slack = 0.25 * cv2.morphologyEx(thumbnail, cv2.MORPH_GRADIENT, _NEIGHBOURS)
