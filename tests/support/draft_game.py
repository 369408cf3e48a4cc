"""A sketch of a dice draft, to show that the Table, the panel and the routes know no game.

Five dice are rolled, players lift one each in turn, and each pick earns a dealt bonus.
"""

from dataclasses import dataclass, field

from companion.editions import stand_in
from companion.games.interface import (
    ROLL_FOR_ME,
    Action,
    Chance,
    Choice,
    Game,
    GameView,
    Standing,
    Step,
)


@dataclass
class Draft:
    scores: list[int]
    tray: list[int] = field(default_factory=list)
    turn: int = 0
    is_bonus_due: bool = False


@dataclass
class Box:
    dice: int = 5


class DraftGame(Game[Draft, Box]):
    name = "draft"
    title = "Draft"
    player_counts = range(2, 5)
    trackings = ("light",)
    edition_type = Box
    state_type = Draft

    @classmethod
    def or_stand_in(cls, game):
        return Box() if game is cls else stand_in(game)

    def start(self):
        return Draft([0] * len(self.setup.players))

    def step(self, state):
        player = self.setup.players[state.turn]
        if max(state.scores) >= 60:
            return Step("over", "It is over.", winners=(player.seat,))
        if state.is_bonus_due:
            bonus = Chance("bonus", (0, 1, 2), device="pile", is_automatic=True)
            return Step("bonus", "Draw a bonus.", player.seat, chance=bonus)
        if not state.tray:
            dice = Chance("dice", count=self.edition.dice)
            return Step("roll", f"{player.name}, roll.", player.seat, "", (ROLL_FOR_ME,), dice)
        picks = (
            Action(f"take:{v}", f"Take {v}", lifts=(v,), targets=(f"column-{v}",))
            for v in sorted(set(state.tray))
        )
        return Step("draft", f"{player.name}, take a die.", player.seat, actions=tuple(picks))

    def apply(self, state, move):
        if isinstance(move, Choice):
            value = int(move.id[-1])
            state.tray.remove(value)
            state.scores[state.turn] += value
            state.is_bonus_due = True
            return [f"Took {value}."]
        if state.is_bonus_due:
            state.scores[state.turn] += move.values[0]
            state.is_bonus_due, state.turn = False, (state.turn + 1) % len(state.scores)
            return [f"Bonus {move.values[0]}."]
        state.tray = list(move.values)
        return [f"Rolled {list(move.values)}."]

    def view(self, state, seat):
        pairs = zip(self.setup.players, state.scores, strict=True)
        return GameView("", tuple(Standing(p.seat, "", {"Score": s}, 0) for p, s in pairs))
