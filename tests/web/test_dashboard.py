"""Full tracking on the pages: boards, seats, putting things right, saves, and access for all."""

import re
from functools import partial

import pytest
from playwright.sync_api import expect

from bench._games import BOARD_GAMES
from companion.engine.inputs import EndNow, Match
from companion.engine.new_game import NewGame
from companion.games.interface import SEATS
from companion.games.temple_raider.relics import space_place
from tests.support import KEY, ROOT, absent, eventually, play, sensible, start
from tests.support.pages import (
    FULL,
    TELEVISION,
    caught_up,
    is_in_sight,
    make_move,
    opened,
    play_until,
    see,
    tap,
    touch,
)
from web.audience import Audience

DRAWING = "async () => (await import('/static/js/live.js')).current().drawing"
# The page changes its board part by part, and then lights it up.
IS_ON_SHOW = """(drawing) => {
    const shown = document.querySelector("#board svg").cloneNode(true);
    for (const light of shown.querySelectorAll(".target, .veil")) light.remove();
    const wanted = document.createElement("template");
    wanted.innerHTML = drawing;
    return shown.innerHTML === wanted.content.firstElementChild.innerHTML;
}"""
SHORT = {
    "treasure-takers": {"chest:1": 1900, "chest:3": 1900},
    "temple-raider": {
        f"column:{s}:{c}": [3] * (c in (2, 5, 7)) for s in (1, 3) for c in range(1, 11)
    },
}


def play_by_tapping(phone, port, table, clock, hub):
    ann, bob = (opened(phone, port, table) for _ in range(2))
    television = opened(phone, port, table, **TELEVISION)
    for page, name in ((ann, "Ann"), (bob, "Bob")):
        page.get_by_label("This phone is for").select_option(label=name)
    while not (now := table.now).step.is_over:
        clock.advance(5)
        hub.shine()
        caught_up(table, ann, bob, television)
        see(now.step.prompt, ann, bob, television)
        drawn = Audience("nobody", True, True).view(now, {})["drawing"]
        assert television.evaluate(DRAWING) == drawn  # after so many patches
        assert television.evaluate(IS_ON_SHOW, drawn)
        chosen = sensible(now)
        action = next(action for action in now.step.actions if action.id == chosen)
        make_move(bob if now.step.seat == 3 else ann, now.step, action)
        eventually(lambda: table.now is not now)
    see(now.step.prompt, ann, bob, television)
    assert len({page.locator("#players").text_content() for page in (ann, bob, television)}) == 1
    expect(television.locator("#afterwards .series")).to_have_count(4)


@pytest.mark.slow
@pytest.mark.parametrize("game", BOARD_GAMES)
def test_two_phones_and_the_table_view_agree_to_the_end(phone, port, table, clock, hub, game):
    start(table, Match(SHORT[game]), game=game, seed=2, **FULL)
    play_by_tapping(phone, port, table, clock, hub)


@pytest.mark.slow
@pytest.mark.parametrize("game", BOARD_GAMES)
def test_a_whole_game_is_played_by_tapping(phone, port, table, clock, hub, game):
    start(table, game=game, seed=4, **FULL)
    play_by_tapping(phone, port, table, clock, hub)


def test_a_refused_tap_names_its_rule_and_links_to_it(phone, port, table):
    start(table, "done", "starts:1", 3, **FULL)
    page = opened(phone, port, table)
    touch(page, "Outside 3")
    expect(page.locator("#toast")).to_contain_text("only by its own side")
    page.get_by_role("link", name="See the rule").click()
    expect(page.locator(":target")).to_contain_text("Our rulings")


def test_a_phone_leads_with_the_bot_to_copy_and_with_the_relics_to_push(table):
    def sides(now):
        drawing = Audience("due", True, False).view(now, {})["drawing"]
        return [*dict.fromkeys(re.findall(r'data-place="([^"]+)"', drawing))]

    start(table, game="temple-raider", players=4, bots=[1], **FULL)
    now = play_until(table, lambda step: step.name == "bot" and "took" in step.hint)
    assert sides(now)[0] == space_place(now.step.seat, (1, 1))
    columns = {f"column:{seat}:2": [2 if seat == 4 else 1] for seat in SEATS}
    start(
        table, "starts:1", Match(columns), (1, 1, 3, 4, 5), game="temple-raider", players=4, **FULL
    )
    play(table, next(a.id for a in table.now.step.actions if a.lifts == (1, 1)), "pass")
    assert table.now.step.name == "eruption"
    assert sides(table.now)[0] == space_place(4, (1, 1))


