"""Renders the training set in shards: pictures, each with a table of what lies in it."""

from dataclasses import replace
from enum import IntEnum, auto
from pathlib import Path

import numpy as np
from numpy.random import Generator

from training import materials
from vision.pixels import Array
from vision.render.marks import Pictures, Pips
from vision.render.paint import log_uniform
from vision.render.random_scene import Photo, Recipe, random_photo
from vision.render.scene import Scene

SIDE = 256
SHARD = 62
NUMBERING = 500  # a shard's scenes are numbered from its own number times this
DICE, DECOYS, FALSE_FINDS = 10, 5, 2  # a scene's table has rows for each, in this order
UNKNOWN = 7  # the value of a face that is neither pips nor a numeral on a cube
STRANGE_MAKES, NUMERAL_MAKES = 0.24, 0.35
ROWS = DICE + DECOYS + FALSE_FINDS


class Col(IntEnum):
    """A column of a scene's table. A row that is not used has size 0. Only dice have a value."""

    X = 0
    Y = auto()
    SIZE = auto()
    VALUE = auto()
    LEAN_X = auto()
    LEAN_Y = auto()
    SIDE_X = auto()
    SIDE_Y = auto()
    SLANT = auto()
    VISIBLE = auto()
    IS_PLAIN = auto()  # to see: teaching a network to find others would teach it to imagine them
    HAS_PIPS = auto()
    IS_COCKED = auto()
    IS_STACKED = auto()
    SHOWS_STACK = auto()  # a die that hides nearly all of the one below looks like any other
    IS_UPRIGHT = auto()  # the scene must not be turned over, or a side would become the top
    SCORE = auto()  # of a false find
    IS_CUBE = auto()
    IS_LOOKALIKE = auto()
    EASE = auto()  # the face reader's odds of the right answer, when it last saw this


def render_shard(folder: Path, seed: int, shard: int, count: int = SHARD) -> tuple[Array, Array]:
    """`folder` holds the materials. Each scene depends only on the seed and its number."""
    stock = materials.load(folder)
    images = np.empty((count, SIDE, SIDE, 3), np.uint8)
    tables = np.zeros((count, ROWS, len(Col)), np.float32)
    for number in range(count):
        rng = np.random.default_rng([seed, shard * NUMBERING + number])
        recipe = _recipe(rng, stock)
        photo = random_photo(rng, recipe)
        images[number] = photo.image
        fill_table(tables[number], photo, recipe.edge)
    return images, tables


def _recipe(rng: Generator, stock: materials.Materials) -> Recipe:
    edge = log_uniform(rng, 18, 80)
    most, kind = min(DICE, int((SIDE / edge) ** 2 / 4)), rng.random()
    dice = 0 if kind < 0.05 else 1 if kind < 0.15 else int(rng.integers(1, most + 1))
    recipe = Recipe(
        SIDE, SIDE, edge, dice, NUMERAL_MAKES, fonts=stock.fonts, backdrops=stock.backdrops,
        props=stock.props, strange=STRANGE_MAKES, symbols=stock.symbols,
    )  # fmt: skip
    if kind > 0.75:  # a mixed handful gives the face reader the most for the time it takes
        return replace(recipe, edge=rng.uniform(30, 48), count=DICE, numerals=0.6, sets=0)
    return recipe


def fill_table(table: Array, photo: Photo, edge: float) -> None:
    scene = photo.scene
    steepest = 54 if scene.view.is_upright else 45
    for index, drawn in enumerate(scene.drawn):
        die, visible = drawn.die, scene.visible(index)
        is_cube, is_strange = die.look.shape == "cube", die.look.is_strange(die.value)
        least = 1.15 if is_cube else 0.5  # any other shape gives itself away
        is_plain = visible > 0.5 and drawn.slant < steepest and drawn.contrast(photo.image) > least
        marks = die.look.marks.others if isinstance(die.look.marks, Pictures) else die.look.marks
        value = UNKNOWN if is_strange else die.value
        table[index, Col.IS_CUBE] = is_cube
        table[index, : Col.IS_UPRIGHT] = (
            *(drawn.x, drawn.y, drawn.size, value, *drawn.lean, *drawn.side, drawn.slant),
            *(
                visible,
                is_plain,
                isinstance(marks, Pips) and not is_strange,
                die.tip > 0,
                die.lift > 0,
            ),
            die.lift > 0 and _shows_below(scene, index),
        )
    for index, (x, y) in enumerate([*photo.lookalikes, *photo.decoys][:DECOYS], DICE):
        table[index, : Col.VALUE] = x, y, edge
        table[index, Col.IS_LOOKALIKE] = index - DICE < len(photo.lookalikes)
    table[:, Col.IS_UPRIGHT] = scene.view.is_upright


def _shows_below(scene: Scene, index: int) -> bool:
    """Dice are drawn from the table upwards, so the one below came earlier."""
    top = scene.drawn[index].die
    gaps = [np.hypot(d.die.x - top.x, d.die.y - top.y) for d in scene.drawn[:index]]
    return bool(gaps) and scene.visible(int(np.argmin(gaps))) > 0.12
