"""A Picamera2 with the real one's traps. Every call is first bound to the real signature."""

import ast
import inspect
from functools import cache
from importlib.metadata import distribution

import numpy as np

MODULE_3 = [
    {"size": (1536, 864), "bit_depth": 10, "crop_limits": (768, 432, 3072, 1728)},
    {"size": (2304, 1296), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
    {"size": (4608, 2592), "bit_depth": 10, "crop_limits": (0, 0, 4608, 2592)},
]
MODULE_2 = [
    {"size": (640, 480), "bit_depth": 10, "crop_limits": (1000, 752, 1280, 960)},
    {"size": (1640, 1232), "bit_depth": 8, "crop_limits": (0, 0, 3280, 2464)},
    {"size": (1640, 1232), "bit_depth": 10, "crop_limits": (0, 0, 3280, 2464)},
    {"size": (1920, 1080), "bit_depth": 10, "crop_limits": (680, 692, 1920, 1080)},
    {"size": (3280, 2464), "bit_depth": 10, "crop_limits": (0, 0, 3280, 2464)},
]
EXPOSURE = {"ExposureTime", "AnalogueGain", "AeFlickerMode", "AeFlickerPeriod"}
COLOUR = {"AwbEnable", "ColourGains"}
FOCUS = {"AfMode", "LensPosition"}


@cache
def real_signatures():
    """Read from the source, since picamera2 cannot be imported without libcamera."""
    source = distribution("picamera2").locate_file("picamera2/picamera2.py").read_text()
    (real,) = (node for node in ast.parse(source).body if getattr(node, "name", "") == "Picamera2")
    signatures = {}
    for method in (node for node in real.body if isinstance(node, ast.FunctionDef)):
        names = [argument.arg for argument in method.args.args if argument.arg != "self"]
        required = len(names) - len(method.args.defaults)
        signatures[method.name] = inspect.Signature(
            inspect.Parameter(
                name,
                inspect.Parameter.POSITIONAL_OR_KEYWORD,
                default=inspect.Parameter.empty if index < required else None,
            )
            for index, name in enumerate(names)
        )
    return signatures


class FakePicamera2:
    def __init__(self, modes=MODULE_3, controls=EXPOSURE | COLOUR | FOCUS):
        self._modes = modes
        self._known = controls
        self.applied = {}
        self.rgb = (200, 100, 50)
        self.is_ribbon_loose = self.has_stuck_job = self.is_started = self.is_closed = False

    def __getattr__(self, name):
        signature = real_signatures()[name]
        model = object.__getattribute__(self, f"_{name}")
        if name in ("sensor_modes", "camera_controls"):
            return model()
        return lambda *given, **named: model(**signature.bind(*given, **named).arguments)

    def _sensor_modes(self):
        assert not self.is_started, "reading the modes reconfigures the camera"
        return self._modes

    def _camera_controls(self):
        return dict.fromkeys(self._known)

    def _create_video_configuration(self, main, sensor, buffer_count):
        assert main["size"][0] % 2 == main["size"][1] % 2 == 0
        return {"main": main, "sensor": sensor}

    def _configure(self, camera_config):
        self.config = camera_config

    def _set_controls(self, controls):
        if unknown := controls.keys() - self._known:
            raise RuntimeError(f"Control {unknown} is not advertised by libcamera")
        self.applied |= controls

    def _start(self):
        self.is_started = True

    def _wait(self, wait):
        assert self.is_started and isinstance(wait, float), "this would wait for ever"
        if self.is_ribbon_loose:
            self.has_stuck_job = True
            raise TimeoutError

    def _capture_metadata(self, wait=None):
        self._wait(wait)
        found = {
            "ExposureTime": 25_000,
            "AnalogueGain": 2.0,
            "ColourGains": (1.8, 1.5),
            "LensPosition": 4.0,
        }
        return {name: value for name, value in found.items() if name in self._known}

    def _autofocus_cycle(self, wait=None):
        self._set_controls({"AfMode": 1})
        self._wait(wait)

    def _capture_array(self, name, wait=None):
        self._wait(wait)
        width, height = self.config[name]["size"]
        pixel = {"RGB888": self.rgb[::-1], "BGR888": self.rgb}[self.config[name]["format"]]
        return np.broadcast_to(np.uint8(pixel), (height, width, 3))

    def _cancel_all_and_flush(self):
        self.has_stuck_job = False

    def _close(self):
        assert not self.has_stuck_job, "this would hang"
        self.is_closed = True
