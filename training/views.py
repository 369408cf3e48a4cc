"""Cuts batches of network inputs from scenes, never twice alike.

Places and arrows in a picture are complex numbers, x + iy.
"""

import math

import cv2
import numpy as np
import torch
from torch import Tensor
from torch.nn import functional

from vision.pixels import CROP, FACE_IN_CROP, NOISE_FLOOR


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
) -> Tensor:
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
    return torch.from_numpy(np.stack(cuts)).permute(0, 3, 1, 2).contiguous().float()


def face_crops(
    images: Tensor, scenes: Tensor, centre: Tensor, across: Tensor, down: Tensor
) -> Tensor:
    """As `vision.pixels.face_crop`. `across` and `down` are edges of the face."""
    reach = CROP / FACE_IN_CROP / 2
    return window(images, scenes, (centre, across * reach, down * reach), CROP, fine=2)


def standardise(planes: Tensor) -> Tensor:
    """As `vision.pixels.standardise`."""
    planes = planes - planes.mean((2, 3), keepdim=True)
    deviations = planes.square().mean((2, 3), keepdim=True).sqrt()
    return planes / (deviations.mean(1, keepdim=True) + NOISE_FLOOR)


def rephotograph(planes: Tensor) -> Tensor:
    """Network input, as if from other dice under other light and through another camera."""
    count, _, side, _ = planes.shape

    def sometimes(odds: float, low: float, high: float) -> Tensor:
        return (uniform(count, low, high) * chance(count, odds)).view(-1, 1, 1, 1)

    order = (torch.arange(3) + torch.rand(count, 3) * 9 * chance(count, 0.4)[:, None]).argsort(1)
    planes = planes.gather(1, order[:, :, None, None].expand_as(planes)) / 255
    greying = torch.maximum(sometimes(0.3, -0.4, 0.7), sometimes(0.07, 2, 2) - 1)
    planes = planes.lerp(planes.mean(1, keepdim=True), greying)
    soft = functional.pad(planes, (1, 1, 1, 1), "replicate")
    soft = soft[..., :-2] + soft[..., 1:-1] + soft[..., 2:]
    soft = (soft[:, :, :-2] + soft[:, :, 1:-1] + soft[:, :, 2:]) / 9
    planes = planes.lerp(soft, sometimes(0.3, -0.9, 1))
    patches = functional.interpolate(torch.randn(count, 1, 4, 4), side, mode="bilinear")
    light = (patches * sometimes(0.3, 0, 0.3) + sometimes(0.4, -0.9, 0.4)).exp()
    gamma = sometimes(0.4, -0.4, 0.45).exp()
    planes = ((planes * light).clamp(1e-4, 1).log() * gamma).exp()
    planes = planes + torch.randn_like(planes) * sometimes(0.25, 0, 0.018)
    return standardise(planes.clamp(0, 1) * 255).contiguous(memory_format=torch.channels_last)
