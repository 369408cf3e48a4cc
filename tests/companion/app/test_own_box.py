"""People's own box, from the corners and one tap to moves in the log."""

from itertools import islice

import pytest

from bench.family.players import Players
from tests.support import start
from tests.support.followed_box import FollowedBox


@pytest.mark.slow
@pytest.mark.parametrize("game", ["treasure-takers", "temple-raider"])
def test_a_family_plays_on_its_own_box_through_a_restart_of_the_camera(game, table, hub, clock):
    start(table, game=game, tracking="full", dealer="companion", pieces="camera", auto=True)
    box = FollowedBox(hub, clock.advance, "plain", seed=3)
    assert "The table is set up" in hub.board.view["message"]
    box.say_that_it_is_set_up()
    assert hub.board.sight.unlearnt == () and hub.corners.looks.of(box.kit.name)
    players = Players(hub, box, seed=3)
    moves = players.moves()  # it raises if the companion's game parts from theirs
    assert len(list(islice(moves, 12))) == 12
    box.restart_camera()
    assert hub.board.sight.unlearnt == ()
    assert len(list(islice(moves, 12))) == 12
    assert players.counts.taps.total() <= 3, players.counts.taps
