"""What the face network's looks at one find add up to."""

import cmath
import math
from dataclasses import dataclass, field
from statistics import fmean

import numpy as np

from vision.pixels import Array

LEVEL = 0.42  # the sine of a slant
_ASKEW = 0.22  # a lean that may be more than it seems
# The odds that settle a face: at its first look, at every look, and at a look after centring.
PLAIN, _AGREED, _PLAIN_CENTRED = 0.94, 0.92, 0.97
WELL_FOUND, _FAIRLY_FOUND, WEAK = 0.75, 0.6, 0.48  # a finder's scores
STRANGE = 0.32  # the odds of an unknown face above which no value is sure
_UNKNOWN, _UNKNOWN_IF_CLEAR = 0.7, 0.985  # and above which none is given
_WARINESS = 1.0  # off the logit of "not a die", since look-alikes are commoner in training
_HOPELESS = 0.06  # a belief that no more looks at a weak find will raise enough
MAY_BE_COVERED = 0.3
_SHIFT, _LEAN = slice(8, 10), slice(11, 13)  # among the outputs

Look = tuple[int, float, list[float]]  # degrees turned, zoom, and the network's output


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

    def _take(self, looks: list[Look]) -> None:
        """Notes the network's outputs, each with its look's turn and zoom, and centres itself."""
        shift, growth = 0j, 0.0
        for look in looks:
            degrees, zoom, output = look
            odds, strange = named(output)
            self.looks.append(odds)
            self._stranges.append(strange)
            self.mishaps.append(odds_of(output[7]))
            self.leans.append(lean_of(look))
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
            self._strange = odds_of(fmean([math.log(s / (1 - s)) for s in stranges or [1e-9]]))
        self._read_off_odds()

    def _name(self, shares: Array) -> None:
        """Takes new odds for the six values, and keeps those of no die and of an unknown face."""
        self.odds = np.append(self.odds[0], shares * self.presence)
        self._read_off_odds()

    def _read_off_odds(self) -> None:
        self.value, self.presence = int(self.odds[1:].argmax()) + 1, 1 - float(self.odds[0])
        self._clarity = (1 - self._strange) * self.legibility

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
        return self._strange > STRANGE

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
        if is_second and self.score < WEAK and self.belief < _HOPELESS:
            return True
        looks = zip(self.looks, self._stranges, strict=True)
        if self._is_unknown:
            odds = [(1 - look[0]) * strange for look, strange in looks]
        else:
            odds = [look[self.value] * (1 - strange) for look, strange in looks]
        if max(self.mishaps) > MAY_BE_COVERED:
            return False
        if is_second:
            is_plain_now = odds[0] > 0.5 and odds[-1] > _PLAIN_CENTRED and self.is_centred
            return bool(min(odds) > _AGREED or is_plain_now)
        return bool(odds[0] > PLAIN) and self.score > _FAIRLY_FOUND and self.is_centred


def lean_of(look: Look) -> complex:
    return _arrow(look[0], look[2][_LEAN])


def _arrow(degrees: int, parts: list[float]) -> complex:
    """From a turned look back to the picture."""
    return complex(*parts) * cmath.rect(1, math.radians(degrees))


def named(output: list[float]) -> tuple[Array, float]:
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


def odds_of(logit: float) -> float:
    return 0.5 + math.tanh(logit / 2) / 2
