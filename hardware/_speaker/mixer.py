"""Lays the sounds and the speech over each other, a block at a time. It keeps no clock."""

import math
import threading
from array import array
from collections import deque
from collections.abc import Sequence
from operator import add

from hardware._speaker import RATE, Programme
from hardware._speaker.sounds import samples_of
from hardware._speaker.synth import FULL, Samples, silence

BLOCK = 512  # samples
LATE_SOUND_SECONDS = 0.5  # later than this, it no longer belongs to what people see
LATE_SPEECH_SECONDS = 4.0  # from when it could have begun
BREATH_SECONDS = 0.25
UNDER_SPEECH = 0.2  # of the sounds' usual loudness


class Part:
    """A sound, or a phrase, which has no samples until the voice has made them."""

    def __init__(
        self, at: float, samples: "Samples | None", words: str = "", keeps_time: bool = False
    ) -> None:
        self.at, self.samples, self.words = at, samples, words
        self.keeps_time = keeps_time  # with the lights, so that it skips what it is too late for
        self.played: int | None = None

    def next_block(self) -> Samples:
        assert self.samples is not None and self.played is not None
        block = self.samples[self.played : self.played + BLOCK]
        self.played += BLOCK
        return block + silence(BLOCK - len(block))

    @property
    def is_over(self) -> bool:
        return self.samples is not None and (self.played or 0) >= len(self.samples)


def _ramped(block: Samples, first: float, last: float) -> Sequence[float]:
    """At a gain that goes evenly from the first to the last."""
    step = (last - first) / BLOCK
    return [level * (first + step * index) for index, level in enumerate(block)]


class Mixer:
    """One thread adds programmes, one voices their phrases, and one takes the blocks."""

    def __init__(self, volume: int) -> None:
        self._peak = 32767 * (volume / 100) ** 2  # which the ear hears as even steps
        self._changed = threading.Condition()
        self._sounds: list[Part] = []
        self._phrases: deque[Part] = deque()
        self._fading: list[Sequence[float]] = []
        self._voice_free_at = -math.inf
        self._sounds_gain = 1.0

    def add(self, programme: Programme) -> None:
        with self._changed:
            if programme.is_instead:
                self._cut()
            self._phrases += (
                Part(programme.began + at, None, words) for at, words in programme.speech
            )
            self._changed.notify()
        for at, sound in programme.sounds:  # made outside the lock, or the speaker would stutter
            part = Part(programme.began + at, samples_of(sound), keeps_time=bool(sound.ticks))
            with self._changed:
                self._sounds.append(part)

    def unvoiced(self, timeout: float | None = None) -> Part | None:
        """Waits for a phrase that needs its samples."""
        with self._changed:
            return self._changed.wait_for(
                lambda: next((one for one in self._phrases if one.samples is None), None), timeout
            )

    def block(self, now: float) -> bytes:
        """The 16-bit samples that will be heard at that time."""
        with self._changed:
            speech = self._speech(now)
            wanted = 1.0 if speech is None else UNDER_SPEECH
            gain = self._sounds_gain + (wanted - self._sounds_gain) / 3
            layers = [_ramped(one, self._sounds_gain, gain) for one in self._sounding(now)]
            layers += self._fading + ([speech] if speech else [])
            self._sounds_gain, self._fading = gain, []
        if not layers:
            return bytes(2 * BLOCK)
        mix = layers.pop()
        for layer in layers:
            mix = list(map(add, mix, layer))
        return array("h", [int(math.tanh(level / FULL) * self._peak) for level in mix]).tobytes()

    def _cut(self) -> None:
        """What is playing fades within a block, since a sudden end would click."""
        for part in (*self._sounds, *self._phrases):
            if part.played is not None:
                gain = 1.0 if part.words else self._sounds_gain
                self._fading.append(_ramped(part.next_block(), gain, 0))
        self._sounds, self._phrases, self._voice_free_at = [], deque(), -math.inf

    def _sounding(self, now: float) -> list[Samples]:
        blocks, left = [], []
        for part in self._sounds:
            if part.played is None and (late := now - part.at) >= 0:
                if late > LATE_SOUND_SECONDS and not part.keeps_time:
                    continue
                part.played = round(late * RATE) if part.keeps_time else 0
            if part.played is not None:
                blocks.append(part.next_block())
            if not part.is_over:
                left.append(part)
        self._sounds = left
        return blocks

    def _speech(self, now: float) -> "Samples | None":
        while self._phrases and self._phrases[0].played is None:
            phrase = self._phrases[0]
            late = now - max(phrase.at, self._voice_free_at)
            if late > LATE_SPEECH_SECONDS:
                self._phrases.popleft()
            elif late < 0 or phrase.samples is None:
                return None
            else:
                phrase.played = 0
        if not self._phrases:
            return None
        block = self._phrases[0].next_block()
        if self._phrases[0].is_over:
            self._phrases.popleft()
            self._voice_free_at = now + BREATH_SECONDS
        return block
