"""The rendered training set: shards of pictures, each with a table of its dice."""

from collections.abc import Sequence
from pathlib import Path

import numpy as np

from vision.pixels import Array
from vision.render.marks import Pips
from vision.render.paint import log_uniform
from vision.render.random_scene import Photo, Recipe, random_photo

SIDE = 256
SHARD = 500

# A row with value 0 is a decoy: a place where something that is not a die lies.
ROW = np.dtype(
    [
        ("scene", "i4"),
        ("value", "i4"),
        *[
            (name, "f4")
            for name in ("x", "y", "size", "slant", "visible", "contrast", "side_x", "side_y")
        ],
        ("lean_x", "f4"),
        ("lean_y", "f4"),
        *[(name, "?") for name in ("has_pips", "is_cocked", "is_stacked", "is_upright")],
    ]
)


def render_shard(folder: Path, seed: int, shard: int, fonts: Sequence[str]) -> None:
    """Does nothing if the shard is already there, so that a stopped run can go on."""
    table = folder / f"{shard:04}-dice.npy"
    if table.exists():
        return
    images, rows = [], []
    for scene in range(shard * SHARD, (shard + 1) * SHARD):
        rng = np.random.default_rng([seed, scene])
        edge = log_uniform(rng, 19, 76)
        most = min(10, int((SIDE / edge) ** 2 / 4))
        count = 0 if rng.random() < 0.05 else int(rng.integers(1, most + 1))
        photo = random_photo(rng, Recipe(SIDE, SIDE, edge, count, fonts=fonts))
        images.append(photo.image)
        rows += _rows(scene, photo, edge)
    np.save(folder / f"{shard:04}-images.npy", np.stack(images))
    np.save(table, np.array(rows, ROW))


def decoy(scene: int, x: float, y: float, size: float) -> tuple[float, ...]:
    return (scene, 0, x, y, size, *[0] * (len(ROW.descr) - 5))


def is_plain_to_see(dice: Array) -> Array:
    """Teaching a network to find dice that cannot be seen would teach it to imagine them."""
    faces_us = dice["slant"] < np.where(dice["is_upright"], 54, 45)
    return np.asarray((dice["visible"] > 0.5) & (dice["contrast"] > 1.6) & faces_us)


def _rows(scene: int, photo: Photo, edge: float) -> list[tuple[float, ...]]:
    dice = [
        (
            *(scene, d.die.value, d.x, d.y, d.size, d.slant, photo.scene.visible(index)),
            *(d.contrast(photo.image), *d.side, *d.lean),
            *(isinstance(d.die.look.marks, Pips), d.die.tip > 0, d.die.lift > 0),
            photo.scene.view.is_upright,
        )
        for index, d in enumerate(photo.scene.drawn)
    ]
    return dice + [decoy(scene, x, y, edge) for x, y in photo.decoys]


class Scenes:
    def __init__(self, folder: Path, shards: int) -> None:
        names = [f"{shard:04}" for shard in range(shards)]
        self._images = [np.load(folder / f"{name}-images.npy", mmap_mode="r") for name in names]
        rows = np.concatenate([np.load(folder / f"{name}-dice.npy") for name in names])
        self.dice: Array = rows[rows["value"] > 0]
        self.decoys: Array = rows[rows["value"] == 0]
        self._starts = np.searchsorted(self.dice["scene"], np.arange(len(self) + 1))

    def __len__(self) -> int:
        return len(self._images) * SHARD

    def image(self, scene: int) -> Array:
        return np.asarray(self._images[scene // SHARD][scene % SHARD])

    def is_upright(self, scene: int) -> bool:
        """Such a scene must not be turned over, or a side face would become the top."""
        return bool(self.dice_in(scene)["is_upright"].any())

    def dice_in(self, scene: int) -> Array:
        return self.dice[self._starts[scene] : self._starts[scene + 1]]
