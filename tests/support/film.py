"""Shows frames to a real watcher, with a camera's noise on them."""

from types import SimpleNamespace

import cv2
import numpy as np

from vision.watcher import Watcher


class Film:
    """The acts run at 30 fps. The camera takes one frame in `every`, and none during a reading."""

    def __init__(self, reader, tray, deliver=lambda event: None, every=1, reading_frames=0):
        self.tray = tray
        self.watcher = Watcher(SimpleNamespace(read=self._read))
        self.light = None  # or what each pixel is multiplied by, given the frame's number
        self._reader, self._every, self._reading_frames = reader, every, reading_frames
        self._next = 0
        self.count = 0
        self._deliver = deliver
        shape = tray.picture().shape
        self._grain = np.random.default_rng(0).normal(0, 2.5, (7, *shape)).astype(np.float32)
        self.at_start = self.show()

    def show(self, *acts, rest=10):
        """The events from these acts and the rest after them."""
        events = []
        for act in (*acts, self.tray.rest(rest)):
            for frame in act:
                if self.count >= self._next and (event := self._see(frame)):
                    events.append(event)
                    self._deliver(event)
                self.count += 1
        return events

    def throw(self, *values):
        """Picks up whatever lies there, and throws."""
        lift = [self.tray.lift(self.tray.dice)] if self.tray.dice else []
        return self.show(*lift, self.tray.throw(values))

    def _see(self, frame):
        self._next = self.count + self._every
        if self.light:
            frame = frame * np.float32(self.light(self.count))
        noisy = cv2.add(frame, self._grain[self.count % 7], dtype=cv2.CV_8U)
        return self.watcher.see(noisy, self.count / 30)

    def _read(self, *given):
        self._next += self._reading_frames
        return self._reader.read(*given)
