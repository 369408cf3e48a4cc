"""Names the top face at each find, looking again wherever the first looks disagree."""

import cmath
import math
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from vision.finder import Find
from vision.network import Network
from vision.pixels import Array, Image, face_crop, standardise

# Degrees turned and zoom. Each round of looks is spent only on faces that are still in doubt.
# They stay near upright: from a steep camera, "up" is what tells the top face from a side.
ROUNDS = (((0, 1.0),), ((12, 1.0),), ((-18, 0.93), (22, 1.07), (-6, 1.0)))
STACK_ZOOM = 1.25  # wide enough to show a die underneath
TURNED = ((90, 0.93), (180, 1.0), (270, 1.07), (45, 1.0))  # the last round, for a level face
LEVEL = 0.42  # the sine of its slant
PLAIN = 0.97  # a face on which every look is this certain needs no more
WELL_FOUND = 0.75  # with a score above this, one such look will do


@dataclass(eq=False)
class Face:
    x: float
    y: float
    size: float
    score: float  # the finder's
    looks: list[Array] = field(default_factory=list)  # odds of "not a die", then 1 to 6
    mishaps: list[float] = field(default_factory=list)  # odds that it is partly covered
    is_centred: bool = False  # the latest look hardly moved it
    leans: list[complex] = field(default_factory=list)  # its length is the sine of the slant

    odds: Array = field(default_factory=lambda: np.zeros(7))
    value: int = 0
    presence: float = 0

    def sum_up(self) -> None:
        looks = self.looks[1:] or self.looks  # the first was taken before centring
        self.odds = np.add.reduce(looks) / len(looks)
        self.value, self.presence = int(self.odds[1:].argmax()) + 1, 1 - float(self.odds[0])

    @property
    def belief(self) -> float:
        """Joins what both networks think. What is no die seldom looks like any one value."""
        return math.sqrt(self.presence * self.odds[self.value]) * min((self.score - 0.15) / 0.4, 1)

    @property
    def legibility(self) -> float:
        return float(self.odds[self.value] / self.odds[1:].sum())

    @property
    def mishap(self) -> float:
        return fmean(self.mishaps[1:] or self.mishaps)

    @property
    def lean(self) -> complex:
        leans = self.leans[1:] or self.leans
        return sum(leans) / len(leans)

    @property
    def is_settled(self) -> bool:
        if self.presence < 0.1:
            return True
        value = self.value
        is_plain = all(look[value] > PLAIN for look in self.looks) and max(self.mishaps) < 0.3
        return is_plain and (len(self.looks) > 1 or (self.score > WELL_FOUND and self.is_centred))


class FaceReader:
    def __init__(self, network: Network, stack_spotter: Network) -> None:
        self._network = network
        self._stack_spotter = stack_spotter

    def stacked(self, image: Image, face: Face) -> float:
        """The odds that it lies on another die. An alarm is checked from three other sides."""
        logits: list[float] = []
        for degrees in (0, 90, 180, 270):
            crop = face_crop(image, face.x, face.y, face.size * STACK_ZOOM, degrees)
            logits.append(float(self._stack_spotter.run(standardise(crop)[None])[0, 0]))
            if logits[0] < 0:
                break
        return _odds(sum(logits) / len(logits))

    def read(self, image: Image, finds: list[Find]) -> list[Face]:
        faces = [Face(find.x, find.y, find.size, find.score) for find in finds]
        for looks in ROUNDS:
            for face in faces:
                if not face.looks or not face.is_settled:
                    is_free = looks is ROUNDS[-1] and abs(face.lean) < LEVEL
                    self._look(image, face, TURNED if is_free else looks)
        return faces

    def _look(self, image: Image, face: Face, looks: tuple[tuple[int, float], ...]) -> None:
        corrections = []
        for degrees, zoom in looks:
            crop = face_crop(image, face.x, face.y, face.size * zoom, degrees)
            output = self._network.run(standardise(crop)[None])[0]
            odds = np.exp(output[:7] - output[:7].max())
            face.looks.append(odds / odds.sum())
            face.mishaps.append(_odds(output[7]))
            turn = cmath.rect(1, math.radians(degrees))
            face.leans.append(complex(*output[11:13]) * turn)
            shift = complex(*output[8:10]) * zoom * turn
            corrections.append((shift.real, shift.imag, output[10] + math.log(zoom)))
        across, down, growth = np.clip(np.mean(corrections, axis=0), -0.3, 0.3).tolist()
        face.x, face.y = face.x + across * face.size, face.y + down * face.size
        face.size *= math.exp(growth)
        face.sum_up()
        face.is_centred = math.hypot(across, down, growth) < 0.12


def _odds(logit: float) -> float:
    return 0.5 + math.tanh(logit / 2) / 2
