"""The Table with its tray, camera and panel: all that the pages and the devices are handed."""

import threading
import time
from collections.abc import Callable
from dataclasses import asdict
from typing import Any

from companion.camera_desk import CameraDesk
from companion.console import Console
from companion.door import Door
from companion.feed import Feed, Message
from companion.folder import DataFolder
from companion.settings import SettingsStore
from companion.table import Snapshot, Table
from companion.tray import TrayDesk
from hardware.signals import Lights

TESTING = "The camera is being tested, so throws do not reach the game."


class Room:
    def __init__(
        self, table: Table, folder: DataFolder, clock: Callable[[], float] = time.monotonic
    ) -> None:
        self.table = table
        self.clock = clock
        self.feed = Feed()
        self.lights_changed = threading.Event()  # wakes whoever calls `shine`
        self.settings = SettingsStore(folder)
        self.door = Door(folder, clock, self._door_changed)
        # Each listens to the Table in this order, so the view that goes out last has it all.
        self.tray = TrayDesk(table, self._tray_changed)
        self.camera = CameraDesk(table, self.tray, self.settings, folder, self._publish_devices)
        self.console = Console(
            table, self.tray, self.door, self.settings, clock, self.lights_changed.set
        )
        self._notices: dict[str, str] = {}
        self._shone: dict[str, Any] = {}
        table.listen(self._publish_view)
        self.settings.listen(self._publish_devices)

    def surroundings(self) -> dict[str, Any]:
        """The parts of a view that change without a revision."""
        return {"devices": self._devices(), "panel": self._panel()}

    def notice(self, part: str, sentence: str | None) -> bool:
        """Shows what is wrong with a part, or with None that it is well. True if that is news."""
        with self.table.lock:
            if self._notices.get(part) == sentence:
                return False
            self._notices.pop(part, None)
            if sentence:
                self._notices[part] = sentence
            self._publish_devices()
            return True

    def shine(self) -> tuple[Lights, float | None]:
        """Sends the lights to the pages. Returns them, and the seconds until they change."""
        with self.table.lock:
            lights, wait = self.console.lights()
            panel = self._panel(lights)
            if panel != self._shone:
                self._shone = panel
                self.feed.publish(Message("panel", panel))
            return lights, wait

    def _panel(self, lights: Lights | None = None) -> dict[str, Any]:
        lights = lights or self.console.lights()[0]
        return asdict(lights) | {
            "die_groups": lights.die_groups,
            "suspense": self.console.is_in_suspense,
        }

    def _devices(self) -> dict[str, Any]:
        camera, offer = self.camera, self.tray.offer
        return {
            "notices": [*self._notices.values(), *([TESTING] if camera.tally else [])],
            "knock": self.door.is_knocking,
            "offer": offer and asdict(offer),
            "camera": {
                "kind": camera.kind,
                "running": camera.is_running,
                "advice": camera.advice,
                "test": camera.tally and asdict(camera.tally),
            },
            "settings": self.settings.now.model_dump(),
        }

    def _door_changed(self) -> None:
        if self.door.is_knocking:
            self.console.ring()
        self._publish_devices()

    def _tray_changed(self) -> None:
        self.console.follow_tray()
        self._publish_devices()

    def _publish_devices(self) -> None:
        with self.table.lock:
            self.feed.publish(Message("devices", self._devices()))

    def _publish_view(self, now: Snapshot) -> None:
        self._notices.pop("storage", None)  # something has just been saved
        surroundings = self.surroundings()
        self._shone = surroundings["panel"]
        self.feed.publish(Message("view", surroundings, now))
