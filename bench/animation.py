"""Records the README's animation, in which the camera follows a throw and two moves."""

import io
import sys
import time
from collections.abc import Callable
from pathlib import Path

from PIL import Image
from playwright.sync_api import Page

from bench._browser import opened
from bench.server import PATIENCE_SECONDS, Served, served

SCREEN, WIDTH = (1366, 768), 960
FRAME_MS, READING_MS = 110, 2200
MOST_TRIES = 10


class Recorder:
    """Takes frames of one page. A frame that repeats is dropped, so waits are cut short."""

    def __init__(self, server: Served, page: Page) -> None:
        self._server, self._page = server, page
        self._shots: list[bytes] = []
        self._lengths: list[int] = []

    def shoot(self, milliseconds: int = FRAME_MS) -> None:
        shot = self._page.screenshot()
        if self._shots and shot == self._shots[-1]:
            self._lengths[-1] = max(self._lengths[-1], milliseconds)
        else:
            self._shots.append(shot)
            self._lengths.append(milliseconds)

    def until(self, is_so: Callable[[], bool]) -> None:
        deadline = time.monotonic() + PATIENCE_SECONDS
        while not is_so():
            if time.monotonic() > deadline:
                raise TimeoutError(f"The demo is stuck: {self._server.api('table')['devices']}")
            self.shoot()
        for _ in range(6):
            self.shoot()
        self.shoot(READING_MS)

    def drag_goblin(self, place: str) -> None:
        goblin = self._page.locator(".handle[data-kind=goblin-1]")
        start, whole = goblin.bounding_box(), goblin.locator("..").bounding_box()
        assert start and whole
        across, down = self._server.api("demo")["table"]["places"][place]
        x, y = start["x"] + start["width"] / 2, start["y"] + start["height"] / 2
        to_x, to_y = whole["x"] + whole["width"] * across, whole["y"] + whole["height"] * down
        self._page.mouse.move(x, y)
        self._page.mouse.down()
        for step in range(1, 7):
            self._page.mouse.move(x + (to_x - x) * step / 6, y + (to_y - y) * step / 6)
            self.shoot()
        self._page.mouse.up()

    def save(self, path: Path) -> None:
        size = (WIDTH, WIDTH * SCREEN[1] // SCREEN[0])
        first, *rest = (Image.open(io.BytesIO(shot)).resize(size) for shot in self._shots)
        first.save(path, save_all=True, append_images=rest, duration=self._lengths, quality=65)


def _play(server: Served, page: Page, recorder: Recorder) -> bool:
    """False if the throw is too low for a move that stops short."""

    def board_is(state: str) -> bool:
        return bool(server.api("table")["devices"]["board"]["state"] == state)

    page.wait_for_selector("#following[data-state=following]")
    page.locator(".whole img[src]").first.evaluate("(image) => image.decode()")
    recorder.shoot(READING_MS)
    page.get_by_role("button", name="Throw", exact=True).click()
    recorder.until(lambda: server.api("table")["step"] == "move")
    view = server.api("table")
    plain = (one["route"] for one in view["actions"] if one["route"] and not one["marks"])
    route: list[str] = next(plain, [])
    ends = {one["route"][-1] for one in view["actions"] if one["route"]}
    if not (short := [place for place in route[2:-1] if place not in ends]):
        return False
    recorder.drag_goblin(short[-1])
    recorder.until(lambda: board_is("illegal"))
    recorder.drag_goblin(route[-1])
    recorder.until(lambda: server.api("table")["revision"] > view["revision"])
    return True


def _record(path: Path) -> bool:
    with served("--camera", "demo", "--panel", "virtual") as server:
        view = server.start("treasure-takers", players=["Ann", "Bob"], pieces="camera", auto=True)
        server.api("actions", {"revision": view["revision"], "id": "starts:1"})
        with opened(server, "/", SCREEN) as page:
            recorder = Recorder(server, page)
            if is_whole := _play(server, page, recorder):
                recorder.save(path)
        return is_whole


def main() -> None:
    if not any(_record(Path(sys.argv[1]) / "following.webp") for _ in range(MOST_TRIES)):
        raise SystemExit("No throw was high enough.")


if __name__ == "__main__":
    main()
