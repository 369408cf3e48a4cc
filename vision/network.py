"""Runs a trained network in cv2.dnn."""

import lzma
from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Array

MODEL_FOLDER = Path(__file__).parent / "model"
_SECOND_FILE = "second.onnx.xz"


def _unpacked(path: Path) -> bytes:
    return lzma.decompress(path.read_bytes()) if path.suffix == ".xz" else path.read_bytes()


class Network:
    """One ONNX file, perhaps packed with xz, ready to run."""

    def __init__(self, path: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(_unpacked(path), np.uint8))

    def run(self, batch: Array) -> Array:
        self._net.setInput(batch)
        return np.array(self._net.forward())
