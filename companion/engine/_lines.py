"""Searches the legal lines of actions for those that a sight of the board allows. No I/O.

An action is followed only if it brings the table no further from what is seen, so the search stays
near the places that differ. Nobody can have played on from something that the companion has yet
to show them, so a line ends there, and how it looks never depends on chance that is still to fall.
"""

from collections import Counter, defaultdict, deque
from collections.abc import Collection, Hashable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple, TypeAlias

from companion.engine._differences import Comparison, changed_places, changes
from companion.engine._trials import Trial, Trials
from companion.engine.inputs import Roll
from companion.engine.positions import BOT_DONE, Position
from companion.games._arrangements import Arrangement, arranged, pieces_of
from companion.games._by_hand import Handling
from companion.games.happenings import Happening
from companion.games.interface import Action, Choice, Outcome, Step

Moves: TypeAlias = tuple[Choice | Roll, ...]
Made: TypeAlias = tuple[Hashable, str]  # the gist of a state, and the action that was chosen in it


class Clues(NamedTuple):
    """What is known of the play since a position, besides the sight."""

    throw: tuple[int, ...] = ()  # for the next roll that falls due
    lifts: tuple[int, ...] = ()  # dice that were taken from the tray, in order
    seen_before: Collection[Made] = ()  # what earlier sights have shown, though this one may not
    are_picks_seen: bool = False  # dice were lifted for the picks that have been logged
    goes_past_throw: bool = False
    is_all_legal: bool = False  # so a line is dropped once it cannot explain all that is seen
    slack: int = 0  # how many more differences a line may have on its way
    logged: Collection[Made] = ()  # followed even where the table fits, to find a piece put back


@dataclass(frozen=True, slots=True)
class Line:
    """Some moves, and how the table looks once people have made them by hand."""

    run: Trial
    look: Arrangement
    distance: int  # the number of differences from the sight
    nearest: int  # the least on the way here
    lifts: tuple[int, ...]  # that it has yet to account for
    moves: Moves = ()
    shown: tuple[Made, ...] = ()  # those of them that moved a piece
    ends: tuple[str, ...] = ()  # of its routes
    words: tuple[str, ...] = ()  # of its notable actions
    details: tuple[str, ...] = ()  # of all its actions
    dealt: tuple[Happening, ...] = ()  # what the companion's chance would bring to light
    has_news: bool = False  # the companion has spun, rolled or played
    is_assumed: bool = False  # it has an action that is not just "nothing to report"
    is_unshown: bool = False  # an action that must show has not done so yet
    before_throw: "Line | None" = None

    @property
    def gist(self) -> Hashable:
        return self.run.gist

    @property
    def step(self) -> Step:
        return self.run.step

    @property
    def has_unseen_card(self) -> bool:
        """Whoever is due has drawn a card in this line, and so cannot have acted on it."""
        return any(one.kind == "card" and one.seat == self.step.seat for one in self.dealt)

    @property
    def is_stuck(self) -> bool:
        """Whether people cannot play on from here without a word from the companion, or to it."""
        run, step = self.run, self.step
        if self.has_news or run.is_bots_move:
            return True
        if step.dice:
            return False
        each = (
            run.game.by_hand.handling(run.state, step, a) for a in step.actions if not a.outcome
        )
        return self.has_unseen_card or not any(one and not one.must_show for one in each)


