"""Small scenes for the stack spotter: a die in the middle, with others below it or beside it.

Stacks are too rare in the main scenes to be learnt from those.
"""

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from numpy.random import Generator

from training import materials
from training.scenes import ROWS, SHARD, Col, fill_table
from vision.pixels import Array
from vision.render.lens import photograph
from vision.render.looks import random_look
from vision.render.random_scene import Photo, beside_die, overlap, random_light
from vision.render.scene import Scene
from vision.render.space import Die, Viewpoint
from vision.render.surfaces import random_surface, random_tray

SIDE, EDGE = 72, 23
STREAM = 1  # keeps these scenes apart from the main ones of the same seed


def render_pairs(folder: Path, seed: int, shard: int, count: int = SHARD) -> tuple[Array, Array]:
    fonts = materials.load(folder).fonts
    images = np.empty((count, SIDE, SIDE, 3), np.uint8)
    tables = np.zeros((count, ROWS, len(Col)), np.float32)
    for number in range(count):
        rng = np.random.default_rng([seed, shard, number, STREAM])
        scene = _scene(rng, fonts, is_stacked=number % 2 > 0)
        images[number] = photograph(rng, scene.canvas, EDGE)
        fill_table(tables[number], Photo(images[number], scene, []), EDGE)
    return images, tables


def _scene(rng: Generator, fonts: Sequence[str], is_stacked: bool) -> Scene:
    tilt = rng.uniform(0, 22 if is_stacked or rng.random() < 0.6 else 45)
    view = Viewpoint(SIDE, SIDE, EDGE * rng.uniform(8, 30), tilt, rng.uniform(0, 360))
    looks = [random_look(rng, fonts, 0.3) for _ in range(1 + (rng.random() < 0.35))]
    x, y = view.on_table(SIDE / 2, SIDE / 2)
    top, below, beside = (
        Die(look, int(rng.integers(1, 7)), x, y, EDGE, rng.uniform(0, 360))
        for look in (looks[0], looks[-1], looks[-1])
    )
    dice = [top]
    if is_stacked:
        across, down = rng.normal(0, EDGE * 0.22, 2)
        dice = [replace(top, lift=EDGE), replace(below, x=x + across, y=y + down)]
    beside = beside_die(rng, beside, dice[-1])
    if rng.random() < (0.2 if is_stacked else 0.55) and not overlap(beside, dice[-1]):
        dice.append(beside)
    surface = random_surface(rng, (SIDE, SIDE), EDGE)
    if rng.random() < 0.15:
        random_tray(rng, surface, EDGE)
    scene = Scene(surface, view, random_light(rng))
    scene.add_dice(dice)
    return scene
