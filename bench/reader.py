"""Accuracy by source, and speed against the usual blob detector, on a labelled folder.

The folder holds photos.jsonl: a line per photo with "file" and "values", and optionally
"source", "kind" and "view". Photos whose view is "oblique" or "degraded" are out of range.
Those of kind "logo" say with "logo_is" what the picture is worth.
"""

import argparse
import itertools
import json
import statistics
import time
from collections import defaultdict
from collections.abc import Iterable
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
from vision.pixels import Image, shrink
from vision.reader import Reader
from vision.taught import Taught


@dataclass(frozen=True)
class Result:
    """One photo's label, its reading, and the CPU time of each way of reading it."""

    label: dict[str, Any]
    reading: Reading
    seconds: float
    blob_seconds: float
    grey_blob_seconds: float  # the baseline

    @property
    def is_right(self) -> bool:
        return self.reading.values == sorted(self.label["values"])


def find_blobs(detector: Any, image: Image, grey_first: bool) -> None:
    """The usual tutorial method works in colour. The baseline goes grey before anything else."""
    scale = 640 / max(image.shape[:2])
    if grey_first:
        size = (max(round(length * scale), 1) for length in image.shape[1::-1])
        detector.detect(cv2.medianBlur(shrink(cv2.cvtColor(image, cv2.COLOR_BGR2GRAY), *size), 7))
    else:
        small = cv2.resize(image, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        detector.detect(cv2.cvtColor(cv2.medianBlur(small, 7), cv2.COLOR_BGR2GRAY))


def _detector() -> Any:
    settings = cv2.SimpleBlobDetector.Params()
    settings.filterByInertia, settings.minInertiaRatio = True, 0.6
    return cv2.SimpleBlobDetector.create(settings)


def _labels(folder: Path) -> list[dict[str, Any]]:
    return [json.loads(line) for line in (folder / "photos.jsonl").read_text("utf-8").splitlines()]


def _is_in_range(label: dict[str, Any]) -> bool:
    return label.get("view") not in ("oblique", "degraded")


def _untimed(reader: Reader, folder: Path, labels: Iterable[dict[str, Any]]) -> list[Result]:
    return [Result(one, reader.read(load_photo(folder / one["file"])), 0, 0, 0) for one in labels]


def _after_teaching(folder: Path, model: Path = MODEL_FOLDER, first: int = 0) -> list[Result]:
    """Teaches from two of the photos that show a logo, and reads the others. It times nothing."""
    logos = [label for label in _labels(folder) if label.get("kind") == "logo"]
    reader, taught, examples = Reader(model), Taught(), logos[first : first + 2]
    for label in examples:
        image = load_photo(folder / label["file"])
        for die in reader.read(image).suspects:
            if die.is_unknown:
                taught.teach(image, die, label["logo_is"])
    reader.taught = taught
    return _untimed(reader, folder, [label for label in logos if label not in examples])


def measure(folder: Path, model: Path = MODEL_FOLDER) -> list[Result]:
    reader, detector, results = Reader(model), _detector(), []
    for label in _labels(folder):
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
        if not _is_in_range(result.label):
            totals["out of range"].append(result)
        else:
            sources[result.label.get("source", "all")].append(result)
            totals[f"all: {result.label.get('kind', 'pips')}"].append(result)
    table = Table("", "photos", "wholly right", "sure", "wrong yet sure", "time / blobs", box=None)
    for name, group in [*sorted(sources.items()), *sorted(totals.items())]:
        counts = (
            sum(r.is_right for r in group),
            sum(r.reading.sure for r in group),
            sum(r.reading.sure and not r.is_right for r in group),
        )
        ratio = sum(r.seconds for r in group) / sum(r.grey_blob_seconds for r in group)
        shares = (f"{count} ({count / len(group):.1%})" for count in counts)
        table.add_row(name, str(len(group)), *shares, f"{ratio:.2f}")
    Console(width=110, markup=False).print(table)
    for average in (statistics.mean, statistics.median):
        times = [(r.seconds, r.blob_seconds, r.grey_blob_seconds) for r in results]
        ours, blobs, grey = (average(column) * 1000 for column in zip(*times, strict=True))
        print(
            f"{average.__name__}: {ours:.1f} ms to read; {ours / grey:.2f} of the baseline"
            f" ({grey:.1f} ms); {ours / blobs:.2f} of blobs in colour ({blobs:.1f} ms)"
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
    if logos := _after_teaching(options.folder, options.model):
        right = sum(result.is_right for result in logos)
        wrong = sum(result.reading.sure and not result.is_right for result in logos)
        print(f"logos, taught from two: {right} of {len(logos)} right, {wrong} wrong yet sure")
    if options.failures:
        options.failures.mkdir(parents=True, exist_ok=True)
        for result in (result for result in results if not result.is_right):
            file = result.label["file"]
            picture = annotated(load_photo(options.folder / file), result.reading)
            (options.failures / f"{file.replace('/', '-')}.jpg").write_bytes(as_jpeg(picture))


if __name__ == "__main__":
    main()
