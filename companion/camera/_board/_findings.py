"""Decides what to make of a sight: moves to give, moves to take back, or a question."""

from collections import Counter
from collections.abc import Hashable, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import takewhile
from typing import NamedTuple

from companion.engine._differences import changes
from companion.engine._lines import Clues, Line, Moves
from companion.engine._readings import Reading, SightReader, beginning_of, up_to_throw
from companion.engine._trials import TooManyLinesError, dealt_in
from companion.engine.inputs import Roll
from companion.games.interface import Choice
from companion.games.words import listed
from companion.storage.log import LogRow
from companion.table import OpenGame

# Seconds for which the table must lie still before the camera acts.
AT_ONCE, BRIEFLY, A_WHILE, NEVER = 0.0, 1.5, 4.0, float("inf")
MOST_ANSWERS = 5
NONE_OF_THESE = "None of these"
MOST_REVISED = 1200  # moves that are tried; a revision that is there to be found takes few


class Inputs(NamedTuple):
    """So many of the camera's own inputs are taken back, and then these are given."""

    moves: Moves = ()
    undos: int = 0


class Question(NamedTuple):
    """Lines that look alike, the plainest first."""

    sentence: str
    answers: dict[str, Moves]  # by label
    wait: float


@dataclass(frozen=True)
class Finding:
    """What one sight means at one revision."""

    reading: Reading  # from the position that the table is at
    inputs: Inputs
    wait: float
    question: Question | None = None
    is_revision: bool = False

    def is_touched_by(self, kinds: set[str]) -> bool:
        """Whether stray pieces of these kinds may be part of the same move."""
        reading = self.reading
        line = reading.shared_line
        is_made = kinds & {one.kind for one in changes(line.look, reading.start.look)}
        return bool(is_made or (reading.has_ended and line.is_assumed and line.step.seat))


def moves_in(rows: Sequence[LogRow]) -> Moves:
    """Oldest first, from rows of a line that are all actions or throws."""
    return tuple(Roll(r.thrown) if r.thrown else Choice(r.action_id or "") for r in rows[::-1])


def since_roll(rows: Sequence[LogRow]) -> list[LogRow]:
    return list(takewhile(lambda row: row.kind == "action", rows))


def find(
    open_game: OpenGame, reader: SightReader, clues: Clues, own: int, is_quick: bool
) -> Finding | None:
    """The latest `own` inputs are the camera's, and may be revised.

    A quick search gives None for a sight that it cannot wholly explain. That is usually a move
    half made, and not worth a wider search until the table has lain still.
    """
    rows = open_game.line
    if is_quick:
        seen = reader.comparison.of(open_game.game.by_hand.looks(open_game.state)[0])
        if seen and not any(one.is_extra for one in seen):
            return None
    reading = reader.read(rows[0].position, clues, is_nearby=is_quick)
    if is_quick and reading.unexplained:
        return None
    if reading.unexplained:
        reader.trials.limit_to(MOST_REVISED)
        with suppress(TooManyLinesError):
            if revision := _revision(reader, reading, rows, clues, own):
                return revision
    is_unsure = _is_unsure(reading, rows[0].thrown is not None)
    wait = NEVER if is_unsure or not reading.shared else _wait_for(reading)
    return Finding(reading, Inputs(reading.shared), wait, _question(reading, is_unsure))


def _is_unsure(reading: Reading, is_just_rolled: bool) -> bool:
    """Whether even what all the lines share rests on something that is not seen."""
    supports = [reading.support(line) for line in reading.fitting]
    if not any(support.is_seen for support in supports):
        return True
    line = reading.shared_line
    if line.look == reading.start.look:  # the dice may only have been thrown again
        return reading.has_ended and is_just_rolled and any(x.is_assumed for x in reading.rivals)
    if reading.has_ended or not reading.support(line).is_vanishing:
        return False
    sight = reading.comparison.sight  # a hand may be holding it, or hiding it
    return line.has_news or line.step.is_over or bool(sight.outlines.keys() - sight.fits.keys())


def _wait_for(reading: Reading) -> float:
    """What cannot be taken back waits, in case the move is not finished."""
    line = reading.shared_line
    support = reading.support(line)
    if reading.has_ended:
        return AT_ONCE
    if support.is_vanishing or support.leaves_some:
        return A_WHILE
    if line.has_news or any(one.kind != "treasure" for one in line.dealt):
        return A_WHILE if reading.may_become_another else BRIEFLY
    return BRIEFLY if line.look == reading.start.look else AT_ONCE


def _question(reading: Reading, is_unsure: bool) -> Question | None:
    """It is asked only where nothing that people do next could settle it."""
    lines = reading.rivals
    if not (is_unsure or len(lines) > 1) or not any(line.moves for line in lines):
        return None
    is_needed = any(line.is_stuck or line.step.must_wait for line in lines)
    start = reading.start.look
    has_moved = reading.comparison.of(start) and any(line.look != start for line in lines)
    if not (reading.has_ended or (is_needed and has_moved)):
        return None
    wait = AT_ONCE if reading.has_ended else A_WHILE
    if len(lines) == 1:
        words = listed(lines[0].words) if lines[0].words else "Nothing was moved"
        return Question("Is this what happened?", {words: lines[0].moves}, wait)
    answers = _answers(lines, len(reading.shared))
    if len(answers) == 2 and (plain := answers.pop(NONE_OF_THESE, None)) is not None:
        [(words, moves)] = answers.items()
        return Question(f"{words}. Is that right?", {"No": plain, "Yes": moves}, wait)
    return Question("Which was it?", answers, wait)


