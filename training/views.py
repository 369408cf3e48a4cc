"""Cuts batches of network inputs from scenes, never twice alike.

Places and arrows in a picture are complex numbers, x + iy.
"""

import math
import random
from functools import cache

import cv2
import numpy as np
import torch
from torch import Tensor

from vision.pixels import CROP, FACE_IN_CROP, Array, Image, standardise


def uniform(count: int, low: float, high: float) -> Tensor:
    return torch.rand(count) * (high - low) + low


def chance(count: int, odds: float) -> Tensor:
    return torch.rand(count) < odds


def scatter(count: int) -> Tensor:
    """Arrows whose x and y are each normal, with a deviation of 1."""
    return torch.complex(torch.randn(count), torch.randn(count))


def heading(radians: Tensor) -> Tensor:
    return torch.complex(radians.cos(), radians.sin())


def any_turn(is_upright: Tensor) -> Tensor:
    return heading(uniform(len(is_upright), -1, 1) * torch.where(is_upright > 0, 0.44, math.pi))


def window(
    images: Tensor, scenes: Tensor, place: tuple[Tensor, Tensor, Tensor], side: int, fine: int = 1
) -> Array:
    """`place` is each window's centre, and the arrows from it to its right and bottom edges.

    Each pixel is the mean of `fine` by `fine` samples.
    """
    samples = side * fine
    centre, across, down = place
    corner = centre - (across + down) * (1 - 1 / samples)
    maps = torch.view_as_real(torch.stack([across * 2 / samples, down * 2 / samples, corner], 1))
    pictures, flags = images.numpy(), cv2.INTER_LINEAR | cv2.WARP_INVERSE_MAP
    size, border, cuts = (samples, samples), cv2.BORDER_REPLICATE, []
    for scene, matrix in zip(scenes.tolist(), maps.mT.contiguous().numpy(), strict=True):
        cut = cv2.warpAffine(pictures[scene], matrix, size, flags=flags, borderMode=border)
        cuts.append(cv2.resize(cut, (side, side), interpolation=cv2.INTER_AREA))
    return np.stack(cuts)


def face_crops(
    images: Tensor, scenes: Tensor, centre: Tensor, across: Tensor, down: Tensor
) -> Array:
    """As `vision.pixels.face_crop`. `across` and `down` are edges of the face."""
    reach = CROP / FACE_IN_CROP / 2
    return window(images, scenes, (centre, across * reach, down * reach), CROP, fine=2)


def rephotograph(cuts: Array) -> Tensor:
    """Network input, as if from other dice under other light and through another camera."""
    luck = random.Random(int(torch.randint(1 << 62, ())))
    planes = np.stack([standardise(_rephotographed(luck, cut)) for cut in cuts])
    return torch.from_numpy(planes).contiguous(memory_format=torch.channels_last)


def _rephotographed(luck: random.Random, cut: Image) -> Image:
    def sometimes(odds: float, low: float, high: float) -> float:
        return luck.uniform(low, high) if luck.random() < odds else 0

    order = luck.sample(range(3), 3) if luck.random() < 0.4 else [0, 1, 2]
    greying = 1 if luck.random() < 0.07 else sometimes(0.3, -0.4, 0.7)
    mixing = np.full((3, 3), greying / 3, np.float32)
    mixing[[0, 1, 2], order] += 1 - greying
    picture = cv2.transform(cut, mixing * math.exp(sometimes(0.4, -0.7, 0.45)))
    if softening := sometimes(0.4, -1.2, 0.8):
        picture = cv2.addWeighted(picture, 1 - softening, cv2.blur(picture, (3, 3)), softening, 0)
    side = len(picture)
    if unevenness := sometimes(0.3, 0, 0.3):
        light = cv2.resize(np.exp(_noise(luck, 4)[..., :1].repeat(3, 2) * unevenness), (side, side))
        picture = cv2.multiply(picture, light, dtype=cv2.CV_8U)
    if gamma := sometimes(0.4, -0.45, 0.4):
        curve = (np.arange(256) / 255) ** math.exp(gamma) * 255 + 0.5
        picture = cv2.LUT(picture, curve.astype(np.uint8))
    if grain := sometimes(0.25, 0, 4.5):
        picture = cv2.add(picture, _noise(luck, side) * grain, dtype=cv2.CV_8U)
    return picture


def _noise(luck: random.Random, side: int) -> Array:
    """Cut from one stock, which is quicker than drawing it afresh."""
    stock = _noise_stock()
    top, left = (luck.randrange(len(stock) - side) for _ in range(2))
    return stock[top : top + side, left : left + side]


@cache
def _noise_stock() -> Array:
    return np.random.default_rng(0).standard_normal((512, 512, 3), np.float32)
