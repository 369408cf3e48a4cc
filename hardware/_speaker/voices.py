"""Turns words into samples, with espeak-ng or with Piper."""

import io
import os
import subprocess
import wave
from array import array
from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache, partial

from hardware._errors import DeviceError
from hardware._speaker import RATE
from hardware._speaker.synth import FULL, Samples, silence

Voice = Callable[[str], Samples]
_Engine = Callable[[str], tuple[Sequence[float], int]]  # and their rate
_ESPEAK_SECONDS = 20
_PEAK = 0.8 * FULL
_QUIET = 0.01  # of the peak


def open_voice(name: str) -> Voice:
    """`name` is espeak, espeak:VOICE or a Piper voice's file. It has spoken once when this ends."""
    kind, _, variant = name.partition(":")
    engine = partial(_espeak, variant or "en-us") if kind == "espeak" else _piper(name)

    # A game says the same few things often, and only Piper is slow to say them.
    @lru_cache(maxsize=0 if kind == "espeak" else 64)
    def voice(words: str) -> Samples:
        text = _as_text(words)
        return _levelled(*engine(text)) if text else silence(0)

    voice("Ready.")
    return voice


def _as_text(words: str) -> str:
    """Both engines take [[ ]] for phonemes, and control characters for commands."""
    return "".join(c if c.isprintable() and c not in "[]" else " " for c in words).strip()


def _levelled(samples: Sequence[float], rate: int) -> Samples:
    """At our rate and loudness, and with no silence at either end."""
    if not (peak := max(map(abs, samples), default=0)):
        return silence(0)
    first, after = (
        next(index for index, level in enumerate(way) if abs(level) > peak * _QUIET)
        for way in (samples, reversed(samples))
    )
    gain, loud = _PEAK / peak, samples[first : len(samples) - after]
    levels = loud if rate == RATE else _at_rate(loud, rate)
    return array("h", (round(level * gain) for level in levels))


def _at_rate(samples: Sequence[float], rate: int) -> Iterator[float]:
    for place in range(0, (len(samples) - 1) * RATE, rate):
        index, beyond = divmod(place, RATE)
        yield samples[index] + (samples[index + 1] - samples[index]) * beyond / RATE


def _espeak(variant: str, text: str) -> tuple[Sequence[float], int]:
    command = ["espeak-ng", "--stdin", "--stdout", "-b", "1", "-s", "150", "-v", variant]
    try:
        done = subprocess.run(
            command, input=f"{text}\n".encode(), capture_output=True, timeout=_ESPEAK_SECONDS
        )
    except FileNotFoundError:
        raise DeviceError("espeak-ng is not installed") from None
    except subprocess.TimeoutExpired:
        raise DeviceError("espeak-ng does not answer") from None
    if done.returncode:
        said = done.stderr.decode(errors="replace").strip().rpartition("\n")[2]
        raise DeviceError(f"espeak-ng said: {said or done.returncode}")
    with wave.open(io.BytesIO(done.stdout)) as file:
        return array("h", file.readframes(len(done.stdout))), file.getframerate()


def _piper(name: str) -> _Engine:
    from pathlib import Path  # espeak-ng does without it

    file = Path(name)
    for needed in (file, Path(f"{file}.json")):
        if not needed.is_file():
            raise DeviceError(f"there is no file {needed}")
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    try:
        from piper import PiperVoice
    except ModuleNotFoundError:
        raise DeviceError("Piper is not installed") from None
    try:
        model = PiperVoice.load(file)
    except Exception as error:  # ONNX Runtime raises kinds of its own
        raise DeviceError(f"{file.name} or its .json is damaged, or is no Piper voice") from error

    def engine(text: str) -> tuple[Sequence[float], int]:
        samples = array("f")
        for sentence in model.synthesize(text):
            samples.fromlist(sentence.audio_float_array.tolist())
        return samples, model.config.sample_rate

    return engine
