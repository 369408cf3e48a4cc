"""Stand-ins that a real server takes for a panel, a sound card and a broker."""

import os
import re
import shutil
import subprocess
import threading
import time
import tty
from abc import ABC, abstractmethod
from contextlib import suppress
from pathlib import Path

from paho.mqtt.client import Client
from paho.mqtt.enums import CallbackAPIVersion

from bench.server import free_port
from hardware._speaker import RATE


class Device(ABC):
    """Is served by a thread of its own while it is plugged in."""

    name: str
    uses = 0  # how much has got through

    def plug_in(self) -> None:
        self._is_out = threading.Event()
        self._thread = threading.Thread(target=self._serve, daemon=True)
        self._thread.start()

    def pull(self) -> None:
        self._is_out.set()
        self._thread.join()

    @abstractmethod
    def _serve(self) -> None:
        """Until `_is_out` is set."""


class UsbPanel(Device):
    """Answers on a pty as the firmware does, and counts the ring's frames."""

    name = "ring"

    def __init__(self, path: Path) -> None:
        self.path, self._presses, self._is_pressed = path, 0, False

    def press(self) -> None:
        self._is_pressed = True

    def _serve(self) -> None:
        master, slave = os.openpty()
        tty.setraw(slave)
        os.set_blocking(master, False)
        self.path.symlink_to(os.ttyname(slave))
        word = b""
        while not self._is_out.wait(0.02):
            with suppress(BlockingIOError):
                if self._is_pressed:
                    self._presses, self._is_pressed = self._presses + 1, False
                    os.write(master, b"PRESS %s %d undo short\n" % (word, self._presses))
                heard = os.read(master, 65536)
                self.uses += heard.count(b"RING ")
                for word in re.findall(rb"HELLO 1 (\w{8})", heard):
                    os.write(master, b"HAS ring %s\nPANEL 1 %s\n" % (word, word))
        self.path.unlink()
        os.close(master)
        os.close(slave)


class SoundCard(Device):
    """A pipe that ALSA writes to. It is emptied at a card's pace, and counts blocks of sound."""

    name = "speaker"

    def __init__(self, path: Path) -> None:
        os.mkfifo(path)
        self._path, self.alsa_name = path, f"file:'{path}',raw"

    def _serve(self) -> None:
        pipe = os.open(self._path, os.O_RDONLY | os.O_NONBLOCK)
        while not self._is_out.wait(0.1):
            with suppress(BlockingIOError):
                self.uses += any(os.read(pipe, RATE // 10 * 2))
        os.close(pipe)


class Broker(Device):
    """A mosquitto on loopback, and a count of what it passes on."""

    name = "MQTT"

    def __init__(self) -> None:
        self.port = free_port()

    def plug_in(self) -> None:
        program = shutil.which("mosquitto", path=f"{os.environ['PATH']}:/usr/sbin") or "mosquitto"
        self._process = subprocess.Popen([program, "-p", str(self.port)], stderr=subprocess.DEVNULL)
        self._client = Client(CallbackAPIVersion.VERSION2)
        self._client.on_message = self._count
        for _ in range(100):
            with suppress(ConnectionError):
                self._client.connect("127.0.0.1", self.port)
                break
            time.sleep(0.1)
        self._client.subscribe("table-companion/happening")
        super().plug_in()

    def _count(self, *_: object) -> None:
        self.uses += 1

    def _serve(self) -> None:
        while not self._is_out.is_set():
            self._client.loop(0.1)
        self._process.kill()
        self._process.wait()
