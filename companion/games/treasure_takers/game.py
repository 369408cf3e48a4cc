"""Treasure Takers behind the game interface."""

from companion.games.interface import Game, GameView, HouseRule, Move, Setup, Standing, Step
from companion.games.roll_off import RollOff
from companion.games.treasure_takers.castle import Castle
from companion.games.treasure_takers.edition import MOST_GOLD, Edition
from companion.games.treasure_takers.reports import ReportedCastle
from companion.games.treasure_takers.sequence import Sequence
from companion.games.treasure_takers.state import Goblin, Phase, Place, State
from companion.games.treasure_takers.steps import JAIL_LADDER, step_for

_PLACES = {Place.OUTSIDE: "Outside", Place.CASTLE: "In the castle", Place.HIDING: "Hiding"}


class TreasureTakers(Game[State, Edition]):
    name = "treasure-takers"
    title = "Treasure Takers"
    player_counts = range(1, 5)
    trackings = ("light",)
    house_rules = (HouseRule("goal", "Gold to win", 2000, 1, MOST_GOLD),)
    edition_type = Edition
    state_type = State

    def __init__(self, setup: Setup, edition: Edition) -> None:
        super().__init__(setup, edition)
        self._castle: Castle = ReportedCastle(setup, edition)

    def start(self) -> State:
        seats = [player.seat for player in self.setup.players]
        state = State([Goblin(seat) for seat in seats], RollOff(seats))
        Sequence(state, self.setup, self._castle).begin_if_decided()
        return state

    def step(self, state: State) -> Step:
        return self._castle.ask(state, step_for(state, self.setup, self.edition))

    def apply(self, state: State, move: Move) -> list[str]:
        return Sequence(state, self.setup, self._castle).play(move)

    def view(self, state: State, seat: int | None) -> GameView:
        goal = self.setup.house_rules["goal"]
        standings = tuple(
            Standing(
                goblin.seat,
                _status(goblin),
                {"Bag": sum(goblin.bag), "Chest": goblin.chest},
                min(goblin.chest / goal, 1),
            )
            for goblin in state.goblins
        )
        return GameView(_stage(state, goal), standings)


def _status(goblin: Goblin) -> str:
    if goblin.place is not Place.JAIL:
        return _PLACES[goblin.place]
    if goblin.failed_tries == len(JAIL_LADDER):
        return "In jail, free next turn"
    return f"In jail, needs {JAIL_LADDER[goblin.failed_tries]}+"


def _stage(state: State, goal: int) -> str:
    if state.phase is Phase.OVER:
        return "Game over"
    if state.is_last_round:
        return "Last round"
    return f"Round {state.round}, goal {goal}" if state.round else "Who starts?"
