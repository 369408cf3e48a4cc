"""Accuracy by source, and speed against the usual blob detector, on a labelled folder.

The folder holds photos.jsonl: a line per photo with "file" and "values", and optionally
"source", "kind" and "view". Photos whose view is "oblique" are out of range.
"""

import argparse
import itertools
import json
import statistics
import time
from collections import defaultdict
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import cv2
from rich.console import Console
from rich.table import Table

from vision.annotate import annotated, as_jpeg
from vision.events import Reading
from vision.network import MODEL_FOLDER
from vision.photos import load_photo
from vision.pixels import Image
from vision.reader import Reader


@dataclass(frozen=True)
class Result:
    label: dict[str, Any]
    reading: Reading
    seconds: float
    blob_seconds: float
    grey_blob_seconds: float

    @property
    def is_right(self) -> bool:
        return self.reading.values == sorted(self.label["values"])


def find_blobs(detector: Any, image: Image, grey_first: bool) -> None:
    """The usual tutorial method blurs in colour. Going grey first is a quicker variant."""
    scale = 640 / max(image.shape[:2])
    small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
    if grey_first:
        detector.detect(cv2.medianBlur(cv2.cvtColor(small, cv2.COLOR_BGR2GRAY), 7))
    else:
        detector.detect(cv2.cvtColor(cv2.medianBlur(small, 7), cv2.COLOR_BGR2GRAY))


def measure(folder: Path, model: Path = MODEL_FOLDER) -> list[Result]:
    settings = cv2.SimpleBlobDetector.Params()
    settings.filterByInertia, settings.minInertiaRatio = True, 0.6
    reader, detector = Reader(model), cv2.SimpleBlobDetector.create(settings)
    results = []
    for label in map(json.loads, (folder / "photos.jsonl").read_text("utf-8").splitlines()):
        image = load_photo(folder / label["file"])
        marks = [time.process_time()]
        reading = reader.read(image)
        for grey_first in (False, True):
            marks.append(time.process_time())
            find_blobs(detector, image, grey_first)
        marks.append(time.process_time())
        results.append(Result(label, reading, *(b - a for a, b in itertools.pairwise(marks))))
    return results


def report(results: list[Result]) -> None:
    sources, totals = defaultdict(list), defaultdict(list)
    for result in results:
        if result.label.get("view") == "oblique":
            totals["oblique (out of range)"].append(result)
        else:
            sources[result.label.get("source", "all")].append(result)
            totals[f"in range: {result.label.get('kind', 'pips')}"].append(result)
    table = Table("", "photos", "wholly right", "sure", "wrong yet sure", "time / blobs", box=None)
    for name, group in [*sorted(sources.items()), *sorted(totals.items())]:
        counts = (
            sum(r.is_right for r in group),
            sum(r.reading.sure for r in group),
            sum(r.reading.sure and not r.is_right for r in group),
        )
        ratio = sum(r.seconds for r in group) / sum(r.blob_seconds for r in group)
        shares = (f"{count} ({count / len(group):.1%})" for count in counts)
        table.add_row(name, str(len(group)), *shares, f"{ratio:.2f}")
    Console(width=110, markup=False).print(table)
    for average in (statistics.mean, statistics.median):
        times = [(r.seconds, r.blob_seconds, r.grey_blob_seconds) for r in results]
        ours, blobs, grey = (average(column) * 1000 for column in zip(*times, strict=True))
        print(
            f"{average.__name__}: {ours:.1f} ms to read; {ours / blobs:.2f} of blobs"
            f" ({blobs:.1f} ms); {ours / grey:.2f} of blobs going grey first ({grey:.1f} ms)"
        )


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m bench.reader", description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--model", type=Path, default=MODEL_FOLDER)
    parser.add_argument("--failures", type=Path, help="write the misread photos here, annotated")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    results = measure(options.folder, options.model)
    report(results)
    if options.failures:
        options.failures.mkdir(parents=True, exist_ok=True)
        for result in (result for result in results if not result.is_right):
            file = result.label["file"]
            picture = annotated(load_photo(options.folder / file), result.reading)
            (options.failures / f"{file.replace('/', '-')}.jpg").write_bytes(as_jpeg(picture))


if __name__ == "__main__":
    main()
