"""Runs a trained network in cv2.dnn."""

from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Array

MODEL_FOLDER = Path(__file__).parent / "model"
_FOLDED = "folded pixels"  # the name of an input that takes them so; older models take them plain


class Network:
    """One ONNX file, ready to run."""

    def __init__(self, path: Path) -> None:
        model = path.read_bytes()
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
        self._takes_folded = _FOLDED.encode() in model

    def run(self, batch: Array) -> Array:
        self._net.setInput(_folded(batch) if self._takes_folded else batch)
        return np.array(self._net.forward())


def _folded(batch: Array) -> Array:
    """With a blank border, and each square of four pixels as one pixel of twelve channels.

    OpenCV pads three channels to eight, which made the first layer a third of the finder's cost.
    """
    count, channels, height, width = batch.shape
    rows, columns = height // 2 + 1, width // 2 + 1
    padded = np.zeros((count, channels, height + 2, width + 2), np.float32)
    padded[..., 1:-1, 1:-1] = batch
    squares = padded[..., : 2 * rows, : 2 * columns].reshape(-1, rows, 2, columns, 2)
    return squares.transpose(0, 2, 4, 1, 3).reshape(count, -1, rows, columns)
