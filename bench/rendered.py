"""Writes a labelled folder of rendered five-dice throws, for `bench.reader` to measure.

Real numeral photos hold one die each. These come from the training renderer, on other seeds.
"""

import argparse
import json
from pathlib import Path

import numpy as np

from training.fonts import find_fonts
from vision.annotate import as_jpeg
from vision.render.random_scene import Photo, Recipe, random_photo

SEED = 2_000_000
DICE = 5


def is_legible(photo: Photo) -> bool:
    scene = photo.scene
    return len(scene.drawn) == DICE and all(
        scene.visible(index) > 0.95 and die.slant < 40 and die.contrast(photo.image) > 2.5
        for index, die in enumerate(scene.drawn)
    )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.rendered", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--throws", type=int, default=200, help="of each kind")
    options = parser.parse_args()
    options.folder.mkdir(parents=True, exist_ok=True)
    rng, fonts, lines = np.random.default_rng(SEED), find_fonts(), []
    for kind, numerals in (("numerals", 1.0), ("pips", 0.0)):
        recipe = Recipe(640, 480, 52, DICE, numerals, mishaps=False, fonts=fonts)
        for number in range(options.throws):
            while not is_legible(photo := random_photo(rng, recipe)):
                pass
            file, values = f"{kind}-{number:03}.jpg", [d.die.value for d in photo.scene.drawn]
            (options.folder / file).write_bytes(as_jpeg(photo.image, 95))
            label = {"file": file, "values": values, "kind": kind, "source": f"rendered {kind}"}
            lines.append(json.dumps(label) + "\n")
    (options.folder / "photos.jsonl").write_text("".join(lines), "utf-8")


if __name__ == "__main__":
    main()
