"""Saved games: the list of them, and each as one file to carry to another table."""

from dataclasses import replace
from typing import Any

from companion.archive._exporting import game_file_of
from companion.archive._file_format import FILE_FORMAT, FILE_KIND, MOST_FILE_BYTES
from companion.archive._importing import MOVES_TRIED, import_game
from companion.engine.new_game import tidy_game_name
from companion.errors import (
    CompanionError,
    DamagedError,
    IllegalError,
)
from companion.storage._opening import as_damage
from companion.table import Table
from companion.views import players_of

__all__ = [
    "FILE_FORMAT",
    "FILE_KIND",
    "LISTED",
    "MOST_FILE_BYTES",
    "MOVES_TRIED",
    "export_game",
    "import_game",
    "name_game",
    "saved_games",
    "set_deleted",
]

LISTED = 30


def saved_games(table: Table, skip: int = 0, are_deleted: bool = False) -> list[dict[str, Any]]:
    """The latest played first."""
    with table.lock:
        return [_summary(table, one) for one in table.log.game_ids(skip, LISTED, are_deleted)]


def _summary(table: Table, game_id: int) -> dict[str, Any]:
    header = table.log.header(game_id)
    rules = table.games.get(header.game)
    summary = {
        "id": game_id,
        "started": str(header.started),
        "title": rules.title if rules else str(header.game),
        "name": table.log.notes(game_id).name,
        "damaged": False,
    }
    try:
        with as_damage():
            if (head := table.log.head(game_id)) is None:
                raise DamagedError("It has no moves.")
            run = table.open(table.log.save(game_id)).run(head.position)
            seen = run.game.view(run.state, None)
            stage = run.step.prompt if run.step.is_over else seen.stage
            players = players_of(run.game, seen)
    except CompanionError as error:  # one bad save must not hide the others
        if is_damaged := isinstance(error, DamagedError):
            table.log.note_damage()
        stage = "Cannot be opened: it is damaged" if is_damaged else "Cannot be opened"
        return summary | {"stage": stage, "over": True, "players": [], "damaged": is_damaged}
    return summary | {"stage": stage, "over": run.step.is_over, "players": players}


def name_game(table: Table, game_id: int, name: str) -> None:
    """A blank name takes its name away."""
    with table.lock:
        notes = table.log.notes(_latest(table, game_id)[1])
        table.log.set_notes(game_id, replace(notes, name=tidy_game_name(name)))


def set_deleted(table: Table, game_id: int, is_deleted: bool) -> None:
    """A deleted game keeps its rows and its id, so it can be brought back as it was."""
    with table.lock:
        revision, _ = _latest(table, game_id)
        if is_deleted and revision == table.now.revision:
            raise IllegalError("That game is on the table. Start or resume another first.")
        table.log.set_notes(game_id, replace(table.log.notes(game_id), is_deleted=is_deleted))


def _latest(table: Table, game_id: int | None) -> tuple[int, int]:
    if (latest := table.log.latest(game_id)) is None:
        raise IllegalError("There is no such saved game.")
    return latest


def export_game(table: Table, game_id: int | None = None, is_backup: bool = False) -> bytes:
    """The current line of play, without what was undone. With no id, the current game.

    What is damaged in it is mended on the way out, and stays as it is in the database.
    """
    with table.lock:
        stored = table.log.stored(_latest(table, game_id)[1])
    return game_file_of(table, stored, is_backup)
