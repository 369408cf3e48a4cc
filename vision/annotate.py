"""Draws a reading on its picture."""

import cv2

from vision.events import Reading
from vision.pixels import Image, shrink

SURE, DOUBTFUL, INK = (90, 220, 60), (0, 170, 255), (0, 0, 0)
LONGEST_JPEG = 65_500  # pixels; the format holds no more


def annotated(image: Image, reading: Reading) -> Image:
    """A copy, in which a doubtful die gets a question mark as well as another colour."""
    return _annotate(image.copy(), reading)


def _annotate(picture: Image, reading: Reading) -> Image:
    for die in reading.dice + reading.suspects:
        colour = DOUBTFUL if die.doubt else SURE
        radius, scale = round(die.size * 0.8), max(die.size / 55, 0.5)
        weight = max(round(scale * 2), 1)
        cv2.circle(picture, (round(die.x), round(die.y)), radius, colour, weight, cv2.LINE_AA)
        text = f"{die.value or ''}?" if die.doubt else str(die.value)
        (width, height), _ = cv2.getTextSize(text, cv2.FONT_HERSHEY_SIMPLEX, scale, weight)
        left, foot = round(die.x - width / 2), max(round(die.y) - radius, height + weight)
        corners = (
            (left - weight, foot - height - weight),
            (left + width + weight, foot + weight * 2),
        )
        cv2.rectangle(picture, *corners, colour, -1)
        cv2.putText(picture, text, (left, foot), cv2.FONT_HERSHEY_SIMPLEX, scale, INK, weight)
    return picture


def as_jpeg(image: Image, quality: int = 85) -> bytes:
    height, width = image.shape[:2]
    if (scale := LONGEST_JPEG / max(height, width)) < 1:
        image = shrink(image, max(int(width * scale), 1), max(int(height * scale), 1))
    return cv2.imencode(".jpg", image, [cv2.IMWRITE_JPEG_QUALITY, quality])[1].tobytes()
