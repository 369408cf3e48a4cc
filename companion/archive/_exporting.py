"""Writes a game file, for people or as a backup."""

import gzip
import io
import json
from collections.abc import Iterator
from dataclasses import asdict, replace

from companion.archive._damage import backups_of, mended
from companion.archive._file_format import FILE_FORMAT, FILE_KIND
from companion.storage._game_notes import GameNotes
from companion.storage._records import saved_game_in
from companion.storage._rows import StoredGame, entry_of
from companion.table import Table

_MOST_ROWS_TRIED = 2000  # by the rules, which would take a Pi too long with more


def game_file_of(table: Table, stored: StoredGame, is_backup: bool) -> bytes:
    content = io.BytesIO()
    content.writelines(_lines_of(table, stored, is_backup))
    return content.getvalue()


def backup_of(table: Table, stored: StoredGame) -> bytes:
    """It is compressed as it is written, since a long game takes megabytes."""
    content = io.BytesIO()
    with gzip.open(content, "wb", 3) as file:
        file.writelines(_lines_of(table, stored, is_backup=True))
    return content.getvalue()


def _lines_of(table: Table, stored: StoredGame, is_backup: bool) -> Iterator[bytes]:
    is_thorough = not is_backup and len(stored.rows) <= _MOST_ROWS_TRIED
    game, _ = mended(stored, table.games, backups_of(table.log), is_thorough)
    if game is not stored:
        with table.lock:
            table.log.note_damage()
    save, notes, line = saved_game_in(game.header), game.notes or GameNotes(), game.line()
    imported = len({*list(game.rows)[: notes.imported]} & {*line})
    kept = replace(notes, imported=imported) if is_backup else GameNotes(notes.name)
    file = {
        "kind": FILE_KIND,
        "format": FILE_FORMAT,
        "game": save.game,
        "setup": asdict(save.setup),
        **{key: value for key, value in asdict(kept).items() if value},
        **({"started": save.started} if is_backup else {}),
    }
    opening = json.dumps(file | {"edition": save.edition, "seed": str(save.seed)})[:-1]
    yield f'{opening}, "log": ['.encode()
    for row in (game.rows[revision] for revision in line):
        yield f"{',' if row.parent else ''}\n{entry_of(row)}".encode()
    yield b"\n]}\n"
