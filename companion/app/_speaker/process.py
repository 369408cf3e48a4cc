"""The server's end of the speaker's process. Pickles pass over its standard input and output."""

import os
import pickle
import subprocess
import sys
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import IO

from companion.app import _memory
from hardware._speaker import Health, Programme, SpeakerChoice

START_SECONDS = 60.0
ANSWER_SECONDS = 30.0  # loading a Piper voice holds the whole process up
# Not through multiprocessing, which would make that process a quarter larger.
COMMAND = (sys.executable, "-P", "-c", "from hardware._speaker.process import run; run()")


class SpeakerProcess:
    """Raises EOFError or OSError once the process has ended or fallen silent."""

    def __init__(self, orders: IO[bytes], reports: IO[bytes], choice: SpeakerChoice) -> None:
        self._orders = orders
        self._health = Health()
        self._deadline = time.monotonic() + START_SECONDS
        self._listener = threading.Thread(target=self._listen, args=(reports,), daemon=True)
        self._listener.start()
        self._send(choice)

    def play(self, programme: Programme) -> None:
        self._send(programme)

    def health(self) -> Health:
        if not self._listener.is_alive():
            raise EOFError
        if time.monotonic() > self._deadline:
            raise TimeoutError
        return self._health

    def _send(self, order: SpeakerChoice | Programme) -> None:
        pickle.dump(order, self._orders)
        self._orders.flush()

    def _listen(self, reports: IO[bytes]) -> None:
        with reports, suppress(EOFError, pickle.UnpicklingError):  # it was killed in mid-report
            while True:
                self._health = pickle.load(reports)
                self._deadline = time.monotonic() + ANSWER_SECONDS


@contextmanager
def speaker_process(choice: SpeakerChoice) -> Iterator[SpeakerProcess]:
    variables = os.environ | _memory.as_variables(16_000)
    process = subprocess.Popen(
        COMMAND, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=variables
    )
    assert process.stdin and process.stdout
    try:
        yield SpeakerProcess(process.stdin, process.stdout, choice)
    finally:
        with suppress(BrokenPipeError, subprocess.TimeoutExpired):
            process.stdin.close()
            process.wait(0.5)  # it closes the card by itself once the pipe is shut
        process.kill()
        with suppress(subprocess.TimeoutExpired):  # a driver may hold it
            process.wait(1)
