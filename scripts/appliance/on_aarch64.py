"""What scripts/try-aarch64 runs: a whole game, whose every roll is read from a picture."""

import platform
import random
import tempfile
from contextlib import closing
from functools import cache
from importlib import import_module
from pathlib import Path

import cv2
import numpy as np

from companion.archive.backups import open_table
from companion.hub import Hub
from companion.storage.folder import DataFolder
from vision.reader import Reader
from vision.render.tray import IVORY, RenderedTray
from web import create_app

COMPILED = ("cryptography.x509", "lxml.etree", "pillow_heif", "resvg_py", "simplejpeg")
MOST_INPUTS = 3000
READER = Reader()


@cache
def read(*values: int) -> list[int]:
    tray = RenderedTray(0, IVORY, size=(800, 600))
    tray.place(values)
    reading = READER.read(tray.picture())
    assert reading.sure and reading.values == sorted(values), f"{values} was read as {reading}."
    return reading.values


def play(folder: DataFolder) -> int:
    """Returns the last revision."""
    table, dice = open_table(folder), random.Random(1)
    with closing(table.log):
        client = create_app(Hub(table, folder), str).test_client()
        client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {folder.key()}"
        path = "games"
        body = {"game": "treasure-takers", "players": ["Ann", "Bob"], "seed": 1, "pieces": "screen"}
        for _ in range(MOST_INPUTS):
            answer = client.post(f"/api/{path}", json=body)
            assert answer.status_code == 200, answer.text
            view = answer.get_json()
            if view["over"]:
                assert view["winners"]
                return int(view["revision"])
            body = {"revision": view["revision"]}
            if (due := view["awaited_dice"]) and view["seat"]:
                path = "dice"
                body["values"] = read(*(dice.randint(1, 6) for _ in range(due["count"])))
            else:
                path, body["id"] = "actions", client.get("/api/hint").get_json()["id"]
    raise AssertionError("The game did not end.")


def main() -> None:
    assert platform.machine() == "aarch64" and np.__file__.startswith("/usr/lib/")
    for name in COMPILED:
        import_module(name)
    versions = f"NumPy {np.__version__} and OpenCV {cv2.__version__}"
    print(f"aarch64 Python {platform.python_version()} loaded {versions}.")
    read(1, 2, 3, 4, 5, 6)
    print("The reader read a rendered tray of all six faces, rightly and surely.")
    with tempfile.TemporaryDirectory() as data:
        folder = DataFolder(Path(data))
        revision = play(folder)
        table = open_table(folder)
        with closing(table.log):
            assert table.now.revision == revision and table.now.step.is_over
    print(f"A game of Treasure Takers was won after {revision} inputs, and opened again from disk.")


if __name__ == "__main__":
    main()
