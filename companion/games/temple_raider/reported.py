"""Light tracking: the relics are left to the table. It calls out the dice and counts escapes."""

from companion.games.interface import Action, Choice, Move, Refusal, Setup, Step
from companion.games.temple_raider.sequence import SKIP_DRAFT
from companion.games.temple_raider.state import RELICS, WILDS, Phase, State
from companion.games.temple_raider.temple import HEAD_STARTS
from companion.games.words import listed

_SKIP = Action(SKIP_DRAFT, "On to the next roll", is_main=True, is_implied=True)


class ReportedTemple:
    def __init__(self, setup: Setup) -> None:
        self._setup = setup

    def begin(self, state: State, told: list[str]) -> None:
        if state.phase is Phase.HEAD_STARTS:
            pairs = zip(state.raiders[1:], HEAD_STARTS, strict=False)
            relics = listed(f"{self._setup.name_at(r.seat)}'s relic {n}" for r, n in pairs)
            told.append(f"Head start: move {relics} down one step.")
        elif state.phase is Phase.USE and sum(state.hand) in WILDS:
            told.append(f"Together they make {sum(state.hand)}: a wild!")
        elif state.phase in (Phase.ERUPT, Phase.ERUPT_FIRST):
            told.append("Both show lava: an eruption!")

    def run_on(self, state: State, told: list[str]) -> bool:
        return True

    def ask(self, state: State, step: Step | None) -> Step:
        assert step is not None
        if state.phase in (Phase.FIRST_PLAYER, Phase.OVER):
            return step
        escapes = (
            Action(f"escaped:{p.seat}", p.name, "A relic escaped", seat_button=p.seat)
            for p in self._setup.players
        )
        skip = [_SKIP] if state.phase is Phase.PICK else []
        return step._replace(actions=(*step.actions, *skip, *escapes))

    def answer(self, state: State, move: Move, told: list[str]) -> None:
        assert isinstance(move, Choice)
        raider = state.raider_at(int(move.id.partition(":")[2]))
        raider.camp += 1
        name = self._setup.name_at(raider.seat)
        told.append(f"{name}'s relic escaped: {raider.escaped} of {RELICS}.")

    def why_not(self, state: State, wanted: str) -> Refusal | None:
        return None
