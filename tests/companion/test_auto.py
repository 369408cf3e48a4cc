"""What the companion does without being asked, and games with no box."""

import json
import random

import pytest

from bench._games import BOARD_GAMES
from companion.archive import saves
from companion.engine._implied import implied_at
from companion.engine.inputs import Match, Reseat, SetAuto, Touch
from companion.errors import IllegalError
from companion.games.interface import Choice
from companion.panel.controller import Press
from companion.views import table_view
from tests.support import NAMES, play, sensible, start
from tests.support.castle import Castle
from tests.support.tableau import Tableau

DEALT = {"tracking": "full", "dealer": "companion"}


def kinds(now):
    return [happening.kind for happening in now.happenings]


def to_the_last_move(table, *first, **options):
    """Bob has thrown a 2, and his move ends the first round."""
    start(table, "starts:1", *first, **{"auto": True, **DEALT, **options})
    for roll in (1, 2):
        while not table.now.step.dice:
            play(table, sensible(table.now))
        play(table, roll)
    return table.now


def test_a_request_is_as_before_unless_it_asks(client):
    view = client.post("/api/games", json={"game": "temple-raider", "players": NAMES}).json
    assert (view["auto"], view["pieces"], view["rematch_auto"]) == (False, "table", True)
    view = client.post(
        "/api/games", json={"game": "temple-raider", "players": NAMES, "auto": False}
    ).json
    assert not view["rematch_auto"]


@pytest.mark.parametrize(
    ("asked", "words"),
    [
        ({"pieces": "camera", "tracking": "light"}, "under the camera need full tracking"),
        ({"pieces": "screen", "tracking": "light"}, "need full tracking"),
        ({"pieces": "floor"}, "pieces"),
        ({"auto": "yes"}, "auto"),
    ],
)
def test_a_way_to_play_that_cannot_be_is_refused_by_name(client, table, asked, words):
    answer = client.post("/api/games", json={"game": "temple-raider", "players": NAMES, **asked})
    assert words in answer.json["error"] and table.now.open_game is None


def test_with_no_box_the_companion_keeps_the_board_and_deals(client, table):
    view = table_view(start(table, pieces="screen", dealer="table"))
    assert (view["tracking"], view["dealer"], view["step"]) == ("full", "companion", "first-player")
    refusal = client.post("/api/light", json={"revision": view["revision"]}).json["error"]
    assert "pieces are on the screen" in refusal


def test_the_end_of_a_round_is_one_revision_and_one_undo(table):
    before = to_the_last_move(table)
    after = play(table, sensible(before))
    assert {"moved", "wheel", "card", "guards"} <= set(kinds(after))
    assert (after.revision, after.step.name, after.step.seat) == (before.revision + 1, "roll", 1)
    assert table.undo(after.revision).step == before.step
    assert play(table, sensible(before)).happenings == after.happenings


def test_what_must_be_copied_stays_until_the_next_input_and_comes_back_with_an_undo(table):
    view = table_view(play(table, sensible(to_the_last_move(table))))
    (steps,) = (one["amount"] for one in view["happenings"] if one["kind"] == "guards")
    assert view["to_copy"][-1].startswith(f"Move every guard {steps} space")
    assert not any("Bob moved" in line for line in view["to_copy"])
    assert {len(guard["trail"]) for guard in view["board"]["guards"]} == {steps + 1}
    later = table_view(play(table, 3))
    assert not later["to_copy"] and {len(g["trail"]) for g in later["board"]["guards"]} == {1}
    again = table_view(table.undo(table.now.revision))
    assert (again["to_copy"], again["board"]) == (view["to_copy"], view["board"])


def test_the_moves_of_a_shortcut_are_not_listed_to_be_made_again(table):
    start(table, "starts:1", (3, 4, 5), game="temple-raider", bots=[1], auto=True, **DEALT)
    for _ in range(2):
        play(table, next(a.id for a in table.now.open_game.waiting.shortcuts if "move" in a.id))
    lines = table_view(table.now)["to_copy"]
    assert lines[0].startswith("Bob") and not any("Ann's relic 4 went down" in s for s in lines)


@pytest.mark.parametrize("is_thrown", [True, False])
def test_a_bots_draft_is_listed_only_if_the_dice_lie_on_the_table(table, is_thrown):
    start(table, "starts:1", game="temple-raider", bots=[1], auto=True, **DEALT)
    play(table, (3, 4, 5) if is_thrown else "for-me")
    while not any(
        one.kind == "drafted" and one.seat != 1
        for one in table.now.open_game.head.position.happenings
    ):
        play(table, sensible(table.now))
    lines = table_view(table.now)["to_copy"]
    assert any(line.startswith(("Bob took", "Bob gets")) for line in lines) == is_thrown