def _answers(lines: list[Line], shared: int) -> dict[str, Moves]:
    """Whole lines if they are few, and otherwise only the first move in which they differ."""
    lines = sorted(lines, key=lambda line: len(line.words))
    ends = [(*line.words, _left_over(line)) for line in lines]
    for told in ([line.words for line in lines], ends, [line.details for line in lines]):
        common = Counter(told[0])
        for words in told:
            common &= Counter(words)
        own = [list((Counter(words) - common).elements()) for words in told]
        labels = [". ".join(filter(None, words)) or NONE_OF_THESE for words in own]
        if len(set(labels)) == len(lines) <= MOST_ANSWERS and max(map(len, own)) <= 2:
            return dict(zip(labels, (line.moves for line in lines), strict=True))
    answers: dict[str, Moves] = {}
    for line in (line for line in lines if len(line.moves) > shared):
        answers.setdefault(line.details[shared], line.moves[: shared + 1])
    return answers


def _left_over(line: Line) -> str:
    """What a bot has played or rolled on the way is not yet known at the table."""
    return "" if line.has_news else line.run.game.by_hand.left_over(line.run.state)


def _revision(
    reader: SightReader, now: Reading, rows: Sequence[LogRow], clues: Clues, own: int
) -> Finding | None:
    """Reads the table again from before the camera's latest moves, and then before its roll."""
    by_hand = now.start.run.game.by_hand
    if not (by_hand.takes_pieces_off or any(one.is_extra for one in now.unexplained)):
        return None
    own = min(own, len(rows) - 1)
    latest = len(since_roll(rows))
    count = min(own, latest)
    # A search stops at a card or a spin, so a move that one gave is read again from there.
    since_news = len([*takewhile(lambda row: not dealt_in(row.position.happenings), rows[:count])])
    for undos in dict.fromkeys((count, since_news)):
        if undos and (found := _revised(reader, now, rows, clues, undos)):
            return found
    if own <= latest or rows[latest].kind != "dice":
        return None
    if reader.trials.at(rows[latest].position).looks[0] != now.start.look:
        return None
    count = min(own, latest + 1 + len(since_roll(rows[latest + 1 :])))
    thrown = Clues(rows[latest].thrown or (), goes_past_throw=True)
    return _revised(reader, now, rows, thrown, count, is_past_roll=True)


def _revised(
    reader: SightReader,
    now: Reading,
    rows: Sequence[LogRow],
    clues: Clues,
    count: int,
    is_past_roll: bool = False,
) -> Finding | None:
    given = moves_in(rows[:count])
    runs = [reader.trials.at(row.position) for row in rows[count::-1]]
    gists = [run.gist for run in runs]
    made = {(gist, m.id) for gist, m in zip(gists, given, strict=False) if isinstance(m, Choice)}
    # Dice that were left with no choice are given out unlifted, so they are no clue.
    asked = zip(runs, rows[:count][::-1], strict=False)
    chosen = (row for run, row in asked if any(action.lifts for action in run.step.actions))
    told = (one for row in chosen for one in row.position.happenings)
    picked = tuple(die for one in told if one.kind == "drafted" for die in one.dice)
    lifts = picked + clues.lifts if clues.are_picks_seen else ()
    is_put_down = any(one.is_extra for one in now.unexplained)
    logged = made if is_put_down and not is_past_roll else ()
    clues = clues._replace(seen_before={*clues.seen_before, *made}, logged=logged, lifts=lifts)
    is_harmless = partial(
        _is_harmless, given=gists[len(up_to_throw(given))], is_past_roll=is_past_roll
    )
    reading = reader.read(rows[count].position, clues, is_harmless)
    kinds = {one.kind for one in now.unexplained}
    if not reading.fitting or kinds <= {one.kind for one in reading.unexplained}:
        return None
    moves = reading.shared
    if is_past_roll:
        if len(reading.rivals) > 1 or not reading.has_ended:
            return None
        moves = up_to_throw(reading.fitting[0].moves)
    kept = len(beginning_of([moves, given]))
    is_same = reading.shared_line.gist == gists[len(up_to_throw(given)) - is_past_roll]
    if kept == len(given) or is_same:
        return None
    if _is_unsure(reading, False):
        return None
    wait = min(_wait_for(reading), BRIEFLY) if is_put_down or clues.throw else A_WHILE
    return Finding(now, Inputs(moves[kept:], len(given) - kept), wait, is_revision=True)


def _is_harmless(reading: Reading, line: Line, given: Hashable, is_past_roll: bool) -> bool:
    """No card, token or roll that people have seen is taken back. Past a roll, moves only grow."""
    start = reading.start.look
    for old in (one for one in reading.lines if one.gist == given):
        if old.run.has_bot_played or Counter(old.dealt) - Counter(line.dealt):
            return False
        before = line.before_throw or line
        if not (is_past_roll or old.has_news) or changes(old.look, start) <= changes(
            before.look, start
        ):
            return True
    return False
