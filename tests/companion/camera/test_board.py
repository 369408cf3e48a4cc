"""What the camera over the board does in any game. The castle is the one that seed 7 deals."""

import random
import threading
from copy import deepcopy

import pytest

from companion.app._board_link import BoardLink
from companion.camera._board import follower
from companion.engine._trials import Trials
from companion.engine.inputs import DropToLight, Match
from companion.errors import StorageError
from companion.games.interface import Choice
from tests.support import play, start
from tests.support.pages import FULL
from tests.support.watched import Watched
from vision._sights import BoardSight

ANN, BOB = "goblin-1", "goblin-3"
TOO_FAR = "That is 4 spaces, and you rolled 3."


@pytest.fixture
def castle(hub, clock):
    return Watched(hub, clock)


def action_for(castle, label):
    return next(action.id for action in castle.table.now.step.actions if action.label == label)


def go_too_far(castle):
    castle.throw([3])
    castle.move((ANN, None, "Library c1"))
    castle.wait(2)
    assert (castle.state, castle.message) == ("illegal", TOO_FAR)


def end_the_round(castle):
    castle.throw([3])
    castle.move((ANN, None, "Library d1"))
    castle.throw([3])
    castle.move((BOB, None, "Vault g2"))
    castle.wait(4)


def test_a_move_is_logged_with_no_tap(castle):
    castle.throw([3])
    castle.move((ANN, None, "Library d1"))
    assert castle.prompt == "Bob, roll to enter the castle." and castle.agrees
    assert castle.table.now.open_game.head.source == "camera"


def test_a_piece_that_rests_on_its_way_is_not_called_illegal_until_it_has_lain_long(castle):
    castle.throw([3])
    castle.move((ANN, None, "Library f1"))
    castle.wait(11)
    assert (castle.prompt, castle.state) == ("Ann, move 3 spaces.", "following")
    castle.wait(1)
    assert castle.state == "illegal" and castle.message.startswith("That is 1 space, and you")
    castle.move((ANN, "Library f1", "Library d1"))
    assert castle.agrees and "Ann moved to Library d1" in castle.story


def test_a_player_may_think_again_until_the_next_throw(castle):
    castle.throw([3])
    castle.move((ANN, None, "Library d1"))
    castle.move((ANN, "Library d1", "Library g1"))
    castle.wait(2)
    assert castle.agrees and "Ann hid" in castle.story and "d1" not in castle.story


def test_a_move_that_is_first_seen_after_the_next_throw_comes_before_it(castle):
    castle.throw([3])
    castle.throw([1])
    assert castle.prompt == "Ann, move 3 spaces."
    castle.move((ANN, None, "Library d1"), (BOB, None, "Vault f1"))
    castle.wait(4)
    assert "Ann moved to Library d1. Bob rolled 1. Bob moved to Vault f1." in castle.story


def test_an_illegal_move_is_shown_with_its_rule_until_it_is_put_back(castle):
    go_too_far(castle)
    view = castle.board.view
    assert (view["topic"], list(view["outlines"])) == ("moving", ["Library c1"])
    assert castle.prompt == "Ann, move 3 spaces."
    castle.move((ANN, "Library c1", None))
    assert castle.agrees


def test_an_illegal_move_that_is_kept_matches_the_table_and_ends_the_move(castle):
    go_too_far(castle)
    castle.answer("Keep it")
    assert castle.agrees and castle.prompt == "Bob, roll to enter the castle."
    castle.undo()
    assert castle.prompt == "Ann, move 3 spaces."


def test_a_rule_that_is_passed_over_does_not_hold_the_game_up(castle):
    go_too_far(castle)
    castle.throw([2])
    assert castle.agrees and castle.prompt == "Bob, move 2 spaces."


def test_an_illegal_move_is_still_noticed_if_the_next_player_throws_at_once(castle):
    castle.throw([3])
    castle.move((ANN, None, "Library c1"))
    castle.throw([2])
    castle.wait(2)
    assert castle.message == TOO_FAR
    castle.move((ANN, "Library c1", "Library d1"))
    assert castle.agrees and castle.prompt == "Bob, move 2 spaces."


