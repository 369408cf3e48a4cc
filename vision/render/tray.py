"""A rendered tray to act in: the demo camera's pictures, and the tests' throws."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import cv2
import numpy as np

from vision.pixels import Array, Image
from vision.render.clutter import add_hand
from vision.render.looks import Look
from vision.render.marks import Pips
from vision.render.paint import bgr, flat, noise, spread
from vision.render.scene import Scene
from vision.render.space import Die, Light, Viewpoint

FRAME_RATE = 30
IVORY = Look(bgr(0.12, 0.1, 0.97), bgr(0, 0, 0.08), Pips(), rounding=0.22, ball=1.55)
MARGIN = 40  # of felt beyond the picture, for the camera to be nudged into


class RenderedTray:
    """Each act changes the tray and yields its frames; it has happened once they are all taken."""

    def __init__(
        self, seed: int | None = None, look: Look = IVORY, size: tuple[int, int] = (520, 390)
    ) -> None:
        self.dice: list[Die] = []
        self.look = look
        self.edge = size[0] / 12
        self.aim = (0, 0)  # how far the camera has been nudged, in pixels
        self._rng = rng = np.random.default_rng(seed)
        self._size = size
        width, height = (side + 2 * MARGIN for side in size)
        self._view = Viewpoint(width, height, focal=width * 1.6, tilt=8)
        shape = (height, width)
        pile = 1 + 0.035 * noise(rng, shape, 1.5) + 0.02 * noise(rng, shape, 9)
        self._felt = flat(shape, bgr(0.42, 0.7, 0.42)) * spread(
            pile + 0.05 * noise(rng, shape, 260)
        )

    def picture(self, dice: Sequence[Die] | None = None, palm: Array | None = None) -> Image:
        scene = Scene(self._felt, self._view, Light())
        scene.add_dice(self.dice if dice is None else dice)
        if palm is not None:
            add_hand(scene.canvas, palm, -np.pi / 2, self.edge)
        left, top = MARGIN + self.aim[0], MARGIN + self.aim[1]
        seen = scene.picture()[top : top + self._size[1], left : left + self._size[0]]
        return cv2.GaussianBlur(seen, (0, 0), 0.6)

    def rest(self, frames: int = 10) -> Iterator[Image]:
        yield from [self.picture()] * frames

    def place(self, values: Sequence[int]) -> list[Die]:
        """Lays dice on free places, with no frames."""
        reach = np.array(self._size) / 2 - 1.3 * self.edge
        for value in values:
            for _ in range(1000):
                x, y = self._rng.uniform(-reach, reach)
                if all(np.hypot(x - die.x, y - die.y) > 1.5 * self.edge for die in self.dice):
                    break
            else:
                raise ValueError("The tray is full.")
            self.dice.append(Die(self.look, value, x, y, self.edge, self._rng.uniform(0, 360)))
        return self.dice[len(self.dice) - len(values) :]

    def throw(self, values: Sequence[int], frames: int = 16) -> Iterator[Image]:
        lying, thrown = list(self.dice), self.place(values)
        start = (-self._size[0] * 0.9, self._size[1] * 0.25)
        for step in range(frames, 0, -1):
            yield self.picture(lying + [_tumbling(die, step / frames, start) for die in thrown])

    def lift(self, dice: Sequence[Die], frames: int = 6) -> Iterator[Image]:
        """A hand reaches in and takes these dice."""
        path = self._reach(dice[0], frames)
        yield from (self.picture(palm=palm) for palm in path)
        self.dice = [die for die in self.dice if die not in dice]
        yield from (self.picture(palm=palm) for palm in reversed(path))

    def put(self, value: int, frames: int = 9) -> Iterator[Image]:
        """A hand sets one die down."""
        lying = list(self.dice)
        path = self._reach(self.place([value])[0], frames)
        yield from (self.picture(lying, palm) for palm in path)
        yield from (self.picture(palm=palm) for palm in reversed(path))

    def cover(self, die: Die, pause: int = 0, frames: int = 9) -> Iterator[Image]:
        """A hand passes over a die, and perhaps stays there for some frames."""
        pictures = [self.picture(palm=palm) for palm in self._reach(die, frames)]
        yield from [*pictures, *[pictures[-1]] * pause, *reversed(pictures)]

    def knock(self, die: Die, value: int) -> Iterator[Image]:
        """A bump tips one die onto another face."""
        others = [other for other in self.dice if other is not die]
        for step in (1, 2, 3):
            tipping = replace(die, x=die.x + die.edge * step / 5, tip=step * 20, tip_towards=90)
            yield self.picture([*others, tipping])
        self.dice = [*others, replace(die, value=value, x=die.x + die.edge * 0.8)]

    def _reach(self, die: Die, frames: int) -> list[Array]:
        x, y = self._view.project(die.centre)
        start = self._view.height + 6 * self.edge
        return [np.array([x, along]) for along in np.linspace(start, y, frames)]


def _tumbling(die: Die, early: float, start: tuple[float, float]) -> Die:
    """The die with that share of its roll still to go. It starts so far from where it stops."""
    return replace(
        die,
        value=(die.value + int(early * 5) - 1) % 6 + 1,
        x=die.x + early**2 * start[0],
        y=die.y + early**2 * start[1],
        spin=die.spin - early**1.5 * 420,
        tip=44 * abs(np.sin(early * 5 * np.pi)),
        tip_towards=die.spin,
        lift=early**2 * die.edge * abs(np.sin(early * 9)),
    )
