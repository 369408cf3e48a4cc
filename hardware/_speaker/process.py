"""The speaker's own process. Piper is large and copyleft, and a sound card can hang.

It stays small by doing without NumPy, multiprocessing, pathlib, tempfile and dataclasses.
"""

import os
import pickle
import signal
import sys
import threading
import time
from contextlib import closing, suppress

from hardware._speaker import RATE, Health, Programme, SpeakerChoice
from hardware._speaker.mixer import BLOCK, Mixer
from hardware._speaker.output import DELAY_SECONDS, Output
from hardware._speaker.sounds import prepare
from hardware._speaker.synth import silence
from hardware._speaker.voices import open_voice

RETRY_SECONDS = 3.0
VOICE_RETRY_SECONDS = 10.0
REPORT_SECONDS = 0.25
_PROVEN_BLOCKS = 16  # more than the pipe and the buffer hold, so the card has played some
_LEAST_PAUSE = 0.97 * BLOCK / RATE  # a card sets the pace, but ALSA's files and `null` do not


class Player:
    """Keeps the card and the voice open, and opens each again when it fails."""

    def __init__(self, choice: SpeakerChoice) -> None:
        self._choice = choice
        self._mixer = Mixer(choice.volume)
        self._output = (False, "")  # whether it works, and why not
        self._voice = (False, "")
        self._stop = threading.Event()
        self._playing = threading.Thread(target=self._keep_playing, daemon=True)
        self._playing.start()
        if choice.voice != "none":
            threading.Thread(target=self._keep_voicing, daemon=True).start()

    @property
    def health(self) -> Health:
        (is_playing, output_fault), (has_voice, voice_fault) = self._output, self._voice
        return Health(is_playing, is_playing and has_voice, output_fault, voice_fault)

    def play(self, programme: Programme) -> None:
        """What cannot be heard now is not kept for later."""
        health = self.health
        sounds = programme.sounds if health.is_playing else ()
        speech = programme.speech if health.can_speak else ()
        self._mixer.add(programme._replace(sounds=sounds, speech=speech))

    def close(self) -> None:
        self._stop.set()
        self._playing.join()

    def _keep_playing(self) -> None:
        while not self._stop.is_set():
            try:
                with closing(Output(self._choice.device)) as output:
                    self._feed(output)
            except Exception as error:  # whatever it was, people are told and it is tried again
                self._output = (False, _cause(error))
                self._mixer.add(Programme(0, is_instead=True))
            self._stop.wait(RETRY_SECONDS)

    def _feed(self, output: Output) -> None:
        """Silence is played too: an amplifier that has dozed off swallows the next word."""
        due, blocks = 0.0, 0
        while not self._stop.wait(due - time.monotonic()):
            now = time.monotonic()
            output.write(self._mixer.block(now + DELAY_SECONDS))
            due, blocks = max(due, now - 2 * DELAY_SECONDS) + _LEAST_PAUSE, blocks + 1
            if blocks == _PROVEN_BLOCKS:
                self._output = (True, "")

    def _keep_voicing(self) -> None:
        os.nice(5)  # on Linux, this thread and those that it starts: the camera comes first
        while not self._stop.is_set():
            try:
                voice = open_voice(self._choice.voice)
                self._voice = (True, "")
                while phrase := self._mixer.unvoiced():
                    try:
                        phrase.samples = voice(phrase.words)
                    except Exception:
                        phrase.samples = silence(0)  # or it would be tried for ever
                        raise
            except Exception as error:  # the engines raise kinds of their own
                self._voice = (False, _cause(error))
            self._stop.wait(VOICE_RETRY_SECONDS)


def _cause(error: Exception) -> str:
    return " ".join(str(error).split()).rstrip(".")[:200] or type(error).__name__


def run() -> None:
    """Takes a choice and then programmes, and reports its health, until its input ends."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C reaches us too; the server stops us
    sys.setswitchinterval(0.001)  # or making a sound would starve the thread that feeds the card
    orders, reports = sys.stdin.buffer, os.dup(1)
    os.dup2(2, 1)  # so that nothing a library prints is taken for a report
    threading.Thread(target=prepare, daemon=True).start()
    with suppress(EOFError), closing(Player(pickle.load(orders))) as player:
        threading.Thread(target=_keep_reporting, args=(player, reports), daemon=True).start()
        while True:
            player.play(pickle.load(orders))


def _keep_reporting(player: Player, pipe: int) -> None:
    with suppress(BrokenPipeError):
        while True:
            os.write(pipe, pickle.dumps(player.health))
            time.sleep(REPORT_SECONDS)
