"""How relics are moved by hand."""

from collections.abc import Hashable, Mapping
from dataclasses import replace
from typing import Any

from companion.games._arrangements import Arrangement
from companion.games._by_hand import ByHand, Handling, Misplaced
from companion.games._rounds import Round
from companion.games.interface import Action, Setup, Step, Value
from companion.games.temple_raider import _ids
from companion.games.temple_raider._arrangement import arrangement_of, relic_kind
from companion.games.temple_raider._misplaced import misplaced
from companion.games.temple_raider._pending import PendingRoom, PendingUse
from companion.games.temple_raider.edition import COLUMNS, Card, Edition, Spot
from companion.games.temple_raider.facts import DICE, USED, facts_of
from companion.games.temple_raider.relics import ROOMS, room_place, space_place
from companion.games.temple_raider.state import RELICS, Phase, Raider, State
from companion.games.words import listed


class TempleByHand(ByHand[State]):
    """A card is known by what it does to the relics, so one that moves none is tapped."""

    takes_pieces_off = False

    def __init__(self, setup: Setup, edition: Edition) -> None:
        super().__init__(arrangement_of)
        self._setup = setup
        self._edition = edition
        self._names = {relic_kind(p.seat): f"{p.name}'s relic" for p in setup.players}
        self._places: dict[str, str] = {}
        self._spots: dict[str, tuple[int, Spot]] = {}  # with each one's seat
        for seat in (player.seat for player in setup.players):
            self._spots |= {room_place(seat, room): (seat, (0, 0)) for room in ROOMS}
            self._spots |= {space_place(seat, spot): (seat, spot) for spot in edition.spaces}
            self._places |= {room_place(seat, r): "the " * (r == "altar") + r for r in ROOMS}
            self._places |= {
                space_place(seat, spot): f"column {spot[0]} step {spot[1]}"
                for spot in edition.spaces
            }
        self._sides = {
            player.seat: tuple(p for p, (seat, _) in self._spots.items() if seat == player.seat)
            for player in setup.players
        }

    def looks(self, state: State) -> tuple[Arrangement, ...]:
        """An escaped relic is in its owner's hand until it has a room. The last needs none."""
        waiting = [work.seat for work in state.pending if isinstance(work, PendingRoom)]
        winner = next((one for one in state.raiders if one.escaped == RELICS and one.camp), None)
        if not (waiting or winner):
            return (arrangement_of(state),)
        owner = winner or state.raider_at(waiting[0])
        in_hand = replace(owner, camp=owner.camp - max(len(waiting), 1))
        put = [replace(in_hand, **{room: getattr(in_hand, room) + 1}) for room in ROOMS[::-1]]
        return tuple(
            arrangement_of(
                replace(state, raiders=[one if r is owner else r for r in state.raiders])
            )
            for one in ([*put, in_hand] if winner else [in_hand])
        )

    def handling(self, state: State, step: Step, action: Action) -> Handling | None:
        if step.chance or not step.seat:
            return None
        chosen, seat, name = _ids.parse(action.id), step.seat, self._setup.name_at(step.seat)
        is_effect = bool(state.pending) and not isinstance(state.pending[0], PendingUse)
        raider, (column, row) = state.raider_at(seat), chosen.spot
        match chosen.verb:
            case _ids.CARD:
                card = self._edition.cards_by_name[raider.cards[chosen.slot]]
                places, words = self._reach(seat, [card]), f"{name} used {card.name}"
                # Its first step is taken with it where there is no choice.
                is_followed = any((c, r - 1) in raider.relics for c, r in raider.relics)
                is_followed &= any(effect.do == "advance" for effect in card.effects)
                return Handling(
                    (), places, places, may_be_hidden=is_followed, must_show=True, words=words
                )
            case _ids.MOVE | _ids.WILD:
                is_last = row + 2 > self._edition.heights[column]  # so it may escape
                rooms = tuple(room_place(seat, room) for room in ROOMS if is_last)
                spaces = self._column(seat, column)
                is_followed = is_effect and (column, row - 1) in raider.relics
                places = spaces[row - 1 - is_followed : row + 2] + rooms
                return Handling(
                    (), places, spaces + rooms, may_be_hidden=is_followed, is_effect=is_effect
                )
            case _ids.SHIFT:
                places = (*action.targets, space_place(seat, chosen.spot))
                nearby = self._column(seat, column) + self._column(seat, column - 1)
                return Handling((), places, nearby, is_effect=is_effect)
            case _ids.ERUPT:
                spaces = self._column(chosen.seat, column)
                return Handling((), spaces[row - 2 : row], spaces, is_effect=is_effect)
            case _ids.PLUS_ONE | _ids.STORE:
                rooms = (room_place(seat, "storage"), room_place(seat, "camp"))
                held = (self._edition.cards_by_name[card] for card in raider.cards)
                is_undone = any(effect.do == "store" for card in held for effect in card.effects)
                return Handling((), rooms, self._sides[seat], may_be_hidden=is_undone)
            case verb if verb in _ids.ALTERING:
                cards = [self._edition.cards_by_name[held] for held in state.actor.cards]
                return Handling((), self._reach(seat, cards), self._reach(seat, cards))
            case room if room in ROOMS:
                words = f"{name}'s relic to {self._places[action.targets[0]]}"
                return Handling(is_effect=True, words=words)
            case _ids.TAKE:
                return Handling(detail=f"{name} took {listed(chosen.dice)}")
        return Handling(is_effect=is_effect)

    def _reach(self, seat: int, cards: list[Card]) -> tuple[str, ...]:
        """The places that a player can change who has these cards."""
        can_erupt = any(effect.do == "erupt" for card in cards for effect in card.effects)
        return tuple(self._spots) if can_erupt else self._sides[seat]

    def _column(self, seat: int, column: int) -> tuple[str, ...]:
        rows = range(1, self._edition.heights[column] + 1)
        return tuple([space_place(seat, (column, row)) for row in rows])

    def may_still_change(self, state: State, place: str, is_filled: bool) -> bool:
        """Once a player has finished, only an eruption moves their relics."""
        seat, (column, row) = self._spots.get(place, (0, (0, 0)))
        if self._edition.spaces.get((column, row + is_filled)):
            return True
        is_over = state.phase in (Phase.ROLL, Phase.OVER)
        return not is_over and any(one.seat == seat for one in state.drafters[state.picks :])

    def copy(self, state: State) -> State:
        """Much quicker than a deep copy. The roll for first player is never searched."""
        raiders = [
            Raider(r.seat, r.altar, r.storage, r.camp, [*r.relics], [*r.cards], [*r.discards])
            for r in state.raiders
        ]
        fields: dict[str, Any] = {
            name: [*one] if isinstance(one, list) else one for name, one in vars(state).items()
        }
        fields["raiders"] = raiders
        fields["this_round"] = Round([*state.this_round.had], state.this_round.wanted)
        return State(**fields)

    def gist(self, state: State) -> Hashable:
        if state.phase is Phase.OVER:  # the win is not held up to ask which card or power did it
            return tuple(tuple(raider.relics) for raider in state.raiders)
        raiders = tuple(
            (r.altar, r.storage, r.camp, *r.relics, *r.cards, None, *sorted(r.discards))
            for r in state.raiders
        )
        dice = _in_hand(state)
        hand = (*dice, state.has_acted, *sorted(state.altered)) if dice else ()
        turn = (state.phase, state.turns, state.picks, state.is_erupting, state.is_owed_a_die)
        return (raiders, turn, hand, tuple(state.tray), tuple(state.pending))

    def left_over(self, state: State) -> str:
        dice = sorted(_in_hand(state) + state.tray)
        return f"Still to use: {listed(dice)}" if dice else "No die is left"

    def piece_name(self, kind: str) -> str:
        return self._names.get(kind, kind)

    def place_name(self, place: str, after: str = "") -> str:
        seat, (column, row) = self._spots.get(place, (0, (0, 0)))
        if column and after in self._column(seat, column):
            return f"step {row}"
        return self._places.get(place, place)

    def why_not(self, state: State, kind: str, source: str | None, to: str | None) -> Misplaced:
        owner = next((one for one in state.raiders if relic_kind(one.seat) == kind), state.actor)
        return misplaced(self._setup, self._edition, state, owner, source, to)

    def keeping(self, state: State, lying: Arrangement) -> Mapping[str, Value]:
        wanted: dict[str, Value] = {}
        for seat in (raider.seat for raider in state.raiders):
            spots = [spot for spot in self._edition.spaces if space_place(seat, spot) in lying]
            for column in COLUMNS:
                wanted[f"column:{seat}:{column}"] = sorted(s for c, s in spots if c == column)
            for room in ROOMS[:2]:
                wanted[f"{room}:{seat}"] = len(lying.get(room_place(seat, room), ()))
        facts = {fact.id: fact.value for fact in facts_of(self._setup, self._edition, state)}
        changes = {key: value for key, value in wanted.items() if facts[key] != value}
        # Of two dice, the other may have a use still to come.
        is_own = any(key.startswith(f"column:{state.actor.seat}:") for key in changes)
        if is_own and DICE in facts and len(state.hand) == 1:
            changes[DICE] = USED
        return changes


def _in_hand(state: State) -> list[int]:
    return [] if state.phase is Phase.REFILL else sorted(state.hand)
