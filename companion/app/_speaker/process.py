"""The server's end of the speaker's process."""

import multiprocessing
import time
from collections.abc import Iterator
from contextlib import contextmanager
from multiprocessing.connection import Connection

from companion.app import _memory
from hardware._speaker import Health, SpeakerChoice

START_SECONDS = 60.0
ANSWER_SECONDS = 30.0  # loading a Piper voice holds the whole process up


def _run(pipe: Connection, choice: SpeakerChoice) -> None:
    from hardware._speaker.process import run  # the server needs none of it

    _memory.limit_heaps()
    _memory.keep_nothing_over(64_000)
    run(pipe, choice)


class SpeakerProcess:
    """Raises EOFError or OSError once the process has ended or fallen silent."""

    def __init__(self, pipe: Connection) -> None:
        self.play = pipe.send
        self._pipe = pipe
        self._health = Health()
        self._heard_at: float | None = None
        self._started_at = time.monotonic()

    def health(self) -> Health:
        while self._pipe.poll():
            self._health, self._heard_at = self._pipe.recv(), time.monotonic()
        patience = ANSWER_SECONDS if self._heard_at else START_SECONDS
        if time.monotonic() - (self._heard_at or self._started_at) > patience:
            raise TimeoutError
        return self._health


@contextmanager
def speaker_process(choice: SpeakerChoice) -> Iterator[SpeakerProcess]:
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe()
    with ours:
        with theirs:
            process = context.Process(target=_run, args=(theirs, choice), daemon=True)
            process.start()
        try:
            yield SpeakerProcess(ours)
        finally:
            ours.close()
            process.join(0.5)  # it closes the card by itself once the pipe is shut
            process.kill()
            process.join(1)
