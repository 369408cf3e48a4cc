"""Listens to what the speaker plays."""

import shutil

import numpy as np

from hardware._speaker import RATE
from hardware._speaker.mixer import BLOCK
from hardware._speaker.synth import FULL
from tests.support import absent


def need_programs():
    for program in ("espeak-ng", "aplay"):
        if not shutil.which(program):
            absent(f"{program} is not on PATH")


def as_samples(raw):
    return np.frombuffer(raw[: len(raw) // 2 * 2], "<i2") / 32768


def levels(samples):
    return np.array(samples) / FULL


def recorded(mixer, start, seconds, voice=None):
    """By a clock of our own, and with a voice that takes no time."""
    while voice and (phrase := mixer.unvoiced(0)):
        phrase.samples = voice(phrase.words)
    times = np.arange(0, seconds, BLOCK / RATE)
    return as_samples(b"".join(mixer.block(start + time) for time in times))


def heard_at(audio, wanted):
    """The second at which that waveform is in the audio, or None if it is not."""
    wanted = levels(wanted)
    if len(audio) < len(wanted):
        return None
    size = 1 << (len(audio) + len(wanted)).bit_length()
    match = np.fft.irfft(np.fft.rfft(audio, size) * np.fft.rfft(wanted, size).conj())
    at = int(match[: len(audio) - len(wanted) + 1].argmax())
    part = audio[at : at + len(wanted)]
    is_there = part @ wanted > 0.8 * np.linalg.norm(part) * np.linalg.norm(wanted)
    return at / RATE if is_there else None


def loud_span(audio):
    first, last = np.flatnonzero(abs(audio) > 0.005)[[0, -1]]
    return first / RATE, last / RATE
