"""What each of full tracking's chores asks."""

from companion.games.interface import Action, Setup, Step
from companion.games.temple_raider.edition import Edition, Effect
from companion.games.temple_raider.relics import (
    can_descend,
    can_erupt,
    can_shift,
    picked_by,
    room_place,
    smallest,
    space_place,
)
from companion.games.temple_raider.state import WILDS, Chore, Raider, State
from companion.games.temple_raider.uses import PASS, descent, has_power, relic_name, shift, uses
from companion.games.words import counted, listed

# The kinds of chore. Saved games hold these.
USE, ROOM, BONUS, ERUPTION = "use", "room", "bonus", "eruption"
EFFECT, READ, DRAW = "effect", "read", "draw"

_DONE = Action("done", "Done", is_main=True)


class Questions:
    def __init__(self, setup: Setup, edition: Edition) -> None:
        self._setup = setup
        self._edition = edition

    def effect(self, chore: Chore) -> Effect:
        return self._edition.cards_by_name[chore.card].effects[chore.effect]

    def options(self, state: State, chore: Chore) -> list[Action]:
        raider, edition = state.raider_at(chore.seat), self._edition
        if chore.kind == USE:
            return [*uses(self._setup, edition, state), PASS]
        if chore.kind == EFFECT:
            effect = self.effect(chore)
            if effect.do == "shift":
                spots = picked_by(edition, effect, can_shift(edition, raider))
                shifts = ((shift(raider.seat, s, "Shift a relic"), s) for s in spots)
                return [a._replace(targets=(space_place(raider.seat, s),)) for a, s in shifts]
            spots = picked_by(edition, effect, can_descend(raider))
            return [descent("move", raider.seat, spot) for spot in spots]
        if chore.kind == ROOM:
            return self._rooms(raider)
        if chore.kind == ERUPTION:
            return self._eruptions(state, chore)
        if chore.kind == BONUS and raider.storage == edition.storage > 0:
            move = descent("move", raider.seat, smallest(raider.relics))._replace(is_main=True)
            return [move, Action("pass", "Leave it", "Instead")]
        return [_DONE] if chore.kind == READ else []

    def step(self, state: State, chore: Chore) -> Step:
        name, hint = self._setup.name_at(chore.seat), ""
        if chore.kind == USE:
            hand = state.hand
            prompt = f"{name}, use your {listed(hand)}."
            if len(hand) > 1:
                total = sum(hand)
                hint = f"Together they make {total}{': a wild' * (total in WILDS)}."
            if has_power(self._edition, state.actor, None):
                hint += ' For a power that is only text, use "Match the table".'
        elif chore.kind == ROOM:
            prompt = f"{name}, choose a room for that relic."
        elif chore.kind == BONUS:
            prompt = f"{name}, your storage is full: your smallest relic may move too."
        elif chore.kind == ERUPTION:
            prompt = f"Eruption! {name}, you may push a relic on lava up one step."
            hint = f"Up to {counted(chore.times, 'relic')}, one at a time." * (chore.times > 1)
        else:
            hint = self._edition.cards_by_name[chore.card].text
            prompt = f"{name}, choose a relic for {chore.card}."
            if chore.kind == READ:
                prompt = f"{name}, carry out {chore.card} at the table."
                hint += ' If that changes anything, use "Match the table".'
        actions = tuple(self.options(state, chore))
        return Step(chore.kind, prompt, chore.seat, hint.strip(), actions, tray=tuple(state.tray))

    def _rooms(self, raider: Raider) -> list[Action]:
        powers, labels = self._edition.altar, {}
        if raider.altar < len(powers):
            labels["altar"] = f"Altar: unlock {powers[raider.altar].name}"
        if raider.storage < self._edition.storage:
            labels["storage"] = "Storage: +1 on a later die"
        labels["camp"] = "Camp"
        return [
            Action(room, label, "Rooms", targets=(room_place(raider.seat, room),))
            for room, label in labels.items()
        ]

    def _eruptions(self, state: State, chore: Chore) -> list[Action]:
        actions = [
            Action(
                f"erupt:{raider.seat}:{spot[0]}:{spot[1]}",
                f"Push up {relic_name(spot)}",
                self._setup.name_at(raider.seat),
                targets=(space_place(raider.seat, spot),),
                marks=("up",),
            )
            for raider in state.raiders
            for spot in can_erupt(self._edition, raider)
            if (raider.seat, *spot) not in chore.done
        ]
        stop = Action("pass", "No more" if chore.done else "Push none", is_main=True)
        return [*actions, stop] if actions else []
