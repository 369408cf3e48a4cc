"""The append-only log in SQLite. A row is on disk before `append` returns."""

import json
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from typing import Any, Literal

from pydantic import ValidationError

from companion.errors import StorageError
from companion.games.interface import Setup
from companion.play import Position, adapter

FORMAT_VERSION = 1
APPLICATION_ID = 0x54436F6D  # "TCom"

_SCHEMA = f"""
BEGIN;
CREATE TABLE games (
    id INTEGER PRIMARY KEY,
    game TEXT NOT NULL,
    setup TEXT NOT NULL,
    edition TEXT NOT NULL,
    seed TEXT NOT NULL,
    started TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP
);
CREATE TABLE log (
    revision INTEGER PRIMARY KEY AUTOINCREMENT,
    game_id INTEGER NOT NULL REFERENCES games,
    parent INTEGER REFERENCES log,
    restores INTEGER REFERENCES log,
    source TEXT NOT NULL,
    input TEXT NOT NULL,
    sentence TEXT NOT NULL,
    position TEXT NOT NULL
);
CREATE INDEX log_by_game ON log (game_id, revision);
PRAGMA application_id = {APPLICATION_ID};
PRAGMA user_version = {FORMAT_VERSION};
COMMIT;
"""

Source = Literal["player", "panel", "camera"]


@dataclass(frozen=True)
class Save:
    """What stays the same for a whole game."""

    game: str
    setup: Setup
    edition: dict[str, Any]
    seed: int


@dataclass(frozen=True)
class Row:
    source: Source
    input: dict[str, Any]
    sentence: str
    position: Position
    parent: int | None = None  # the row that the input was applied to
    restores: int | None = None  # for an undo: the row whose position is current again
    game_id: int = 0
    revision: int = 0


class Log:
    """Not thread-safe: the Table's lock covers it."""

    def __init__(self, path: Path) -> None:
        self._path = path
        with self._reporting("open"):
            self._db = sqlite3.connect(path, timeout=2, check_same_thread=False)
            try:
                self._prepare()
            except BaseException:
                self._db.close()
                raise

    def close(self) -> None:
        self._db.close()

    def append(self, row: Row, new_game: Save | None = None) -> Row:
        with self._reporting("save to"), self._db:
            if new_game:
                cursor = self._db.execute(
                    "INSERT INTO games (game, setup, edition, seed) VALUES (?, ?, ?, ?)",
                    (
                        new_game.game,
                        json.dumps(asdict(new_game.setup)),
                        json.dumps(new_game.edition),
                        str(new_game.seed),
                    ),
                )
                row = replace(row, game_id=cursor.lastrowid or 0)
            cursor = self._db.execute(
                "INSERT INTO log (game_id, parent, restores, source, input, sentence, position)"
                " VALUES (:game_id, :parent, :restores, :source, :input, :sentence, :position)",
                vars(row)
                | {"input": json.dumps(row.input), "position": json.dumps(vars(row.position))},
            )
        return replace(row, revision=cursor.lastrowid or 0)

    def head(self) -> Row | None:
        rows = self._rows("SELECT * FROM log ORDER BY revision DESC LIMIT 1")
        return rows[0] if rows else None

    def line(self, revision: int, most: int) -> list[Row]:
        """That row and its ancestors, newest first. Undone rows are not among them."""
        return self._rows(
            "WITH RECURSIVE line AS (SELECT * FROM log WHERE revision = ? UNION ALL"
            " SELECT log.* FROM log JOIN line ON log.revision = line.parent LIMIT ?)"
            " SELECT * FROM line",
            revision,
            most,
        )

    def save(self, game_id: int) -> Save:
        with self._reporting("read"):
            found = self._db.execute("SELECT * FROM games WHERE id = ?", (game_id,)).fetchone()
            setup = adapter(Setup).validate_json(found["setup"])
            return Save(found["game"], setup, json.loads(found["edition"]), int(found["seed"]))

    def _rows(self, query: str, *parameters: int) -> list[Row]:
        with self._reporting("read"):
            return [
                adapter(Row).validate_python(
                    dict(found) | {key: json.loads(found[key]) for key in ("input", "position")}
                )
                for found in self._db.execute(query, parameters)
            ]

    def _prepare(self) -> None:
        self._db.row_factory = sqlite3.Row
        owner, version, tables = self._db.execute(
            "SELECT *, (SELECT count(*) FROM sqlite_master)"
            " FROM pragma_application_id, pragma_user_version"
        ).fetchone()
        if tables and owner != APPLICATION_ID:
            raise StorageError(f"{self._path} is another program's database.")
        if version > FORMAT_VERSION:
            raise StorageError(
                f"{self._path} is in format {version}, from a newer Table Companion;"
                f" this one reads up to format {FORMAT_VERSION}."
            )
        self._db.execute("PRAGMA journal_mode = WAL")
        # In WAL mode anything less than FULL can lose commits when the plug is pulled.
        self._db.execute("PRAGMA synchronous = FULL")
        self._db.execute("PRAGMA foreign_keys = ON")
        if not tables:
            self._db.executescript(_SCHEMA)

    @contextmanager
    def _reporting(self, verb: str) -> Iterator[None]:
        try:
            yield
        except (sqlite3.Error, json.JSONDecodeError, ValidationError) as error:
            cause = error if isinstance(error, sqlite3.Error) else "a row is damaged"
            message = f"Could not {verb} {self._path} ({cause}), so nothing was changed."
            raise StorageError(message) from error
