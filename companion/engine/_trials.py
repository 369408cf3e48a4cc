"""Moves that are only tried out, in a search. No I/O."""

from collections.abc import Collection, Hashable
from copy import copy
from dataclasses import is_dataclass, replace
from functools import cached_property
from typing import Any, TypeVar, cast

from companion.engine.positions import Engine, Position
from companion.engine.runner import Runner
from companion.games._arrangements import Arrangement
from companion.games.happenings import Happening, happening_of
from companion.games.interface import Action, Chance, Move, Outcome, Step

MOST_KEPT = 1000  # trials, of 2 kB each; more would make the longest searches only a tenth quicker

_Part = TypeVar("_Part")


class TooManyLinesError(Exception):
    """The search was given up, so nothing is certain."""


class Trial(Runner):
    """A run that notes how the table looked before the companion first dealt or played."""

    before_chance: tuple[Arrangement, ...] = ()
    has_bot_played = False
    dealt: tuple[Happening, ...] = ()  # what the companion's chance brought to light
    _before: "Trial | None" = None

    @cached_property
    def looks(self) -> tuple[Arrangement, ...]:
        return _sharing(self.game.by_hand.looks(self.state), self._before and self._before.looks)

    @cached_property
    def gist(self) -> Hashable:
        return _sharing(self.game.by_hand.gist(self.state), self._before and self._before.gist)

    @cached_property
    def key(self) -> Hashable:
        """Equal for trials in which each move leads to the same."""
        key = (self.gist, tuple(self.luck.counts.items()))
        return _sharing(key, self._before and self._before.key)

    def after(self, move: Move) -> "Trial":
        other, luck = copy(self), self.luck
        for name in ("looks", "gist", "key", "before_chance"):
            vars(other).pop(name, None)
        faces = {seat: [*tally] for seat, tally in luck.faces.items()}
        other.luck = replace(luck, counts={**luck.counts}, faces=faces, thrown=[*luck.thrown])
        other.state, other.told, other.unasked = self.game.by_hand.copy(self.state), [], []
        other.feed(move)
        other.state, other.luck = _sharing(other.state, self.state), _sharing(other.luck, luck)
        told = other.told[1:] if isinstance(move, Outcome) else other.told  # people threw that
        other.dealt, other._before = dealt_in([*map(happening_of, told)]), self
        other.told, other.unasked = self.told, self.unasked  # no search reads them
        return other

    def bots_choice(self) -> Action:
        self._note_looks()
        self.has_bot_played = True
        return super().bots_choice()

    def _draw(self, chance: Chance, held: tuple[int, ...] = ()) -> Outcome:
        self._note_looks()
        return super()._draw(chance, held)

    def _note_looks(self) -> None:
        self.before_chance = self.before_chance or self.game.by_hand.looks(self.state)


def dealt_in(happenings: Collection[Happening]) -> tuple[Happening, ...]:
    kinds = ("wheel", "rolled", "card", "treasure", "section")
    return tuple(one for one in happenings if one.kind in kinds)


def _sharing(new: _Part, old: Any) -> _Part:
    """`new`, made of the parts of `old` that are equal, since a search holds thousands of trials.

    A trial never changes once it is made: the next one starts from a copy.
    """
    kind: Any = type(new)
    if kind is not type(old):
        return new
    if new == old:
        return cast(_Part, old)
    if kind in (list, tuple) and len(parts := cast(Any, new)) == len(old):
        return cast(_Part, kind(map(_sharing, parts, old)))
    if is_dataclass(new) and hasattr(new, "__dict__"):
        fields, olds = vars(new), vars(old)
        for name, one in fields.items():
            if one is not (other := olds.get(name)):
                fields[name] = _sharing(one, other)
    return new


Tried = dict[Hashable, Trial]  # each sight of a turn asks for much the same moves again


class Trials:
    """Tries at most so many moves in one game, which bounds the time that a search takes."""

    def __init__(self, engine: Engine, tried: Tried, most: int) -> None:
        self.engine = engine
        self.was_given_up = False
        self._left = most
        self._tried = tried
        self._known: dict[Any, Any] = {}

    def limit_to(self, most: int) -> None:
        self._left = min(self._left, most)

    def at(self, position: Position) -> Trial:
        run = self.engine.run(position)
        trial = Trial(run.game, run.seed, run.state, run.luck)
        trial.step = run.step  # which differs in a game that was ended early
        return trial

    def after(self, run: Trial, move: Move) -> Trial:
        self._left -= 1
        if self._left < 0:
            self.was_given_up = True
            raise TooManyLinesError
        key = (run.key, move)
        if (found := self._tried.get(key)) is None:
            found = run.after(move)
            found.step = self._one_copy(found.step)
            if len(self._tried) < MOST_KEPT:
                self._tried[key] = found
        return found

    def _one_copy(self, step: Step) -> Step:
        """Thousands of trials end in the same few steps, and those in the same few actions."""
        if (found := self._known.get(step)) is None:
            actions = tuple(self._known.setdefault(one, one) for one in step.actions)
            found = step._replace(actions=actions)
            self._known[found] = found
        return cast(Step, found)
