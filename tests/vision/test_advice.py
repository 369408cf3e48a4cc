"""What the camera page says about a picture."""

import cv2
import pytest

from vision import advice
from vision.render.tray import RenderedTray

FAULTS = {
    "none": (lambda picture: picture, ()),
    "dark": (lambda picture: picture // 5, (advice.DARK,)),
    "blurred": (lambda picture: cv2.GaussianBlur(picture, (0, 0), 2.7), (advice.BLURRED,)),
    "glare": (lambda picture: cv2.circle(picture, (0, 0), 110, (255,) * 3, -1), (advice.GLARE,)),
    "bright": (lambda picture: cv2.convertScaleAbs(picture, alpha=2, beta=60), (advice.BRIGHT,)),
    "small": (lambda picture: cv2.resize(picture, (208, 156)), (advice.SMALL,)),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_each_fault_gets_its_own_advice(reader, fault):
    tray = RenderedTray(2)
    tray.place([2, 5, 6])
    spoil, sentences = FAULTS[fault]
    picture = spoil(tray.picture())
    assert advice.advice(picture, reader.read(picture)) == sentences
