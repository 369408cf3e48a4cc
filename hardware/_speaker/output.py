"""A sound card, played through ALSA's aplay."""
# ruff: noqa: PTH118, PTH123, PTH207  # pathlib would make the process 0.7 MB larger

import fcntl
import os
import select
import subprocess
from glob import glob

from hardware._errors import DeviceError
from hardware._speaker import RATE

CARDS = "/proc/asound"
STUCK_SECONDS = 5.0
_BUFFER_SECONDS = 0.12
_PIPE_BYTES = 4096  # the least; the usual 64 KB would hold the sound back by a second and a half
DELAY_SECONDS = _BUFFER_SECONDS + _PIPE_BYTES / 4 / RATE  # with the pipe half full


def usb_speaker(cards: str | os.PathLike[str] = CARDS) -> str:
    """By its name, as numbers change between boots. A webcam is a card too, but cannot play."""
    for card in sorted(glob("card[0-9]*", root_dir=cards)):
        if glob(f"{card}/usbid", root_dir=cards) and glob(f"{card}/pcm*p", root_dir=cards):
            with open(os.path.join(cards, card, "id"), encoding="utf-8") as name:
                return f"plughw:CARD={name.read().strip()}"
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
        pipe = subprocess.PIPE
        try:
            self._player = subprocess.Popen(command, bufsize=0, stdin=pipe, stderr=pipe)
        except FileNotFoundError:
            raise DeviceError("aplay, of the package alsa-utils, is not installed") from None
        assert self._player.stdin
        # Popen's `pipesize` would also leave no room for a long complaint.
        fcntl.fcntl(self._player.stdin, fcntl.F_SETPIPE_SZ, _PIPE_BYTES)
        self._complaints = b""

    def write(self, block: bytes) -> None:
        assert self._player.stdin
        self._take_complaints()  # or aplay would wait for room to make the next
        if not select.select([], [self._player.stdin], [], STUCK_SECONDS)[1]:
            raise DeviceError(f"{self._device} takes no sound")
        try:
            os.write(self._player.stdin.fileno(), block)
        except BrokenPipeError:
            self._take_complaints()
            said = self._complaints.decode(errors="replace").strip()
            cause = said.rpartition("\n")[2].rpartition(": ")[2] or "aplay has stopped"
            raise DeviceError(f"{self._device}: {cause}") from None

    def close(self) -> None:
        with self._player:
            self._player.kill()

    def _take_complaints(self) -> None:
        assert self._player.stderr
        if select.select([self._player.stderr], [], [], 0)[0]:
            self._complaints = self._complaints[-_PIPE_BYTES:] + self._player.stderr.read(1 << 16)
