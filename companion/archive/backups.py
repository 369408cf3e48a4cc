"""Automatic backups.

A backup is one game, exported and compressed, so its cost does not grow with the others.
"""

import logging
import threading
from collections.abc import Callable

from companion.archive._backup_files import backups_in
from companion.archive._exporting import backup_of
from companion.archive._recovery import offered, open_table, restore, set_aside
from companion.errors import CompanionError
from companion.storage.folder import DataFolder
from companion.table import Change, Table

__all__ = [
    "EVERY",
    "KEPT",
    "BackupWriter",
    "logger",
    "offered",
    "open_table",
    "restore",
    "set_aside",
]

EVERY = 20  # inputs
KEPT = 2  # of each game

logger = logging.getLogger(__name__)


class BackupWriter:
    """Notes which backups are due. `write_due` does the work, on the caller's thread."""

    def __init__(
        self, table: Table, folder: DataFolder, tried: Callable[[], None] = lambda: None
    ) -> None:
        self.fault = ""  # why a backup that is due could not be made
        self._tried = tried
        self._table = table
        self._folder = folder
        self._lock = threading.Lock()
        self._due: set[int] = set()
        self._failed: set[int] = set()  # tried again after the next input
        self._game_id, self._unsaved = 0, 0  # the game on the table, and inputs since its backup
        table.subscribe(self._follow)

    def _follow(self, change: Change) -> None:
        now = change.now
        assert now.open_game
        game_id = now.open_game.head.game_id
        with self._lock:
            self._due, self._failed = self._due | self._failed, set()
            if game_id != self._game_id:
                self._due.add(game_id)
                if self._unsaved:
                    self._due.add(self._game_id)
            elif now.step.is_over or self._unsaved + 1 >= EVERY:
                self._due.add(game_id)
            self._game_id, self._unsaved = game_id, 0 if game_id in self._due else self._unsaved + 1

    def make_due(self, game_id: int) -> None:
        """For a change that is no input: a game was named, deleted or brought back."""
        with self._lock:
            self._due.add(game_id)

    def write_due(self, is_last: bool = False) -> None:
        with self._lock:
            if is_last and self._unsaved:
                self._due.add(self._game_id)
            due, self._due = self._due, set()
        faults = []
        for game_id in due:
            try:
                self._write(game_id)
            except (CompanionError, OSError) as error:  # the log itself is safe, so play goes on
                logger.warning("No backup was made: %s", error)
                faults.append(str(error))
                with self._lock:
                    self._failed.add(game_id)
        if due:
            self.fault = faults[0] if faults else ""
            self._tried()

    def _write(self, game_id: int) -> None:
        with self._table.lock:  # held for both, since a restore trusts the revision in the name
            if (latest := self._table.log.latest(game_id)) is None:  # it has been set aside since
                return
            stored = self._table.log.stored(game_id)
        content = backup_of(self._table, stored)
        self._folder.write(self._folder.backups / f"{game_id}-{latest[0]}.json.gz", content)
        for _, old in backups_in(self._folder.backups).get(game_id, [])[KEPT:]:
            old.unlink()
