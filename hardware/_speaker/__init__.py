"""A loudspeaker on this computer: its sounds, its voices and the mix of the two.

This module holds the plain values that pass to and from the speaker's process.
"""

from typing import NamedTuple

RATE = 22050  # samples a second, which is what espeak-ng and most Piper voices make


class SpeakerChoice(NamedTuple):
    """What the command line asked for."""

    device: str  # usb, or a name of ALSA's
    voice: str = "espeak"  # none, espeak, espeak:NAME or a Piper voice's file
    volume: int = 80


class Sound(NamedTuple):
    """The sound of a cue, with the facts that shape it."""

    kind: str
    seconds: float = 0.0
    amount: int = 0  # of footsteps; for a beep it is the hertz
    ticks: tuple[float, ...] = ()


class Programme(NamedTuple):
    """What to play, each with its time in seconds after `began`."""

    began: float
    sounds: tuple[tuple[float, Sound], ...] = ()
    speech: tuple[tuple[float, str], ...] = ()
    is_instead: bool = False  # whatever came before is cut short, or never played


class Health(NamedTuple):
    """How the speaker is. Each fault is a cause for people to read, or empty."""

    is_playing: bool = False
    can_speak: bool = False
    output_fault: str = ""
    voice_fault: str = ""
