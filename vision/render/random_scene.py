"""A random photograph of dice, with the truth about it."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.random import Generator

from vision.pixels import Array, Image
from vision.render._domes import Dome
from vision.render._lookalikes import add_lookalike
from vision.render._makes import any_make
from vision.render.clutter import add_hand, add_thing
from vision.render.collage import add_prop, backdrop
from vision.render.lens import photograph
from vision.render.looks import Look
from vision.render.paint import log_uniform, turned, unit
from vision.render.scene import Scene
from vision.render.space import Die, Light, Viewpoint
from vision.render.surfaces import add_cup, random_surface, random_tray


@dataclass(frozen=True)
class Recipe:
    """What a random photograph should hold, and what it may be made from."""

    width: int
    height: int
    edge: float
    count: int
    numerals: float = 0.33  # the chance that a make of die carries numerals
    mishaps: bool = True  # cocked, stacked, covered and cut-off dice
    fonts: Sequence[str] = ()
    backdrops: Sequence[Image] = ()  # photographs with no dice in them
    props: Sequence[Array] = ()  # cut-outs, as BGRA
    strange: float = 0.0  # the chance that a make of die has pictures for faces, or is no cube
    symbols: Sequence[Array] = ()  # masks for such pictures
    sets: float = 0.45  # the chance that all the dice are of one make


@dataclass(frozen=True, eq=False)
class Photo:
    """A rendered picture, and the truth about it."""

    image: Image
    scene: Scene
    decoys: list[Array]  # where the things that are not dice lie
    lookalikes: Sequence[Array] = ()  # and those that are very like dice


def random_photo(rng: Generator, recipe: Recipe) -> Photo:
    edge, size = recipe.edge, np.array([recipe.width, recipe.height])
    view = _viewpoint(rng, recipe)
    look = _make(rng, recipe)
    surface = _floor(rng, recipe)
    if rng.random() < 0.19:  # dice on their own colour, so that little but the marks shows
        surface *= look.body * rng.uniform(0.6, 1.3) / (surface.mean(axis=(0, 1)) + 0.01)
    floor = np.ones(surface.shape[:2], bool)
    if rng.random() < 0.25:
        floor = random_tray(rng, surface, edge)
    decoys = [rng.uniform(0, size) for _ in range(rng.integers(1, 5) * (rng.random() < 0.5))]
    for spot in decoys:
        _add_clutter(rng, recipe, surface, spot)
    lookalikes = [rng.uniform(0.2, 0.8, 2) * size] if rng.random() < 0.4 else []
    for spot in lookalikes:
        add_lookalike(rng, surface, spot, edge)

    dice = _throw(rng, recipe, look, view, floor)
    if len(dice) == 1 and rng.random() < 0.4:
        add_cup(rng, surface, view.project(dice[0].centre), edge)
    has_dome = 0 < len(dice) < 3 and rng.random() < 0.1
    dome = Dome(rng, surface, view.project(dice[0].centre), edge) if has_dome else None
    scene = Scene(surface, view, random_light(rng))
    scene.add_dice(dice)
    if dome:
        dome.cover(scene.canvas)
    if recipe.mishaps and rng.random() < 0.09:
        spot, pointing = rng.uniform(0, size), rng.uniform(0, 6.28)
        if scene.drawn and rng.random() < 0.7:  # fingertips at a die
            spot = np.array([scene.drawn[0].x, scene.drawn[0].y])
        palm = spot - turned(np.array([edge * rng.uniform(3, 6.5), 0]), pointing)
        scene.cover(add_hand(scene.canvas, palm, pointing, edge, rng))
        decoys.append(spot)
    elif recipe.mishaps and scene.drawn and rng.random() < 0.06:
        beside = np.array([scene.drawn[0].x, scene.drawn[0].y]) + rng.normal(0, edge * 0.7, 2)
        scene.cover(_add_clutter(rng, recipe, scene.canvas, beside))
    return Photo(photograph(rng, scene.canvas, edge), scene, decoys, lookalikes)


def _make(rng: Generator, recipe: Recipe) -> Look:
    return any_make(rng, recipe.fonts, recipe.numerals, recipe.strange, recipe.symbols)


def _floor(rng: Generator, recipe: Recipe) -> Array:
    shape = (recipe.height, recipe.width)
    if recipe.backdrops and rng.random() < 0.2:
        return backdrop(rng, recipe.backdrops[int(rng.integers(len(recipe.backdrops)))], shape)
    return random_surface(rng, shape, recipe.edge)


def _add_clutter(rng: Generator, recipe: Recipe, canvas: Array, at: Array) -> Array:
    if recipe.props and rng.random() < 0.4:
        prop = recipe.props[int(rng.integers(len(recipe.props)))]
        return add_prop(rng, canvas, prop, at, recipe.edge)
    return add_thing(rng, canvas, at, recipe.edge)


def _viewpoint(rng: Generator, recipe: Recipe) -> Viewpoint:
    """Only an upright camera is ever steep: nothing else could tell a top face from a side."""
    focal = max(max(recipe.width, recipe.height) * log_uniform(rng, 1.2, 6), recipe.edge * 6)
    kind = rng.random()
    if kind < 0.28:
        return Viewpoint(recipe.width, recipe.height, focal, rng.uniform(22, 50), rng.normal(0, 13))
    tilt = abs(rng.normal(0, 8)) if kind < 0.7 else rng.uniform(8, 31)
    if kind < 0.48:  # from far above, no side shows, and a die looks as flat as a print
        focal, tilt = focal * 4, tilt / 4
    return Viewpoint(recipe.width, recipe.height, focal, tilt, rng.uniform(0, 360))


def random_light(rng: Generator) -> Light:
    def direction(spread: float) -> Array:
        return unit(np.array([*rng.normal(0, spread, 2), -1]))

    return Light(
        towards=direction(rng.uniform(0.15, 0.9)),
        fill=direction(1.0),
        ambient=rng.uniform(0.25, 0.98),
        side_light=min(rng.uniform(0.3, 1.2), 1.05),
        shadow=rng.uniform(0.05, 0.85),
        softness=log_uniform(rng, 0.02, 0.35),
        sheen=rng.uniform(0, 0.65) if rng.random() < 0.4 else 0.0,
    )


def _throw(rng: Generator, recipe: Recipe, look: Look, view: Viewpoint, floor: Array) -> list[Die]:
    dice: list[Die] = []
    is_set, huddle = rng.random() < recipe.sets, rng.choice([0.1, 0.5, 0.85])
    for _ in range(recipe.count * 12):
        if len(dice) == recipe.count:
            break
        edge = recipe.edge * (1 if is_set else rng.uniform(0.8, 1.2))
        x, y = view.on_table(*rng.uniform(0, (view.width, view.height)))
        die = Die(look, int(rng.integers(1, 7)), x, y, edge, rng.uniform(0, 360))
        if dice and rng.random() < huddle:
            die = beside_die(rng, die, dice[rng.integers(len(dice))])
        margin = edge * (0.1 if recipe.mishaps and rng.random() < 0.3 else 0.9)
        if not _is_on_floor(die, view, floor, margin) or any(overlap(die, d) for d in dice):
            continue
        mishap = rng.random() if recipe.mishaps else 1.0
        if mishap < 0.05 and view.tilt < 22:
            die = replace(die, tip=rng.uniform(26, 45), tip_towards=die.spin + rng.normal(0, 12))
        elif 0.05 < mishap < 0.1 and dice and view.tilt < 36 and not dice[-1].tip:
            below, (dx, dy) = dice[-1], rng.normal(0, edge * 0.25, 2)
            die = replace(die, x=below.x + dx, y=below.y + dy, lift=below.edge + below.lift)
        dice.append(die)
        if not is_set:
            look = _make(rng, recipe)
    return dice


def beside_die(rng: Generator, die: Die, other: Die) -> Die:
    reach = (die.edge + other.edge) / 2
    if rng.random() < 0.35:  # flush, as in a row
        step = np.array([reach * rng.uniform(1.01, 1.06), reach * rng.normal(0, 0.12)])
        dx, dy = turned(step, np.radians(other.spin + 90 * rng.integers(4)))
        return replace(die, x=other.x + dx, y=other.y + dy, spin=other.spin + 90 * rng.integers(4))
    dx, dy = turned(np.array([reach * rng.uniform(1.05, 1.55), 0]), rng.uniform(0, 6.28))
    return replace(die, x=other.x + dx, y=other.y + dy)


def _is_on_floor(die: Die, view: Viewpoint, floor: Array, margin: float) -> bool:
    x, y = view.project(np.array([die.x, die.y, -die.edge]))
    inside = margin <= x < view.width - margin and margin <= y < view.height - margin
    return bool(inside and floor[int(y), int(x)])


def overlap(first: Die, second: Die) -> bool:
    """Whether two flat dice would have to share table, by separating axes."""
    gap = np.array([second.x - first.x, second.y - first.y])
    if np.hypot(*gap) > (first.edge + second.edge) * 0.71:
        return False
    twist = np.radians(first.spin - second.spin)
    if {first.look.shape, second.look.shape} != {"cube"}:
        return True
    widening = min(abs(np.cos(twist)) + abs(np.sin(twist)), 1.3)  # corners are rounded
    return all(
        np.abs(turned(gap, -np.radians(own.spin))).max() < (own.edge + other.edge * widening) / 2
        for own, other in ((first, second), (second, first))
    )
