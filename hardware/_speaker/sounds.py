"""The sound of each kind of cue, to the same tunes as on the pages."""

from collections.abc import Callable
from functools import cache, lru_cache
from itertools import cycle, islice

from hardware._speaker import Sound
from hardware._speaker.synth import Samples, Synth, hertz_of

_Play = Callable[[Synth, Sound], None]
_SOUNDS: dict[str, _Play] = {
    "tap": lambda synth, _: synth.marimba(0, [76]),
    "undone": lambda synth, _: synth.slide(0, [700, 330], 0.22),
    "asking": lambda synth, _: synth.marimba(0, [72, 77], 0.14),
    "illegal": lambda synth, _: synth.marimba(0, [69, 65], 0.16),
    "seen": lambda synth, _: synth.horns(0, [76, 77, 82], 0.12),
    "wild": lambda synth, _: synth.bells(0, range(72, 87, 2), 0.045),
    "pushed": lambda synth, _: synth.slide(0, [200, 620, 480, 700], 0.4, 0.22),
    "scored": lambda synth, _: synth.bells(0, [79, 84, 88], 0.1),
}


def _made(sound: Sound) -> Samples:
    synth = Synth()
    if play := _SOUNDS.get(sound.kind):
        play(synth, sound)
    return synth.samples


_SHAPED = {"beep", "guards", "moved", "rolled", "section", "turned", "wheel"}  # by their cues
_plain, _shaped = cache(_made), lru_cache(maxsize=4)(_made)


def samples_of(sound: Sound) -> Samples:
    """Empty for a kind that makes no sound."""
    return _shaped(sound) if sound.kind in _SHAPED else _plain(Sound(sound.kind))


def prepare() -> None:
    """Makes the sounds that are always the same, since a Pi would be late with a long one."""
    for kind in _SOUNDS.keys() - _SHAPED:
        samples_of(Sound(kind))


def _sound(play: _Play) -> _Play:
    """Files it under the kind that it is named for."""
    _SOUNDS[play.__name__.strip("_").replace("_", "-")] = play
    return play


@_sound
def _beep(synth: Synth, sound: Sound) -> None:
    synth.struck(0, sound.amount, (1, 2, 3), 0.05 if sound.amount > 1500 else 0.3, 0.2)


@_sound
def _rolled(synth: Synth, sound: Sound) -> None:
    for index, at in enumerate((0, *(sound.ticks[:-1] or (0.07, 0.13, 0.2, 0.3)))):
        synth.knock(at, 800 + index * 309 % 500)


@_sound
def _landed(synth: Synth, _: Sound) -> None:
    synth.knock(0, 520, 0.4)
    synth.marimba(0.02, [67])


@_sound
def _drafted(synth: Synth, _: Sound) -> None:
    synth.knock(0, 900)
    synth.knock(0.06, 1200)


@_sound
def _picked(synth: Synth, _: Sound) -> None:
    synth.horns(0, [67, 72], 0.07)
    synth.horns(0.13, [72, 76, 79], 0.4)
    synth.bells(0.13, [96])


@_sound
def _wheel(synth: Synth, sound: Sound) -> None:
    if not sound.ticks:
        _picked(synth, sound)
        return
    synth.noise(0, [500, 1600, 300], 1.8, 0.16, swell=0.12)
    for index, at in enumerate(sound.ticks):
        synth.knock(at, 1500 - 650 * index / len(sound.ticks))


@_sound
def _moved(synth: Synth, sound: Sound) -> None:
    steps = max(sound.amount, 1)
    pace = (sound.seconds or 0.4) / (steps + 1)
    synth.marimba(pace, list(islice(cycle((67, 69, 72, 74, 76, 79, 81)), steps)), pace)


@_sound
def _guards(synth: Synth, sound: Sound) -> None:
    steps = sound.amount or 2
    pace = sound.seconds / (steps + 1) or 0.3
    for step in range(1, steps + 1):
        synth.drum(pace * step, 0.3, 0.2)
        synth.knock(pace * step, 260 if step % 2 else 210, 0.25)
        synth.noise(pace * step + 0.03, [6000], 0.12, 0.12)  # their mail


@_sound
def _card(synth: Synth, _: Sound) -> None:
    synth.noise(0, [1200, 4500], 0.16, 0.4, swell=0.07)


@_sound
def _event_card(synth: Synth, sound: Sound) -> None:
    _card(synth, sound)
    synth.bells(0.16, [74, 78, 80, 86], 0.09)


@_sound
def _used(synth: Synth, _: Sound) -> None:
    synth.slide(0, [500, 1500], 0.3, 0.1)
    synth.bells(0.1, [86, 93], 0.07)


@_sound
def _treasure(synth: Synth, _: Sound) -> None:
    synth.bells(0, [83, 88], 0.09)
    synth.coins(0.15, 6, 0.45)


@_sound
def _banked(synth: Synth, _: Sound) -> None:
    synth.coins(0, 18, 0.7)
    synth.drum(0.75, seconds=0.3)  # the lid
    synth.horns(0.9, [60, 67, 72, 76], 0.45)
    synth.bells(0.9, [84, 88, 91], 0.06)