def test_four_names_fit_a_phone_and_their_signs_match_the_board(phone, port, table):
    names = ["Maya", "Mum", "Robby", "Bot 4"]
    table.start(NewGame(game="treasure-takers", players=names, bots=[2, 3], **FULL))
    page = opened(phone, port, table)
    cut = "names => names.filter((name) => name.scrollWidth > name.clientWidth).length"
    expect(page.locator(".player strong")).to_have_text(names)
    assert page.locator(".player strong").evaluate_all(cut) == 0
    expect(page.locator(".player .badge")).to_have_text(list("1234"))
    expect(page.locator("#wheel b")).to_have_text(list("1234"))
    table.start(NewGame(game="treasure-takers", players=["Ann", "Bob"], **FULL))
    expect(page.locator("#wheel b")).to_have_text(["A", "", "B", ""])


def test_a_long_deal_does_not_bury_the_prompt_and_taken_dice_are_set_apart(phone, port, table):
    told = start(table, game="temple-raider", players=4, **FULL).open_game.head.sentence
    page = opened(phone, port, table)
    latest = page.locator("#latest").text_content()
    assert len(latest) < 170 < len(told) and told.endswith(latest.removeprefix("… "))
    expect(page.locator("#history")).to_contain_text(told)
    play(table, "starts:1", (2, 3, 4, 5, 6))
    play(table, next(a.id for a in table.now.step.actions if a.lifts == (3, 5)))
    expect(page.locator("#dice .pile", has_text="Taken").locator(".die")).to_have_count(2)
    expect(page.locator("#dice .pile", has_text="Left").locator(".die")).to_have_count(3)


@pytest.mark.parametrize(
    ("path", "size", "wanted"),
    [("/", (740, 360), "#prompt"), ("/table", (1180, 820), ".join .code")],
)
def test_what_matters_is_in_sight_on_a_screen_on_its_side(phone, port, table, path, size, wanted):
    start(table, "done", "starts:1", 3, players=4, **FULL)
    page = opened(phone, port, table, path=f"{path}?key={KEY}", size=size)
    assert is_in_sight(page, wanted) and is_in_sight(page, "#board")


def test_the_table_view_shows_every_players_luck_at_the_end(phone, port, table):
    start(table, "starts:1", EndNow(), game="temple-raider", players=4, **FULL)
    page = opened(phone, port, table, **TELEVISION)
    expect(page.locator(".luck tr")).to_have_count(5)
    assert is_in_sight(page, ".luck tr:last-child")


def test_the_board_faces_the_seat_and_items_show_only_to_those_who_may_see(phone, port, table):
    start(table, "done", "starts:1", Match({"item:1:0": "Spring Boots"}), **FULL)
    page = opened(phone, port, table)
    assert "Spring Boots" not in page.content()
    tap(page, "Show Ann\u2019s items")
    expect(page.locator("#choices")).to_contain_text("Spring Boots")

    def is_nearest(seat):
        tops = {s: page.locator(f"[data-place='Outside {s}']").bounding_box() for s in (1, 3)}
        return all(tops.values()) and tops[seat]["y"] > tops[4 - seat]["y"]

    page.get_by_label("This phone is for").select_option(label="Ann")
    expect(page.locator("#sheet")).to_contain_text("It will show Ann\u2019s secret items.")
    expect(page.locator("#claim")).to_have_value("")
    assert page.locator("#holdings").is_hidden()
    tap(page, "This is Ann\u2019s phone")
    expect(page.locator("#holdings")).to_contain_text("Add 2 to your move.")
    eventually(lambda: is_nearest(1))
    page.get_by_label("This phone is for").select_option(label="Bob")
    eventually(lambda: is_nearest(3))
    assert "Spring Boots" not in page.content()
    for name in ("Act for Ann", "Roll for me"):
        tap(page, name)
    eventually(lambda: table.now.open_game.head.sentence.startswith("Ann rolled"))


