"""Runs a trained network in cv2.dnn."""

from pathlib import Path

import cv2
import numpy as np

from vision.pixels import Array, Image, _light_of, _standardised

MODEL_FOLDER = Path(__file__).parent / "model"
_FOLDED = "folded pixels"  # the name of an input that takes them so; older models take them plain


class Network:
    """One ONNX file, ready to run."""

    def __init__(self, path: Path) -> None:
        model = path.read_bytes()
        self._net = cv2.dnn.readNetFromONNX(np.frombuffer(model, np.uint8))
        self._takes_folded = _FOLDED.encode() in model
        self._most_values = 0  # in any input so far; the network keeps buffers for that one

    def run(self, batch: Array) -> Array:
        return self._forward(_folded(batch) if self._takes_folded else batch)

    def _see(self, image: Image, light: tuple[list[float], float] | None = None) -> Array:
        """As `run` on one standardised picture, but folded while it is still bytes."""
        means, gain = light or _light_of(image)
        if self._takes_folded:
            padded = cv2.copyMakeBorder(image, 1, 1, 1, 1, cv2.BORDER_CONSTANT, value=means)
            squares = padded.reshape(len(padded) // 2, 2, -1, 2, 3)
            channels = squares.transpose(4, 1, 3, 0, 2)
        else:
            channels = image.transpose(2, 0, 1)
        batch = _standardised(channels, means, gain).reshape(1, -1, *channels.shape[-2:])
        return np.asarray(self._forward(batch)[0])

    def _forward(self, batch: Array) -> Array:
        self._most_values = max(self._most_values, batch.size)
        self._net.setInput(batch)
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
