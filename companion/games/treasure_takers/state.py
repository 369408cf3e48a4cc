"""Where a game of Treasure Takers stands."""

from dataclasses import dataclass, field
from enum import StrEnum

from companion.games.roll_off import RollOff


class Phase(StrEnum):
    FIRST_PLAYER = "first-player"
    LEAVE_HIDING = "leave-hiding"
    JAIL_TRY = "jail-try"
    LEAVE_JAIL = "leave-jail"
    ROLL = "roll"
    MOVE = "move"
    WHEEL = "wheel"
    CARD = "card"
    GUARD_DIE = "guard-die"
    GUARDS = "guards"
    OVER = "over"


TURN_PHASES = (Phase.LEAVE_HIDING, Phase.JAIL_TRY, Phase.LEAVE_JAIL, Phase.ROLL, Phase.MOVE)


class Place(StrEnum):
    OUTSIDE = "outside"
    CASTLE = "castle"
    HIDING = "hiding"
    JAIL = "jail"


@dataclass
class Goblin:
    seat: int
    place: Place = Place.OUTSIDE
    bag: list[int] = field(default_factory=list)  # each token's gold
    chest: int = 0
    failed_tries: int = 0  # since the latest capture


@dataclass
class State:
    goblins: list[Goblin]  # in turn order, once that is known
    roll_off: RollOff
    phase: Phase = Phase.FIRST_PLAYER
    round: int = 0
    turn: int = 0  # index into goblins
    came_from: Place = Place.OUTSIDE  # where the active goblin was before it stepped out
    spaces: int = 0  # the roll that the goblin or the guards are moving by
    picked: int | None = None  # the seat that the wheel picked
    is_last_round: bool = False
    aside: list[str] = field(default_factory=list)  # the answers so far in a longer report

    @property
    def active(self) -> Goblin:
        return self.goblins[self.turn]

    def goblin_at(self, seat: int) -> Goblin:
        return next(goblin for goblin in self.goblins if goblin.seat == seat)

    def is_turn_of(self, seat: int) -> bool:
        return self.phase in TURN_PHASES and self.active.seat == seat
