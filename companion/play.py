"""Checks an input against the waiting step and works out the next position. No I/O."""

import hashlib
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any, TypeAlias

from pydantic import TypeAdapter

from companion.errors import IllegalError, StorageError
from companion.games.interface import FOR_ME, AnyGame, Chance, Choice, Move, Outcome, Step
from companion.games.words import counted, listed


@dataclass(frozen=True)
class Roll:
    """Dice that were thrown on the table."""

    values: tuple[int, ...]


Input: TypeAlias = Choice | Roll


@dataclass(frozen=True)
class Position:
    """All that the log stores about a moment in a game."""

    version: int  # of the game's state
    state: dict[str, Any]
    chances: dict[str, int] = field(default_factory=dict)  # how many of each kind have fallen
    dice: tuple[int, ...] = ()  # the latest roll, until the next chance falls


@cache
def adapter(kind: type) -> TypeAdapter[Any]:
    return TypeAdapter(kind)


def opening(game: AnyGame, seed: int) -> Position:
    return _run_on(game, seed, Position(game.state_version, {}), game.start(), None)[0]


def state_of(game: AnyGame, position: Position) -> Any:
    """A fresh copy, which the game may change."""
    if position.version > game.state_version:
        raise StorageError(f"This game of {game.title} was saved by a newer Table Companion.")
    return adapter(game.state_type).validate_python(position.state)


def advance(game: AnyGame, seed: int, position: Position, given: Input) -> tuple[Position, str]:
    """The position after the input and the automatic steps behind it, and a sentence on them."""
    state = state_of(game, position)
    return _run_on(game, seed, position, state, _move_for(game.step(state), given, seed, position))


def draw(seed: int, chance: Chance, position: Position) -> Outcome:
    """Depends on nothing that an undo could change, so nobody can fish for a better result."""
    earlier = position.chances.get(chance.kind, 0)
    digests = (
        hashlib.sha256(f"{seed}/{chance.kind}/{earlier}/{index}".encode()).digest()
        for index in range(chance.count)
    )
    return Outcome(tuple(chance.options[int.from_bytes(d) % len(chance.options)] for d in digests))


def _run_on(
    game: AnyGame, seed: int, position: Position, state: Any, move: Move | None
) -> tuple[Position, str]:
    told: list[str] = []
    while True:
        chance = game.step(state).chance
        if move is None:
            if not (chance and chance.is_automatic):
                break
            move = draw(seed, chance, position)
        if chance and isinstance(move, Outcome):
            chances = {**position.chances, chance.kind: position.chances.get(chance.kind, 0) + 1}
            dice = move.values if chance.device == "dice" else ()
            position = replace(position, chances=chances, dice=dice)
        told += game.apply(state, move)
        move = None
    stored = adapter(game.state_type).dump_python(state, mode="json")
    return replace(position, version=game.state_version, state=stored), " ".join(told)


def _move_for(step: Step, given: Input, seed: int, position: Position) -> Move:
    if step.is_over:
        raise IllegalError("The game is over: undo, or start a new one.")
    if isinstance(given, Roll):
        return _checked_roll(step, given.values)
    if step.entry and given.id == step.entry.id:
        if given.amount is None or not step.entry.least <= given.amount <= step.entry.most:
            raise IllegalError(f"Enter an amount from {step.entry.least} to {step.entry.most}.")
        return given
    action = next((action for action in step.actions if action.id == given.id), None)
    if action is None:
        raise IllegalError(step.refusals.get(given.id) or _not_now("That is not a move", step))
    if given.amount is not None:
        raise IllegalError(f'"{action.label}" takes no amount.')
    if step.chance and action.id == FOR_ME:
        return draw(seed, step.chance, position)
    return Outcome(action.outcome) if action.outcome else given


def _checked_roll(step: Step, values: tuple[int, ...]) -> Outcome:
    dice = step.dice
    if dice is None:
        raise IllegalError(_not_now("No roll is due", step))
    if len(values) != dice.count:
        raise IllegalError(
            f"This roll takes {counted(dice.count, 'die', 'dice')}, not {len(values)}."
        )
    if not set(values) <= set(dice.options):
        raise IllegalError(
            f"The {dice.kind} has only the faces {listed(sorted(set(dice.options)))}."
        )
    return Outcome(values)


def _not_now(refusal: str, step: Step) -> str:
    return f"{refusal} at this step: {step.prompt}"
