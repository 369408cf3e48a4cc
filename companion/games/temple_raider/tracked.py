"""Full tracking: a temple that knows where every relic and card is.

Each phase of the sequence starts a chore, and chores start others. The phase is over when none is
left. A chore with one way to go takes it, and one with none is dropped.
"""

from dataclasses import replace

from companion.games.interface import (
    Action,
    Chance,
    Choice,
    Entry,
    Move,
    Outcome,
    Refusal,
    Setup,
    Step,
)
from companion.games.temple_raider import uses
from companion.games.temple_raider.edition import Edition, Spot
from companion.games.temple_raider.questions import (
    BONUS,
    DRAW,
    EFFECT,
    ERUPTION,
    READ,
    ROOM,
    USE,
    Questions,
)
from companion.games.temple_raider.refusals import why_not
from companion.games.temple_raider.relics import put
from companion.games.temple_raider.state import ROW_OF_CARDS, Chore, Phase, Raider, State
from companion.games.temple_raider.temple import HEAD_STARTS
from companion.games.temple_raider.uses import ALTERING, PLUS_ONE, has_power, use_of
from companion.games.words import counted


class TrackedTemple:
    def __init__(self, setup: Setup, edition: Edition) -> None:
        self._setup = setup
        self._edition = edition
        self._questions = Questions(setup, edition)
        self._card_numbers = {card.name: n for n, card in enumerate(edition.cards)}
        self._whole_deck = [n for n, card in enumerate(edition.cards) for _ in range(card.count)]

    def begin(self, state: State, told: list[str]) -> None:
        seat = state.actor.seat
        match state.phase:
            case Phase.USE:
                state.has_acted, state.altered, state.chores = False, [], [Chore(USE, seat)]
            case Phase.REFILL | Phase.DEAL:
                short = [raider for raider in state.raiders if len(raider.cards) < ROW_OF_CARDS]
                state.chores = [Chore(DRAW, raider.seat) for raider in short]
            case Phase.ERUPT | Phase.ERUPT_FIRST:
                told.append("Both dice show lava.")
                state.chores = [Chore(ERUPTION, seat)]
            case Phase.HEAD_STARTS:
                for raider, column in zip(state.raiders[1:], HEAD_STARTS, strict=False):
                    if (column, 1) in raider.relics and (column, 2) not in raider.relics:
                        self._descend(state, raider, (column, 1), told)

    def run_on(self, state: State, told: list[str]) -> bool:
        while state.chores and state.actor.relics:
            chore = state.chores[0]
            if chore.kind == USE:
                if state.hand and uses.has_choice(self._setup, self._edition, state):
                    return False
                if state.hand and not state.has_acted:
                    told.append("That does nothing.")
            elif chore.kind == DRAW:
                if self._can_draw(state.raider_at(chore.seat), told):
                    return False
            elif chore.kind == EFFECT and self._questions.effect(chore).do in ("erupt", "store"):
                del state.chores[0]
                self._carry_out(state, chore, told)
                continue
            elif options := self._questions.options(state, chore):
                if len(options) > 1 or chore.kind == READ:
                    return False
                self.answer(state, Choice(options[0].id), told)
                continue
            del state.chores[0]
        return True

    def ask(self, state: State, step: Step | None) -> Step:
        if step is not None:
            return step
        chore = state.chores[0]
        return (
            self._draw_step(state, chore)
            if chore.kind == DRAW
            else self._questions.step(state, chore)
        )

    def why_not(self, state: State, wanted: str) -> Refusal | None:
        return why_not(self._setup, self._edition, state, wanted)

    def answer(self, state: State, move: Move, told: list[str]) -> None:
        chore = state.chores[0]
        raider, name = state.raider_at(chore.seat), self._setup.name_at(chore.seat)
        if isinstance(move, Outcome):
            raider.cards.append(self._edition.cards[move.values[0]].name)
            told.append(f"{name} drew {raider.cards[-1]}.")
            return
        if move.name:
            told.append(f"{name} drew {self._edition.cards_by_name[move.name].name}.")
            raider.cards.append(move.name)
            return
        verb, numbers = use_of(move.id)
        if chore.kind == USE:
            self._use(state, verb, numbers, told)
            return
        del state.chores[0]
        if verb == "erupt":
            seat, column, step = numbers
            put(state.raider_at(seat), (column, step), (column, step - 1))
            owner = self._setup.name_at(seat)
            told.append(f"The eruption pushed {owner}'s relic {column} up to step {step - 1}.")
            chore = replace(chore, done=(*chore.done, (seat, column, step - 1)))
        if verb in ("erupt", "move", "shift") and chore.times > 1:
            state.chores.insert(0, replace(chore, times=chore.times - 1))
        if verb == "move":
            self._descend(state, raider, (numbers[0], numbers[1]), told)
        elif verb == "shift":
            self._shift(raider, (numbers[0], numbers[1]), told)
        elif chore.kind == ROOM:
            raider.camp -= 1
            setattr(raider, verb, getattr(raider, verb) + 1)
            told.append(f"{name}'s relic went to {'the ' * (verb == 'altar')}{verb}.")

    def _use(self, state: State, verb: str, numbers: tuple[int, ...], told: list[str]) -> None:
        raider, edition, hand = state.actor, self._edition, state.hand
        name = self._setup.name_at(raider.seat)
        if verb in ALTERING:
            new = uses.altered(verb, numbers[0]) or 0
            hand[hand.index(numbers[0])] = new
            state.altered.append(verb)
            if verb == PLUS_ONE:
                raider.storage, raider.camp = raider.storage - 1, raider.camp + 1
            means = "a relic from storage" if verb == PLUS_ONE else "the altar"
            told.append(f"{name} used {means} to change the {numbers[0]} to {new}.")
        elif verb == "card":
            card = edition.cards_by_name[held := raider.cards.pop(numbers[0])]
            raider.discards += [held] if card.count else []
            _spend(state, card.number)
            told.append(f"{name} activated {card.name}: {card.text}")
            effects = enumerate(card.effects)
            chores = [Chore(EFFECT, raider.seat, e.times, card.name, n) for n, e in effects]
            state.chores[:0] = chores or [Chore(READ, raider.seat, card=held)]
        elif verb in ("move", "wild"):
            is_sum = _spend(state, numbers[0] if verb == "move" else sum(hand))
            power = "fast-wilds" if verb == "wild" else "fast-sums" if is_sum else ""
            if verb == "wild":
                state.chores.insert(0, Chore(BONUS, raider.seat))
            steps = 2 if power and has_power(edition, raider, power) else 1
            self._descend(state, raider, (numbers[0], numbers[1]), told, steps)
        else:
            state.hand = []
            if verb == "shift":
                self._shift(raider, (numbers[0], numbers[1]), told)
            elif verb == "store":
                self._store(raider, 1, told)
            else:
                told.append(f"{name} passed.")

    def _descend(
        self, state: State, raider: Raider, spot: Spot, told: list[str], steps: int = 1
    ) -> None:
        column, step = spot
        step += steps if (column, step + steps) not in raider.relics else 1
        name = self._setup.name_at(raider.seat)
        if (column, step) in self._edition.spaces:
            put(raider, spot, (column, step))
            told.append(f"{name}'s relic {column} went down to step {step}.")
            return
        raider.relics.remove(spot)
        raider.camp += 1  # until its owner has chosen, so that it always counts
        told.append(f"{name}'s relic {column} escaped!")
        state.chores.insert(0, Chore(ROOM, raider.seat))

    def _shift(self, raider: Raider, spot: Spot, told: list[str]) -> None:
        put(raider, spot, (spot[0] - 1, spot[1]))
        name = self._setup.name_at(raider.seat)
        told.append(f"{name}'s relic {spot[0]} shifted left, and is now a {spot[0] - 1}.")

    def _store(self, raider: Raider, most: int, told: list[str]) -> None:
        if count := min(most, raider.camp, self._edition.storage - raider.storage):
            raider.camp, raider.storage = raider.camp - count, raider.storage + count
            told.append(
                f"{self._setup.name_at(raider.seat)} stored {counted(count, 'relic')} from camp."
            )

    def _carry_out(self, state: State, chore: Chore, told: list[str]) -> None:
        if self._questions.effect(chore).do == "store":
            self._store(state.actor, chore.times, told)
        else:
            state.chores.insert(0, Chore(ERUPTION, chore.seat, chore.times))

    def _deck(self, raider: Raider) -> list[int]:
        deck = list(self._whole_deck)
        for name in (*raider.cards, *raider.discards):
            if (number := self._card_numbers.get(name)) in deck:
                deck.remove(number)
        return deck

    def _can_draw(self, raider: Raider, told: list[str]) -> bool:
        if len(raider.cards) >= ROW_OF_CARDS:
            return False
        if self._deck(raider):
            return True
        if raider.discards:
            raider.discards = []
            told.append(
                f"{self._setup.name_at(raider.seat)} shuffled the discards into a new deck."
            )
        return bool(self._deck(raider))

    def _draw_step(self, state: State, chore: Chore) -> Step:
        deck, cards = self._deck(state.raider_at(chore.seat)), self._edition.cards
        is_automatic = self._setup.dealer == "companion"
        actions = (
            ()
            if is_automatic
            else tuple(
                Action(
                    f"drew:{n}", f"{cards[n].number} {cards[n].name}", "Which is it?", outcome=(n,)
                )
                for n in sorted(set(deck), key=lambda n: cards[n].number)
            )
        )
        return Step(
            "draw",
            f"{self._setup.name_at(chore.seat)}, turn up a card from your deck.",
            chore.seat,
            actions=actions,
            chance=Chance(
                f"deck {chore.seat}", tuple(deck), device="pile", is_automatic=is_automatic
            ),
            entry=Entry("unlisted", "Its number and name", "Another card", takes="name"),
            tray=tuple(state.tray),
        )


def _spend(state: State, value: int) -> bool:
    """Takes the die with that value from the hand, or both if it is their sum. True for a sum."""
    is_sum, state.has_acted = value not in state.hand, True
    if is_sum:
        state.hand = []
    else:
        state.hand.remove(value)
    return is_sum
