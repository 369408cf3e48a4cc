"""Teaches the face reader to name a top face, or to say that there is none."""

import cv2
import numpy as np
import torch
from numpy.random import Generator
from torch import Tensor
from torch.nn import functional

from training.loop import as_batch, recolour
from training.networks import FaceReader
from training.scenes import Scenes, is_plain_to_see
from vision.pixels import CROP, Array, face_crop
from vision.render.paint import turned

BATCH = 64
NEGATIVES = 18
UNKNOWN = -1  # too little shows to grade an answer

Example = tuple[Array, tuple[float, ...]]  # value, hidden, x, y, log size, lean x, lean y


class FaceLessons:
    def __init__(self, scenes: Scenes, false_finds: Array | None = None) -> None:
        self._scenes = scenes
        dice = scenes.dice[is_plain_to_see(scenes.dice)]
        # Rare and hard kinds come up more often.
        repeats = 2 + ~dice["has_pips"] + (dice["slant"] > 36) + 5 * dice["is_stacked"]
        self._dice = np.repeat(dice, repeats + (dice["visible"] < 0.78))
        self._false_finds = false_finds

    def _turn(self, rng: Generator, scene: int) -> float:
        return rng.uniform(-25, 25) if self._scenes.is_upright(scene) else rng.uniform(0, 360)

    def loss(self, network: FaceReader, rng: Generator) -> Tensor:
        examples = [self._die(rng) for _ in range(BATCH - NEGATIVES)]
        examples += [self._no_die(rng) for _ in range(NEGATIVES)]
        output = network(as_batch([recolour(rng, crop) for crop, _ in examples]))
        wanted = torch.tensor([labels for _, labels in examples], dtype=torch.float32)
        values = wanted[:, 0].long()
        naming = functional.cross_entropy(
            output[:, :7], values, ignore_index=UNKNOWN, label_smoothing=0.005
        )
        is_die, is_graded = values != 0, (values != 0) & (wanted[:, 1] != UNKNOWN)
        finding = -output[values == UNKNOWN, :7].log_softmax(1)[:, 1:].logsumexp(1).sum() / BATCH
        hiding = functional.binary_cross_entropy_with_logits(
            output[is_graded, 7], wanted[is_graded, 1]
        )
        placing = functional.smooth_l1_loss(output[is_die, 8:], wanted[is_die, 2:], beta=0.03)
        return naming + finding * 0.5 + hiding * 0.5 + placing * 3  # type: ignore[no-any-return]

    def _die(self, rng: Generator) -> Example:
        die = self._dice[rng.integers(len(self._dice))]
        looseness = 2.0 if rng.random() < 0.25 else 1.0
        growth = float(np.clip(rng.normal(0, 0.09 * looseness), -0.35, 0.35))
        shift = np.clip(rng.normal(0, 0.055 * looseness, 2), -0.22, 0.22)
        size, degrees = die["size"] * np.exp(growth), self._turn(rng, die["scene"])
        x, y = (die["x"], die["y"]) + shift * die["size"]
        crop = face_crop(self._scenes.image(die["scene"]), x, y, size, degrees)
        arrows = np.array([-shift * die["size"] / size, (die["lean_x"], die["lean_y"])])
        arrows = turned(arrows, -np.radians(degrees))
        if die["has_pips"] and rng.random() < 0.5:  # a mirrored 2 would pass for a 5
            crop, arrows = cv2.flip(crop, 1), arrows * (-1, 1)
        if rng.random() < 0.12:  # squashed pictures
            margin = int(rng.integers(1, CROP // 7))
            crop = cv2.resize(crop[:, margin:-margin], (CROP, CROP))
            arrows[0, 0] *= CROP / (CROP - 2 * margin)
        hidden = 0 if die["visible"] > 0.93 else UNKNOWN
        if die["is_stacked"] or die["visible"] < 0.8:
            hidden = 1
        value = die["value"] if die["visible"] > 0.8 else UNKNOWN
        return crop, (value, hidden, *arrows[0], -growth, *arrows[1])

    def _no_die(self, rng: Generator) -> Example:
        while True:
            scene, x, y, size = self._place(rng)
            dice = self._scenes.dice_in(scene)
            near = np.hypot(dice["x"] - x, dice["y"] - y) < dice["size"] * 0.42
            if not (near & (np.abs(np.log(dice["size"] / size)) < 0.55)).any():
                crop = face_crop(self._scenes.image(scene), x, y, size, self._turn(rng, scene))
                return crop, (0,) * 7

    def _place(self, rng: Generator) -> tuple[int, float, float, float]:
        kind = rng.random()
        rows = self._scenes.decoys if kind > 0.72 else self._dice
        if self._false_finds is not None and rng.random() < 0.5:
            rows, kind = self._false_finds, 1.0
        row = rows[rng.integers(len(rows))]
        x, y, size = row["x"], row["y"], row["size"] * np.exp(rng.normal(0, 0.12))
        if kind < 0.25 and not row["is_cocked"]:  # a side face
            x, y = row["side_x"], row["side_y"]
        elif kind < 0.42:  # between dice
            step = np.array([size * rng.uniform(0.5, 1), 0])
            x, y = turned(step, rng.uniform(0, 6.3)) + np.array([x, y])
        elif kind < 0.52:  # one pip, taken for a whole die
            x, y, size = *rng.normal((x, y), size * 0.2), size * rng.uniform(0.25, 0.5)
        elif kind < 0.6:  # dice, taken for pips
            size *= rng.uniform(2, 4)
        elif kind < 0.72:
            x, y = rng.uniform(10, 246, 2)
        x, y = rng.normal((x, y), size * 0.04)
        return int(row["scene"]), float(x), float(y), float(size)
