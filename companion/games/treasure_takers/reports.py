"""Light tracking: the pieces are left to the table, and the players say what happened."""

from dataclasses import replace

from companion.games.interface import Action, Choice, Setup, Step
from companion.games.treasure_takers.card_reports import OPEN, CardReports, treasure_choices
from companion.games.treasure_takers.castle import DONE, Happening, What
from companion.games.treasure_takers.edition import Edition
from companion.games.treasure_takers.state import Phase, Place, State

_REPORTS = {"hid": What.HID, "left": What.LEFT, "caught": What.CAUGHT, "freed": What.FREED}
_ROLL_FIRST = "A turn starts with a roll: roll the die before you move."
_OUT_OF_SIGHT = {
    Place.HIDING: "{} is hiding, and guards cannot see into hiding spaces.",
    Place.JAIL: "{} is already in jail.",
    Place.OUTSIDE: "{} is outside, and guards cannot see out of the castle.",
}
_SECTIONS = "First swap any section that has no treasure and no goblins."


class ReportedCastle:
    def __init__(self, setup: Setup, edition: Edition) -> None:
        self._setup = setup
        self._edition = edition
        self._cards = CardReports(setup, edition)

    def known(self, state: State) -> list[Happening] | None:
        # Stepping out is nearly always safe, so it costs no tap. The roll offers the exception.
        return [DONE] if state.phase in (Phase.LEAVE_HIDING, Phase.LEAVE_JAIL) else None

    def ask(self, state: State, step: Step) -> Step:
        if state.aside:
            return self._cards.ask(state, step)
        match state.phase:
            case Phase.JAIL_TRY | Phase.ROLL:
                step = self._before_rolling(state, step)
            case Phase.MOVE:
                step = self._moving(state, step)
            case Phase.WHEEL | Phase.GUARD_DIE:
                step = replace(step, hint=_SECTIONS)
            case Phase.CARD:
                done = Action("done", "Done", is_main=True, seat_button=step.seat)
                step = replace(step, actions=(done,))
            case Phase.GUARDS:
                step = self._guards(state, step)
            case _:
                return step
        return replace(step, actions=(*step.actions, OPEN))

    def answer(self, state: State, choice: Choice) -> list[Happening]:
        if state.aside or choice.id == OPEN.id:
            return self._cards.answer(state, choice)
        verb, _, number = choice.id.partition(":")
        if verb == "done":
            return [DONE]
        if verb == "took":
            return [Happening(What.TOOK, state.active.seat, (choice.amount or int(number),))]
        return [Happening(_REPORTS[verb], int(number) if number else state.active.seat)]

    def _before_rolling(self, state: State, step: Step) -> Step:
        reports = []
        refusal = _ROLL_FIRST
        if state.phase is Phase.JAIL_TRY:
            reports.append(Action("freed", "An item opened the jail", "Instead"))
            refusal = "A goblin in jail must escape before it can do anything else."
        elif state.came_from in (Place.HIDING, Place.JAIL):
            reports.append(Action("caught", "A guard saw me step out", "Instead"))
        moves = ["done", "hid", "left", "caught", "took"]
        moves += [f"took:{gold}" for gold in self._edition.token_values]
        refusals = {**step.refusals, **dict.fromkeys(moves, refusal)}
        return replace(step, actions=(*step.actions, *reports), refusals=refusals)

    def _moving(self, state: State, step: Step) -> Step:
        bag, ended = sum(state.active.bag), "The move ended early"
        treasure, entry = treasure_choices(self._edition, "took", "Took treasure")
        actions = (
            Action("done", "Done", is_main=True, seat_button=step.seat),
            *treasure,
            Action("hid", "Hid", ended),
            Action("left", f"Left and banked {bag}" if bag else "Left the castle", ended),
            Action("caught", "Caught", ended),
        )
        hint = f"{step.hint} End on a green ? to draw a card.".strip()
        return replace(step, hint=hint, actions=actions, entry=entry)

    def _guards(self, state: State, step: Step) -> Step:
        actions, refusals = [Action("done", "Guards have moved", is_main=True)], {}
        for player in self._setup.players:
            place, action_id = state.goblin_at(player.seat).place, f"caught:{player.seat}"
            if place is Place.CASTLE:
                label = f"{player.name} was caught"
                actions.append(Action(action_id, label, "Seen by a guard", seat_button=player.seat))
            else:
                refusals[action_id] = _OUT_OF_SIGHT[place].format(player.name)
        return replace(step, actions=tuple(actions), refusals=refusals)