class Search:
    """All the lines from one position that stay near one sight."""

    def __init__(
        self, trials: Trials, position: Position, comparison: Comparison, clues: Clues
    ) -> None:
        self._trials, self._comparison, self._clues = trials, comparison, clues
        engine, run = trials.engine, trials.at(position)
        self._by_hand = run.game.by_hand
        look = self._by_hand.looks(engine.waiting(position).state)[0]
        distance, self._seen = comparison.of(look).total(), frozenset(comparison.sight.fits)
        self._open = {p for p in self._seen if comparison.may_differ(p, look.get(p, ()))}
        self.start = Line(run, look, distance, distance, clues.lifts)
        self._first = self.start
        if run.is_bots_move:  # that move is on show already
            run = trials.at(engine.advance(position, Choice(BOT_DONE))[0])
            self._first = replace(self.start, run=run, moves=(Choice(BOT_DONE),))

    def lines(self) -> list[Line]:
        """The shortest first. Of lines that end alike, in the game and on the table, only one."""
        found = [self.start, self._first][: 1 + bool(self._first.moves)]
        queue, known = deque([self._first]), defaultdict[Hashable, list[Arrangement]](list)
        while queue:
            for line in self._after(queue.popleft()):
                looks = known[line.gist, line.lifts, line.is_unshown, line.before_throw is None]
                if line.look not in looks:
                    looks.append(line.look)
                    found.append(line)
                    queue.append(line)
        return found

    def _after(self, line: Line) -> Iterator[Line]:
        run, clues = line.run, self._clues
        is_throw_due = bool(clues.throw) and line.before_throw is None
        if line.has_news or run.is_bots_move or (line.before_throw and not clues.goes_past_throw):
            return
        actions = list(run.step.actions)
        if not (line.distance or line.lifts or is_throw_due):
            actions = [one for one in actions if (line.gist, one.id) in clues.logged]
            if not actions:
                return
        if clues.is_all_legal and self._is_hopeless(line):
            return
        if is_throw_due and not line.is_unshown and is_answered_by(run.step, clues.throw):
            yield from self._thrown(line)
        if line.has_unseen_card:
            return
        places = {*self._open, *changed_places(self.start.look, line.look)}
        unsure = {p for p in places if self._comparison.may_differ(p, line.look.get(p, ()))}
        for action in actions:
            handling = self._by_hand.handling(run.state, run.step, action)
            if handling and not action.outcome and (handling.is_effect or not line.is_unshown):
                yield from self._by(line, action, handling, unsure)

    def _thrown(self, line: Line) -> Iterator[Line]:
        """A move that the throw leaves no choice about may have been made already."""
        run = self._trials.after(line.run, Outcome(self._clues.throw))
        grown = self._grown(line, run, Roll(self._clues.throw))
        yield (thrown := replace(grown, before_throw=line, lifts=()))
        if self._clues.goes_past_throw:
            look, distance = self._moved(
                line, line.run.looks[0], (run.before_chance or run.looks)[0]
            )
            yield replace(thrown, look=look, distance=distance, nearest=min(distance, line.nearest))

    def _is_hopeless(self, line: Line) -> bool:
        places = {*self._open, *changed_places(self.start.look, line.look)}
        may_change, state = self._by_hand.may_still_change, line.run.state
        left = self._comparison.of(line.look, places)
        return not all(may_change(state, one.place, one.is_extra) for one in left)

    def _by(
        self, line: Line, action: Action, handling: Handling, unsure: set[str]
    ) -> Iterator[Line]:
        now = line.run.looks[0]
        choice, slack = Choice(action.id), self._clues.slack
        was_seen = (line.gist, action.id) in self._clues.seen_before
        places = handling.nearby if slack else handling.places
        is_hidden = not self._seen.issuperset(places)
        if places and unsure.isdisjoint(places) and not (was_seen or is_hidden):
            return
        if action.lifts and _lifts_left(line.lifts, Counter(action.lifts)) is None:
            return
        run = None if handling.looks else self._trials.after(line.run, choice)
        looks = (run.before_chance or run.looks) if run else handling.looks
        may_stray = was_seen or handling.may_be_hidden
        for made in (*looks, now) if handling.may_not_show else looks:
            look, distance = self._moved(line, now, made)
            if distance > line.nearest + slack and not (may_stray or handling.may_not_show):
                continue
            run = run or self._trials.after(line.run, choice)
            lifts = _lifts_left(line.lifts, Counter(line.step.tray) - Counter(run.step.tray))
            if lifts is not None:
                yield replace(
                    self._grown(line, run, choice),
                    look=look,
                    distance=distance,
                    nearest=distance if may_stray else min(distance, line.nearest),
                    lifts=lifts,
                    shown=line.shown if made == now else (*line.shown, (line.gist, action.id)),
                    ends=line.ends + action.route[-1:],
                    words=(*line.words, handling.words) if handling.words else line.words,
                    details=(*line.details, handling.detail or action.label),
                    is_assumed=line.is_assumed or not (action.is_implied or handling.may_not_show),
                    is_unshown=(line.is_unshown or handling.must_show) and made == now,
                )

    def _grown(self, line: Line, run: Trial, move: Choice | Roll) -> Line:
        is_spun = any(one.kind in ("wheel", "rolled") for one in run.dealt)
        return replace(
            line,
            run=run,
            moves=(*line.moves, move),
            dealt=line.dealt + run.dealt,
            has_news=is_spun or run.has_bot_played,
        )

    def _moved(self, line: Line, now: Arrangement, made: Arrangement) -> tuple[Arrangement, int]:
        """Only the moved kinds of piece change: the companion's moves may not be copied yet."""
        if made == now:
            return line.look, line.distance
        look = made
        if line.look != now:
            kinds = {one.kind for one in changes(now, made)}
            stay = [piece for piece in pieces_of(line.look) if piece[1] not in kinds]
            look = arranged(stay + [piece for piece in pieces_of(made) if piece[1] in kinds])
        places, of = changed_places(line.look, look), self._comparison.of
        return look, line.distance + of(look, places).total() - of(line.look, places).total()


def is_answered_by(step: Step, throw: tuple[int, ...]) -> bool:
    dice = step.dice
    return bool(dice and dice.takes(len(throw)) and set(throw) <= set(dice.options))


def _lifts_left(lifts: tuple[int, ...], taken: Counter[int]) -> tuple[int, ...] | None:
    """None if other dice were lifted than those that are taken."""
    count = taken.total()
    return None if Counter(lifts[:count]) - taken else lifts[count:]
