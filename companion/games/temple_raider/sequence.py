"""The roll and the draft, at either depth of tracking."""

from functools import cache
from itertools import combinations, permutations

from companion.games.happenings import _OffTable, happened, won
from companion.games.interface import ROLL_FOR_ME, Action, Chance, Choice, Move, Setup, Step
from companion.games.temple_raider import _ids
from companion.games.temple_raider.edition import Edition
from companion.games.temple_raider.state import DICE_PHASES, RELICS, Phase, State
from companion.games.temple_raider.temple import Temple
from companion.games.words import listed

ONE_DIE = Chance("single die")
SKIP_DRAFT = _ids.SKIP_DRAFT
_LAVA_ANSWERS = (Action(_ids.lava(False), "No", is_main=True), Action(_ids.lava(True), "Yes, both"))


@cache
def _picks(tray: tuple[int, ...], count: int) -> tuple[Action, ...]:
    return tuple(
        Action(_ids.take(dice), f"Take {listed(dice)}", "Dice", lifts=dice)
        for dice in sorted(set(combinations(tray, count)))
    )


class TurnSequence:
    """Carries a move through the state, up to the next point where people are needed."""

    def __init__(self, setup: Setup, edition: Edition, temple: Temple) -> None:
        self.setup = setup
        self._temple = temple
        self._dice = edition.dice_for(setup)
        self._roll = Chance("roll", count=len(self._dice))

    def step(self, state: State) -> Step | None:
        """None in the temple's phases."""
        phase, seat = state.phase, state.actor.seat
        if phase not in DICE_PHASES:
            return None
        name, tray = self.setup.name_at(seat), tuple(state.tray)
        match phase:
            case Phase.PICK if state.picks:
                return Step(phase, f"{name}, take a die.", seat, "", _picks(tray, 1), tray=tray)
            case Phase.PICK if state.is_owed_a_die:
                prompt = f"{name}, take your second die."
                return Step(phase, prompt, seat, "", _picks(tray, 1), tray=tray)
            case Phase.PICK:
                return Step(phase, f"{name}, take two dice.", seat, "", _picks(tray, 2), tray=tray)
            case Phase.ROLL:
                prompt = f"{name}, roll {self._roll.count} dice."
                return Step(phase, prompt, seat, "", (ROLL_FOR_ME,), self._roll)
            case Phase.LAVA:
                prompt = f"{name}, do both of your dice show lava?"
                return Step(phase, prompt, seat, "", _LAVA_ANSWERS, tray=tray)
            case Phase.FIRST_PLAYER:
                return state.roll_off.step(self.setup, ONE_DIE)
            case _:
                return self._ending(state)

    def play(self, state: State, move: Move) -> list[str]:
        told: list[str] = []
        chosen = _ids.parse(move.id if isinstance(move, Choice) else "")
        if state.phase is Phase.FIRST_PLAYER:
            told += state.roll_off.apply(self.setup, move)
            self.begin_if_decided(state, told)
        elif state.phase is Phase.ROLL and not isinstance(move, Choice):
            state.tray, state.phase = sorted(move.values), Phase.PICK
            state.drawn = list(move.values) if move.is_drawn else []
            seat, dice = state.actor.seat, tuple(state.tray)
            state.this_round.count(seat)
            rolled = f"{self.setup.name_at(seat)} rolled {listed(dice)}."
            told.append(happened("rolled", rolled, seat, dice=dice))
        elif chosen.verb in (_ids.TAKE, _ids.TAKE_FIRST):
            is_second, state.is_owed_a_die = state.is_owed_a_die, False
            self._take(state, chosen.dice, told)
            state.has_acted |= is_second
            state.is_owed_a_die = chosen.verb == _ids.TAKE_FIRST
        elif chosen.verb == _ids.LAVA:
            self._use(state, chosen.is_lava, told)
        elif chosen.verb == SKIP_DRAFT:
            self.pass_turn_from(state, state.roller + 1)
        else:
            self._temple.answer(state, move, told)
        return self.run_on(state, told)

    def run_on(self, state: State, told: list[str]) -> list[str]:
        while state.phase not in DICE_PHASES and self._temple.run_on(state, told):
            if state.actor.escaped == RELICS:
                break
            self._finish_phase(state, told)
        if state.phase is not Phase.OVER and RELICS in [r.escaped for r in state.raiders]:
            self.end_game(state, told)  # at once, whatever is left to do
        elif state.this_round.wanted and not self._temple.has_work(state):
            self.pass_turn_from(state, state.roller)
        return told

    def enter(self, state: State, phase: Phase, told: list[str]) -> None:
        state.phase = phase
        self._temple.begin(state, told)

    def begin_if_decided(self, state: State, told: list[str]) -> None:
        state.phase = Phase.FIRST_PLAYER
        if (winner := state.roll_off.winner) is not None:
            first = state.raiders.index(state.raider_at(winner))
            state.raiders = state.raiders[first:] + state.raiders[:first]
            self.enter(state, Phase.HEAD_STARTS, told)

    def pass_turn_to(self, state: State, roller: int) -> None:
        """One past the last player begins the next round."""
        rounds, state.roller = divmod(roller, len(state.raiders))
        if rounds:
            state.round, state.this_round.had = state.round + rounds, []
        state.turns += 1
        state.phase, state.picks, state.tray, state.hand = Phase.ROLL, 0, [], []
        state.pending, state.is_erupting, state.late = [], False, []
        state.is_owed_a_die = False

    def pass_turn_from(self, state: State, roller: int) -> None:
        """To whoever waits to catch up, or else the first from that one on who has had no turn."""
        order, this_round = [raider.seat for raider in state.raiders], state.this_round
        wanted, this_round.wanted = this_round.wanted, None
        if isinstance(wanted, int):
            self.pass_turn_to(state, order.index(wanted) + len(order) * (wanted in this_round.had))
        else:
            self.pass_turn_to(state, this_round.first_due(order, roller, self.setup))

    def end_game(self, state: State, told: list[str]) -> None:
        state.phase, state.pending, state.this_round.wanted = Phase.OVER, [], None
        end = self._ending(state)
        told.append(won(end.prompt, end.winners, state.raider_at(end.winners[0]).escaped))

    def _ending(self, state: State) -> Step:
        most = max(raider.escaped for raider in state.raiders)
        winners = tuple(raider.seat for raider in state.raiders if raider.escaped == most)
        verb = "wins" if len(winners) == 1 else "share the win"
        how = "all ten relics" if most == RELICS else f"{most} of {RELICS} relics"
        names = listed(map(self.setup.name_at, winners))
        return Step(Phase.OVER, f"{names} {verb} with {how}!", winners=winners)

    def _take(self, state: State, dice: tuple[int, ...], told: list[str]) -> None:
        seat, deed = state.actor.seat, "gets the last die, a" if len(state.tray) == 1 else "took"
        sentence = f"{self.setup.name_at(seat)} {deed} {listed(dice)}."
        drafted = happened("drafted", sentence, seat, dice=dice)
        told.append(_OffTable.of(drafted) if state.drawn else drafted)
        for value in dice:
            state.tray.remove(value)
        state.hand = list(dice)
        is_lava = self.shows_lava(state, dice)
        if is_lava is None:
            state.phase = Phase.LAVA
        else:
            self._use(state, is_lava, told)

    def shows_lava(self, state: State, dice: list[int] | tuple[int, ...]) -> bool | None:
        """None if that depends on which of the table's dice were taken."""
        if len(dice) < 2:
            return False
        rolled = self._dice[: len(self._dice) - len(state.late)]
        first, second = ([value in die.lava for die in rolled] for value in dice)
        if not (any(first) and any(second)):
            return False
        if all(first) and all(second):
            return True
        pairs = [(i, j) for i, j in permutations(range(len(first)), 2) if first[i] and second[j]]
        if state.drawn:  # an eruption is optional, so of two equal dice the one with lava is best
            return any([state.drawn[i], state.drawn[j]] == list(dice) for i, j in pairs)
        return None if pairs else False

    def _use(self, state: State, is_lava: bool, told: list[str]) -> None:
        state.is_erupting = is_lava
        is_first = is_lava and self.setup.house_rules["erupt_first"]
        self.enter(state, Phase.ERUPT_FIRST if is_first else Phase.USE, told)

    def _finish_phase(self, state: State, told: list[str]) -> None:
        match state.phase:
            case Phase.USE if state.is_owed_a_die and state.tray:
                state.phase = Phase.PICK
            case Phase.USE if state.is_erupting:
                self.enter(state, Phase.ERUPT, told)
            case Phase.USE | Phase.ERUPT:
                self.enter(state, Phase.REFILL, told)
            case Phase.REFILL if (
                state.picks + 1 >= len(state.raiders) - len(state.late) or not state.tray
            ):
                self.pass_turn_from(state, state.roller + 1)
            case Phase.REFILL:
                state.picks, state.hand, state.phase = state.picks + 1, [], Phase.PICK
                if len(state.tray) == 1:
                    self._take(state, tuple(state.tray), told)
            case Phase.ERUPT_FIRST:
                state.is_erupting = False
                self.enter(state, Phase.USE, told)
            case Phase.DEAL if state.round:  # to a late player
                state.phase = Phase.ROLL
            case Phase.DEAL:
                self.begin_if_decided(state, told)
            case Phase.HEAD_STARTS:
                state.round = 1
                self.pass_turn_to(state, 0)
