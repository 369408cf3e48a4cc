"""The instruments that the sounds are played on. Times are seconds from the start of the sound."""

import math
from array import array
from collections.abc import Iterator, Sequence
from itertools import accumulate, chain, count, islice, pairwise, repeat
from operator import add, mul
from random import Random
from typing import TypeAlias

from hardware._speaker import RATE

Samples: TypeAlias = "array[int]"  # of 16 bits
FULL = 2**14  # the sample for a loudness of 1, which notes that pile up may pass
_MOST = 2**15 - 1
_SILENT = 0.001  # of a note's loudness, at its end
_HIGHEST = 0.45 * RATE  # an overtone above this would fold back as a wrong note
_LOOP = 600  # samples; a steady note repeats about so many, which is in tune to 0.1%
_AT_ONCE = 1024  # samples; between them, the thread that feeds the card gets its turn
_TUNED_EVERY = 64  # samples of a noise
_NARROWNESS = 2.4  # of a noise's band, which is its Q


def hertz_of(note: float) -> float:
    """60 is middle C."""
    return float(440 * 2 ** ((note - 69) / 12))


def silence(length: int) -> Samples:
    return array("h", [0]) * length


def _glide(hertz: Sequence[float], length: int) -> Iterator[float]:
    """The angle from each sample to the next. It stays at the last pitch for ever."""
    steps = [math.tau * one / RATE for one in hertz]
    each = length // max(len(steps) - 1, 1) + 1
    legs = (islice(_growing(a, (b / a) ** (1 / each)), each) for a, b in pairwise(steps))
    return chain(*legs, repeat(steps[-1]))


def _growing(first: float, factor: float) -> Iterator[float]:
    return accumulate(repeat(factor), mul, initial=first)


def _wave(steps: Iterator[float], length: int, overtones: dict[int, float]) -> Sequence[float]:
    phases, wave = array("d", accumulate(islice(steps, length))), array("d", [0]) * length
    for number, strength in overtones.items():
        pairs = zip(wave, phases, strict=True)
        wave = array("d", (at + strength * math.sin(number * x) for at, x in pairs))
    return wave


def _band(hiss: Sequence[int], hertz: Sequence[float]) -> Iterator[float]:
    """A band-pass filter that glides. What comes out has a deviation of 1 at any pitch."""
    steps = islice(_glide(hertz, len(hiss)), 0, None, _TUNED_EVERY)
    last = before = 0.0
    for start, step in zip(range(0, len(hiss), _TUNED_EVERY), steps, strict=False):
        width = math.sin(step) / (2 * _NARROWNESS)
        gain = math.sqrt(3 * width / (1 + width)) / 2**15
        pull, drag = 2 * math.cos(step) / (1 + width), (1 - width) / (1 + width)
        for level in hiss[start : start + _TUNED_EVERY]:
            now = gain * level + pull * last - drag * before
            yield now - before
            last, before = now, last


class Synth:
    """Plays one sound into `samples`. It does without NumPy, which would double the process."""

    def __init__(self) -> None:
        self._levels = array("f")
        self._chance = Random(1)

    @property
    def samples(self) -> Samples:
        return array("h", (round(max(-_MOST, min(level * FULL, _MOST))) for level in self._levels))

    def _add(
        self, at: float, wave: Iterator[float], length: int, gain: float, swell: float, hold: float
    ) -> None:
        start, rising, held = (round(seconds * RATE) for seconds in (at, swell, hold))
        fading = _growing(gain, _SILENT ** (1 / max(length - rising - held, RATE / 100)))
        loudness = chain(islice(count(0.0, gain / rising), rising), repeat(gain, held), fading)
        note, end = map(mul, wave, loudness), start + length
        self._levels += array("f", [0]) * (end - len(self._levels))
        for first in range(start, end, _AT_ONCE):
            part = slice(first, min(first + _AT_ONCE, end))
            self._levels[part] = array("f", list(map(add, self._levels[part], note)))

    def tone(
        self,
        at: float,
        hertz: Sequence[float],
        seconds: float,
        gain: float,
        hold: float = 0.0,
        overtones: Sequence[float] = (1,),
        swell: float = 0.003,
    ) -> None:
        """It glides through those pitches. `overtones` is the strength of each harmonic."""
        length, top = round(seconds * RATE), max(hertz)
        heard = {n: one for n, one in enumerate(overtones, 1) if one and n * top < _HIGHEST}
        if len(hertz) == 1:
            turns = math.ceil(_LOOP * top / RATE)
            loop = round(turns * RATE / top)
            wave = _wave(repeat(math.tau * turns / loop), loop, heard)
        else:
            wave = _wave(_glide(hertz, length), length, heard)
        looped = chain.from_iterable(repeat(wave))  # `cycle` would keep a copy
        self._add(at, looped, length, gain, swell, hold)

    def slide(self, at: float, hertz: Sequence[float], seconds: float, gain: float = 0.17) -> None:
        self.tone(at, hertz, seconds, gain, seconds / 2, (1, 0, 0.11), swell=0.02)

    def noise(
        self, at: float, hertz: Sequence[float], seconds: float, gain: float, swell: float = 0.003
    ) -> None:
        """Noise about each of those pitches in turn."""
        hiss = array("h", self._chance.randbytes(2 * round(seconds * RATE)))
        self._add(at, _band(hiss, hertz), len(hiss), gain / 3, swell, hold=seconds / 8)

    def struck(
        self, at: float, hertz: float, ratios: Sequence[float], seconds: float, gain: float
    ) -> None:
        for index, ratio in enumerate(ratios):
            self.tone(at, [hertz * ratio], seconds / (1 + index * 0.6), gain / (1 + index * 1.2))

    def horns(self, at: float, notes: Sequence[int], seconds: float) -> None:
        """A chord."""
        brass, gain = (1, 0.7, 0.5, 0.3, 0.15, 0.07), 0.14 / len(notes) ** 0.5
        for note in notes:
            self.tone(at, [hertz_of(note)], seconds + 0.25, gain, seconds * 0.8, brass, 0.025)

    def bells(self, at: float, notes: Sequence[int], gap: float = 0.0) -> None:
        for index, note in enumerate(notes):
            self.struck(at + index * gap, hertz_of(note), (1, 2, 3.01, 4.2), 0.8, 0.16)

    def marimba(self, at: float, notes: Sequence[int], gap: float = 0.0) -> None:
        for index, note in enumerate(notes):
            self.struck(at + index * gap, hertz_of(note), (1, 3.98), 0.4, 0.24)

    def coins(self, at: float, count: int, seconds: float) -> None:
        for index in range(count):
            when, hertz = at + seconds * (index / count) ** 1.3, self._chance.uniform(2100, 3600)
            self.struck(when, hertz, (1, 1.51, 2.43), 0.28, 0.1)

    def knock(self, at: float, hertz: float, gain: float = 0.3) -> None:
        """Wood on wood."""
        self.tone(at, [hertz, hertz * 0.8], 0.07, gain, swell=0.001)
        self.noise(at, [hertz * 3], 0.03, gain, swell=0.001)

    def drum(self, at: float, gain: float = 0.4, seconds: float = 0.45) -> None:
        """It has overtones, since a small speaker cannot play a low note."""
        self.tone(at, [170, 55, 45], seconds, gain, overtones=(1, 0.4, 0.3))
        self.noise(at, [900, 200], seconds / 2, gain)
