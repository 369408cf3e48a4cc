"""What a player can do with the dice in hand. Each use is an action, and its id says it all."""

from functools import cache, lru_cache

from companion.games.interface import Action, Setup
from companion.games.temple_raider import _ids
from companion.games.temple_raider._ids import ALTERING, PLUS_ONE
from companion.games.temple_raider.edition import COLUMNS, Edition, Spot
from companion.games.temple_raider.relics import (
    can_descend,
    can_shift,
    card_place,
    room_place,
    space_place,
)
from companion.games.temple_raider.state import WILDS, Raider, State

PASS = Action(_ids.PASS, "Pass", is_main=True)
_MOST = COLUMNS[-1]


def values_of(hand: list[int]) -> list[int]:
    """Each die alone, then their sum, which is more than either."""
    return hand if len(hand) < 2 else [*sorted(set(hand)), hand[0] + hand[1]]


def has_power(edition: Edition, raider: Raider, does: str | None) -> bool:
    return does in [power.does for power in edition.altar[: raider.altar]]


def altered(how: str, value: int) -> int | None:
    new = {PLUS_ONE: value + 1, "lower-die": value - 1, "flip-die": 7 - value}[how]
    return new if 1 <= new <= _MOST else None


def alterations(setup: Setup, edition: Edition, state: State) -> list[str]:
    """The ways to change a die that the actor has left, once for each time that it can be used."""
    raider, spent = state.actor, state.altered
    if not (raider.storage or raider.altar):
        return []
    is_repeatable = setup.house_rules["repeat_plus_one"]
    ways = [PLUS_ONE] * min(
        raider.storage, raider.storage if is_repeatable else PLUS_ONE not in spent
    )
    powers = [power.does for power in edition.altar[: raider.altar]]
    return ways + [does for does in powers if does in ALTERING and does not in spent]


def can_resupply(setup: Setup, state: State) -> bool:
    return not state.has_acted and bool(not state.picks or setup.house_rules["drafters_resupply"])


def answering(edition: Edition, raider: Raider) -> set[int]:
    """The values that would move a relic or activate a card."""
    numbers = {edition.cards_by_name[name].number for name in raider.cards}
    return numbers.union([column for column, _ in raider.relics])


@lru_cache(maxsize=4096)
def reachable(hand: tuple[int, ...], ways: tuple[str, ...]) -> frozenset[int]:
    """Every value that the dice can be made to give."""
    values = set(values_of(list(hand)))
    for index, value in enumerate(hand):
        for how in set(ways):
            if new := altered(how, value):
                rest = list(ways)
                rest.remove(how)
                values |= reachable((*hand[:index], new, *hand[index + 1 :]), tuple(rest))
    return _one_copy(frozenset(values))


@cache
def _one_copy(values: frozenset[int]) -> frozenset[int]:
    """Thousands of hands reach the same few sets of values."""
    return values


def has_choice(setup: Setup, edition: Edition, state: State) -> bool:
    raider = state.actor
    for column, _ in raider.relics:  # the usual case, and the quickest to see
        if column in state.hand:
            return True
    values = reachable(tuple(state.hand), tuple(alterations(setup, edition, state)))
    if not values.isdisjoint(WILDS) or not values.isdisjoint(answering(edition, raider)):
        return True
    if has_power(edition, raider, None):  # only its owner knows what that could do
        return True
    return can_resupply(setup, state) and bool(resupplies(edition, raider))


def uses(setup: Setup, edition: Edition, state: State) -> list[Action]:
    raider, hand = state.actor, state.hand
    actions = [action for _, action in moves_and_cards(edition, raider, hand)]
    for way in dict.fromkeys(alterations(setup, edition, state)):
        values = (value for value in dict.fromkeys(hand) if altered(way, value))
        actions += [_alteration(raider.seat, way, value) for value in values]
    return actions + (resupplies(edition, raider) if can_resupply(setup, state) else [])


def moves_and_cards(edition: Edition, raider: Raider, hand: list[int]) -> list[tuple[int, Action]]:
    """What these dice can do as they are, each with the value that it spends."""
    seat, free, actions = raider.seat, can_descend(raider), []
    cards = [edition.cards_by_name[name] for name in raider.cards]
    for value in values_of(hand):
        how = f"{hand[0]}+{hand[1]}" if value not in hand else f"the {value}"
        if value in WILDS:
            actions += [(value, descent(_ids.WILD, seat, spot, "with the wild")) for spot in free]
        for spot in free:
            if spot[0] == value:
                actions.append((value, descent(_ids.MOVE, seat, spot, f"with {how}")))
        for slot, card in enumerate(cards):
            if card.number == value:
                actions.append((value, _activation(seat, slot, card.name, how)))
    return actions


def resupplies(edition: Edition, raider: Raider) -> list[Action]:
    actions = [shift(raider.seat, spot, "Or resupply") for spot in can_shift(edition, raider)]
    if raider.camp and raider.storage < edition.storage:
        actions.append(_storing(raider.seat))
    return actions


def relic_name(spot: Spot) -> str:
    return f"relic {spot[0]} on step {spot[1]}"


@cache
def descent(verb: str, seat: int, spot: Spot, how: str = "") -> Action:
    return Action(
        _ids.relic(verb, spot),
        f"Move {relic_name(spot)} {how}".strip(),
        "Move a relic",
        targets=(space_place(seat, spot),),
        marks=("down",),
    )


@cache
def shift(seat: int, spot: Spot, group: str) -> Action:
    """Chosen by the space that it goes to, so that a tap on the relic always means "down"."""
    left = space_place(seat, (spot[0] - 1, spot[1]))
    label = f"Shift {relic_name(spot)} to the left"
    return Action(_ids.relic(_ids.SHIFT, spot), label, group, targets=(left,), marks=("left",))


@cache
def _storing(seat: int) -> Action:
    label, camp = "Move a relic from camp to storage", room_place(seat, "camp")
    return Action(_ids.STORE, label, "Or resupply", targets=(camp,))


@lru_cache(maxsize=1024)
def _activation(seat: int, slot: int, name: str, how: str) -> Action:
    label = f"Activate {name} with {how}"
    return Action(_ids.card(slot), label, "Activate a card", targets=(card_place(seat, slot),))


@cache
def _alteration(seat: int, how: str, value: int) -> Action:
    room = "storage" if how == PLUS_ONE else "altar"
    label = f"{room.title()}: change the {value} to {altered(how, value)}"
    return Action(_ids.alter(how, value), label, "Change a die", targets=(room_place(seat, room),))
