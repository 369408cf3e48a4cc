"""The rule against a tap on the temple, or an action, that is not allowed now."""

from companion.games.interface import Refusal, Setup
from companion.games.temple_raider.edition import Edition, Spot
from companion.games.temple_raider.questions import BONUS, EFFECT, ERUPTION, ROOM, USE
from companion.games.temple_raider.relics import ROOMS, card_place, room_place, space_place
from companion.games.temple_raider.state import WILDS, Chore, Phase, Raider, State
from companion.games.temple_raider.uses import PLUS_ONE, can_resupply, values_of
from companion.games.words import either


def why_not(setup: Setup, edition: Edition, state: State, wanted: str) -> Refusal | None:
    if state.phase is Phase.PICK:
        count = "one of the dice that are left" if state.picks else "two of the dice"
        return Refusal(f"First take {count}.", "draft")
    if not state.chores:
        return None
    chore, actor = state.chores[0], state.actor
    for raider in state.raiders:
        for spot in edition.spaces:
            if wanted == space_place(raider.seat, spot):
                return _on_space(setup, edition, state, chore, raider, spot)
    if chore.kind == ROOM and wanted in (room_place(actor.seat, room) for room in ROOMS):
        return Refusal("That room is full.", "escaping")
    if chore.kind != USE:
        return None
    for slot, name in enumerate(actor.cards):
        if wanted in (card_place(actor.seat, slot), f"card:{slot}"):
            needs = f"{name} needs exactly {edition.cards_by_name[name].number}"
            wild = " A wild never activates a card." * (sum(state.hand) in WILDS)
            return Refusal(f"{needs}, and {_have(state)}.{wild}", "cards")
    if wanted.startswith(PLUS_ONE) or wanted == room_place(actor.seat, "storage"):
        limit = "works once per action" if actor.storage else "needs a relic in storage"
        return Refusal(f"The +1 {limit}.", "powers")
    if wanted.startswith("shift") or wanted in ("store", room_place(actor.seat, "camp")):
        return _no_resupply(setup, state)
    if wanted.startswith("wild"):
        return Refusal("Only a pair that makes 11 or 12 is wild.", "dice")
    return None


def _have(state: State) -> str:
    values = values_of(state.hand)
    is_too_much = values[-1] > WILDS[-1]
    return f"your dice give {either(values[:-1] if is_too_much else values)}" + (
        f" ({values[-1]} is not a wild)" * is_too_much
    )


def _no_resupply(setup: Setup, state: State) -> Refusal:
    sentence = "A shift needs an empty space, and a relic from camp needs room in storage."
    if state.has_acted:
        sentence = "You may resupply only if you have moved no relic and used no card."
    elif not can_resupply(setup, state):
        sentence = "Only the roller may resupply."
    return Refusal(sentence, "resupply")


def _on_space(
    setup: Setup, edition: Edition, state: State, chore: Chore, raider: Raider, spot: Spot
) -> Refusal | None:
    column, step = spot
    if spot not in raider.relics:
        if chore.kind == USE and raider is state.actor and (column + 1, step) in raider.relics:
            return _no_resupply(setup, state)
        return Refusal("There is no relic on that space.", "dice")
    if chore.kind == ERUPTION:
        if (raider.seat, *spot) in chore.done:
            return Refusal("An eruption moves different relics.", "eruptions")
        if not edition.spaces[spot]:
            return Refusal("An eruption moves only a relic that is on lava.", "eruptions")
        return Refusal("That relic has another directly behind it, or no step above.", "eruptions")
    if raider is not state.actor:
        return Refusal("Dice move only the relics on your own side.", "dice")
    if (column, step + 1) in raider.relics:
        return Refusal("Another relic is in its way, and relics do not jump.", "dice")
    if chore.kind == USE:
        return Refusal(f"That relic answers to {column}, and {_have(state)}.", "dice")
    if chore.kind == BONUS:
        return Refusal("Full storage moves only your smallest relic.", "powers")
    if chore.kind == EFFECT:
        return Refusal(f"{chore.card} cannot move that relic.", "cards")
    return None
