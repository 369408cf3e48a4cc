"""Shows frames to a real watcher, with a camera's noise on them."""

import cv2
import numpy as np

from vision.watcher import Watcher


class Film:
    def __init__(self, reader, tray, deliver=lambda event: None):
        self.tray = tray
        self.watcher = Watcher(reader)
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
                noisy = cv2.add(frame, self._grain[self.count % 7], dtype=cv2.CV_8U)
                if event := self.watcher.see(noisy, self.count / 30):
                    events.append(event)
                    self._deliver(event)
                self.count += 1
        return events

    def throw(self, *values):
        """Picks up whatever lies there, and throws."""
        lift = [self.tray.lift(self.tray.dice)] if self.tray.dice else []
        return self.show(*lift, self.tray.throw(values))
