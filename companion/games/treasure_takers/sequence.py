"""The order of a round and what follows from each happening, at either depth of tracking."""

from companion.games.interface import Choice, Move, Setup
from companion.games.treasure_takers.castle import Castle, Happening, What
from companion.games.treasure_takers.state import TURN_PHASES, Goblin, Phase, Place, State
from companion.games.treasure_takers.steps import JAIL_LADDER, STAY, ending


class Sequence:
    """Carries one move through the state, up to the next point where people are needed."""

    def __init__(self, state: State, setup: Setup, castle: Castle) -> None:
        self.state = state
        self.setup = setup
        self.castle = castle
        self.told: list[str] = []

    def play(self, move: Move) -> list[str]:
        state = self.state
        if state.phase is Phase.FIRST_PLAYER:
            self.told += state.roll_off.apply(self.setup, move)
            self.begin_if_decided()
        elif not isinstance(move, Choice):
            self._chance(move.values[0])
        elif move.id == STAY:
            self._tell(state.active, "stayed by the jail door")
            self._end_turn()
        else:
            self._happen(self.castle.answer(state, move))
        while (known := self.castle.known(state)) is not None:
            self._happen(known)
        return self.told

    def begin_if_decided(self) -> None:
        state = self.state
        if (winner := state.roll_off.winner) is not None:
            first = state.goblins.index(state.goblin_at(winner))
            state.goblins = state.goblins[first:] + state.goblins[:first]
            self._begin_round()

    def _tell(self, goblin: Goblin, deed: str) -> None:
        self.told.append(f"{self.setup.name_at(goblin.seat)} {deed}.")

    def _begin_round(self) -> None:
        self.state.round += 1
        self.state.turn = 0
        self._begin_turn()

    def _begin_turn(self) -> None:
        state, goblin = self.state, self.state.active
        state.came_from = goblin.place
        if goblin.place is Place.HIDING:
            goblin.place, state.phase = Place.CASTLE, Phase.LEAVE_HIDING
        elif goblin.place is not Place.JAIL:
            state.phase = Phase.ROLL
        else:
            state.phase = Phase.JAIL_TRY
            if goblin.failed_tries == len(JAIL_LADDER):
                self._free(goblin, "walks out of jail: the fourth try is free")

    def _end_turn(self) -> None:
        state = self.state
        if state.turn + 1 < len(state.goblins):
            state.turn += 1
            self._begin_turn()
        elif state.is_last_round:
            self._end_game()
        else:
            state.phase = Phase.WHEEL

    def _end_game(self) -> None:
        self.state.phase = Phase.OVER
        self.told.append(ending(self.state, self.setup).prompt)

    def _chance(self, value: int) -> None:
        state, goblin = self.state, self.state.active
        match state.phase:
            case Phase.JAIL_TRY if value >= JAIL_LADDER[goblin.failed_tries]:
                self._free(goblin, f"rolled {value} and escaped from jail")
            case Phase.JAIL_TRY:
                goblin.failed_tries += 1
                self._tell(goblin, f"rolled {value} and stays in jail")
                self._end_turn()
            case Phase.ROLL:
                self._tell(goblin, f"rolled {value}")
                goblin.place, state.spaces, state.phase = Place.CASTLE, value, Phase.MOVE
            case Phase.WHEEL:
                self.told.append(f"The wheel picked {self.setup.name_at(value)}.")
                state.picked, state.phase = value, Phase.CARD
            case Phase.GUARD_DIE:
                self.told.append(f"The guard die shows {value}.")
                state.spaces, state.phase = value, Phase.GUARDS

    def _happen(self, happenings: list[Happening]) -> None:
        for happening in happenings:
            if happening.what is What.DONE:
                self._finish_phase()
            elif happening.what is What.NO_GOLD_LEFT:
                self.told.append("No treasure is left.")
                self._end_game()
            else:
                self._happen_to(self.state.goblin_at(happening.seat), happening)

    def _finish_phase(self) -> None:
        state = self.state
        match state.phase:
            case Phase.LEAVE_HIDING | Phase.LEAVE_JAIL:
                state.phase = Phase.ROLL
            case Phase.MOVE:
                self._tell(state.active, "finished moving")
                self._end_turn()
            case Phase.CARD:
                self.told.append("The card was carried out.")
                state.picked, state.phase = None, Phase.GUARD_DIE
            case Phase.GUARDS:
                self.told.append("The guards moved.")
                self._begin_round()

    def _happen_to(self, goblin: Goblin, happening: Happening) -> None:
        gold = sum(happening.tokens)
        match happening.what:
            case What.TOOK:
                goblin.bag += happening.tokens
                self._tell(goblin, f"took {gold} gold")
            case What.LOST:
                _take_from_bag(goblin, happening.tokens)
                self._tell(goblin, f"lost {gold} gold")
            case What.STOLE:
                _take_from_bag(self.state.goblin_at(happening.victim), happening.tokens)
                goblin.bag += happening.tokens
                self._tell(goblin, f"stole {gold} gold from {self.setup.name_at(happening.victim)}")
            case What.BANKED:
                self._bank(goblin, "banked")
            case What.HID:
                goblin.place = Place.HIDING
                self._tell(goblin, "hid")
                self._end_turn()
            case What.LEFT:
                goblin.place = Place.OUTSIDE
                self._bank(goblin, "left the castle and banked")
                self._end_turn()
            case What.CAUGHT:
                self._catch(goblin)
            case What.FREED:
                self._free(goblin, "was let out of jail")

    def _bank(self, goblin: Goblin, deed: str) -> None:
        self._tell(goblin, f"{deed} {sum(goblin.bag) or 'no'} gold")
        goblin.chest += sum(goblin.bag)
        goblin.bag = []
        if goblin.chest >= self.setup.house_rules["goal"] and not self.state.is_last_round:
            self.state.is_last_round = True
            self.told.append("That reaches the goal: this round is the last.")
            if self.state.phase not in TURN_PHASES:  # by a card, after everyone's turn
                self._end_game()

    def _catch(self, goblin: Goblin) -> None:
        state = self.state
        loss = f" and lost {sum(goblin.bag)} gold" if goblin.bag else ""
        self._tell(goblin, f"was caught{loss}")
        goblin.place, goblin.bag, goblin.failed_tries = Place.JAIL, [], 0
        if not state.is_turn_of(goblin.seat):
            return
        # Being seen on the way out of hiding is the one capture that does not end the turn.
        if state.came_from is Place.HIDING and state.phase is not Phase.MOVE:
            self._begin_turn()
        else:
            self._end_turn()

    def _free(self, goblin: Goblin, deed: str) -> None:
        self._tell(goblin, deed)
        goblin.place, goblin.failed_tries = Place.CASTLE, 0
        if self.state.is_turn_of(goblin.seat):
            self.state.phase = Phase.LEAVE_JAIL


def _take_from_bag(goblin: Goblin, tokens: tuple[int, ...]) -> None:
    for token in tokens:
        goblin.bag.remove(token)
