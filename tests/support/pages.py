"""Using the pages as a player does."""

from playwright.sync_api import expect

expect.set_options(timeout=20_000)

# Scripts tap faster than fingers. On this clock a second passes between any two taps.
HURRIED_CLOCK = "() => { let now = 0; performance.now = () => (now += 1000); }"


def tap(page, name):
    """By keyboard, which is never taken for a double tap."""
    page.get_by_role("button", name=name, exact=True, disabled=False).first.press("Enter")


def see(prompt, *pages):
    for page in pages:
        expect(page.locator("#prompt")).to_have_text(prompt)


def caught_up(table, *pages):
    for page in pages:
        page.wait_for_selector(f"body[data-revision='{table.now.revision}']", state="attached")


def touch(page, place):
    """A finger on the middle of that place, whatever is drawn over it."""
    spot = page.locator(f"#board [data-place='{place}']")
    spot.evaluate("place => place.scrollIntoView({block: 'center', inline: 'center'})")
    box = spot.bounding_box()
    page.mouse.click(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def make_move(page, step, action):
    if action.is_main:
        page.locator("#main").click()
    elif action.lifts:
        for value in action.lifts:
            page.locator(f"[data-die='{value}'][aria-pressed=false]").first.click()
    elif action.targets:
        touch(page, action.targets[0])
        if sum(action.targets[0] in other.targets for other in step.actions) > 1:
            page.locator(f"#sheet [data-action='{action.id}']").click()
    else:
        page.locator(f'#choices [data-action="{action.id}"]').click()
