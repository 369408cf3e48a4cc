"""What every game tells the Table, and what the Table tells it."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar, Generic, Literal, TypeAlias, TypeVar

SEATS = (1, 2, 3, 4)  # clockwise round the table
D6 = (1, 2, 3, 4, 5, 6)
FOR_ME = "for-me"  # the action that has the companion supply a step's chance

Tracking = Literal["full", "light"]
Dealer = Literal["table", "companion"]


@dataclass(frozen=True)
class Player:
    seat: int
    name: str


@dataclass(frozen=True)
class Setup:
    players: tuple[Player, ...]  # in seat order
    tracking: Tracking
    dealer: Dealer
    house_rules: Mapping[str, int]  # every rule that the game declares, defaults filled in

    def name_at(self, seat: int) -> str:
        return next(player.name for player in self.players if player.seat == seat)


@dataclass(frozen=True)
class HouseRule:
    key: str
    label: str
    default: int
    least: int
    most: int


@dataclass(frozen=True)
class Action:
    """One legal move, with every way to select it."""

    id: str
    label: str
    group: str = ""  # the heading that it is listed under
    is_main: bool = False  # the big button on the page, and the panel's action button
    seat_button: int | None = None
    targets: tuple[str, ...] = ()  # places on the board
    lifts: tuple[int, ...] = ()  # values of the dice taken out of the tray
    outcome: tuple[int, ...] | None = None  # reports how the step's chance really fell


@dataclass(frozen=True)
class Entry:
    """An action that takes a typed amount, for what no button offers."""

    id: str
    label: str
    group: str
    least: int
    most: int


@dataclass(frozen=True)
class Chance:
    """A roll, spin or draw. Each of `count` values is one of `options`, all equally likely."""

    kind: str
    options: tuple[int, ...] = D6
    count: int = 1
    device: Literal["dice", "wheel", "pile"] = "dice"
    is_automatic: bool = False  # the companion deals it without waiting


ROLL_FOR_ME = Action(FOR_ME, "Roll for me", is_main=True)


@dataclass(frozen=True)
class Step:
    """A point where the game waits. A step with no actions is the end of the game."""

    name: str
    prompt: str
    seat: int | None = None  # None: anyone
    hint: str = ""
    actions: tuple[Action, ...] = ()
    chance: Chance | None = None
    entry: Entry | None = None
    refusals: Mapping[str, str] = field(default_factory=dict)  # action id: the rule against it
    wheel: int | None = None  # the seat that the wheel points at
    die: int | None = None  # the face on the panel's die
    winners: tuple[int, ...] = ()

    @property
    def is_over(self) -> bool:
        return not self.actions

    @property
    def dice(self) -> Chance | None:
        """The roll that is awaited, if one is."""
        return self.chance if self.chance and self.chance.device == "dice" else None


@dataclass(frozen=True)
class Choice:
    id: str
    amount: int | None = None


@dataclass(frozen=True)
class Outcome:
    values: tuple[int, ...]


Move: TypeAlias = Choice | Outcome


@dataclass(frozen=True)
class Standing:
    seat: int
    status: str
    totals: Mapping[str, int]
    progress: float  # towards winning, 0 to 1


@dataclass(frozen=True)
class GameView:
    stage: str  # such as "Round 3"
    standings: tuple[Standing, ...]


State = TypeVar("State")
Edition = TypeVar("Edition")


class Game(ABC, Generic[State, Edition]):
    """The rules of one game, for one set of players and components.

    States and editions are dataclasses of plain data: the Table stores them as JSON.
    """

    name: ClassVar[str]
    title: ClassVar[str]
    player_counts: ClassVar[range]
    trackings: ClassVar[tuple[Tracking, ...]]
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    edition_type: ClassVar[type]
    state_type: ClassVar[type]
    state_version: ClassVar[int] = 1

    def __init__(self, setup: Setup, edition: Edition) -> None:
        self.setup = setup
        self.edition = edition

    @abstractmethod
    def start(self) -> State: ...

    @abstractmethod
    def step(self, state: State) -> Step:
        """What the game waits for. The same state always gives the same step."""

    @abstractmethod
    def apply(self, state: State, move: Move) -> list[str]:
        """Changes the state in place and returns sentences for the history.

        The caller has already checked the move against `step(state)`.
        """

    @abstractmethod
    def view(self, state: State, seat: int | None) -> GameView:
        """What that seat may see; with None, what everyone may."""


AnyGame: TypeAlias = Game[Any, Any]
