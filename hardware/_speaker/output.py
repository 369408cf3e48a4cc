"""A sound card, played through ALSA's aplay."""

import os
import select
import subprocess
import tempfile
from contextlib import ExitStack
from pathlib import Path

from hardware._errors import DeviceError
from hardware._speaker import RATE

CARDS = Path("/proc/asound")
STUCK_SECONDS = 5.0
_BUFFER_SECONDS = 0.12
_PIPE_BYTES = 4096  # the least; the usual 64 KB would hold the sound back by a second and a half
DELAY_SECONDS = _BUFFER_SECONDS + _PIPE_BYTES / 4 / RATE  # with the pipe half full


def usb_speaker(cards: Path = CARDS) -> str:
    """By its name, as numbers change between boots. A webcam is a card too, but cannot play."""
    for card in sorted(cards.glob("card[0-9]*")):
        if (card / "usbid").exists() and any(card.glob("pcm*p")):
            return f"plughw:CARD={(card / 'id').read_text().strip()}"
    raise DeviceError("no USB speaker is plugged in")


class Output:
    """Takes 16-bit samples of one channel, as fast as the card plays them."""

    def __init__(self, device: str) -> None:
        self._device = usb_speaker() if device == "usb" else device
        command = ["aplay", "--quiet", f"--device={self._device}", "--file-type=raw"]
        command += [
            "--format=S16_LE",
            f"--rate={RATE}",
            f"--buffer-time={_BUFFER_SECONDS * 1e6:.0f}",
        ]
        with ExitStack() as parts:
            self._complaints = parts.enter_context(tempfile.TemporaryFile())
            try:
                self._player = subprocess.Popen(
                    command,
                    bufsize=0,
                    stdin=subprocess.PIPE,
                    stderr=self._complaints,
                    pipesize=_PIPE_BYTES,
                )
            except FileNotFoundError:
                raise DeviceError("aplay, of the package alsa-utils, is not installed") from None
            parts.enter_context(self._player)
            parts.callback(self._player.kill)
            self._parts = parts.pop_all()

    def write(self, block: bytes) -> None:
        assert self._player.stdin
        if not select.select([], [self._player.stdin], [], STUCK_SECONDS)[1]:
            raise DeviceError(f"{self._device} takes no sound")
        try:
            os.write(self._player.stdin.fileno(), block)
        except BrokenPipeError:
            self._complaints.seek(0)
            said = self._complaints.read().decode(errors="replace").strip()
            cause = said.rpartition("\n")[2].rpartition(": ")[2] or "aplay has stopped"
            raise DeviceError(f"{self._device}: {cause}") from None

    def close(self) -> None:
        self._parts.close()
