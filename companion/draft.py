"""Follows a draft in the tray: a die that is lifted out is picked, and one put back is not."""

from collections import Counter

from companion.games.interface import Choice
from companion.table import Snapshot, Table
from vision.events import DieReading, TrayEvent

MOVES = ("action", "touch")


class Draft:
    """The Table's lock covers everything here."""

    def __init__(self, table: Table) -> None:
        self._table = table
        self._roll: Counter[int] = Counter()  # empty unless the camera saw the current roll
        self._lying: dict[int, int] = {}  # values by id, which a bump cannot change
        self._lifts: list[list[int]] = []  # handfuls that wait for their step, oldest first

    def follow(self, now: Snapshot, thrown: dict[int, DieReading]) -> None:
        """`thrown` is what the camera saw of the latest throw."""
        kind = now.sitting.head.input["kind"] if now.sitting else "start"
        if kind in ("dice", "correction"):
            is_seen = now.step.tray and now.thrown and len(thrown) == len(now.thrown)
            self._lying = _matched(thrown, now.thrown or ()) if is_seen else {}
            self._roll = Counter(self._lying.values())
        elif kind in ("start", "resume") or (kind in MOVES and _is_new_roll(now)):
            self._lying, self._roll, self._lifts = {}, Counter(), []
        if kind not in MOVES:  # what a player took back must not be picked again unasked
            self._lifts = []

    def see(self, event: TrayEvent) -> bool:
        """False if there is no draft, or dice arrived that are no part of it."""
        if not self._roll:
            return False
        left = Counter(self._lying.pop(die.id) for die in event.left if die.id in self._lying)
        arrived = Counter(die.reading.value for die in event.arrived)
        is_whole_throw = arrived.total() == self._roll.total() and arrived != left
        if is_whole_throw or arrived - (self._roll - Counter(self._lying.values())):
            return False
        self._lying |= {die.id: die.reading.value for die in event.arrived}
        # Dice that left and arrived at once were only shaken about.
        self._put_back(arrived - left)
        # A die that was already picked on a phone is only being cleared away.
        waiting = Counter(value for handful in self._lifts for value in handful)
        missing = Counter(self._table.now.step.tray) - Counter(self._lying.values()) - waiting
        if handful := sorted(((left - arrived) & missing).elements()):
            self._lifts.append(handful)
        self.pick()
        return True

    def pick(self) -> None:
        """Plays the lifts that the step is ready for. Dice taken all at once are never guessed."""
        table = self._table
        while self._lifts and (picks := [a for a in table.now.step.actions if a.lifts]):
            values: list[int] = []
            for count, handful in enumerate(self._lifts, 1):
                values += handful
                if len(values) >= len(picks[0].lifts):
                    del self._lifts[:count]
                    break
            else:
                return
            action = next((a for a in picks if list(a.lifts) == sorted(values)), None)
            if action is None:
                self._lifts = []
                return
            table.give(table.now.revision, Choice(action.id), "camera")

    def _put_back(self, values: Counter[int]) -> None:
        for handful in reversed(self._lifts):
            for value in list((Counter(handful) & values).elements()):
                handful.remove(value)
                values[value] -= 1
        self._lifts = [handful for handful in self._lifts if handful]
        now = self._table.now
        picked = Counter(_latest_lift(now))
        if +values and values <= picked and not self._lifts:
            self._table.undo(now.revision, "camera")
            self._lifts = [rest] if (rest := sorted((picked - values).elements())) else []


def _latest_lift(now: Snapshot) -> tuple[int, ...]:
    """The dice whose lifting was the latest input, so that their pick is still unused."""
    if not (now.sitting and now.previous_step and now.sitting.line[0].source == "camera"):
        return ()
    chosen = now.sitting.line[0].input.get("id")
    return next((action.lifts for action in now.previous_step.actions if action.id == chosen), ())


def _is_new_roll(now: Snapshot) -> bool:
    """Whether the companion has just rolled, for a player or a bot."""
    if now.sitting is None or len(now.sitting.line) < 2:
        return False
    after, before = (row.position.luck.faces for row in now.sitting.line[:2])
    return after != before


def _matched(seen: dict[int, DieReading], values: tuple[int, ...]) -> dict[int, int]:
    """The logged value of each die. Those that a player corrected take what is left over."""
    spare, agreed = list(values), {}
    for key, die in seen.items():
        if die.value in spare:
            spare.remove(die.value)
            agreed[key] = die.value
    return agreed | dict(zip((key for key in seen if key not in agreed), spare, strict=True))
