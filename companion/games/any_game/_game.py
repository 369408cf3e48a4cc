"""One step, for ever: a throw is awaited, and the rest may be done at any time."""

from collections.abc import Mapping

from companion.games import interface as rules
from companion.games._displays import Counter, Displays, Timer, Wheel
from companion.games._ids import number_in
from companion.games.any_game._charts import charts
from companion.games.any_game._options import HOUSE_RULES
from companion.games.any_game._state import MOST_POINTS, State
from companion.games.happenings import happened, won
from companion.games.words import counted, listed, stopped

_NEXT, _SPIN, _PICK, _POINTS, _SUM = "next", "spin", "pick", "points", "add-sum"
_PLUS, _MINUS = "plus", "minus"


class AnyTableGame(rules.Game[State, rules.NoEdition]):
    """It knows no rules, so it refuses no throw and no score."""

    name = "any-game"
    title = "Any game"
    _is_title_a_name = False
    state_type = State
    house_rules = HOUSE_RULES
    takes_wedges = True
    seat_button_does = "gives you a point"

    def start(self) -> State:
        seats = [player.seat for player in self.setup.players]
        return State(dict.fromkeys(seats, 0), seats[0])

    def step(self, state: State) -> rules.Step:
        if state.is_over:
            return self._ending(state)
        if state.spinning:
            return rules.Step("wheel", "The wheel is spinning.", chance=self._spin(state))
        faces, name = tuple(range(1, self._rule("sides") + 1)), self.setup.name_at(state.due)
        usual = len(state.dice) or self._rule("dice")
        names = tuple(player.name for player in self.setup.players)
        prompt = f"{name}, your {'spin' if self._is_by_wheel else 'throw'}."
        if state.is_begun:
            prompt = f"{name}, throw again." if self._rule("pass_by_throw") else f"{name}, go on."
        return rules.Step(
            "throw",
            prompt,
            state.due,
            actions=self._actions(state),
            chance=rules.Chance("roll", faces, rules.ANY_NUMBER, usual=usual),
            entry=rules.Entry(_POINTS, "Points", "", -MOST_POINTS, MOST_POINTS, names=names),
            wheel=state.picked,
            die=None if state.picked else sum(state.dice) or None,
            wedge=state.wedge,
        )

    def apply(self, state: State, move: rules.Move) -> list[str]:
        if isinstance(move, rules.Outcome):
            return self._land(state, move.values[0]) if state.spinning else self._roll(state, move)
        verb, _, seat = move.id.partition(":")
        if verb in (_SPIN, _PICK):
            state.spinning = "wedges" if verb == _SPIN else "players"
            return []
        if verb == _NEXT:
            passer = state.due
            state.pass_turn()
            return [happened("passed", f"{self.setup.name_at(passer)}'s turn is over.", passer)]
        if verb == _SUM and state.thrower:
            thrower, state.thrower = state.thrower, None
            return self._score(state, thrower, sum(state.dice))
        if verb == _POINTS:
            named = (player.seat for player in self.setup.players if player.name == move.name)
            return self._score(state, next(named, state.due), move.amount or 0)
        return self._score(state, number_in(seat), 1 if verb == _PLUS else -1)

    def view(self, state: State, seat: int | None) -> rules.GameView:
        goal = self._rule("goal") or max(*state.scores.values(), 1)
        standings = tuple(
            rules.Standing(seat, "", {"Score": score}, self._progress(state, score, goal))
            for seat, score in sorted(state.scores.items())
        )
        stage = f"Round {state.round}" + f", goal {goal}" * bool(self._rule("goal"))
        displays = self._displays(state)
        return rules.GameView(stage, standings, state.round, displays=displays, scale=self._scale)

    def hint(self, state: State, step: rules.Step, seat: int | None) -> rules.Hint | None:
        main = next(action for action in step.actions if action.is_main)
        deeds = {_NEXT: "pass the turn on when yours is over", _SPIN: "spin the wheel"}
        deed = deeds.get(main.id, "throw your dice, or have them rolled for you")
        return rules.Hint(main.id, f"The companion does not know this game's rules, so {deed}.")

    def facts(self, state: State) -> list[rules.Fact]:
        names = tuple(player.name for player in self.setup.players)
        turn = rules.Fact(rules.TURN, "The round", "Turn", self.setup.name_at(state.due), names)
        scores = (
            rules.Fact(f"score:{seat}", name, "Score", points, (), -MOST_POINTS, MOST_POINTS)
            for name, (seat, points) in zip(names, sorted(state.scores.items()), strict=True)
        )
        return [] if state.is_over else [turn, *scores]

    def match(self, state: State, changes: Mapping[str, rules.Value]) -> list[str]:
        for player in self.setup.players:
            if isinstance(points := changes.get(f"score:{player.seat}"), int):
                state.scores[player.seat] = points
            if changes.get(rules.TURN) == player.name and player.seat != state.due:
                state.give_turn(player.seat)
        return self._if_at_goal(state)

    def follow_setup(self, state: State) -> list[str]:
        state.scores = {one.seat: state.scores.get(one.seat, 0) for one in self.setup.players}
        state.had = [seat for seat in state.had if seat in state.scores]
        state.thrower = state.thrower if state.thrower in state.scores else None
        state.picked = state.picked if state.picked in state.scores else None
        if state.due not in state.scores:
            state.pass_turn()
        return []

    def end(self, state: State) -> list[str]:
        state.is_over = True
        step = self._ending(state)
        return [won(step.prompt, step.winners)] if step.winners else []

    def check(self, state: State) -> None:
        seats, sides = [player.seat for player in self.setup.players], self._rule("sides")
        named = {state.due, state.thrower or state.due, state.picked or state.due}
        is_seated = sorted(state.scores) == seats and named <= {*seats}
        throws = state.throws
        is_thrown = all(1 <= face <= sides for face in (*state.dice, *throws.faces))
        is_thrown &= all(0 < n <= rules.MOST_DICE for n in (len(state.dice) or 1, *throws.sums))
        tallies = [n for tally in (throws.faces, *throws.sums.values()) for n in tally.values()]
        is_spun = not state.spinning and 0 <= (state.wedge or 0) <= len(self.setup.wedges)
        if not (is_seated and is_thrown and is_spun and min(tallies, default=1) > 0):
            raise rules.InconsistentError("No play could have come to that.")

    def _progress(self, state: State, score: int, goal: int) -> float:
        """Where the lowest score wins, it is the lead over whoever has most."""
        if not self._rule("lowest_wins"):
            return max(0, min(score / goal, 1))
        least, most = min(state.scores.values()), max(state.scores.values())
        return (most - score) / max(goal, most - least)

    @property
    def _scale(self) -> tuple[tuple[float, str], ...]:
        if self._rule("lowest_wins"):
            return (0, "Last"), (1, "Far ahead")
        if goal := self._rule("goal"):
            return tuple((points / goal, str(points)) for points in sorted({0, goal // 2, goal}))
        return (0, "No points"), (1, "In the lead")

    def _rule(self, key: str) -> int:
        return self.setup.house_rules[key]

    @property
    def _is_by_wheel(self) -> bool:
        return bool(self._rule("by_wheel") and self.setup.wedges)

    def _actions(self, state: State) -> tuple[rules.Action, ...]:
        players, following = self.setup.players, self.setup.name_at(state.next_seat)
        thrower = self.setup.name_at(state.thrower or state.due)
        usual = (  # each keeps its number on the dial, whichever of the others are offered
            (_NEXT, f"Next turn: {following}", True),
            (_PICK, "Pick a player", len(players) > 1),
            (_SUM, f"Score the throw: {thrower} +{sum(state.dice)}", state.thrower),
            (_SPIN, "Spin the wheel", self.setup.wedges),
            (rules.FOR_ME, rules.ROLL_FOR_ME.label, True),
        )
        actions = [
            rules.Action(key, label, "At any time", number=number)
            for number, (key, label, is_offered) in enumerate(usual, 1)
            if is_offered
        ]
        for one in players:
            plus = rules.Action(f"{_PLUS}:{one.seat}", f"{one.name} +1", "Add a point")
            actions.append(plus._replace(seat_button=one.seat))
        for one in players:
            label = f"{one.name} \N{MINUS SIGN}1"
            actions.append(rules.Action(f"{_MINUS}:{one.seat}", label, "Take a point"))
        main = _SPIN if self._is_by_wheel else rules.FOR_ME
        if state.is_begun and not self._rule("pass_by_throw"):
            main = _NEXT
        marked = (action._replace(is_main=action.id == main) for action in actions)
        return tuple(sorted(marked, key=lambda action: not action.is_main))

    def _displays(self, state: State) -> Displays:
        counters = tuple(
            Counter(seat, points, (f"{_MINUS}:{seat}", f"{_PLUS}:{seat}"))
            for seat, points in sorted(state.scores.items())
        )
        wheels = [Wheel(_SPIN, self.setup.wedges, state.wedge)] * bool(self.setup.wedges)
        wheels += [Wheel(_PICK, (), state.picked)] * (len(counters) > 1)
        timer = None
        if self._rule("timer") and not state.is_over:
            timer = Timer(self._rule("timer"), state.turns, self.setup.name_at(state.due))
        drawn = charts(state.throws, self._rule("sides"), len(state.dice))
        return Displays((), counters, tuple(wheels), drawn, timer, has_sum=True)

    def _roll(self, state: State, roll: rules.Outcome) -> list[str]:
        dice, seat = tuple(sorted(roll.values)), state.due
        state.dice, state.thrower, state.wedge, state.picked = roll.values, seat, None, None
        state.throws.add(dice, roll.is_drawn)
        together = f", which makes {sum(dice)}" * (len(dice) > 1)
        sentence = f"{self.setup.name_at(seat)} rolled {listed(dice)}{together}."
        told: list[str] = [happened("rolled", sentence, seat, amount=sum(dice), dice=dice)]
        is_double = len(dice) > 1 and len({*dice}) == 1
        self._after_throw(state, keeps_turn=is_double and bool(self._rule("doubles_again")))
        if self._rule("add_throws"):
            state.thrower = None
            told += self._score(state, seat, sum(dice))
        return told

    def _after_throw(self, state: State, keeps_turn: bool = False) -> None:
        state.count_turn()
        state.is_begun = True
        if self._rule("pass_by_throw") and not keeps_turn:
            state.pass_turn()

    def _spin(self, state: State) -> rules.Chance:
        wedges = enumerate(self.setup.wedges, 1)
        options = [number for number, wedge in wedges for _ in range(wedge.weight)]
        is_own = state.spinning == "wedges"
        return rules.Chance(
            "wedge" if is_own else "wheel",
            tuple(options if is_own else sorted(state.scores)),
            device="wheel",
            is_automatic=True,
            keeps_dice=True,
        )

    def _land(self, state: State, number: int) -> list[str]:
        is_own, state.spinning = state.spinning == "wedges", ""
        state.wedge, state.picked = (number, None) if is_own else (None, number)
        if not is_own:
            sentence = stopped(f"The wheel picked {self.setup.name_at(number)}")
            return [happened("wheel", sentence, number)]
        label, seat = self.setup.wedges[number - 1].label, state.due
        if self._is_by_wheel:
            self._after_throw(state)
        sentence = stopped(f"The wheel stopped at {label}")
        return [happened("wheel", sentence, seat, amount=number, name=label)]

    def _score(self, state: State, seat: int, wanted: int) -> list[str]:
        name, points = self.setup.name_at(seat), state.add_points(seat, wanted)
        deed = f"{'lost' if points < 0 else 'scored'} {counted(abs(points), 'point')}"
        sentence = f"{name} {deed}, and has {state.scores[seat]}."
        return [happened("scored", sentence, seat, amount=points), *self._if_at_goal(state)]

    def _if_at_goal(self, state: State) -> list[str]:
        goal = self._rule("goal")
        return self.end(state) if goal and max(state.scores.values()) >= goal else []

    def _ending(self, state: State) -> rules.Step:
        if not any(state.scores.values()):
            return rules.Step("over", "The game is over.")
        best = (min if self._rule("lowest_wins") else max)(state.scores.values())
        winners = tuple(seat for seat in sorted(state.scores) if state.scores[seat] == best)
        verb = "share the win" if winners[1:] else "wins"
        prompt = f"{listed(map(self.setup.name_at, winners))} {verb} with {counted(best, 'point')}!"
        return rules.Step("over", prompt, winners=winners)
