"""Names the top face at each find, looking again wherever the first looks disagree."""

from collections.abc import Callable
from statistics import fmean

import numpy as np

from vision import _face, _marks
from vision._face import MAY_BE_COVERED, Look, lean_of, named, odds_of
from vision._face import Face as Face
from vision.finder import Find
from vision.network import Network
from vision.pixels import CROP, FACE_IN_CROP, Image, _cut_roughly, face_crop

LEVEL, PLAIN, WELL_FOUND = _face.LEVEL, _face.PLAIN, _face.WELL_FOUND
# Degrees turned and zoom. Each round of looks is spent only on faces that are still in doubt.
# They stay near upright: from a steep camera, "up" is what tells the top face from a side.
ROUNDS = (((0, 1.0),), ((12, 1.0),), ((-18, 0.93), (22, 1.07), (-6, 1.0)))
STACK_ZOOM = 1.25  # wide enough to show a die underneath
TURNED = ((90, 0.93), (180, 1.0), (270, 1.07), (45, 1.0))  # the last round, for a level face
_CLEAR = 0.9  # the odds of a value below which the filters are tried
# Each with the odds that it must give. The stronger filters can make a mark of nothing.
_FILTERS = ((_marks.lightest, 0.96), (_marks.darkest, 0.96), (_marks.smoothed, 0.9))
_PROMISING = 0.5  # the odds at a filter's first look that make it worth more
_LIKELY = 0.2  # the least odds that a value must have had without a filter


class FaceReader:
    """Runs the face network and the stack spotter."""

    def __init__(self, network: Network, stack_spotter: Network) -> None:
        self._network = network
        self._stack_spotter = stack_spotter

    def stacked(self, image: Image, face: Face) -> float:
        """The odds that it lies on another die. An alarm is checked from three other sides."""
        size = face.size * STACK_ZOOM
        upright = _cut_roughly(image, face.x, face.y, size * CROP / FACE_IN_CROP, CROP)
        logits = [float(self._stack_spotter._see(upright)[0])]
        if logits[0] >= 0:
            logits += [float(self._stack_spotter._see(np.rot90(upright, n))[0]) for n in (1, 2, 3)]
        return odds_of(fmean(logits))

    def read(self, image: Image, finds: list[Find]) -> list[Face]:
        return [self._finish(image, self._glance(image, find)) for find in finds]

    def _read_best(self, image: Image, guesses: list[Find]) -> list[Face]:
        """For guesses at the place of one die. Only the best is worth more than a glance."""
        glances = [self._glance(image, guess) for guess in guesses]
        glances.sort(key=lambda face: -face.presence * face._clarity)
        return [self._finish(image, face) for face in glances[:1]]

    def _glance(self, image: Image, find: Find) -> Face:
        face = Face(find.x, find.y, find.size, find.score)
        face._take([_look(self._network, image, face, *look) for look in ROUNDS[0]])
        return face

    def _finish(self, image: Image, face: Face) -> Face:
        """Takes the rounds of looks that it has not had, until it is settled."""
        if len(face.looks) > 2:
            return face
        if len(face.looks) == 1 and not face.is_settled:
            face._take([_look(self._network, image, face, *look) for look in ROUNDS[1]])
        if not face.is_settled:
            face._take([_look(self._network, image, face, *look) for look in _last_round(face)])
        return face

    def _measure_lean(self, image: Image, face: Face) -> None:
        leans = [lean_of(_look(self._network, image, face, *look)) for look in TURNED[:3]]
        face.leans[1:] = sorted(leans, key=abs)[1:]

    def _read_filtered(self, image: Image, face: Face) -> None:
        """Settles an unclear value, if a filter leaves no doubt of one that was likely anyway."""
        is_whole_die = face.presence > 0.9 and face.mishap < MAY_BE_COVERED
        if face._clarity >= _CLEAR or face._is_strange or not is_whole_die:
            return
        for marks, least in _FILTERS:
            outputs = []
            for look in _last_round(face):
                outputs.append(_look(self._network, image, face, *look, marks)[2])
                odds, strange = named(np.mean(outputs, axis=0).tolist())
                shares = odds[1:] / odds[1:].sum()
                if (clarity := (1 - strange) * shares.max()) < _PROMISING:
                    break
            if clarity > least and face.odds[1 + shares.argmax()] > _LIKELY:
                face._name(shares)
                return


def _last_round(face: Face) -> tuple[tuple[int, float], ...]:
    return TURNED if abs(face.lean) < LEVEL else ROUNDS[-1]


def _look(
    network: Network,
    image: Image,
    face: Face,
    degrees: int,
    zoom: float,
    marks: Callable[[Image], Image] | None = None,
) -> Look:
    """One crop at a time, since batches are only 8% faster and would take 3 MB more."""
    crop = face_crop(image, face.x, face.y, face.size * zoom, degrees)
    return degrees, zoom, network._see(marks(crop) if marks else crop).tolist()