def test_putting_things_right_on_the_page(phone, port, table):
    now = start(table, "done", "starts:1", **FULL)
    page, hub = opened(phone, port, table), next(iter(now.open_game.state.board.tokens))
    tap(page, "Match the table")
    page.locator("summary", has_text="Bob").click()
    page.locator("[name='bag:3']").fill("100, 1,200")
    tap(page, "Pick on the board: Bob, Where")
    touch(page, hub)
    expect(page.locator("#history")).to_contain_text(
        f"Bob is on {hub}; Bob's bag holds 100 and 1200 gold"
    )
    page.locator(".player", has_text="Bob").click()
    tap(page, "It is Bob\u2019s turn")
    see("Bob, roll the die.", page)
    for name in ("Menu", "Drop to light tracking", "Drop to light tracking"):
        tap(page, name)
    expect(page.locator("#board")).to_be_hidden()
    tap(page, "Whole history")
    page.locator("#sheet li", has_text="Ann starts.").get_by_role("button").click()
    see("Ann, roll to enter the castle.", page)
    tap(page, "Redo")
    see("Bob, roll the die.", page)
    for name in ("Menu", "End the game now", "End the game now"):
        tap(page, name)
    see("Ann and Bob share the win with 0 gold!", page)


def test_a_new_game_with_a_bot_and_the_old_one_exported_imported_and_resumed(phone, port, table):
    rogue = "</text><script>x</script>"
    start(table, "done", "starts:1", **FULL)
    page = opened(phone, port, table)
    for name in ("Menu", "New game"):
        tap(page, name)
    page.get_by_label("Temple Raider").check()
    page.get_by_label("Name at seat 1").fill(rogue)
    page.get_by_label("Bot at seat 2").check()
    page.get_by_label("A drafter may resupply too").check()
    tap(page, "Start")
    expect(page.locator("#board")).to_contain_text(rogue[:20])
    setup = table.now.open_game.game.setup
    assert [(p.name, p.is_bot) for p in setup.players] == [
        (rogue, False),
        ("Bot 2", True),
        ("Bob", False),
    ]
    assert setup.house_rules["drafters_resupply"] and not page.locator("#board script").count()
    for name in ("Menu", "Saved games"):
        tap(page, name)
    with page.expect_download() as download:
        page.get_by_role("link", name="Export").first.click()
    tap(page, "Resume")
    expect(page.locator("#sheet .still svg")).to_be_visible()
    for name in ("Close", "Menu", "Saved games"):
        tap(page, name)
    page.get_by_label("Import a game").set_input_files(download.value.path())
    eventually(lambda: table.now.open_game.head.game_id == 3)
    assert table.now.open_game.game.setup == setup


SMALL_TARGETS = """() => [...document.querySelectorAll("button, a.button, select, summary, input")]
    .map((control) => [control, (control.closest("label") ?? control).getBoundingClientRect()])
    .filter(([control, box]) => control.checkVisibility() && Math.min(box.width, box.height) < 43.5)
    .map(([control]) => control.outerHTML.slice(0, 90))"""


@pytest.mark.slow
@pytest.mark.parametrize("scheme", ["light", "dark"])
@pytest.mark.parametrize("game", BOARD_GAMES)
def test_axe_finds_nothing_serious_and_every_control_fits_a_finger(
    phone, port, table, game, scheme
):
    axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    if not axe.exists():
        absent("axe-core is not installed; run npm ci")

    phone = partial(phone, painted=True, color_scheme=scheme)

    def check(page):
        expect(page.locator("html")).to_have_css("opacity", "1")  # or axe would skip the colours
        page.evaluate(axe.read_text("utf-8"))
        found = page.evaluate("axe.run({resultTypes: ['violations'], preload: false})")[
            "violations"
        ]
        serious = [
            (v["id"], v["nodes"][0]["html"])
            for v in found
            if v["impact"] in ("serious", "critical")
        ]
        assert (serious, page.evaluate(SMALL_TARGETS)) == ([], [])
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")

    start(table, game=game, players=4, **FULL)
    play_until(table, lambda step: step.name in ("move", "pick"))
    page = opened(phone, port, table)
    check(page)
    sheets = ("New game", "Match the table", "History", "Race and luck", "Saved games")
    for sheet in (*sheets, "Status", "Set the table up"):
        tap(page, "Menu")
        page.locator("#sheet").get_by_role("button", name=sheet).click()
        expect(page.locator("#sheet-title")).to_have_text(sheet)
        check(page)
        tap(page, "Close")
    check(opened(phone, port, table, **TELEVISION))
    for path in (f"/rules/{game}?key={KEY}", f"/camera?key={KEY}", f"/cards?key={KEY}", "/"):
        check(phone(port, path))
    editor = phone(port, f"/editions?key={KEY}")
    editor.goto(f"{editor.url}?copy={game}")
    editor.wait_for_selector(".map-picture svg")
    check(editor)
