"""Which camera and panel the command line asked for."""

import re
from dataclasses import dataclass
from pathlib import Path

from hardware.board import is_raspberry_pi

PANELS = ("auto", "gpio", "virtual")


@dataclass(frozen=True)
class CameraChoice:
    kind: str  # auto, pi, usb, demo, none or clip
    number: int = 0
    clip: Path = Path()


def parse_camera(text: str) -> CameraChoice:
    if text in ("auto", "pi", "demo", "none"):
        return CameraChoice(text)
    if usb := re.fullmatch(r"usb:([0-9]{1,3})", text):
        return CameraChoice("usb", int(usb[1]))
    if Path(text).is_file():
        return CameraChoice("clip", clip=Path(text).absolute())
    raise ValueError(f"{text} is not auto, pi, usb:N, demo, none or a video file.")


def resolve(camera: CameraChoice, panel: str) -> tuple[CameraChoice, str, str | None]:
    """Settles each "auto", with a sentence on whatever stands in for missing hardware."""
    is_pi, stand_ins = is_raspberry_pi(), []
    if panel == "auto":
        panel = "gpio" if is_pi else "virtual"
        stand_ins.append("the virtual panel")
    if camera.kind == "auto":
        camera = CameraChoice("pi" if is_pi else "demo")
        stand_ins.append("a rendered demo tray")
    if is_pi or not stand_ins:
        return camera, panel, None
    return camera, panel, f"No Raspberry Pi hardware found: using {' and '.join(stand_ins)}."