def test_a_head_start_is_listed_for_the_player_whose_roll_settled_it(table):
    start(table, game="temple-raider", bots=[0], auto=True, **DEALT)
    assert "Bob's relic 2 went down to step 2." in table_view(play(table, 1))["to_copy"]


def test_a_card_that_is_only_text_is_carried_out_before_the_guards_move():
    game = Castle("", "", auto=True).match({"turn": "Spinning the wheel"})
    game.do(Choice(game.step.entry.id, name="Teleport"))
    assert game.step.prompt.endswith("carry out Teleport at the table.")
    assert "guard die" not in game.told and "guard die" in game.do("done").told


def test_the_next_roll_does_not_give_the_coming_card_away():
    waits = 0
    for seed in (21, 23):  # in each, one card would leave its drawer with no item to ask about
        game = Tableau("treasure-takers", 3, seed=seed, pieces="screen", auto=True)
        for _ in range(250):
            if (step := game.step).is_over:
                break
            if step.prompt.endswith("draw a card."):
                waits += 1
                waiting = game.play.waiting(game.position)
                assert not implied_at(game.play, game.position, waiting).roll
            game.do(game.ids[0] if step.chance else game.game.bot(game.state, step, 0))
    assert waits


def test_a_misread_throw_can_be_corrected_after_the_wheel_has_spun_unasked(table):
    spun = start(table, "starts:1", 4, "done", 2, "took:200", "done", auto=True)
    now = table.correct(spun.revision, (5,))
    assert "Bob rolled 5. Bob took 200 gold." in now.open_game.head.sentence
    assert now.step == spun.step and "wheel" in kinds(now)


def test_in_light_tracking_the_card_and_the_guards_are_one_step(table):
    now = start(table, "starts:1", 4, "took:200", "done", 2, "done", auto=True)
    assert now.step.prompt == "Bob, draw a card and carry it out. Then move every guard 2 spaces."
    robbed = next(a for a in table_view(now)["shortcuts"] if a["label"] == "Ann robbed of 200")
    view = table_view(play(table, robbed["id"], "caught:1"))
    assert [player["totals"]["Bag"] for player in view["players"]] == [0, 200]
    assert play(table, "done").step.prompt == "Ann, roll 4 or more to escape from jail."


def test_a_goblin_that_hid_unreported_can_be_seen_stepping_out(table):
    now = start(table, "starts:1", 4, "done", 2, "done", "done", "caught", auto=True)
    assert now.step.prompt == "Ann, roll 4 or more to escape from jail."


@pytest.mark.parametrize("way", [{"auto": True}, {"pieces": "screen"}])
def test_going_on_tells_nobody_which_item_is_held(table, way):
    """A padlock cannot be used in a turn, and does not stop a capture."""
    seen = []
    for item in ("Padlock", "Spring Boots", "Invisibility Potion"):
        start(table, "starts:1", Match({"item:1:0": item}), **DEALT, **way)
        rng, views = random.Random(1), []
        while not any(view["step"] == "safeguard" for view in views):
            views.append(table_view(table.now, "nobody"))
            play(table, rng.choice(views[-1]["actions"] or table_view(table.now)["actions"])["id"])
        fields = ("step", "prompt", "actions", "next_roll", "lift_implies", "due_has_secrets")
        seen.append([[view[field] for field in fields] for view in views])
    assert seen[0] == seen[1] == seen[2] and ["item"] in [step[:1] for step in seen[0]]


def test_the_next_dice_answer_only_the_question_about_items_that_is_on_show(table):
    start(table, "starts:1", Match({"item:1:0": "Padlock"}), auto=True, **DEALT)
    while table.now.step.prompt != "Ann, draw a card.":
        green = [action.id for action in table.now.step.actions if "card" in action.marks]
        play(table, green[0] if green else sensible(table.now))
    implied = table.now.open_game.implied
    assert (len(implied.moves), implied.step.seat) == (1, 1) and not implied.roll


def test_a_tap_on_a_space_means_the_way_past_most_treasure_and_the_other_stays_legal(table):
    def poorer_ways(actions):
        ends = [place for action in actions for place in action.targets]
        return [a for a in actions if a.route and not a.targets and ends.count(a.route[-1]) == 1]

    start(table, "starts:1", auto=True, **DEALT)
    while not (plain := poorer_ways(table.now.step.actions)):
        play(table, sensible(table.now))
    before = table.now
    richer = kinds(play(table, Touch(plain[0].route[-1]))).count("treasure")
    table.undo(table.now.revision)
    assert table.now.step == before.step
    assert kinds(play(table, plain[0].id)).count("treasure") < richer


def test_bots_play_within_the_input_before_them_and_undo_goes_past_them(table):
    before = start(table, "starts:1", 1, players=3, bots=[1, 2], auto=True, **DEALT)
    while table.now.step.name != "roll":
        before, _ = table.now, play(table, sensible(table.now))
    lines = " ".join(table_view(table.now)["to_copy"])
    assert "Bob moved" in lines and "Cy moved" in lines and table.now.step.seat == 1
    assert table.undo(table.now.revision).open_game.state == before.open_game.state