def test_a_rule_is_published_once_however_long_the_piece_lies_there(castle, hub, monkeypatch):
    go_too_far(castle)
    told = []
    monkeypatch.setattr(hub.feed, "publish", lambda message: told.append(castle.message))
    for _ in range(3):
        castle.wait(30)
    assert not told


def test_tapping_works_while_a_rule_is_on_show(castle):
    go_too_far(castle)
    play(castle.table, action_for(castle, "Library d1"))
    castle.wait(30)
    assert castle.prompt == "Bob, roll to enter the castle."
    assert castle.pointers == ["Move Ann's goblin from Library c1 to d1."]


def test_a_tapped_move_is_only_waiting_to_be_copied(castle):
    castle.throw([3])
    play(castle.table, action_for(castle, "Library d1"))
    castle.wait(30)
    assert (castle.state, castle.pointers) == ("copying", ["Put Ann's goblin on Library d1."])
    castle.copy()
    assert castle.agrees


def test_it_points_at_each_guard_until_the_table_agrees(castle):
    end_the_round(castle)
    assert castle.state == "copying" and len(castle.pointers) == 4
    assert "Move a guard from Library b3 to c2, facing d2." in castle.pointers
    right = dict(castle.board.expected)
    right["Library b2"] = right.pop("Library c2")
    castle.set_pieces(right)
    castle.wait(30)
    assert castle.state == "copying"
    assert castle.pointers == ["Move a guard from Library b2 to c2, facing d2."]
    castle.copy()
    assert castle.agrees


def test_a_step_that_waits_for_the_guards_needs_no_tap(hub, clock):
    castle = Watched(hub, clock, is_begun=False, auto=False)
    castle.wait(2)
    play(castle.table, "starts:1", Match({"turn": "Rolling the guard die"}))
    castle.throw([2])
    castle.wait(30)
    assert castle.prompt == "Move every guard 2 spaces, as shown."
    castle.copy()
    assert castle.prompt == "Ann, roll to enter the castle."


def test_after_an_undo_it_shows_what_to_move_and_does_not_make_the_move_again(castle):
    castle.throw([3])
    castle.move((ANN, None, "Library d1"))
    castle.undo()
    castle.wait(30)
    assert castle.prompt == "Ann, move 3 spaces."
    assert (castle.state, castle.pointers) == ("copying", ["Take Ann's goblin off Library d1."])
    castle.move((ANN, "Library d1", None))
    assert castle.agrees
    castle.move((ANN, None, "Library d1"))
    assert castle.prompt == "Bob, roll to enter the castle."


def test_after_an_undo_the_piece_may_go_straight_to_its_new_space(castle):
    castle.throw([3])
    castle.move((ANN, None, "Library d1"))
    castle.undo()
    castle.move((ANN, "Library d1", "Library g1"))
    assert castle.agrees and "Ann hid" in castle.story


def test_a_resumed_game_takes_nothing_on_the_table_for_a_move(castle, table):
    castle.throw([3])
    saved = table.now.open_game.head.game_id
    start(table)
    assert castle.board.view is None
    castle.move((ANN, None, "Library d1"), ("token-3", "Library a1", None))
    table.resume(saved)
    castle.wait(30)
    assert castle.prompt == "Ann, move 3 spaces."
    assert castle.pointers == [
        "Take Ann's goblin off Library d1.",
        "Put a tier 3 token on Library a1.",
    ]
    castle.copy()
    assert castle.agrees


@pytest.mark.parametrize(
    ("sight", "words"), [(None, "has no picture"), (BoardSight(9), "cannot see the board")]
)
def test_a_lost_or_covered_camera_is_a_notice_and_play_goes_on_by_taps(castle, sight, words):
    castle.board.see(sight)
    assert castle.state == "looking" and words in castle.message
    castle.throw([3])
    play(castle.table, action_for(castle, "Library d1"), 3)
    castle.move((ANN, None, "Library d1"))
    assert castle.agrees and castle.prompt == "Bob, move 3 spaces."


