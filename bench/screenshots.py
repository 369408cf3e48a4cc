"""Writes the README's pictures to a folder."""

import io
import sys
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

from bench._browser import opened
from bench.server import Served, served

PLAYERS = ["Red", "Blue", "Gold", "Purple"]
PHONE, TELEVISION = (360, 740), (1920, 1080)

View = dict[str, Any]


def _play_until(server: Served, game: str, is_there: Callable[[View], bool]) -> None:
    view = server.start(game, players=PLAYERS, bots=[1, 2, 3], seed=5)
    while not (len(view["history"]) >= 30 and is_there(view)):
        best = max(
            view["actions"], key=lambda a: ("caught" not in a["marks"], "treasure" in a["marks"])
        )
        view = server.api("actions", {"revision": view["revision"], "id": best["id"]})
    time.sleep(1)


def main() -> None:
    with served() as server:

        def shoot(name: str, path: str, size: tuple[int, int]) -> None:
            with opened(server, path, size, is_still=True) as page:
                page.wait_for_selector("#board svg")
                picture = Image.open(io.BytesIO(page.screenshot())).convert("RGB")
            picture.thumbnail((1316, 740))
            picture.quantize(method=Image.Quantize.FASTOCTREE, dither=Image.Dither.NONE).save(
                Path(sys.argv[1]) / f"{name}.png", optimize=True
            )

        _play_until(
            server, "treasure-takers", lambda v: v["step"] == "move" and len(v["actions"]) > 6
        )
        shoot("treasure-takers", "/", PHONE)
        shoot("table-view", "/table", TELEVISION)
        _play_until(
            server, "temple-raider", lambda v: v["step"] == "use" and " and " in v["prompt"]
        )
        shoot("temple-raider", "/", PHONE)


if __name__ == "__main__":
    main()
