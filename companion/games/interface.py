"""What every game tells the Table, and what the Table tells it. Import all of it from here."""

from abc import ABC, abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar, Generic, TypeAlias, TypeVar

from companion.games._arrangements import Arrangement
from companion.games._by_hand import ByHand
from companion.games._facts import TURN, Fact, Pile, Value
from companion.games._setup import SEATS, Dealer, HouseRule, Level, Pieces, Player, Setup, Tracking
from companion.games._shown import (
    FaceMark,
    GameView,
    Hint,
    Holding,
    Lesson,
    Refusal,
    Standing,
    Topic,
)
from companion.games._steps import (
    ANY_NUMBER,
    D6,
    FOR_ME,
    MOST_DICE,
    ROLL_FOR_ME,
    UNTRACKABLE,
    Action,
    Chance,
    Choice,
    Entry,
    Move,
    Outcome,
    Step,
    shortcut,
)
from companion.games.happenings import Happening
from companion.games.words import listed

__all__ = [
    "ANY_NUMBER",
    "D6",
    "FOR_ME",
    "MOST_DICE",
    "ROLL_FOR_ME",
    "SEATS",
    "TURN",
    "UNTRACKABLE",
    "Action",
    "AnyGame",
    "Chance",
    "Choice",
    "Dealer",
    "Edition",
    "Entry",
    "FaceMark",
    "Fact",
    "Game",
    "GameView",
    "Hint",
    "Holding",
    "HouseRule",
    "InconsistentError",
    "Lesson",
    "Level",
    "Move",
    "NoEdition",
    "Outcome",
    "Pieces",
    "Pile",
    "Player",
    "Problem",
    "Refusal",
    "Setup",
    "Standing",
    "State",
    "Step",
    "Topic",
    "Tracking",
    "Value",
    "shortcut",
]


@dataclass(frozen=True)
class Problem:
    """In an edition. Only what the tracker cannot run is an error."""

    place: str
    sentence: str  # with the fix
    is_error: bool = True

    def __str__(self) -> str:
        return f"{self.place[0].upper()}{self.place[1:]}: {self.sentence}"


class InconsistentError(Exception):
    """Facts that cannot all be true, or components that cannot be played with."""


@dataclass(frozen=True)
class NoEdition:
    """The edition of a game that has no components to describe."""

    name: str = ""


State = TypeVar("State")
Edition = TypeVar("Edition")


class Game(ABC, Generic[State, Edition]):
    """The rules of one game, for one set of players and components.

    A game must have a `name`, a `state_type` and the four abstract methods. The rest is optional.

    States and editions are dataclasses of plain data: the Table stores them as JSON. Methods that
    return sentences change the state in place. The sentences are public, and each that is made by
    `happenings.happened` carries its facts as well.
    """

    name: ClassVar[str]  # saved games hold it
    state_type: ClassVar[type]
    state_version: ClassVar[int] = 1  # raise it together with a new case in `upgrade`
    title: ClassVar[str]  # without one, the name with capitals
    _is_title_a_name: ClassVar[bool] = True  # so that a sentence can say what is being played
    player_counts: ClassVar[range] = range(1, len(SEATS) + 1)
    house_rules: ClassVar[tuple[HouseRule, ...]] = ()
    rulebook: ClassVar[tuple[Topic, ...]] = ()
    edition_type: ClassVar[type] = NoEdition
    drafts_dice: ClassVar[bool] = False  # rolled dice that are not in a step's tray were taken
    seat_button_does: ClassVar[str] = ""  # for the panel's printed card
    knows_all: ClassVar[bool] = False  # it has no pieces, so bots can play in light tracking
    takes_wedges: ClassVar[bool] = False  # its set-up may hold a wheel of the players' own

    def __init_subclass__(cls, **options: Any) -> None:
        super().__init_subclass__(**options)
        if hasattr(cls, "name") and not hasattr(cls, "title"):
            cls.title = cls.name.replace("-", " ").title()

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
        """The caller has already checked the move against `step(state)`.

        Raises InconsistentError for a typed name that cannot be used.
        """

    @abstractmethod
    def view(self, state: State, seat: int | None) -> GameView:
        """What that seat may see; with None, what everyone may."""

    @staticmethod
    def problems(edition: Edition) -> Iterator[Problem]:
        return iter(())

    @staticmethod
    def has_board(edition: Edition) -> bool:
        """Without one, an edition is for light tracking only."""
        return False

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        """Turns the JSON of a state of that version into that of the next. It may change it."""
        return state

    def shortcuts(self, state: State) -> tuple[Action, ...]:
        """Ways through this step and those behind it in one tap. They make nothing new legal."""
        return ()

    def why_not(self, state: State, wanted: str) -> Refusal | None:
        """The rule against an action id or a place that the step does not offer."""
        return None

    def bot(self, state: State, step: Step, whim: int) -> str:
        """An action id, chosen from what the step's seat may see. `whim` breaks ties."""
        return step.actions[whim % len(step.actions)].id

    def easy_bot(self, state: State, step: Step, whim: int) -> str:
        """The same for a bot that a child can beat."""
        return self.bot(state, step, whim)

    def hint(self, state: State, step: Step, seat: int | None) -> Hint | None:
        """From what that seat may see, which is all that `step` offers. None gets a general one."""
        return None

    def lessons(self, state: State, step: Step, recent: Sequence[Happening]) -> list[Lesson]:
        """The rules that matter now, the most pressing first. Everyone sees them."""
        return []

    def arrangement(self, state: State) -> Arrangement | None:
        """What a camera over the table should see, if one can follow this game's pieces."""
        return None

    @cached_property
    def by_hand(self) -> ByHand[State]:
        """The rest of what that camera needs: how actions show, and words for what it sees."""
        return ByHand(self.arrangement)

    def facts(self, state: State) -> list[Fact]:
        """What "match the table" can set. A game that lists any needs `match` too."""
        return []

    def piles(self, state: State) -> list[Pile]:
        """What setting the table up again needs, besides the facts."""
        return []

    def fact_in_words(self, fact: Fact, value: Value) -> str:
        """For the history, where it follows "Matched the table:". A secret value is left out."""
        shown = (listed(value) if value else "none") if isinstance(value, list) else value
        return f"{fact.label} ({fact.group}) {'has changed' if fact.is_secret else f'is {shown}'}"

    def match(self, state: State, changes: Mapping[str, Value]) -> list[str]:
        """Sets facts, each already checked by itself. Raises InconsistentError."""
        raise InconsistentError(f"Nothing can be set in {self.title}; undo instead.")

    def follow_setup(self, state: State) -> list[str]:
        """Brings the state into line after a drop to light tracking, or a change of players.

        Raises InconsistentError if the rules cannot bear that change.
        """
        raise InconsistentError(f"The players cannot change during a game of {self.title}.")

    def end(self, state: State) -> list[str]:
        """Ends the game now. If that leaves it waiting, whoever has made most progress wins."""
        return []

    def check(self, state: State) -> None:
        """Raises an error for an imported state that shows, but that no play could have reached."""
        self.facts(state)


AnyGame: TypeAlias = Game[Any, Any]
