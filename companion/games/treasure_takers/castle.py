"""How the turn sequence learns what happened to the pieces.

The sequence never looks at a board. It asks a Castle, which either knows or asks the players.
"""

from dataclasses import dataclass
from enum import Enum, auto
from typing import Protocol

from companion.games.interface import Choice, Step
from companion.games.treasure_takers.state import State


class What(Enum):
    DONE = auto()  # the current phase is over
    TOOK = auto()
    LOST = auto()
    STOLE = auto()
    BANKED = auto()
    HID = auto()
    LEFT = auto()
    CAUGHT = auto()
    FREED = auto()
    NO_GOLD_LEFT = auto()


@dataclass(frozen=True)
class Happening:
    what: What
    seat: int = 0
    tokens: tuple[int, ...] = ()
    victim: int = 0


DONE = Happening(What.DONE)


class Castle(Protocol):
    def known(self, state: State) -> list[Happening] | None:
        """What happens in this phase, if nobody needs to be asked."""

    def ask(self, state: State, step: Step) -> Step:
        """The sequence's step, with the castle's own actions added."""

    def answer(self, state: State, choice: Choice) -> list[Happening]:
        """What one of those actions means."""
