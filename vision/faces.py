"""Names the top face at each find, looking again wherever the first looks disagree."""

import cmath
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from vision import _marks
from vision.finder import Find
from vision.network import Network
from vision.pixels import CROP, FACE_IN_CROP, Array, Image, _cut_roughly, face_crop

# Degrees turned and zoom. Each round of looks is spent only on faces that are still in doubt.
# They stay near upright: from a steep camera, "up" is what tells the top face from a side.
ROUNDS = (((0, 1.0),), ((12, 1.0),), ((-18, 0.93), (22, 1.07), (-6, 1.0)))
STACK_ZOOM = 1.25  # wide enough to show a die underneath
TURNED = ((90, 0.93), (180, 1.0), (270, 1.07), (45, 1.0))  # the last round, for a level face
LEVEL = 0.42  # the sine of its slant
_ASKEW = 0.22  # a lean that may be more than it seems
# The odds that settle a face: at its first look, at every look, and at a look after centring.
PLAIN, _AGREED, _PLAIN_CENTRED = 0.94, 0.92, 0.97
WELL_FOUND, _FAIRLY_FOUND, _WEAK = 0.75, 0.6, 0.48  # a finder's scores
_STRANGE = 0.32  # the odds of an unknown face above which no value is sure
_UNKNOWN, _UNKNOWN_IF_CLEAR = 0.7, 0.985  # and above which none is given
_WARINESS = 1.0  # off the logit of "not a die", since look-alikes are commoner in training
_HOPELESS = 0.06  # a belief that no more looks at a weak find will raise enough
_MAY_BE_COVERED = 0.3
_CLEAR = 0.9  # the odds of a value below which the filters are tried
# Each with the odds that it must give. The stronger filters can make a mark of nothing.
_FILTERS = ((_marks.lightest, 0.96), (_marks.darkest, 0.96), (_marks.smoothed, 0.9))
_PROMISING = 0.5  # the odds at a filter's first look that make it worth more
_LIKELY = 0.2  # the least odds that a value must have had without a filter
_SHIFT, _LEAN = slice(8, 10), slice(11, 13)  # among the outputs

_Look = tuple[int, float, list[float]]  # degrees turned, zoom, and the network's output


