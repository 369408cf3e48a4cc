"""Checks a game file against the rules, and puts its game on the table."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import TYPE_CHECKING

from pydantic import ValidationError

from companion.engine._corrections import LaterMove
from companion.engine.new_game import NewGame, checked, tidy_game_name, with_wedges_of
from companion.engine.positions import Engine, Position
from companion.errors import (
    CompanionError,
    MalformedError,
    first_problem,
)
from companion.games._adapters import adapter
from companion.games.interface import Choice, InconsistentError, Setup
from companion.storage._game_notes import GameNotes
from companion.storage.log import LogRow, SavedGame
from companion.table import Snapshot, Table
from companion.views import players_of

if TYPE_CHECKING:
    from companion.archive._game_file import Head

MOVES_TRIED = 20  # on from an imported game, and then forgotten


def import_game(table: Table, content: bytes, is_trusted: bool = False) -> Snapshot:
    """Adds it as a new game, and makes it the current one. Our own backups are trusted."""
    from companion.archive._game_file import read_game  # msgspec takes 1 MB

    file, rows = read_game(content, is_trusted)
    with _refusing():
        notes = GameNotes(tidy_game_name(file.name), imported=len(rows))
        if is_trusted:
            notes = GameNotes(notes.name, file.is_deleted, min(file.imported, len(rows)))
        _check_edition(table, file)
        engine = table.open(SavedGame(file.game, file.setup, file.edition, int(file.seed)))
        _check_setup(table, file.game, file.setup)
    for number, row in enumerate(rows, 1):
        with _refusing():
            if row.position.setup:
                _check_setup(table, file.game, row.position.setup)
            if number == len(rows) or not is_trusted:
                _try_out(engine, row)
            if number == len(rows) and not is_trusted:
                _play_on(engine, row.position)
    return table.adopt(engine, rows, notes)


@contextmanager
def _refusing() -> Iterator[None]:
    try:
        yield
    except (CompanionError, InconsistentError) as error:
        raise MalformedError(f"That game cannot be imported. {error}") from None
    except Exception as error:  # whatever a damaged state trips over, nothing is logged yet
        cause = first_problem(error) if isinstance(error, ValidationError) else "a state is wrong"
        raise MalformedError(f"That game file is damaged ({cause}).") from error


def _check_edition(table: Table, file: "Head") -> None:
    if rules := table.games.get(file.game):
        edition = adapter(rules.edition_type).validate_python(file.edition)
        for problem in (problem for problem in rules.problems(edition) if problem.is_error):
            raise MalformedError(str(problem))


def _check_setup(table: Table, game: str, setup: Setup) -> None:
    request = NewGame(
        game=game,
        players=[player.name for player in setup.players],
        seats=[player.seat for player in setup.players],
        bots=[index for index, player in enumerate(setup.players) if player.is_bot],
        tracking=setup.tracking,
        dealer=setup.dealer,
        house_rules=dict(setup.house_rules),
        pieces=setup.pieces,
        auto=setup.auto,
    )
    checked(with_wedges_of(setup, request), table.games)


def _try_out(engine: Engine, entry: LogRow) -> None:
    """Undo can reach any position, so each must show."""
    waiting, given = engine.waiting(entry.position), entry.input
    waiting.game.check(waiting.state)
    players_of(waiting.game, waiting.game.view(waiting.state, waiting.step.seat))
    for dice in ("values", "held"):
        adapter(tuple[int, ...]).validate_python(given.get(dice, ()))
    adapter(list[LaterMove]).validate_python(given.get("then", []))
    adapter(Choice).validate_python([given.get("id", ""), given.get("amount"), given.get("name")])
    if not isinstance(given.get("kind"), str) or "redos" in given:
        raise MalformedError("Its log holds an input of no known kind.")


def _play_on(engine: Engine, latest: Position) -> None:
    """A state can show and yet be wrong in what it has still to do, so each move is tried."""
    for action in engine.waiting(latest).step.actions:
        run = engine.run(engine.advance(latest, Choice(action.id))[0])
        for _ in range(MOVES_TRIED):
            if not run.step.is_over:
                run.choose(run.step.actions[0])
