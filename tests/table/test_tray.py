"""What tray events mean at each step."""

import itertools
import json

import pytest

from companion.corrections import keep_frame
from companion.errors import IllegalError
from companion.inputs import Match
from tests.support import play, start
from vision.events import DieReading, TrayDie, TrayEvent

_ids = itertools.count(1)


def dice(*values, doubt=""):
    return tuple(
        TrayDie(n := next(_ids), DieReading(v, 50 * n, 50, 30, 0.9, doubt)) for v in values
    )


def throw(room, *values, doubt="", lying=(), **more):
    thrown = dice(*values, doubt=doubt)
    room.camera.see(TrayEvent(0, lying + thrown, arrived=thrown, **more))
    return thrown


def knock(room, die, value, others=()):
    turned = (TrayDie(die.id, dice(value)[0].reading),)
    room.camera.see(TrayEvent(0, (*others, *turned), changed=turned))


def test_a_clean_roll_is_logged_with_no_tap_and_an_idle_die_is_ignored(room, table):
    start(table, players=1)
    throw(room, 4, lying=dice(6))
    assert (table.now.step.prompt, table.now.sitting.head.source) == (
        "Ann, move 4 spaces.",
        "camera",
    )
    assert room.tray.offer is None


def test_a_throw_with_no_game_is_nothing(room, table):
    throw(room, 4)
    assert start(table).revision == 1 and room.tray.offer is None


@pytest.mark.parametrize("doubt", ["unclear", "not lying clear", "cut off", "may not be a die"])
def test_a_doubtful_die_is_asked_about_and_never_logged(room, table, doubt):
    before = start(table, players=1)
    throw(room, 4, doubt=doubt)
    offer = room.tray.offer
    assert table.now is before and offer.message.startswith("Check the tray")
    assert (offer.values, offer.dice[0].doubt) == ((4,), doubt)


def test_throwing_again_or_typing_settles_the_question(room, table):
    start(table, players=3)
    throw(room, 4, doubt="unclear")
    throw(room, 2)
    assert table.now.thrown == (2,)
    throw(room, 4, doubt="unclear")
    assert play(table, 5).thrown == (5,) and room.tray.offer is None


def test_too_many_dice_are_asked_about_and_lifting_one_offers_the_other(room, table):
    before = start(table, players=1)
    first, second = throw(room, 2, 5)
    assert (
        room.tray.offer.message == "Check the tray: the camera sees 2 dice, and this roll takes 1."
    )
    assert room.tray.offer.values == ()
    room.camera.see(TrayEvent(0, (second,), left=(first,)))
    assert table.now is before and room.tray.offer.values == (5,)


def test_dice_rolled_one_after_another_add_up(room, table):
    start(table, "starts:1", game="temple-raider", players=4)
    lying = throw(room, 3, 3)
    lying += throw(room, 6, lying=lying)
    assert room.tray.offer.message == "Check the tray: waiting for 2 more dice."
    throw(room, 4, 5, lying=lying)
    assert table.now.thrown == (3, 3, 4, 5, 6)


def test_one_cocked_die_of_five_can_be_rolled_again(room, table):
    start(table, "starts:1", game="temple-raider", players=4)
    good, cocked = dice(1, 2, 3, 4), dice(5, doubt="not lying clear")
    room.camera.see(TrayEvent(0, good + cocked, arrived=good + cocked))
    throw(room, 6, lying=good, left=cocked)
    assert table.now.thrown == (1, 2, 3, 4, 6)


def test_the_next_throw_ends_a_turn_that_has_nothing_to_report(room, table):
    start(table, "starts:1", 3)
    throw(room, 6)
    assert (table.now.step.prompt, room.tray.offer) == ("Bob, move 6 spaces.", None)
    now = play(table, "card", "gain:1", "gold:200")  # which Ann forgot
    assert (now.sitting.state.goblin_at(1).gold, now.step.prompt) == (200, "Bob, move 6 spaces.")


@pytest.mark.parametrize("thrown", [{"doubt": "unclear"}, {}])
def test_a_doubtful_throw_or_one_before_the_wheel_ends_no_turn(room, table, thrown):
    before = start(table, "starts:1", 3, *(() if thrown else ("done", 3)))
    throw(room, 6, **thrown)
    assert table.now is before and room.tray.offer.kind == "held"


def test_an_early_throw_is_held_and_offered_when_the_roll_falls_due(room, table):
    start(table, "done", "starts:1", 1, tracking="full", dealer="companion", seed=3)
    assert table.now.step.name == "move"
    throw(room, 6)
    assert (room.tray.offer.kind, room.tray.offer.values) == ("held", ())
    assert play(table, "go:0").step.name == "roll"
    assert room.tray.offer.values == (6,)
    play(table, "for-me")
    assert room.tray.offer is None  # it is not kept for a later roll


def test_dice_thrown_partly_before_the_roll_is_due_are_offered_with_the_rest(room, table):
    start(table, "starts:1", (1, 2, 3), game="temple-raider")
    lying = throw(room, 6, 6)
    before = play(table, "next")
    throw(room, 5, lying=lying)
    assert table.now is before and room.tray.offer.values == (5, 6, 6)


def test_a_stray_early_die_is_no_part_of_a_roll_that_is_whole_without_it(room, table):
    start(table, "starts:1", (1, 2, 3), game="temple-raider")
    lying = throw(room, 6)
    play(table, "next")
    lying += throw(room, 4, lying=lying)
    throw(room, 2, 5, lying=lying)
    assert table.now.thrown == (2, 4, 5)


