"""Opens the camera that was chosen. Only the camera process imports this."""

import os
import sys

from companion.app._memory import keep_nothing_over
from companion.app.camera_messages import CameraNeeds
from companion.app.devices import CameraChoice
from companion.app.staged_cameras import ClipCamera, DemoCamera
from hardware._network_cameras import PhoneCamera, StreamCamera
from hardware.camera import Camera, UsbCamera
from hardware.pi_camera import PiCamera


def open_camera(choice: CameraChoice, wanted: CameraNeeds) -> Camera:
    match choice.kind:
        case "pi":
            return PiCamera(wanted.settings.mains_hz, is_for_board=wanted.is_for_board)
        case "usb":
            return UsbCamera(choice.number, wanted.is_for_board, choice.device, choice.name)
        case "stream":
            _silence_libraries()
            return StreamCamera(choice.address, choice.name)
        case "phone" if choice.frames:
            _silence_libraries()
            keep_nothing_over(300_000)  # its frames are large, and few enough to afford this
            return PhoneCamera(choice.frames)
        case "clip":
            return ClipCamera(choice.clip)
        case _:
            return DemoCamera()


def _silence_libraries() -> None:
    """FFmpeg prints addresses, passwords and all. Python's own errors are still shown."""
    sys.stderr = os.fdopen(os.dup(2), "w", 1, "utf-8", "backslashreplace")
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in (1, 2):
        os.dup2(nowhere, stream)
    os.close(nowhere)
