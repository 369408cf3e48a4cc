"""Teaches the finder where top faces are."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.loop import as_batch, recolour
from training.networks import Finder
from training.scenes import ROW, SIDE, Scenes, decoy, is_plain_to_see
from vision.finder import decode
from vision.pixels import STRIDE, Array, standardise

PATCH = 128
BATCH = 16
CELLS = PATCH // STRIDE
_ROWS, _COLUMNS = np.mgrid[:CELLS, :CELLS].astype("f") + 0.5


def _patch(rng: Generator, scenes: Scenes) -> tuple[Array, Array]:
    """A patch of a scene, and its dice as rows of x, y, size in cells and whether to find it."""
    scene = int(rng.integers(len(scenes)))
    dice = scenes.dice_in(scene)
    span = np.array([SIDE, SIDE]) * (1 if rng.random() < 0.4 else rng.uniform(0.48, 1))
    span[rng.integers(2)] *= rng.uniform(0.75, 1) if rng.random() < 0.25 else 1  # squashed
    width, height = span = span.astype(int)
    corner = rng.uniform(0, SIDE - span)
    if len(dice) and rng.random() < 0.6:
        die = dice[rng.integers(len(dice))]
        corner = np.clip((die["x"], die["y"]) - span * rng.uniform(0.1, 0.9, 2), 0, SIDE - span)
    left, top = corner.astype(int)
    window = scenes.image(scene)[top : top + height, left : left + width]
    image = cv2.resize(window, (PATCH, PATCH), interpolation=cv2.INTER_LINEAR)
    x, y = (dice["x"] + 0.5 - left) * CELLS / width, (dice["y"] + 0.5 - top) * CELLS / height
    can_turn = not scenes.is_upright(scene)
    if can_turn and rng.random() < 0.5:
        image, x, y = cv2.transpose(image), y, x
    if rng.random() < 0.5:
        image, x = cv2.flip(image, 1), CELLS - x
    if can_turn and rng.random() < 0.5:
        image, y = cv2.flip(image, 0), CELLS - y
    # A whole photograph is standardised at once, so any part of it may be dim or bright.
    planes = recolour(rng, image) * np.float32(np.exp(rng.normal(0.1, 0.4)))
    planes += (rng.normal(0, 0.45) + rng.normal(0, 0.2, (3, 1, 1))).astype("f")
    size = dice["size"] * CELLS / np.sqrt(width * height)
    return planes, np.stack([x, y, size, is_plain_to_see(dice)], 1)


def _targets(dice: Array) -> Array:
    """Heat, offset x, offset y, log size, the weight of the heat, and that of the other three."""
    maps = np.zeros((6, CELLS, CELLS), "f")
    maps[4] = 1
    for x, y, size, is_plain in dice:
        distance = np.hypot(_COLUMNS - x, _ROWS - y)
        if not is_plain or not (0 < x < CELLS and 0 < y < CELLS):
            maps[4][(distance < size * 0.65 + 0.3) & (maps[0] < 0.1)] = 0  # either answer will do
            continue
        heat = np.exp(-(distance**2 - distance.min() ** 2) / (2 * max(size * 0.15, 0.42) ** 2))
        mine = heat > maps[0]
        weight = heat * (heat > 0.15)
        layers = (heat, x - _COLUMNS, y - _ROWS, np.log(size), 1, weight / weight.sum())
        for plane, layer in zip(maps, layers, strict=True):
            np.copyto(plane, layer, where=mine & (heat > 0.01), casting="unsafe")
    return maps


def finder_loss(network: Finder, scenes: Scenes, rng: Generator) -> Tensor:
    patches = [_patch(rng, scenes) for _ in range(BATCH)]
    wanted = torch.from_numpy(np.stack([_targets(dice) for _, dice in patches]))
    output = network(as_batch([planes for planes, _ in patches]))
    logits, heat = output[:, 0], wanted[:, 0]
    entropy = functional.binary_cross_entropy_with_logits(logits, heat, reduction="none")
    focal = entropy * (logits.sigmoid() - heat) ** 2 * wanted[:, 4]
    error = (output[:, 1:] - wanted[:, 1:4]).abs()
    placing = error[:, :2].sum(1) * 2 / wanted[:, 3].exp().clamp(min=2) + error[:, 2] * 1.5
    return (2 * focal.sum() + (placing * wanted[:, 5]).sum()) / (BATCH * 2.5)  # type: ignore[no-any-return]


def false_finds(network: Finder, scenes: Scenes, count: int) -> Array:
    """Where the finder sees dice that are not there: the face reader's hardest lessons."""
    network.eval()
    rows = []
    for scene in range(count):
        side = (SIDE, SIDE // 2, SIDE // 2, SIDE // 4)[scene % 4]
        image = cv2.resize(scenes.image(scene), (side, side), interpolation=cv2.INTER_AREA)
        with torch.no_grad():
            output = network(as_batch([standardise(image) * 1.3]))[0].numpy()
        dice = scenes.dice_in(scene)
        for find in decode(output, SIDE / side, SIDE / side, least=0.2):
            near = np.hypot(dice["x"] - find.x, dice["y"] - find.y) < dice["size"] * 0.45
            if not (near & (np.abs(np.log(dice["size"] / find.size)) < 0.55)).any():
                rows.append(decoy(scene, find.x, find.y, find.size))
    return np.array(rows, ROW)
