"""Temple Raider behind the game interface."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any

from companion.games._adapters import adapter
from companion.games._arrangements import Arrangement
from companion.games._by_hand import ByHand
from companion.games._rounds import with_wanted
from companion.games._tasks import from_chores
from companion.games.happenings import Happening
from companion.games.interface import (
    Action,
    FaceMark,
    Fact,
    Game,
    GameView,
    Hint,
    Holding,
    HouseRule,
    InconsistentError,
    Lesson,
    Move,
    Pile,
    Problem,
    Refusal,
    Setup,
    Standing,
    Step,
    Value,
)
from companion.games.roll_off import RollOff
from companion.games.temple_raider import _ids
from companion.games.temple_raider._arrangement import arrangement_of
from companion.games.temple_raider._by_hand import TempleByHand
from companion.games.temple_raider._easy_bot import easy_choice
from companion.games.temple_raider._hints import TrackedHints, reported_hint
from companion.games.temple_raider._lessons import lessons
from companion.games.temple_raider._pending import CHORE_FIELDS, PendingEruption
from companion.games.temple_raider._pictures import card_picture, power_picture
from companion.games.temple_raider._seating import follow_setup
from companion.games.temple_raider._shortcuts import shortcuts
from companion.games.temple_raider.bot import Bot
from companion.games.temple_raider.checks import problems
from companion.games.temple_raider.edition import COLUMNS, Edition
from companion.games.temple_raider.facts import fact_in_words, facts_of, set_facts
from companion.games.temple_raider.relics import steps_left
from companion.games.temple_raider.reported import ReportedTemple
from companion.games.temple_raider.rulebook import RULEBOOK
from companion.games.temple_raider.sequence import TurnSequence
from companion.games.temple_raider.state import RELICS, Phase, Raider, State
from companion.games.temple_raider.temple import Temple
from companion.games.temple_raider.tracked import TrackedTemple
from companion.games.words import counted, listed


@dataclass(frozen=True)
class TempleView:
    """The temple and the player boards, for their drawing. All of it is public."""

    raiders: list[Raider]
    actor: int  # the seat
    is_erupting: bool


class TempleRaider(Game[State, Edition]):
    """Players draft dice to bring ten relics down from a temple."""

    name = "temple-raider"
    title = "Temple Raider"
    player_counts = range(2, 5)
    house_rules = (
        HouseRule("erupt_first", "Erupt before using the dice (as in the book)", offered=1),
        HouseRule("drafters_resupply", "A drafter may resupply too (not in the book)"),
        HouseRule("repeat_plus_one", "Repeat the +1 from storage (as in the book)", offered=1),
    )
    rulebook = RULEBOOK
    edition_type = Edition
    state_type = State
    state_version = 2
    drafts_dice = True
    seat_button_does = "“my relic escaped”"

    def __init__(self, setup: Setup, edition: Edition) -> None:
        super().__init__(setup, edition)
        self._is_tracked = setup.tracking == "full"
        self._temple: Temple = (
            TrackedTemple(setup, edition) if self._is_tracked else ReportedTemple(setup)
        )
        self._sequence = TurnSequence(setup, edition, self._temple)

    @staticmethod
    def problems(edition: Edition) -> Iterator[Problem]:
        return problems(edition)

    @staticmethod
    def has_board(edition: Edition) -> bool:
        return bool(edition.temple)

    def upgrade(self, state: dict[str, Any], version: int) -> dict[str, Any]:
        if version == 1:
            state["pending"] = from_chores(state.pop("chores", []), CHORE_FIELDS)
            state["this_round"] = {"had": _had_turns(adapter(State).validate_python(state))}
        return state

    def start(self) -> State:
        seats = [player.seat for player in self.setup.players]
        top = [(column, 1) for column in COLUMNS if self._is_tracked]
        state = State([Raider(seat, relics=list(top)) for seat in seats], RollOff(seats))
        self._sequence.enter(state, Phase.DEAL, [])
        self._sequence.run_on(state, [])
        return state

    def step(self, state: State) -> Step:
        step = self._temple.ask(state, self._sequence.step(state))
        return with_wanted(step, state.this_round, self.setup)

    def apply(self, state: State, move: Move) -> list[str]:
        return self._sequence.play(state, move)

    def shortcuts(self, state: State) -> tuple[Action, ...]:
        return shortcuts(self._sequence, self.edition, state) if self._is_tracked else ()

    def why_not(self, state: State, wanted: str) -> Refusal | None:
        is_take = _ids.parse(wanted).verb == _ids.TAKE
        if is_take and state.phase is Phase.PICK:
            takes = "A drafter takes one die" if state.picks else "The roller takes two dice"
            return Refusal(f"{takes}, and the tray holds {listed(state.tray)}.", "draft")
        if is_take and state.tray:
            name = self.setup.name_at(state.actor.seat)
            return Refusal(f"The next die is drafted only when {name} has finished.", "draft")
        return self._temple.why_not(state, wanted)

    @cached_property
    def _bot(self) -> Bot:
        return Bot(self.setup, self.edition)

    def bot(self, state: State, step: Step, whim: int) -> str:
        return self._bot.choose(state, step, whim)

    def easy_bot(self, state: State, step: Step, whim: int) -> str:
        return easy_choice(self.edition, state, step, whim)

    def hint(self, state: State, step: Step, seat: int | None) -> Hint | None:
        def shows_lava(dice: tuple[int, ...]) -> bool:
            return bool(self._sequence.shows_lava(state, dice))

        if self._is_tracked:
            return TrackedHints(self.setup, self.edition, self._bot, state).at(step, shows_lava)
        return reported_hint(state, step, shows_lava)

    def lessons(self, state: State, step: Step, recent: Sequence[Happening]) -> list[Lesson]:
        return lessons(self.setup, self.edition, state, step, recent)

    def arrangement(self, state: State) -> Arrangement | None:
        return dict(arrangement_of(state)) if self._is_tracked else None

    @cached_property
    def by_hand(self) -> ByHand[State]:
        return TempleByHand(self.setup, self.edition)

    def facts(self, state: State) -> list[Fact]:
        return facts_of(self.setup, self.edition, state)

    def piles(self, state: State) -> list[Pile]:
        return [
            Pile(self.setup.name_at(raider.seat), label, tuple(pieces))
            for raider in (state.raiders if self._is_tracked else ())
            for label, pieces in (
                ("In camp", ["Relic"] * raider.camp),
                ("Discards", raider.discards),
            )
        ]

    def check(self, state: State) -> None:
        super().check(state)
        if any(spot not in self.edition.spaces for r in state.raiders for spot in r.relics):
            raise InconsistentError("A relic lies outside the temple.")

    def fact_in_words(self, fact: Fact, value: Value) -> str:
        return fact_in_words(fact, value)

    def match(self, state: State, changes: Mapping[str, Value]) -> list[str]:
        return set_facts(self._sequence, self.edition, state, changes)

    def follow_setup(self, state: State) -> list[str]:
        return follow_setup(self._sequence, state)

    def end(self, state: State) -> list[str]:
        told: list[str] = []
        self._sequence.end_game(state, told)
        return told

    def view(self, state: State, seat: int | None) -> GameView:
        stage = f"Round {state.round}" if state.round else "Setting up"
        is_erupting = bool(state.pending) and isinstance(state.pending[0], PendingEruption)
        actor = state.pending[0].seat if state.pending else state.actor.seat
        return GameView(
            "Game over" if state.phase is Phase.OVER else stage,
            tuple(map(self._standing, state.raiders)),
            state.round,
            TempleView(state.raiders, actor, is_erupting) if self._is_tracked else None,
            face_marks=self._lava_faces,
        )

    @cached_property
    def _lava_faces(self) -> tuple[FaceMark, ...]:
        dice = self.edition.dice_for(self.setup)
        return tuple(
            FaceMark(face, "lava", all(face in die.lava for die in dice))
            for face in sorted({face for die in dice for face in die.lava})
        )

    def _standing(self, raider: Raider) -> Standing:
        totals = {"Escaped": raider.escaped}
        if not self._is_tracked:
            status = f"{counted(RELICS - raider.escaped, 'relic')} to go"
            return Standing(raider.seat, status, totals, raider.escaped / RELICS)
        left = steps_left(self.edition, raider)
        cards = (self.edition.cards_by_name[name] for name in raider.cards)
        powers = self.edition.altar[: raider.altar]
        return Standing(
            raider.seat,
            f"{counted(left, 'step')} to go",
            totals,
            max(1 - left / len(self.edition.spaces), 0),
            (
                *(Holding(f"{c.number} {c.name}", c.text, picture=card_picture(c)) for c in cards),
                *(Holding(p.name, p.text, picture=power_picture(p)) for p in powers),
            ),
        )


def _had_turns(state: State) -> list[int]:
    """Version 1 kept no list, so all who come before the roller are taken to have."""
    count = state.roller + (state.phase is not Phase.ROLL) if state.round else 0
    return [raider.seat for raider in state.raiders[:count]]
