"""Sheets that stay open while the game goes on: what was typed is kept, and nothing is stale."""

import pytest
from playwright.sync_api import expect

from companion.engine.inputs import DropToLight, Match
from tests.support import KEY, eventually, play, start
from tests.support.pages import FULL, caught_up, opened, see, tap, touch


def fact(table, name):
    game = table.now.open_game
    return next(fact.value for fact in game.game.facts(game.state) if fact.id == name)


def matching(page, player, **typed):
    tap(page, "Match the table")
    page.locator("summary", has_text=player).click()
    for label, text in typed.items():
        page.locator(f"[name='{label.replace('_', ':')}']").fill(text)


def submit(page):
    page.locator("#sheet [type=submit]").press("Enter")


def test_a_match_form_that_others_overtook_keeps_its_typing_and_asks_again(phone, port, table):
    start(table, "starts:1", 3)
    page = opened(phone, port, table)
    matching(page, "Ann", chest_1="500")
    moved = play(table, "took:600", "left", Match({"bag:1": [100]}))
    caught_up(table, page)
    submit(page)
    expect(page.locator("#sheet-error")).to_contain_text("moved on")
    expect(page.locator("#changes")).to_contain_text("Ann, gold in the chest: from 600 to 500")
    expect(page.locator("[name='bag:1']")).to_have_value("100")
    assert table.now is moved
    submit(page)
    expect(page.locator("#sheet")).to_be_hidden()
    assert (fact(table, "chest:1"), fact(table, "bag:1")) == (500, [100])


def test_a_match_form_is_not_applied_to_another_game(phone, port, table):
    start(table, "starts:1")
    page = opened(phone, port, table)
    matching(page, "Ann", chest_1="500")
    other = start(table, "starts:1")
    caught_up(table, page)
    submit(page)
    expect(page.locator("#sheet-error")).to_contain_text("Another game")
    expect(page.locator("[name='chest:1']")).to_have_value("500")
    assert table.now is other
    start(table, "starts:1", game="temple-raider")
    expect(page.locator("#changes")).to_contain_text("500 can no longer be set")


def test_a_match_form_outlasts_a_move_while_a_place_is_picked(phone, port, table):
    now = start(table, "done", "starts:1", **FULL)
    page, place = opened(phone, port, table), next(iter(now.open_game.state.board.tokens))
    matching(page, "Bob", chest_3="500")
    tap(page, "Pick on the board: Bob, Where")
    moved = play(table, Match({"chest:1": 100}))
    caught_up(table, page)
    touch(page, place)
    expect(page.locator("#sheet-error")).to_contain_text("moved on")
    assert table.now is moved
    submit(page)
    eventually(lambda: (fact(table, "chest:3"), fact(table, "where:3")) == (500, place))


def test_commas_part_the_numbers_of_a_list_and_a_doubtful_one_is_asked_about(phone, port, table):
    start(table, "starts:1")
    page = opened(phone, port, table)
    matching(page, "Ann")
    for name, text, complaint in [
        ("chest:1", "50,100", "one number"),
        ("chest:1", "", "one number"),
        ("bag:1", "1,200", "one number or two"),
        ("bag:1", "50 x", "only numbers"),
        ("bag:1", "12,000", "from 1 to"),
    ]:
        field = page.locator(f"[name='{name}']")
        before = field.input_value()
        field.clear()
        field.press_sequentially(text)
        submit(page)
        expect(page.locator("#sheet-error")).to_contain_text(complaint)
        field.fill(before)
    page.locator("[name='bag:1']").fill("50,100")
    submit(page)
    assert eventually(lambda: fact(table, "bag:1")) == [50, 100]


def test_an_invalid_field_in_a_folded_section_is_unfolded_and_named(phone, port, table):
    start(table, "starts:1")
    page = opened(phone, port, table)
    matching(page, "Bob", tries_3="99")
    page.locator("summary", has_text="Bob").click()
    submit(page)
    expect(page.locator("[name='tries:3']")).to_be_focused()
    expect(page.locator("#sheet-error")).to_contain_text("Bob, failed jail tries")