def test_a_move_that_was_made_under_a_cover_is_read_when_it_is_lifted(castle):
    castle.throw([3])
    castle.board.see(BoardSight(9))
    castle.move((ANN, None, "Library d1"))
    assert castle.agrees


def test_a_reader_is_never_taught_from_a_sight_of_a_camera_that_has_stopped(castle):
    assert castle.board.agreed == (castle.board.sight.serial, castle.lying)
    castle.board.see(None)
    assert castle.board.agreed is None


def test_the_link_to_the_camera_gives_the_follower_its_time(castle, hub, clock):
    link = BoardLink(hub)
    link.news()
    castle.copy()
    castle.throw([3])
    castle.move((ANN, None, "Library c1"))
    clock.advance(2)
    assert castle.state == "following"
    link.news()
    assert castle.message == TOO_FAR


def test_it_falls_silent_in_light_tracking(castle):
    play(castle.table, DropToLight())
    castle.move((ANN, None, "Library d1"))
    assert castle.board.view is None


def test_a_move_that_cannot_be_saved_is_reported(castle, monkeypatch):
    def refuse(row):
        raise StorageError("The disk is full.")

    castle.throw([3])
    with monkeypatch.context() as patch:
        patch.setattr(castle.table.log, "append", refuse)
        castle.move((ANN, None, "Library d1"))
    assert (castle.prompt, castle.message) == ("Ann, move 3 spaces.", "The disk is full.")
    castle.move()
    assert castle.agrees and castle.prompt == "Bob, roll to enter the castle."


def test_a_tap_gets_in_while_a_sight_is_being_searched_and_outranks_it(castle, monkeypatch):
    castle.throw([3])
    hide, after = action_for(castle, "Hide in Library g1"), Trials.after

    def tapped_meanwhile(*arguments):
        monkeypatch.undo()
        finger = threading.Thread(target=play, args=(castle.table, hide), daemon=True)
        finger.start()
        finger.join(60)
        assert not finger.is_alive()
        return after(*arguments)

    monkeypatch.setattr(Trials, "after", tapped_meanwhile)
    castle.move((ANN, None, "Library d1"))
    assert "Ann hid" in castle.story and "d1" not in castle.story


def test_a_search_that_is_given_up_says_so(castle, monkeypatch):
    castle.throw([3])
    monkeypatch.setattr(follower, "MOST_TRIED", 0)
    castle.move((ANN, None, "Library d1"))
    castle.wait(2)
    assert castle.state == "looking" and "tap what was played" in castle.message
    play(castle.table, action_for(castle, "Library d1"))
    assert castle.agrees


def test_a_trial_shares_what_its_move_left_alone_and_never_changes_the_one_before(table):
    start(table, "starts:1", (2, 3, 4, 5, 6), game="temple-raider", players=4, **FULL)
    open_game = table.now.open_game
    trials = Trials(open_game.engine, {}, 200)
    run, luck = trials.at(open_game.head.position), random.Random(1)
    while not run.step.chance:
        before = deepcopy((run.state, run.luck))
        other = trials.after(run, Choice(luck.choice(run.step.actions).id))
        assert (run.state, run.luck) == before and other.state != run.state
        assert any(a is b for a, b in zip(run.state.raiders, other.state.raiders, strict=True))
        assert other.looks == other.game.by_hand.looks(deepcopy(other.state))
        run = other
    assert run.moves > 3


def test_trials_that_wait_at_the_same_step_share_it(table):
    start(table, "starts:1", (2, 3, 4, 5, 6), game="temple-raider", players=4, **FULL)
    open_game = table.now.open_game
    trials = Trials(open_game.engine, {}, 2000)
    runs = [trials.at(open_game.head.position)]
    for _ in range(3):
        runs = [trials.after(run, Choice(one.id)) for run in runs for one in run.step.actions]
    steps = [run.step for run in runs]
    assert steps == [run.game.step(run.state) for run in runs]
    assert len(steps) > len(set(steps)) == len(set(map(id, steps)))
