"""What must hold for every game, at every step."""

import json
import random

import pytest

from companion import play
from companion.games import GAMES
from companion.games.interface import FOR_ME, Choice
from companion.new_game import NewGame, checked
from tests.support import NAMES
from tests.support.draft_game import DraftGame

ALL = {**GAMES, DraftGame.name: DraftGame}
TABLES = [(name, count) for name, game in ALL.items() for count in game.player_counts]


def play_out(name, count, seed):
    rules, setup = checked(NewGame(game=name, players=NAMES[:count]), ALL)
    game, rng = rules(setup, DraftGame.or_stand_in(rules)), random.Random(seed)
    position = play.opening(game, seed)
    for _ in range(20_000):
        assert json.loads(json.dumps(position.state)) == position.state
        state = play.state_of(game, position)
        step = game.step(state)
        assert step == game.step(state) and state == play.state_of(game, position)
        assert all(n >= 0 for one in game.view(state, None).standings for n in one.totals.values())
        if step.is_over:
            assert step.winners
            return
        ids = [action.id for action in step.actions]
        buttons = [action.seat_button for action in step.actions if action.seat_button]
        assert len(set(ids)) == len(ids) and len(set(buttons)) == len(buttons)
        assert sum(action.is_main for action in step.actions) <= 1
        assert (FOR_ME in ids) == (step.chance is not None)
        given = Choice(rng.choice(ids))
        if step.dice and rng.random() < 0.6:
            given = play.Roll(tuple(rng.choices(step.dice.options, k=step.dice.count)))
        elif step.entry and rng.random() < 0.1:
            given = Choice(step.entry.id, rng.randint(step.entry.least, 300))
        after = play.advance(game, seed, position, given)
        assert after == play.advance(game, seed, position, given)
        position = after[0]
    pytest.fail(f"seed {seed} never ended")


@pytest.mark.parametrize(("name", "count"), TABLES)
def test_random_games_end(name, count):
    for seed in range(8):
        play_out(name, count, seed)


@pytest.mark.slow
@pytest.mark.parametrize(("name", "count"), TABLES)
def test_many_random_games_end(name, count):
    for seed in range(8, 200):
        play_out(name, count, seed)