@dataclass(eq=False)
class Face:
    """A find, and all the looks that have been taken at it."""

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
    _stranges: list[float] = field(default_factory=list, init=False)  # each look's
    _strange: float = field(default=0, init=False)  # odds of an unknown face, if it is a die
    _clarity: float = field(default=0, init=False)  # odds of the value, against that too
    _has_rival: bool = field(default=False, init=False)  # another of its faces may be the top
    _most_belief: float = field(default=1, init=False)  # that its surroundings allow

    def _take(self, looks: list[_Look]) -> None:
        """Notes the network's outputs, each with its look's turn and zoom, and centres itself."""
        shift, growth = 0j, 0.0
        for degrees, zoom, output in looks:
            odds, strange = _named(output)
            self.looks.append(odds)
            self._stranges.append(strange)
            self.mishaps.append(_odds(output[7]))
            self.leans.append(_arrow(degrees, output[_LEAN]))
            shift += _arrow(degrees, output[_SHIFT]) * zoom / len(looks)
            growth += (output[10] + math.log(zoom)) / len(looks)
        across, down, growth = (min(max(n, -0.3), 0.3) for n in (shift.real, shift.imag, growth))
        self.x, self.y = self.x + across * self.size, self.y + down * self.size
        self.size *= math.exp(growth)
        self.is_centred = math.hypot(across, down, growth) < 0.12
        self.sum_up()

    def sum_up(self) -> None:
        """By geometric means, so that looks that lean the same way add up to a plain answer."""
        start = int(len(self.looks) > 1)  # the first was taken before centring
        looks, stranges = self.looks[start:], self._stranges[start:]
        if len(looks) == 1:
            self.odds, self._strange = looks[0], sum(stranges)
        else:
            self.odds = _shares(np.log(looks).mean(axis=0))
            self._strange = _odds(fmean([math.log(s / (1 - s)) for s in stranges or [1e-9]]))
        self.value, self.presence = int(self.odds[1:].argmax()) + 1, 1 - float(self.odds[0])
        self._clarity = (1 - self._strange) * self.legibility

    def _name(self, shares: Array, strange: float) -> None:
        """Takes new odds for the six values, and keeps those of its being a die at all."""
        self.odds, self._strange = np.append(self.odds[0], shares * self.presence), strange
        self.value, self._clarity = int(shares.argmax()) + 1, (1 - strange) * float(shares.max())

    @property
    def belief(self) -> float:
        """Joins what the finder and the face network think.

        A clear value on a well-found face makes a die likelier. Scenery seldom looks like any one
        value, so a face that is unknown or blurred needs more from both.
        """
        clarity = self._clarity
        trust = clarity**8 * _ramp(self.score, 0.5, 0.85)
        presence = self.presence ** (2 - clarity - 0.65 * trust)
        standing = _ramp(self.score, 0.35 - 0.2 * clarity, 0.65 - 0.1 * clarity)
        return min(presence * standing * math.sqrt(clarity + self._strange), self._most_belief)

    @property
    def _is_strange(self) -> bool:
        return self._strange > _STRANGE

    @property
    def _is_unknown(self) -> bool:
        return self._strange > max(_UNKNOWN, _UNKNOWN_IF_CLEAR * self.legibility)

    @property
    def legibility(self) -> float:
        odds: list[float] = self.odds.tolist()
        return odds[self.value] / sum(odds[1:])

    @property
    def mishap(self) -> float:
        return fmean(self.mishaps[1:] or self.mishaps)

    @property
    def lean(self) -> complex:
        leans = self.leans[1:] or self.leans
        return sum(leans) / len(leans)

    @property
    def _may_be_cocked(self) -> bool:
        """Upright looks make too little of a lean that no upright camera would give."""
        is_odd = _ASKEW < abs(self.lean) < 0.5 and abs(cmath.phase(self.lean * 1j)) > math.pi / 5
        return is_odd and _FAIRLY_FOUND < self.score < WELL_FOUND and self.presence > 0.5

    @property
    def is_settled(self) -> bool:
        """Whether more looks would change nothing."""
        is_second = len(self.looks) > 1
        if self.presence < 0.1:
            return is_second or self.score < WELL_FOUND
        if is_second and self.score < _WEAK and self.belief < _HOPELESS:
            return True
        looks = zip(self.looks, self._stranges, strict=True)
        if self._is_unknown:
            odds = [(1 - look[0]) * strange for look, strange in looks]
        else:
            odds = [look[self.value] * (1 - strange) for look, strange in looks]
        if max(self.mishaps) > _MAY_BE_COVERED:
            return False
        if is_second:
            is_plain_now = odds[0] > 0.5 and odds[-1] > _PLAIN_CENTRED and self.is_centred
            return bool(min(odds) > _AGREED or is_plain_now)
        return bool(odds[0] > PLAIN) and self.score > _FAIRLY_FOUND and self.is_centred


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
        return _odds(fmean(logits))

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
            face._take([_look(self._network, image, face, *look) for look in _last(face)])
        return face

    def _measure_lean(self, image: Image, face: Face) -> None:
        turned = (_look(self._network, image, face, *look) for look in TURNED[:3])
        leans = [_arrow(degrees, output[_LEAN]) for degrees, _, output in turned]
        face.leans[1:] = sorted(leans, key=abs)[1:]

    def _read_filtered(self, image: Image, face: Face) -> None:
        """Settles an unclear value, if a filter leaves no doubt of one that was likely anyway."""
        is_whole_die = face.presence > 0.9 and face.mishap < _MAY_BE_COVERED
        if face._clarity >= _CLEAR or face._is_strange or not is_whole_die:
            return
        for marks, least in _FILTERS:
            outputs = []
            for look in _last(face):
                outputs.append(_look(self._network, image, face, *look, marks)[2])
                odds, strange = _named(np.mean(outputs, axis=0).tolist())
                shares = odds[1:] / odds[1:].sum()
                if (clarity := (1 - strange) * shares.max()) < _PROMISING:
                    break
            if clarity > least and face.odds[1 + shares.argmax()] > _LIKELY:
                face._name(shares, strange)
                return


def _last(face: Face) -> tuple[tuple[int, float], ...]:
    return TURNED if abs(face.lean) < LEVEL else ROUNDS[-1]


def _look(
    network: Network,
    image: Image,
    face: Face,
    degrees: int,
    zoom: float,
    marks: Callable[[Image], Image] | None = None,
) -> _Look:
    """One crop at a time, since batches are only 8% faster and would take 3 MB more."""
    crop = face_crop(image, face.x, face.y, face.size * zoom, degrees)
    return degrees, zoom, network._see(marks(crop) if marks else crop).tolist()


def _arrow(degrees: int, parts: list[float]) -> complex:
    """From a turned look back to the picture."""
    return complex(*parts) * cmath.rect(1, math.radians(degrees))


def _named(output: list[float]) -> tuple[Array, float]:
    """The odds of "not a die" and of 1 to 6, and those that a die's face is none of the six."""
    logits = output[:7] + output[13:]  # an older model has no logit for an unknown face
    logits[0] -= _WARINESS
    most = max(logits)
    blank, *values = (math.exp(logit - most) + 1e-12 for logit in logits)
    known, present = sum(values[:6]), sum(values)
    odds = np.array([blank, *(value * present / known for value in values[:6])])
    return odds / (blank + present), min(max(1 - known / present, 1e-6), 1 - 1e-6)


def _shares(logits: Array) -> Array:
    odds = np.exp(logits)
    return np.asarray(odds / odds.sum())


def _ramp(value: float, low: float, high: float) -> float:
    return 0 if value <= low else 1 if value >= high else (value - low) / (high - low)


def _odds(logit: float) -> float:
    return 0.5 + math.tanh(logit / 2) / 2
