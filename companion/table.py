"""The one door: every input is checked, committed, and only then told to anyone."""

import logging
import secrets
import threading
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from companion import play
from companion.editions import stand_in
from companion.errors import IllegalError, StaleError, StorageError, first_problem
from companion.games import GAMES
from companion.games.interface import AnyGame, Choice, Step
from companion.games.words import listed
from companion.log import Log, Row, Save, Source
from companion.new_game import NewGame, checked
from companion.play import Input, Roll, adapter

HISTORY_ROWS = 30
NO_GAME = Step("no-game", "Start a game.")

logger = logging.getLogger(__name__)


@dataclass(frozen=True)
class Sitting:
    """A game at one revision."""

    game: AnyGame
    seed: int
    state: Any
    head: Row
    line: tuple[Row, ...]  # the latest inputs that still count, newest first

    def step_after(self, row: Row) -> Step:
        return self.game.step(play.state_of(self.game, row.position))


@dataclass(frozen=True)
class Snapshot:
    """Never changes, so any thread may read it without the lock."""

    revision: int = 0
    step: Step = NO_GAME
    sitting: Sitting | None = None

    @property
    def previous_step(self) -> Step | None:
        """The step that the latest input answered."""
        if self.sitting is None or len(self.sitting.line) < 2:
            return None
        return self.sitting.step_after(self.sitting.line[1])

    @property
    def thrown(self) -> tuple[int, ...] | None:
        """The latest input's values, if it was real dice. Only those can be corrected."""
        values = self.sitting.line[0].input.get("values") if self.sitting else None
        return None if values is None else tuple(values)


class Table:
    """Each input names the revision that its sender saw, and is refused if that is stale."""

    def __init__(
        self,
        log: Log,
        games: Mapping[str, type[AnyGame]] = GAMES,
        edition_for: Callable[[type[AnyGame]], object] = stand_in,
    ) -> None:
        self.games = games
        self.lock = threading.RLock()  # hold it to make reading `now` and acting on it one step
        self._log = log
        self._edition_for = edition_for
        self._listeners: list[Callable[[Snapshot], None]] = []
        self.now = Snapshot()
        if head := log.head():
            self._reopen(head)

    def listen(self, listener: Callable[[Snapshot], None]) -> None:
        """Listeners run under the lock, in revision order. They must not block or give input."""
        self._listeners.append(listener)

    def start(self, request: NewGame) -> Snapshot:
        rules, setup = checked(request, self.games)
        game = rules(setup, self._edition_for(rules))
        seed = secrets.randbits(63) if request.seed is None else request.seed
        edition = adapter(rules.edition_type).dump_python(game.edition, mode="json")
        sentence = f"{listed(player.name for player in setup.players)} sat down to {rules.title}."
        row = Row("player", {"kind": "start"}, sentence, play.opening(game, seed))
        with self.lock:
            head = self._log.append(row, Save(rules.name, setup, edition, seed))
            return self._publish(game, seed, head, (head,))

    def give(self, revision: int, given: Input, source: Source = "player") -> Snapshot:
        with self.lock:
            sitting = self._sitting_at(revision)
            return self._commit(sitting, sitting.line, given, source)

    def correct(
        self, revision: int, values: tuple[int, ...], source: Source = "player"
    ) -> Snapshot:
        """Takes the latest throw back and puts these values in its place, as one input."""
        with self.lock:
            sitting = self._sitting_at(revision)
            if self.now.thrown is None:
                raise IllegalError("Only the latest throw can be corrected: undo back to it first.")
            return self._commit(sitting, sitting.line[1:], Roll(values), source, "correction")

    def undo(self, revision: int, source: Source = "player") -> Snapshot:
        with self.lock:
            sitting = self._sitting_at(revision)
            undone = sitting.line[0]
            if undone.parent is None:
                raise IllegalError("There is nothing to undo.")
            line = self._log.line(undone.parent, HISTORY_ROWS)
            row = Row(
                source,
                {"kind": "undo"},
                f"Undone: {undone.sentence}" if undone.sentence else "",
                line[0].position,
                parent=undone.revision,
                restores=undone.parent,
                game_id=undone.game_id,
            )
            return self._publish(sitting.game, sitting.seed, self._log.append(row), tuple(line))

    def _sitting_at(self, revision: int) -> Sitting:
        if revision != self.now.revision:
            raise StaleError
        if self.now.sitting is None:
            raise IllegalError("No game has been started yet.")
        return self.now.sitting

    def _commit(
        self, sitting: Sitting, line: tuple[Row, ...], given: Input, source: Source, kind: str = ""
    ) -> Snapshot:
        base = line[0]
        position, sentence = play.advance(sitting.game, sitting.seed, base.position, given)
        if isinstance(given, Choice):
            logged: dict[str, Any] = {"kind": "action", "id": given.id, "amount": given.amount}
        else:
            logged = {"kind": kind or "dice", "values": list(given.values)}
        sentence = f"Corrected: {sentence}" if kind == "correction" else sentence
        row = Row(source, logged, sentence, position, base.revision, game_id=base.game_id)
        head = self._log.append(row)
        return self._publish(sitting.game, sitting.seed, head, (head, *line[: HISTORY_ROWS - 1]))

    def _reopen(self, head: Row) -> None:
        save = self._log.save(head.game_id)
        rules = self.games.get(save.game)
        if rules is None:
            raise StorageError(f"The latest game is of {save.game}, which is not installed.")
        line = tuple(self._log.line(head.restores or head.revision, HISTORY_ROWS))
        try:
            edition = adapter(rules.edition_type).validate_python(save.edition)
            self._publish(rules(save.setup, edition), save.seed, head, line)
        except ValidationError as error:
            raise StorageError(f"The latest game is damaged ({first_problem(error)}).") from error

    def _publish(self, game: AnyGame, seed: int, head: Row, line: tuple[Row, ...]) -> Snapshot:
        state = play.state_of(game, head.position)
        self.now = Snapshot(head.revision, game.step(state), Sitting(game, seed, state, head, line))
        for listener in self._listeners:
            try:
                listener(self.now)
            except Exception:  # the input is committed, so a broken output must not refuse it
                logger.exception("A listener failed at revision %d", head.revision)
        return self.now