def test_people_draft_from_the_dice_of_a_bot_that_rolled_after_their_own_throw(table):
    start(table, game="temple-raider", players=3, bots=[0, 1], auto=True, **DEALT)
    view = table_view(play(table, 1))
    assert view["seat"] == 3 and len(view["dice"]) == 4


def test_bots_on_their_own_wait_to_be_watched(table):
    now = start(table, "bot", "bot", "bot", bots=[0, 1], pieces="screen", auto=True)
    assert now.step.name == "bot" and "Play" not in now.step.prompt
    assert play(table, Reseat(1, "person")).step.name != "bot"


def test_auto_can_be_switched_in_mid_game_and_undone(client, table):
    waiting = start(table, "starts:1", 4, "done", 2, "done")
    view = client.post("/api/auto", json={"revision": waiting.revision, "on": True}).json
    assert view["auto"] and view["step"] == "guards"
    with pytest.raises(IllegalError, match="already switched on"):
        play(table, SetAuto(True))
    off = play(table, SetAuto(False))
    assert off.step.prompt == view["prompt"] and not table_view(off)["rematch_auto"]
    table.undo(table.undo(off.revision).revision)
    assert table.now.step == waiting.step and not table_view(table.now)["auto"]


def test_the_next_roll_can_be_typed_with_no_done_before_it(client, table):
    now = start(table, "starts:1", 4, auto=True)
    assert table_view(now)["next_roll"] == {"seat": 3, "count": 1, "faces": [1, 2, 3, 4, 5, 6]}
    wrong = client.post("/api/dice/next", json={"revision": now.revision, "values": [7]})
    assert wrong.status_code == 422 and table.now is now
    view = client.post("/api/dice/next", json={"revision": now.revision, "values": [5]}).json
    assert (view["prompt"], view["next_roll"]) == ("Bob, move 5 spaces.", None)
    early = client.post("/api/dice/next", json={"revision": view["revision"]})
    assert early.json["error"] == "The next roll must wait for this: Bob, move 5 spaces."


@pytest.mark.parametrize("is_backup", [False, True])
def test_a_game_file_and_the_panels_rematch_keep_both(hub, table, clock, is_backup):
    start(table, "starts:1", "for-me", pieces="screen", auto=True)
    file = saves.export_game(table, is_backup=is_backup)
    imported = table_view(saves.import_game(table, file, is_trusted=is_backup))
    for press in (Press("action", True), Press("action", True), Press("action")):
        hub.panel.press(press)
    rematch = table_view(table.now)
    assert rematch["game_id"] > imported["game_id"]
    assert {(view["pieces"], view["auto"]) for view in (imported, rematch)} == {("screen", True)}


def test_a_file_from_before_these_choices_opens_without_them(table):
    start(table, "starts:1")
    file = json.loads(saves.export_game(table))
    for field in ("pieces", "auto", "is_auto_chosen"):
        del file["setup"][field]
    view = table_view(saves.import_game(table, json.dumps(file).encode()))
    assert (view["pieces"], view["auto"], view["rematch_auto"]) == ("table", False, True)


@pytest.mark.parametrize("way", [{"auto": True}, {"pieces": "screen"}], ids=str)
@pytest.mark.parametrize("name", BOARD_GAMES)
def test_the_game_is_the_one_that_tapping_through_would_give(name, way):
    """So no choice is made for anyone: the twin that waits is only ever told its one answer."""
    quick, slow = (Tableau(name, 3, bots=[2], **DEALT, **more) for more in (way, {}))
    rng, told = random.Random(3), (quick.told.split(), slow.told.split())
    for _ in range(120):
        while slow.step.name != quick.step.name or len(told[1]) < len(told[0]):
            assert len(slow.ids) == 1 or slow.step.name == "wheel"
            told[1].extend(slow.do(slow.ids[0]).told.split())
        assert told[0] == told[1]
        assert set(quick.ids) == {one for one in slow.ids if not one.startswith("picked")}
        if quick.step.is_over:
            break
        move = Choice(rng.choice(quick.ids))
        for game, words in zip((quick, slow), told, strict=True):
            words.extend(game.do(move).told.split())


def test_a_remark_is_never_listed_as_work_of_its_own(table):
    start(table, players=4, bots=[1, 2, 3], auto=True, seed=7, **DEALT)
    lines = []
    while not any("Nothing happened." in line for line in lines):
        lines = table_view(play(table, sensible(table.now)))["to_copy"]
    (line,) = (line for line in lines if "Nothing happened." in line)
    assert " drew " in line and line.endswith(". Nothing happened.")
