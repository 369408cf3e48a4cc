"""The temple as a camera sees it."""

from functools import lru_cache

from companion.games._arrangements import Arrangement, arranged
from companion.games.temple_raider.edition import Spot
from companion.games.temple_raider.relics import ROOMS, room_place, space_place
from companion.games.temple_raider.state import State


def relic_kind(seat: int) -> str:
    return f"relic-{seat}"


def arrangement_of(state: State) -> Arrangement:
    """It may be shared, and must not be changed."""
    return _whole(*((r.seat, tuple(r.relics), (r.altar, r.storage, r.camp)) for r in state.raiders))


@lru_cache(maxsize=64)  # a search holds thousands of states that look alike
def _whole(*sides: tuple[int, tuple[Spot, ...], tuple[int, ...]]) -> Arrangement:
    whole: Arrangement = {}
    for side in sides:
        whole |= _side(*side)
    return whole


@lru_cache(maxsize=128)  # and it asks for the same few sides again and again
def _side(seat: int, relics: tuple[Spot, ...], counts: tuple[int, ...]) -> Arrangement:
    places = [space_place(seat, spot) for spot in relics]
    for room, count in zip(ROOMS, counts, strict=True):
        places += [room_place(seat, room)] * count
    return arranged((place, relic_kind(seat)) for place in places)
