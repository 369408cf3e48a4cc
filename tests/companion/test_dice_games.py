"""Yacht and the companion for any game, with the camera, the panel, the voice and the timer."""

import json
from contextlib import closing
from itertools import count

import pytest

from companion.archive import saves
from companion.engine.inputs import EndNow, Match
from companion.errors import MalformedError
from companion.hub import Hub
from companion.table import Table
from companion.views import table_view
from tests.support import play, start
from tests.support.panel import MockPanel
from vision.events import DieReading, TrayDie, TrayEvent

WEDGES = [{"label": f"<speak>Wedge {number}"} for number in range(1, 13)]


@pytest.fixture
def panel(hub, clock):
    with closing(MockPanel(hub, clock)) as panel:
        yield panel


class Hands:
    """Picks dice out of the tray and throws them, as the watcher reports that."""

    def __init__(self, hub):
        self.hub, self.lying, self.ids = hub, [], count(1)

    def throw(self, *values, leaving=()):
        kept, lifted = [], list(self.lying)
        for value in leaving:
            kept.append(next(die for die in lifted if die.reading.value == value))
            lifted.remove(kept[-1])
        if lifted:
            self.hub.tray.see(TrayEvent(next(self.ids), tuple(kept), left=tuple(lifted)))
        thrown = [TrayDie(next(self.ids), DieReading(value, 0, 0, 30, 1)) for value in values]
        self.lying = kept + thrown
        self.hub.tray.see(TrayEvent(next(self.ids), tuple(self.lying), tuple(thrown)))
        assert self.hub.tray.offer is None


def totals(table):
    return [next(iter(player["totals"].values())) for player in table_view(table.now)["players"]]


def speech(hub):
    return " ".join(words for _, words in hub.show.view()["speech"])


def dial(panel, *buttons):
    panel.press("action", held=2)
    for button in buttons:
        panel.press(f"seat{button}" if button else "action")


@pytest.mark.parametrize("auto", [False, True])
def test_with_the_camera_a_turn_of_yacht_is_one_tap(hub, table, auto):
    start(table, game="yacht", players=3, bots=[2], auto=auto)
    play(table, "starts:1")
    hands = Hands(hub)
    hands.throw(6, 2, 6, 3, 1)
    hands.throw(6, 2, 3, leaving=(6, 6))
    hands.throw(2, 2, leaving=(6, 6, 6))
    play(table, "score:full-house")
    hands.throw(1, 2, 3, 4, 4)
    hands.throw(4, leaving=(1, 2, 3, 4))  # the same face again is a roll too
    assert table.now.open_game.state.rolls == 2
    play(table, "score:small-straight")
    hands.throw(5, 5, 5, 5, 5)  # which also says that the bot's turn has been seen
    play(table, "score:yacht")
    assert totals(table)[:2] == [75, 30]
    story = table.log.story(table.now.revision)
    assert [line.source for line in story].count("player") == 2 + 3  # the start, and three turns


def test_a_misread_die_is_corrected_after_its_box_was_chosen(table):
    now = start(table, (6, 6, 6, 2, 1), "score:sixes", game="yacht", players=1)
    assert table.correct(now.revision, (6, 6, 6, 6, 1)) and totals(table) == [24]


def test_yacht_is_played_on_the_panel(panel, table):
    start(table, (1, 1, 3, 4, 5), "score:ones", (1, 2, 5, 5, 6), game="yacht", players=1)
    dial(panel, 1, 4, 0, 4, 0, 0, 0, 4, 0)  # the two fives stay
    assert table.now.open_game.head.held == (5, 5)
    panel.wait(0.1)
    assert panel.die == 5  # the dice are read out
    panel.wait(6)
    dial(panel, 2, 2, 2, 2)
    assert panel.wheel == [5]  # Fives keeps its number, though Ones is filled
    panel.press("action")
    assert table.now.open_game.state.card["fives"] >= 10
    while not table.now.step.is_over:
        panel.press("action")
        panel.press("seat1", after=7)
    assert len(table.now.open_game.state.card) == 13


def test_the_camera_reads_any_throw_and_the_voice_gives_its_sum(hub, table):
    start(table, game="any-game")
    assert table.now.open_game.line[-1].sentence.startswith("Ann and Bob sat down to play.")
    hands = Hands(hub)
    hands.throw(3, 4)
    assert "3 and 4" in speech(hub) and "7" in speech(hub) and "Bob" in speech(hub)
    hands.throw(5)
    assert "5" in speech(hub)
    hands.throw(*[2] * 9)
    assert "18" in speech(hub) and "2, 2" not in speech(hub)
    assert table_view(table.now)["dice"] == (2,) * 9


