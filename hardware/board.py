"""Which computer this is, and how to reach its GPIO header."""

import os
from contextlib import suppress
from pathlib import Path
from typing import Any

from hardware.signals import DeviceError

MODEL = Path("/proc/device-tree/model")
SENSORS = Path("/sys/class/hwmon")
HEADER_CHIPS = ("pinctrl-rp1", "pinctrl-bcm2711", "pinctrl-bcm2835")
MOST_CHIPS = 32


def is_raspberry_pi() -> bool:
    try:
        return b"Raspberry Pi" in MODEL.read_bytes()
    except OSError:
        return False


def is_under_voltage() -> bool | None:
    """None on a computer that does not say."""
    for sensor in SENSORS.glob("*"):
        with suppress(OSError):
            if (sensor / "name").read_text().strip() == "rpi_volt":
                return (sensor / "in0_lcrit_alarm").read_text().strip() == "1"
    return None


def pin_factory() -> Any:
    """None if GPIOZERO_PIN_FACTORY names one; otherwise lgpio's, which works on every Pi."""
    if os.environ.get("GPIOZERO_PIN_FACTORY"):
        return None
    try:
        import lgpio
        from gpiozero.pins.lgpio import LGPIOFactory
    except ImportError as error:
        raise DeviceError("The GPIO panel needs a Raspberry Pi with python3-lgpio.") from error
    # The header's chip number differs between boards and kernels, but its label does not.
    for chip in range(MOST_CHIPS):
        try:
            handle = lgpio.gpiochip_open(chip)
        except lgpio.error:
            continue
        label = lgpio.gpio_get_chip_info(handle)[3]
        lgpio.gpiochip_close(handle)
        if label in HEADER_CHIPS:
            return LGPIOFactory(chip=chip)
    raise DeviceError("The GPIO header cannot be opened; is this user in the gpio group?")
