"""The one way into a game: every input is checked, committed, and only then told to anyone."""

import logging
import secrets
import threading
from collections import Counter, deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, replace
from typing import Any

from companion._snapshots import NO_GAME, Change, ChangeKind, OpenGame, Snapshot
from companion.editions import stand_in
from companion.engine._corrections import corrected
from companion.engine.inputs import Amendment, Input, Roll, as_logged
from companion.engine.new_game import NewGame, checked
from companion.engine.positions import BOT_STEP, Engine
from companion.errors import (
    DamagedError,
    DamagedMomentError,
    IllegalError,
    StaleError,
)
from companion.games import GAMES
from companion.games._adapters import adapter
from companion.games.happenings import Happening
from companion.games.interface import AnyGame, Choice, Game, Setup
from companion.games.words import listed
from companion.storage._game_notes import GameNotes
from companion.storage._opening import as_damage, can_open, engine_of
from companion.storage._rows import StoredGame
from companion.storage.log import Log, LogRow, SavedGame, Source

__all__ = [
    "HISTORY_ROWS",
    "MOST_REDOS",
    "NO_GAME",
    "Change",
    "ChangeKind",
    "OpenGame",
    "Snapshot",
    "Table",
]

HISTORY_ROWS = 30
MOST_REDOS = 200

logger = logging.getLogger(__name__)


EditionFor = Callable[[type[AnyGame], str | None], Any]  # from a game and an edition's id


