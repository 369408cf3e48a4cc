"""The panel that is wired to the Pi's header."""

import time
from collections.abc import Callable
from contextlib import ExitStack
from functools import partial
from typing import Any

import gpiozero

from hardware.signals import Button, Lights, Press

# BCM numbers
BUTTONS: dict[Button, int] = {
    "seat1": 4,
    "seat2": 5,
    "seat3": 6,
    "seat4": 7,
    "action": 3,
    "undo": 8,
}
SEAT_LEDS = (17, 27, 22, 10)
WHEEL_LEDS = (18, 23, 24, 25, 16, 20, 21, 26)
DIE_LEDS = {"C": 9, "A": 11, "B": 13, "M": 19}
BUZZER = 12

BOUNCE_SECONDS = 0.02
LONG_PRESS_SECONDS = 0.8


class GpioPanel:
    def __init__(
        self,
        on_press: Callable[[Press], None],
        pin_factory: Any,
        clock: Callable[[], float] = time.monotonic,
    ) -> None:
        """`on_press` must only enqueue: one exception on lgpio's thread kills every button."""
        self._on_press = on_press
        self._clock = clock
        self._down_at: dict[Button, float] = {}
        with ExitStack() as parts:

            def fit(kind: Any, pin: int, **options: object) -> Any:
                return parts.enter_context(kind(pin, pin_factory=pin_factory, **options))

            self._seats = [fit(gpiozero.LED, pin) for pin in SEAT_LEDS]
            self._wheel = [fit(gpiozero.LED, pin) for pin in WHEEL_LEDS]
            self._die = {group: fit(gpiozero.LED, pin) for group, pin in DIE_LEDS.items()}
            self._buzzer = fit(gpiozero.PWMOutputDevice, BUZZER)
            for name, pin in BUTTONS.items():
                button = fit(gpiozero.Button, pin, bounce_time=BOUNCE_SECONDS)
                button.when_pressed = partial(self._pressed, name)
                button.when_released = partial(self._released, name)
            self._parts = parts.pop_all()  # which also keeps the buttons from being collected

    def show(self, lights: Lights) -> None:
        for seat, led in enumerate(self._seats, 1):
            led.value = seat in lights.seats
        for number, led in enumerate(self._wheel, 1):
            led.value = number == lights.wheel
        for group, led in self._die.items():
            led.value = group in lights.die_groups
        if lights.tone:
            self._buzzer.frequency = lights.tone
        self._buzzer.value = 0.5 if lights.tone else 0

    def close(self) -> None:
        with self._parts:
            self.show(Lights())

    def _pressed(self, button: Button) -> None:
        self._down_at[button] = self._clock()

    def _released(self, button: Button) -> None:
        down_at = self._down_at.pop(button, None)
        if down_at is not None:  # else it was already held at start-up
            self._on_press(Press(button, self._clock() - down_at >= LONG_PRESS_SECONDS))
