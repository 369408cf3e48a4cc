"""The overlay for streamers, and the sheet that gives its address."""

import io

import pytest
from PIL import Image
from playwright.sync_api import expect

from companion.app.network import listen
from companion.app.serve import serving
from companion.engine.inputs import Match
from companion.engine.new_game import NewGame
from companion.games import GAMES
from companion.hub import Hub
from companion.table import Table
from tests.support import KEY, eventually, play, start
from tests.support.pages import opened, tap

NAMES = ["<img src=x> {{ 7 }}", "W" * 40]


@pytest.fixture
def overlay(phone, hub):
    def overlay(port, more=""):
        address = f"/overlay?read_key={hub.access.read_key.make()}{more}"
        return phone(port, address, (1280, 720), painted=True, color_scheme="dark")

    return overlay


def shows(page, *dice):
    expect(page.locator("#throw .die")).to_have_count(len(dice))
    for index, value in enumerate(dice):
        expect(page.locator("#throw .die").nth(index)).to_have_attribute("aria-label", str(value))


def test_it_shows_each_games_throw_and_standings_on_a_transparent_page(overlay, port, table):
    page = overlay(port)
    for game in GAMES:
        table.start(NewGame(game=game, players=NAMES, seed=7))
        expect(page.locator("#standings h2")).to_contain_text(GAMES[game].title)
        expect(page.locator("#throw")).to_be_hidden()
        dice = (2, 3, 4, 5, 6)[: table.now.step.dice.count or 3]
        play(table, dice)
        shows(page, *dice)
        expect(page.locator("#throw h2")).to_have_text(f"{NAMES[0]} rolled")
        expect(page.locator(".name")).to_have_text(NAMES)
    alpha = Image.open(io.BytesIO(page.screenshot(omit_background=True))).getchannel("A")
    _, _, right, bottom = alpha.getbbox()
    assert right < 1280 / 3 and bottom < 720 / 2
    box = page.locator("#standings").bounding_box()
    assert alpha.getpixel((box["x"] + 4, box["y"] + box["height"] / 2)) > 230


def test_the_leader_is_on_top_and_one_part_can_be_had_alone(overlay, port, table, client):
    start(table, "starts:1", 3, Match({"chest:3": 500}))
    page = overlay(port, "&only=standings")
    expect(page.locator(".name")).to_have_text(["Bob", "Ann"])
    expect(page.locator("tbody tr").first).to_contain_text("500")
    expect(page.locator("#throw")).to_have_count(0)
    assert client.get("/overlay?only=dice").status_code == 400


def test_it_keeps_the_guard_die_back_for_as_long_as_the_table_does(overlay, port, table, hub):
    start(table, 3, "done", "picked:1", "done", players=1)
    page = overlay(port)
    page.clock.install(time=0)
    page.clock.pause_at(60)
    page.reload()
    shows(page, 3)
    page.evaluate("""() => { const set = setTimeout; window.waits = [];
        window.setTimeout = (act, ms) => waits.push(ms) && set(act, ms); }""")
    (rolled,) = (one for one in play(table, "for-me").happenings if one.kind == "rolled")
    suspense = hub.show.view()["suspense"] * 1000
    eventually(lambda: suspense in page.evaluate("waits"))
    assert page.locator("#throw h2").text_content() == "Ann rolled"
    page.clock.run_for(round(suspense) + 1)
    expect(page.locator("#throw h2")).to_have_text(rolled.sentence)


def test_it_comes_back_by_itself_after_a_restart(overlay, hub, table, folder):
    start(table, 3)
    with listen("127.0.0.1", 0) as listener, serving(hub, listener):
        port = listener.getsockname()[1]
        shows(page := overlay(port), 3)
    expect(page.locator("body")).to_have_class("offline")
    play(again := Table(table.log), 5)
    with listen("127.0.0.1", port) as listener, serving(Hub(again, folder), listener):
        shows(page, 5)
        expect(page.locator("body")).not_to_have_class("offline")


@pytest.mark.slow
def test_the_owner_makes_the_key_sees_the_overlay_and_revokes_it(phone, port, table, hub):
    start(table, 3)
    page = opened(phone, port, table)
    for name in ("Menu", "Invite a phone", "Overlay and scripts", "Make a read-only key"):
        tap(page, name)
    address = page.get_by_label("Overlay address").text_content()
    assert address.endswith(f"/overlay?read_key={hub.access.read_key.key}") and KEY not in address
    with page.expect_popup() as popup:
        page.get_by_role("link", name="See the overlay").click()
    shows(popup.value, 3)
    tap(page, "Revoke the key")
    expect(page.locator("#sheet")).to_contain_text("stops at once")
    tap(page, "Revoke the key")
    expect(popup.value.locator("#refused")).to_be_visible()
    expect(popup.value.locator("#standings")).to_be_hidden()
    expect(page.get_by_role("button", name="Make a read-only key")).to_be_visible()
    page.reload()
    expect(page.locator("#prompt")).to_have_text(table.now.step.prompt)
