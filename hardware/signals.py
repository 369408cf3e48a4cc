"""The plain values that pass between the table and a panel."""

from dataclasses import dataclass, field
from typing import Literal, Protocol, get_args

from hardware._errors import DeviceError as DeviceError

WHEEL_LEDS = 8
RING_PLACES = 24  # six for each seat, and three for each of the wheel's LEDs

Colour = tuple[int, int, int]  # red, green and blue, as a screen takes them
Picture = tuple[Colour, ...]  # a colour for each place, clockwise from the start of seat 1's six

Button = Literal["seat1", "seat2", "seat3", "seat4", "action", "undo"]
BUTTONS: tuple[Button, ...] = get_args(Button)

# The die's seven LEDs are wired as four groups: centre, two diagonals and the middle pair.
DIE_GROUPS = {0: "", 1: "C", 2: "A", 3: "AC", 4: "AB", 5: "ABC", 6: "ABM"}


@dataclass(frozen=True)
class Press:
    """One press of a panel's button."""

    button: Button
    is_long: bool = False


@dataclass(frozen=True)
class Lights:
    """All that a panel shows and sounds at one moment."""

    seats: tuple[int, ...] = ()
    wheel: int = 0  # the lit LED, from 1; 0 is dark
    die: int = 0
    tone: int = 0  # hertz; 0 is silent
    # Left out of comparisons, so that programs which know only the LEDs still find theirs equal.
    ring: Picture = field(default=(), compare=False)  # empty is dark

    @property
    def die_groups(self) -> str:
        return DIE_GROUPS.get(self.die, "")


class Panel(Protocol):
    """Any wired panel."""

    def show(self, lights: Lights) -> bool:
        """False while it has yet to answer. Raises once it has failed."""

    def close(self) -> None:
        """Leaves it dark and silent."""