@_sound
def _stole(synth: Synth, _: Sound) -> None:
    synth.marimba(0, [57, 60, 62, 63], 0.15)  # on tiptoe
    synth.slide(0.62, [500, 2000], 0.25)
    synth.coins(0.82, 4, 0.25)


@_sound
def _lost(synth: Synth, _: Sound) -> None:
    synth.slide(0, [1100, 260], 0.7)
    synth.coins(0.5, 4, 0.4)


@_sound
def _hid(synth: Synth, _: Sound) -> None:
    synth.noise(0, [3800, 2600], 0.6, 0.2, swell=0.12)
    synth.marimba(0, [64, 59], 0.12)


@_sound
def _caught(synth: Synth, _: Sound) -> None:
    synth.tone(0, [2650, 2350] * 8, 0.36, 0.12, hold=0.26)  # a whistle
    synth.struck(0.42, 196, (1, 2.32, 3.87, 5.43, 8.1), 1.1, 0.3)  # the door
    synth.drum(0.42)
    for at, note, seconds in ((0.85, 58, 0.22), (1.15, 57, 0.22), (1.45, 56, 0.6)):
        synth.horns(at, [note], seconds)


@_sound
def _freed(synth: Synth, _: Sound) -> None:
    synth.knock(0, 1500)  # the lock
    synth.knock(0.09, 1000)
    synth.slide(0.15, [310, 420, 380, 560], 0.35, 0.06)  # the hinge
    synth.marimba(0.45, [67, 71, 74, 79], 0.08)
    synth.bells(0.77, [91])


@_sound
def _reversed(synth: Synth, _: Sound) -> None:
    for beat in range(8):
        synth.noise(beat * 0.045, [2200], 0.06, 0.3)
    synth.horns(0.36, [67], 0.12)
    synth.horns(0.54, [60], 0.35)


@_sound
def _turned(synth: Synth, sound: Sound) -> None:
    seconds = (sound.seconds or 2) * 0.85
    synth.noise(0, [180, 420, 240], seconds + 0.3, 0.5, swell=0.2)  # stone on stone
    for index in range(round(seconds * 12)):
        synth.knock(index / 12, 150 + index * 68 % 110, 0.14)
    synth.drum(seconds, 0.5)


@_sound
def _section(synth: Synth, sound: Sound) -> None:
    seconds = sound.seconds or 1.6
    synth.noise(0, [2500, 300], seconds * 0.55, 0.3, swell=seconds * 0.35)
    synth.drum(seconds * 0.44, 0.5)
    synth.bells(seconds * 0.55, [79, 84], 0.1)


@_sound
def _last_round(synth: Synth, _: Sound) -> None:
    for at in (0, 0.5, 1):
        synth.struck(at, hertz_of(62), (1, 2, 2.4, 3, 4.5), 1.6, 0.3)


def _fanfare(synth: Synth, notes: list[int], chord: list[int]) -> None:
    for index, note in enumerate(notes):
        synth.horns(index * 0.13, [note], 0.09)
    synth.horns(len(notes) * 0.13, chord, 0.5)


@_sound
def _first(synth: Synth, _: Sound) -> None:
    _fanfare(synth, [60, 64, 67], [67, 72])


@_sound
def _feat(synth: Synth, _: Sound) -> None:
    _fanfare(synth, [67, 72, 76], [67, 72, 79])
    synth.bells(0.4, [84, 88, 91, 96], 0.08)


@_sound
def _erupted(synth: Synth, _: Sound) -> None:
    synth.noise(0, [120, 500], 0.6, 0.6, swell=0.35)
    synth.drum(0.35, 0.45, 1.2)
    synth.noise(0.35, [2500, 500, 150], 1.9, 0.5)
    for index in range(9):
        hertz = 180 + index * 161 % 260
        synth.tone(0.75 + index * 0.11, [hertz, hertz * 2.4], 0.09, 0.16)  # bubbles


@_sound
def _escaped(synth: Synth, _: Sound) -> None:
    synth.noise(0, [400, 4000], 0.4, 0.3, swell=0.25)
    synth.marimba(0, [62, 66, 69, 74, 78], 0.07)
    synth.horns(0.38, [62, 69, 74, 78], 0.35)
    synth.bells(0.38, [86, 90, 93], 0.08)


@_sound
def _stored(synth: Synth, _: Sound) -> None:
    synth.knock(0, 220, 0.45)
    synth.bells(0.1, [74, 81], 0.12)


@_sound
def _won(synth: Synth, _: Sound) -> None:
    _fanfare(synth, [67, 67, 67], [64, 67, 72])
    ending = ((0.9, [65, 69, 72], 0.3), (1.3, [67, 71, 74], 0.3), (1.72, [60, 67, 72, 76], 1.5))
    for at, chord, seconds in ending:
        synth.horns(at, chord, seconds)
        synth.drum(at, 0.3)
    synth.noise(1.72, [7000], 2, 0.14)  # a cymbal
    synth.bells(1.8, [84, 88, 91, 96, 91, 96, 100], 0.1)
    for clap in range(60):
        chance = clap * 0.618 % 1
        at, gain = 1.9 + clap * 0.04 + chance * 0.05, 0.3 * (1 - clap / 66)
        synth.noise(at, [1100 + 1200 * chance], 0.07, gain)
