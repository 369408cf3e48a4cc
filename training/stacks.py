"""Teaches a small network to notice that a die lies on top of another.

Stacks are too rare in the main scenes, and the face reader's crop is too tight, for it to learn.
"""

from collections.abc import Sequence
from pathlib import Path

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.loop import as_batch, recolour
from training.networks import StackSpotter
from training.scenes import Scenes, is_plain_to_see
from vision.faces import STACK_ZOOM
from vision.pixels import Array, face_crop
from vision.render.paint import log_uniform
from vision.render.random_scene import Recipe, random_photo

SIDE, SHARD, SHARDS = 96, 500, 32
STACKED, HUDDLED, ELSEWHERE = 22, 22, 20  # of each batch
STREAM = 1  # keeps these scenes apart from the main ones of the same seed


def render_stacks(folder: Path, seed: int, shard: int, fonts: Sequence[str]) -> None:
    """Small scenes, and for each die that is plain to see: scene, x, y, size, is it stacked."""
    file = folder / f"stacks-{shard:04}.npz"
    if file.exists():
        return
    images, rows = [], []
    for scene in range(SHARD):
        rng = np.random.default_rng([seed, shard, scene, STREAM])
        recipe = Recipe(SIDE, SIDE, log_uniform(rng, 20, 32), 2, fonts=fonts, stacking=0.8)
        photo = random_photo(rng, recipe)
        images.append(photo.image)
        drawn, visible = photo.scene.drawn, photo.scene.visible
        for index, die in enumerate(drawn):
            # A die that wholly hides the one below looks like any other.
            is_fair = not die.die.lift or visible(1 - index) > 0.1
            if is_fair and visible(index) > 0.85 and die.contrast(photo.image) > 2:
                rows.append((shard * SHARD + scene, die.x, die.y, die.size, die.die.lift > 0))
    partial = file.with_suffix(".partial.npz")
    np.savez(partial, images=np.stack(images), dice=np.array(rows))
    partial.replace(file)


class StackLessons:
    def __init__(self, folder: Path, scenes: Scenes) -> None:
        shards = [np.load(folder / f"stacks-{shard:04}.npz") for shard in range(SHARDS)]
        self._images = np.concatenate([shard["images"] for shard in shards])
        rows = np.concatenate([shard["dice"] for shard in shards])
        self._stacked, self._huddled = rows[rows[:, 4] == 1], rows[rows[:, 4] == 0]
        self._scenes = scenes
        dice = scenes.dice[is_plain_to_see(scenes.dice)]
        self._elsewhere = dice[~dice["is_stacked"] & (dice["visible"] > 0.85)]

    def loss(self, network: StackSpotter, rng: Generator) -> Tensor:
        small = [*rng.choice(self._stacked, STACKED), *rng.choice(self._huddled, HUDDLED)]
        crops = [_crop(rng, self._images[int(row[0])], *row[1:4]) for row in small]
        for die in rng.choice(self._elsewhere, ELSEWHERE):
            crops.append(
                _crop(rng, self._scenes.image(die["scene"]), die["x"], die["y"], die["size"])
            )
        wanted = (torch.arange(len(crops)) < STACKED).float()
        return functional.binary_cross_entropy_with_logits(network(as_batch(crops))[:, 0], wanted)


def _crop(rng: Generator, image: Array, x: float, y: float, size: float) -> Array:
    x, y = rng.normal((x, y), size * 0.04)
    crop = face_crop(image, x, y, size * STACK_ZOOM * rng.normal(1, 0.06), rng.uniform(0, 360))
    return recolour(rng, cv2.flip(crop, 1) if rng.random() < 0.5 else crop)
