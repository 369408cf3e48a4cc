"""Gives each request a thread that ends with it. waitress's own 80 would hold 5 MB when idle."""

import logging
import threading
import time

from waitress.channel import HTTPChannel

from companion.app import _memory

logger = logging.getLogger(__name__)


class Workers:
    """Stands in for waitress's task dispatcher. It serves at most so many requests at once."""

    def __init__(self, most: int) -> None:
        self._most, self._places = most, threading.Semaphore(most)

    def add_task(self, channel: HTTPChannel) -> None:
        threading.Thread(target=self._serve, args=(channel,), name="request", daemon=True).start()

    def shutdown(self, timeout: float = 1) -> None:
        """Waits for the requests that are being served."""
        deadline = time.monotonic() + timeout
        for _ in range(self._most):
            self._places.acquire(timeout=max(deadline - time.monotonic(), 0))

    def _serve(self, channel: HTTPChannel) -> None:
        with self._places:
            try:
                channel.service()
            except Exception:
                logger.exception("A request hit a fault")
        _memory.give_back()