@pytest.mark.parametrize(
    "taps",
    [
        ("Menu", "End the game now", "End the game now"),
        ("Menu", "Drop to light tracking", "Drop to light tracking"),
        ("Bob", "Leave the game", "Leave the game"),
        ("Bob", "It is Bob\u2019s turn"),
    ],
)
def test_a_confirmation_is_for_the_moment_and_the_game_that_it_showed(phone, port, table, taps):
    def lead_up():
        page.locator("#open-menu, .player", has_text=taps[0]).press("Enter")
        for name in taps[1:-1]:
            tap(page, name)
        expect(page.get_by_role("button", name=taps[-1], exact=True)).to_be_visible()

    start(table, "done", "starts:1", players=3, **FULL)
    page = opened(phone, port, table)
    lead_up()
    start(table, "done", "starts:1", players=3, **FULL)
    expect(page.locator("#sheet")).to_be_hidden()
    lead_up()
    moved = play(table, 3)
    caught_up(table, page)
    tap(page, taps[-1])
    expect(page.locator("#sheet-error")).to_contain_text(moved.step.prompt)
    assert table.now is moved
    tap(page, taps[-1])
    eventually(lambda: table.now is not moved)


def test_the_history_and_the_menu_follow_the_game_while_they_are_open(phone, port, table):
    start(table, "done", "starts:1", **FULL)
    page = opened(phone, port, table)
    tap(page, "Menu")
    expect(page.get_by_role("button", name="Drop to light tracking")).to_be_visible()
    play(table, DropToLight())
    expect(page.get_by_role("button", name="Drop to light tracking")).to_be_hidden()
    tap(page, "History")
    expect(page.locator("#sheet-title")).to_have_text("History")
    play(table, 3, "done")
    expect(page.locator("#sheet li").first).to_contain_text("Ann finished moving.")
    page.locator("#sheet li", has_text="Ann rolled").get_by_role("button").click()
    see("Ann, move 3 spaces.", page)


def test_a_typed_new_game_survives_a_stray_tap_and_someone_elses_start(phone, port, table):
    page = opened(phone, port, table)
    page.get_by_label("Name at seat 1").fill("Zed")
    page.mouse.click(2, 2)
    theirs = start(table)
    caught_up(table, page)
    expect(page.get_by_label("Name at seat 1")).to_be_visible()
    tap(page, "Start")
    expect(page.locator("#sheet-error")).to_contain_text("Another game")
    assert table.now is theirs
    tap(page, "Start")
    see("Zed, roll to enter the castle.", page)


def test_back_closes_a_sheet_and_leaves_the_page_only_when_none_is_open(phone, port, table):
    start(table, "starts:1", 3)
    page = phone(port, f"/cards?key={KEY}")
    page.get_by_role("link", name="Back to the game").click()
    caught_up(table, page)
    for names in (("Menu",), ("Menu", "Close", "Menu", "History"), ("3 Tap to fix",)):
        for name in names:
            tap(page, name)
        expect(page.locator("dialog[open]")).to_have_count(1)
        page.evaluate("history.back()")
        expect(page.locator("dialog[open]")).to_have_count(0)
        see("Ann, move 3 spaces.", page)
    for name in ("Menu", "Close"):
        tap(page, name)
    page.evaluate("history.back()")
    page.wait_for_url("**/cards")


@pytest.mark.parametrize(
    ("sheet", "late"),
    [
        ("History", "api/history"),
        ("Match the table", "api/facts"),
        ("Set the table up", "api/piles"),
        ("Race and luck", "api/afterwards"),
        ("Saved games", "api/games?skip=0&deleted"),
        ("Status", "api/status"),
    ],
)
def test_a_slow_sheet_stays_away_from_someone_who_has_moved_on(phone, port, table, sheet, late):
    start(table, **FULL)
    page, held = opened(phone, port, table), []
    page.route(lambda address: late in address, lambda route: held.append(route))

    def ask_then(name):
        tap(page, "Menu")
        page.get_by_role("dialog").get_by_role("button", name=sheet).press("Enter")
        eventually(lambda: page.title() and held)  # routes are served only during a call
        tap(page, name)
        with page.expect_request_finished(lambda request: late in request.url):
            held.pop().continue_()
        page.evaluate("fetch('/api/table').then((answer) => answer.json())")

    ask_then("Close")
    expect(page.locator("dialog[open]")).to_have_count(0)
    ask_then("Invite a phone")
    expect(page.locator("#sheet-title")).to_have_text("Scan to join")
