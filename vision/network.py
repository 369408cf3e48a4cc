"""Runs a trained network in cv2.dnn."""

from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Array

MODEL_FOLDER = Path(__file__).parent / "model"


class Network:
    def __init__(self, path: Path) -> None:
        self._net = cv2.dnn.readNetFromONNX(str(path))

    def run(self, batch: Array) -> Array:
        self._net.setInput(batch)
        return np.array(self._net.forward())
