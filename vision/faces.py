"""Names the top face at each find, looking again wherever the first looks disagree."""

import math
from dataclasses import dataclass, field

import numpy as np

from vision.finder import Find
from vision.network import Network
from vision.pixels import Array, Image, face_crop, standardise

# Degrees turned and zoom. Each round of looks is spent only on faces that are still in doubt.
ROUNDS = (((0, 1.0),), ((135, 1.0),), ((90, 0.92), (225, 1.08), (180, 1.0), (315, 1.0)))
PLAIN = 0.97  # a face on which every look is this certain needs no more


@dataclass
class Face:
    x: float
    y: float
    size: float
    score: float  # the finder's
    looks: list[Array] = field(default_factory=list)  # odds of "not a die", then 1 to 6
    mishaps: list[float] = field(default_factory=list)

    @property
    def odds(self) -> Array:
        # The first look was taken before centring, so later ones replace it.
        return np.asarray(np.mean(self.looks[1:] or self.looks, axis=0))

    @property
    def value(self) -> int:
        return int(self.odds[1:].argmax()) + 1

    @property
    def presence(self) -> float:
        return 1 - float(self.odds[0])

    @property
    def mishap(self) -> float:
        return float(np.mean(self.mishaps[1:] or self.mishaps))

    @property
    def is_settled(self) -> bool:
        if self.presence < 0.04:
            return True
        value = self.value
        is_plain = all(look[value] > PLAIN for look in self.looks) and max(self.mishaps) < 0.3
        return len(self.looks) > 1 and is_plain


class FaceReader:
    def __init__(self, network: Network) -> None:
        self._network = network

    def read(self, image: Image, finds: list[Find]) -> list[Face]:
        faces = [Face(find.x, find.y, find.size, find.score) for find in finds]
        for looks in ROUNDS:
            for face in faces:
                if not face.looks or not face.is_settled:
                    self._look(image, face, looks)
        return faces

    def _look(self, image: Image, face: Face, looks: tuple[tuple[int, float], ...]) -> None:
        corrections = []
        for degrees, zoom in looks:
            crop = face_crop(image, face.x, face.y, face.size * zoom, degrees)
            output = self._network.run(standardise(crop)[None])[0]
            odds = np.exp(output[:7] - output[:7].max())
            face.looks.append(odds / odds.sum())
            face.mishaps.append(0.5 + math.tanh(output[7] / 2) / 2)
            shift = complex(*output[8:10]) * zoom * np.exp(1j * math.radians(degrees))
            corrections.append((shift.real, shift.imag, output[10] + math.log(zoom)))
        across, down, growth = np.clip(np.mean(corrections, axis=0), -0.3, 0.3).tolist()
        face.x, face.y = face.x + across * face.size, face.y + down * face.size
        face.size *= math.exp(growth)