@pytest.mark.parametrize("way", ["undo", "it is my turn"])
def test_a_held_throw_outlasts_putting_the_game_right(room, table, way):
    start(table, "done", "starts:1", 1, tracking="full", dealer="companion", seed=3)
    throw(room, 6)
    table.undo(table.now.revision) if way == "undo" else play(table, Match({"turn": "Bob"}))
    assert (table.now.step.name, room.tray.offer.values) == ("roll", (6,))


def test_a_reading_can_be_accepted_after_the_roller_has_taken_two_dice(room, table):
    start(table, "starts:1", game="temple-raider")
    thrown = throw(room, 1, 2, 3, doubt="unclear")
    room.camera.see(TrayEvent(0, thrown[2:], left=thrown[:2]))
    assert room.tray.offer.values == (1, 2, 3)
    room.camera.see(TrayEvent(0, (), left=thrown[2:]))
    assert room.tray.offer is None


def test_dice_that_went_while_the_camera_was_away_add_up_to_nothing(room, table):
    before = start(table, "starts:1", game="temple-raider")
    throw(room, 1, 2)
    throw(room, 3)
    assert table.now is before and len(room.tray.offer.dice) == 1


def test_read_now_pressed_twice_is_not_the_next_players_roll(room, table):
    start(table, "starts:1")
    for _ in range(2):
        throw(room, 4, is_requested=True)
    assert table.now.step.prompt == "Ann, move 4 spaces."


def test_a_bump_is_asked_about_when_the_reading_was_accepted_by_a_tap(room, table):
    start(table, players=1)
    (die,) = throw(room, 4, doubt="unclear")
    play(table, 4)
    knock(room, die, 2)
    assert room.tray.offer.kind == "bump"


def test_a_die_put_back_is_no_early_throw_but_counts_when_a_roll_is_due(room, table):
    start(table, "starts:1", 3)
    throw(room, 3, is_return=True)
    assert room.tray.offer is None
    play(table, "done")
    throw(room, 3, is_return=True)
    assert table.now.step.prompt == "Bob, move 3 spaces."


def test_a_bump_asks_keep_or_roll_again(room, table):
    start(table, players=1)
    (die,) = throw(room, 4)
    knock(room, die, 2)
    assert room.tray.offer.message.endswith("Keep the roll, or roll again?")
    assert table.now.thrown == (4,)
    table.undo(table.now.revision)
    assert (table.now.step.name, room.tray.offer) == ("roll", None)


def test_a_players_correction_outranks_the_camera(room, table):
    start(table, players=1)
    (die,) = throw(room, 4)
    table.correct(table.now.revision, (5,))
    knock(room, die, 2)
    assert (table.now.thrown, room.tray.offer) == ((5,), None)


def test_a_die_knocked_over_while_a_roll_is_due_is_only_offered(room, table):
    before = start(table, players=1)
    knock(room, dice(1)[0], 2)
    assert table.now is before and room.tray.offer.values == (2,)


def test_read_now_on_an_empty_tray_says_so(room, table):
    start(table, players=1)
    throw(room, is_requested=True)
    assert "sees 0 dice" in room.tray.offer.message


def test_a_throw_that_cannot_be_saved_is_kept_for_another_try(room, table, log):
    start(table, players=1)
    log._db.execute("PRAGMA query_only = ON")
    throw(room, 4)
    assert "Could not save" in room.tray.offer.message and room.tray.offer.values == (4,)


def test_test_throws_are_tallied_and_kept_out_of_the_game(room, table):
    before = start(table, players=1)
    with pytest.raises(IllegalError, match="no test throw"):
        room.camera.correct_test((1,))
    room.camera.set_testing(True)
    throw(room, 4)
    throw(room, 2, doubt="unclear")
    room.camera.correct_test((3,))
    room.camera.correct_test((5,))
    tally = room.camera.tally
    assert (tally.throws, tally.unsure, tally.corrected, tally.latest) == (2, 1, 1, (5,))
    assert table.now is before
    play(table, 3)
    assert room.camera.tally is None


@pytest.mark.parametrize("is_on", [True, False])
def test_corrected_frames_are_kept_only_if_the_owner_asked(room, table, folder, is_on):
    room.settings.change({"keep_corrections": is_on})
    start(table, players=1)
    throw(room, 4, lying=dice(6))
    room.camera.note_frame(b"jpeg")
    table.correct(table.now.revision, (5,))
    assert folder.corrections.exists() == is_on
    if is_on:
        label = json.loads((folder.corrections / "photos.jsonl").read_text())
        assert (label["values"], (folder.corrections / label["file"]).read_bytes()) == (
            [5, 6],
            b"jpeg",
        )


def test_a_kept_frame_counts_each_die_once_when_they_were_thrown_in_turn(room, table, folder):
    room.settings.change({"keep_corrections": True})
    start(table, "starts:1", game="temple-raider")
    throw(room, 4, lying=throw(room, 1, 2))
    room.camera.note_frame(b"jpeg")
    table.correct(table.now.revision, (1, 2, 5))
    assert json.loads((folder.corrections / "photos.jsonl").read_text())["values"] == [1, 2, 5]


def test_the_oldest_kept_frames_make_room(folder):
    for value in range(1, 6):
        keep_frame(folder, b"x" * 100, [value], most=250)
    lines = (folder.corrections / "photos.jsonl").read_text().splitlines()
    assert [json.loads(line)["values"] for line in lines] == [[4], [5]]
    assert sorted(path.name for path in folder.corrections.glob("*.jpg")) == [
        "000004.jpg",
        "000005.jpg",
    ]