def test_any_game_is_played_on_the_panel(panel, hub, table):
    start(table, game="any-game", wedges=WEDGES, seed=3)
    dial(panel, 1, 1, 1, 0, 1, 1, 0, 0)
    panel.wait(1)
    assert (table.now.thrown, panel.seats, panel.die) == ((3, 2), [3], 5)
    panel.press("seat1")
    assert totals(table) == [1, 0]
    landed = set()
    for _ in range(6):
        dial(panel, 2, 2, 2, 2, 0)
        wedge, cue = table.now.step.wedge, hub.show.cues[0]
        assert hub.panel.is_in_suspense and cue.title == f"<speak>Wedge {wedge}"
        assert f"speak Wedge {wedge}" in speech(hub) and "<" not in speech(hub)
        panel.wait(cue.reveal + 0.1)
        assert panel.wheel == [cue.led]
        panel.wait(1)
        assert panel.wheel[0] + 8 * panel.die == wedge
        landed.add(wedge > 8)
    assert landed == {False, True}
    play(table, EndNow())
    dial(panel, 0)
    assert len(table.now.open_game.game.setup.wedges) == 12 and not table.now.step.is_over


def test_the_timer_follows_the_turn_and_rings_once(hub, table, clock, panel, client):
    def timer(order=None):
        view = client.post("/api/timer", json={"do": order}) if order else client.get("/api/table")
        found = view.json["devices"]["timer"]
        return found["label"], found["left"], found["running"]

    start(table, game="any-game", house_rules={"timer": 30})
    clock.advance(100)
    assert timer() == ("Ann", 30, False)
    play(table, 4)
    clock.advance(10)
    revision = play(table, "plus:1").revision
    assert timer("pause") == ("Bob", 20, False)
    clock.advance(100)
    assert timer("start") == ("Bob", 20, True) and table.now.revision == revision
    assert panel.wait(19.5) == pytest.approx(0.5) and not panel.is_sounding
    panel.wait(0.5)
    assert panel.is_sounding and timer() == ("Bob", 0, False) and table.now.step.seat == 3
    panel.wait(2)
    assert not panel.is_sounding and timer("restart") == ("Bob", 30, True)
    assert Hub(Table(table.log), hub.folder, clock).timer.view["running"] is False
    assert client.post("/api/timer", json={"do": "explode"}).status_code == 400
    play(table, EndNow())
    assert client.post("/api/timer", json={"do": "start"}).status_code == 422


SAVED = {
    "yacht": ({"bots": [1]}, ["starts:1", (1, 2, 3, 4, 4), "hold:44"], {"rolls": 9}),
    "any-game": ({"wedges": WEDGES}, [(1, 2), "spin", "plus:1"], {"wedge": 13}),
}


@pytest.mark.parametrize("game", SAVED)
def test_a_game_survives_undo_a_restart_and_an_export(table, client, game):
    options, moves, damage = SAVED[game]
    before = start(table, *moves, game=game, **options).open_game
    table.redo(table.undo(table.now.revision).revision)
    exported = saves.export_game(table)
    for now in (table.now, Table(table.log).now, saves.import_game(table, exported)):
        assert (now.open_game.state, now.open_game.game.setup) == (before.state, before.game.setup)
    assert client.get("/api/afterwards").json["players"][0]["rolls"] in (2, 8)
    file = json.loads(exported)
    file["log"][-1]["position"]["state"] |= damage
    with pytest.raises(MalformedError, match="could have come to that"):
        saves.import_game(table, json.dumps(file).encode())


@pytest.mark.parametrize(
    ("game", "rules", "labels"),
    [
        ("yacht", {}, ["0", "50"]),
        ("any-game", {}, ["No points", "In the lead"]),
        ("any-game", {"goal": 25}, ["0", "12", "25"]),
        ("any-game", {"goal": 25, "lowest_wins": 1}, ["Last", "Far ahead"]),
        ("temple-raider", {}, ["Start", "Half", "Goal"]),
    ],
)
def test_the_chart_of_the_race_is_marked_in_the_games_own_terms(table, client, game, rules, labels):
    start(table, game=game, house_rules=rules)
    assert [mark["label"] for mark in client.get("/api/afterwards").json["scale"]] == labels


def test_with_no_pieces_a_score_is_put_right_and_no_table_is_matched(table):
    start(table, game="any-game")
    assert play(table, Match({"score:1": 5})).open_game.head.sentence.startswith("Put right: ")