class Table:
    """Takes every input. Each names the revision that its sender saw; a stale one is refused."""

    def __init__(
        self,
        log: Log,
        games: Mapping[str, type[AnyGame]] = GAMES,
        edition_for: EditionFor = lambda rules, _: stand_in(rules),
    ) -> None:
        self.games = games
        self.log = log
        self.edition_for = edition_for
        self.lock = threading.RLock()  # hold it to make reading `now` and acting on it one step
        self._listeners: list[Callable[[Change], None]] = []
        self._untold: deque[Change] = deque()  # the first is being told
        self._is_restoring = False
        head = log.head()
        self.now = Snapshot(head.revision, self._open_game_after(head)) if head else Snapshot()

    def subscribe(self, listener: Callable[[Change], None]) -> None:
        """Listeners run under the lock and must not block. Each hears every change, in order.

        One may give input: that change is told after all have heard the current one.
        """
        self._listeners.append(listener)

    def start(self, request: NewGame) -> Snapshot:
        rules, setup = checked(request, self.games)
        seed = secrets.randbits(63) if request.seed is None else request.seed
        setup, edition = self._with_edition(rules, setup, request)
        if setup.tracking == "full" and not rules.has_board(edition):
            lack = "That edition has no board"
            if rules.has_board is Game.has_board:
                lack = f"{rules.title} has no pieces to follow"
            raise IllegalError(f"{lack}, so play it in light tracking.")
        engine = Engine(rules(setup, edition), seed)
        if setup.pieces == "camera" and engine.game.arrangement(engine.game.start()) is None:
            raise IllegalError(f"The camera cannot follow the pieces of {rules.title}.")
        position, told = engine.opening()
        what = rules.title if rules._is_title_a_name else "play"
        sentence = f"{listed(player.name for player in setup.players)} sat down to {what}."
        happenings = (Happening("started", sentence), *position.happenings)
        position, sentence = replace(position, happenings=happenings), f"{sentence} {told}".strip()
        return self.adopt(engine, [LogRow("player", {"kind": "start"}, sentence, position)])

    def adopt(
        self, engine: Engine, rows: Sequence[LogRow], notes: GameNotes | None = None
    ) -> Snapshot:
        """Makes these rows, oldest first, a new game. The previous one stays as a save."""
        rules, waiting = type(engine.game), engine.waiting(rows[-1].position)
        edition = adapter(rules.edition_type).dump_python(engine.game.edition, mode="json")
        with self.lock:
            save = SavedGame(rules.name, engine.game.setup, edition, engine.seed)
            line = tuple(reversed(self.log.add_game(save, rows, notes, HISTORY_ROWS)))
            return self._publish("start", OpenGame(engine, waiting, line[0], line))

    def take_back(self, game: StoredGame) -> int:
        """Adds a game that was restored, makes it the current one, and returns its id."""
        with self.lock:
            head = self.log.head(self.log.add_stored(game))
            assert head
            self._publish("start", self._open_game_after(head))
            return head.game_id

    def take_back_unopened(self, game: StoredGame) -> int:
        """Adds a restored game that these rules cannot open, and returns its id.

        The table starts with the game of the latest row, so the current game is resumed after it.
        """
        with self.lock:
            open_game = self.now.open_game
            assert open_game
            resumed = _return_row(open_game, open_game.line[0], "resume", "", open_game.redos)
            game_id, head = self.log.add_stored(game, resumed), self.log.head()
            assert head
            self._publish("resume", replace(open_game, head=head))
            return game_id

    @contextmanager
    def restoring(self) -> Iterator[None]:
        """Refuses every input: each restored game is briefly the current one."""
        self._is_restoring = True
        try:
            yield
        finally:
            self._is_restoring = False

    def resume(self, game_id: int) -> Snapshot:
        with self.lock:
            head = self.log.head(game_id)
            if head is None:
                raise IllegalError("There is no such saved game.")
            if self.log.notes(game_id).is_deleted:
                raise IllegalError("That game has been deleted; bring it back first.")
            open_game = self._open_game_after(head)
            to = open_game.line[0].revision
            return self._return_to(open_game, to, "resume", "The game was resumed.", [])

    def give(self, revision: int, given: Input, source: Source = "player") -> Snapshot:
        with self.lock:
            open_game = self._open_game_at(revision)
            is_bots = open_game.waiting.step.name == BOT_STEP and isinstance(given, Choice)
            position, sentence = open_game.engine.advance(open_game.line[0].position, given)
            row = LogRow("bot" if is_bots else source, as_logged(given), sentence, position)
            kind: ChangeKind = "amendment" if isinstance(given, Amendment) else "move"
            return self._commit("roll" if isinstance(given, Roll) else kind, given, row, open_game)

    def roll_ahead(self, revision: int, roll: Input, source: Source = "player") -> Snapshot:
        """Gives the next roll, and before it the "nothing to report" that it implies."""
        with self.lock:
            open_game = self._open_game_at(revision)
            implied = open_game.implied
            if not (implied and implied.roll):
                raise IllegalError(f"The next roll must wait for this: {self.now.step.prompt}")
            open_game.engine.advance(implied.position, roll)  # a refusal must change nothing
            for given in (*implied.moves, roll):
                self.give(self.now.revision, given, source)
            return self.now

    def correct(
        self, revision: int, values: tuple[int, ...], source: Source = "player"
    ) -> Snapshot:
        """Puts these values in place of the latest throw's, as one input.

        The moves since that throw are played again, as far as they still fit.
        """
        with self.lock:
            open_game, throw = self._open_game_at(revision), self.now.correctable
            if throw is None:
                raise IllegalError("Only the latest throw can be corrected: undo back to it first.")
            held = Counter(open_game.line[throw.age].held) & Counter(values)
            roll, line = Roll(values, tuple(held.elements())), open_game.line[throw.age + 1 :]
            position, sentence, kept = corrected(
                open_game.engine, line[0].position, throw.values, roll, open_game.since(throw)
            )
            logged = as_logged(roll) | {"kind": "correction"}
            logged |= {"then": [asdict(move) for move in kept]} if kept else {}
            row = LogRow(source, logged, f"Corrected: {sentence}", position)
            line = self._line(open_game.engine, line[0].revision, line)
            return self._commit("correction", roll, row, replace(open_game, line=line))

    def undo(self, revision: int, source: Source = "player") -> Snapshot:
        """Takes back the latest input by a person, and any bots' moves after it."""
        with self.lock:
            open_game = self._open_game_at(revision)
            undone = open_game.line[0]
            while undone.source == "bot" and undone.parent:
                undone = self.log.row(undone.parent)
            if undone.parent is None:
                raise IllegalError("There is nothing to undo.")
            sentence = f"Undone: {undone.sentence}" if undone.sentence else ""
            redos = [*open_game.redos, open_game.line[0].revision]
            before = undone.parent
            if undone.kind == "correction":  # back to the throw as it was read, and what followed
                with suppress(DamagedError):
                    head = self.log.row(undone.revision - 1)
                    before = head.restores or head.revision
            return self._return_to(open_game, before, "undo", sentence, redos, source)

    def redo(self, revision: int) -> Snapshot:
        with self.lock:
            open_game = self._open_game_at(revision)
            if not open_game.redos:
                raise IllegalError("There is nothing to redo.")
            *redos, latest = open_game.redos
            return self._return_to(open_game, latest, "redo", "", redos)

    def go_back(self, revision: int, to: int) -> Snapshot:
        """To the moment after the input that was logged as revision `to`."""
        with self.lock:
            open_game = self._open_game_at(revision)
            current = open_game.line[0].revision
            if to == current or to not in (one.revision for one in self.log.history(current)):
                raise IllegalError("That is not an earlier moment of this game.")
            if not can_open(open_game.engine, self.log.row(to)):
                self.log.note_damage()
                raise DamagedMomentError
            return self._return_to(
                open_game, to, "back", "Went back in the history.", [*open_game.redos, current]
            )

    def open(self, save: SavedGame) -> Engine:
        return engine_of(save, self.games)

    def _with_edition(
        self, rules: type[AnyGame], setup: Setup, request: NewGame
    ) -> tuple[Setup, Any]:
        if request.edition_of is None:
            return setup, self.edition_for(rules, request.edition)
        if request.edition is not None:
            raise IllegalError('Give either "edition" or "edition_of", and not both.')
        with self.lock:
            save = self.log.save(request.edition_of) if self.log.head(request.edition_of) else None
        if save is None or save.game != rules.name:
            raise IllegalError(f"There is no such saved game of {rules.title}.")
        with as_damage():
            return replace(setup, edition_id=save.setup.edition_id), self.open(save).game.edition

    def _open_game_at(self, revision: int) -> OpenGame:
        if self._is_restoring:
            raise IllegalError("The saved games are being brought back; wait for yours.")
        if revision != self.now.revision:
            raise StaleError
        return self.now.required_game()

    def _open_game_after(self, head: LogRow) -> OpenGame:
        with as_damage():
            engine = self.open(self.log.save(head.game_id))
            waiting = engine.waiting(head.position)
        line = self._line(engine, head.restores or head.revision)
        if (line[0].game_id, line[0].position) != (head.game_id, head.position):
            raise DamagedError("That game's latest move is damaged.")
        return OpenGame(engine, waiting, head, line)

    def _line(
        self, engine: Engine, revision: int, known: Sequence[LogRow] = ()
    ) -> tuple[LogRow, ...]:
        """The latest inputs up to that one, less any that are damaged. `known` need no check."""
        sound = {row.revision: row for row in known}
        line = self.log.line(
            revision, HISTORY_ROWS, lambda row: row.revision in sound or can_open(engine, row)
        )
        if not line:
            raise DamagedMomentError
        # Pages that lag still hold the known rows, so a second copy would double them.
        return tuple(old if (old := sound.get(row.revision, row)) == row else row for row in line)

    def _commit(self, kind: ChangeKind, given: Input, row: LogRow, after: OpenGame) -> Snapshot:
        waiting = after.engine.waiting(row.position)  # first: no row is logged that cannot open
        base = after.line[0]
        head = self.log.append(replace(row, parent=base.revision, game_id=base.game_id))
        line = (head, *after.line[: HISTORY_ROWS - 1])
        return self._publish(kind, OpenGame(after.engine, waiting, head, line), given)

    def _return_to(
        self,
        open_game: OpenGame,
        revision: int,
        kind: ChangeKind,
        sentence: str,
        redos: list[int],
        source: Source = "player",
    ) -> Snapshot:
        line = self._line(open_game.engine, revision, open_game.line)
        to = line[0]
        if to.game_id != open_game.head.game_id:
            raise DamagedMomentError
        waiting = open_game.engine.waiting(to.position)
        head = self.log.append(_return_row(open_game, to, kind, sentence, redos, source))
        return self._publish(kind, OpenGame(open_game.engine, waiting, head, line))

    def _publish(
        self, kind: ChangeKind, open_game: OpenGame, given: Input | None = None
    ) -> Snapshot:
        self.now = Snapshot(open_game.head.revision, open_game)
        self._untold.append(Change(kind, open_game.head.source, self.now, given))
        if len(self._untold) == 1:  # or else a listener gave this input, and it must wait its turn
            try:
                while self._untold:
                    self._tell(self._untold[0])
                    self._untold.popleft()
            finally:
                self._untold.clear()
        return self.now

    def _tell(self, change: Change) -> None:
        for listener in self._listeners:
            try:
                listener(change)
            except Exception:  # the input is committed, so a broken output must not refuse it
                logger.exception("A listener failed at revision %d", change.now.revision)


def _return_row(
    open_game: OpenGame,
    to: LogRow,
    kind: ChangeKind,
    sentence: str,
    redos: list[int],
    source: Source = "player",
) -> LogRow:
    """The row that makes an earlier one count again."""
    logged = {"kind": kind, "redos": redos[-MOST_REDOS:]}
    position = replace(to.position, happenings=())  # they are not played again
    parent = open_game.line[0].revision
    return LogRow(source, logged, sentence, position, parent, to.revision, to.game_id)
