"""Teaches a small network to notice that a die lies on top of another.

Stacks are too rare in the main scenes, and the face reader's crop is too tight, for it to learn.
"""

from collections.abc import Sequence
from dataclasses import replace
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
from vision.render.lens import photograph
from vision.render.looks import random_look
from vision.render.random_scene import beside_die, random_light
from vision.render.scene import Scene
from vision.render.space import Die, Viewpoint
from vision.render.surfaces import random_surface

SIDE, EDGE, SHARD, SHARDS = 72, 23, 500, 14
STACKED, HUDDLED, ELSEWHERE = 22, 12, 30  # of each batch
STREAM = 1  # keeps these scenes apart from the main ones of the same seed


def _pair(rng: Generator, fonts: Sequence[str], is_stacked: bool) -> Scene:
    """A die in the middle, with another below it or beside it."""
    view = Viewpoint(SIDE, SIDE, EDGE * rng.uniform(8, 30), rng.uniform(0, 22), rng.uniform(0, 360))
    looks = [random_look(rng, fonts, 0.3) for _ in range(1 + (rng.random() < 0.35))]
    x, y = view.on_table(SIDE / 2, SIDE / 2)
    top, other = (
        Die(look, int(rng.integers(1, 7)), x, y, EDGE, rng.uniform(0, 360))
        for look in (looks[0], looks[-1])
    )
    if is_stacked:
        across, down = rng.normal(0, EDGE * 0.22, 2)
        top, other = replace(top, lift=EDGE), replace(other, x=x + across, y=y + down)
    else:
        other = beside_die(rng, other, top)
    scene = Scene(random_surface(rng, (SIDE, SIDE), EDGE), view, random_light(rng))
    scene.add_dice([top, other])
    return scene


def render_stacks(folder: Path, seed: int, shard: int, fonts: Sequence[str]) -> None:
    """Small scenes, and for each die that is plain to see: scene, x, y, size, is it stacked."""
    file = folder / f"stacks-{shard:04}.npz"
    if file.exists():
        return
    images, rows = [], []
    for number in range(SHARD):
        rng = np.random.default_rng([seed, shard, number, STREAM])
        scene = _pair(rng, fonts, is_stacked=number % 4 > 0)
        images.append(photograph(rng, scene.canvas, EDGE))
        for index, drawn in enumerate(scene.drawn):
            # A die that hides nearly all of the one below looks like any other.
            is_fair = not drawn.die.lift or (index == 1 and scene.visible(0) > 0.15)
            if is_fair and scene.visible(index) > 0.85 and drawn.contrast(images[-1]) > 2:
                row = (shard * SHARD + number, drawn.x, drawn.y, drawn.size, drawn.die.lift > 0)
                rows.append(row)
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
