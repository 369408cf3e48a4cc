"""Opens a benchmark's server in Chromium, for pictures of its pages."""

import shutil
from collections.abc import Iterator
from contextlib import contextmanager

from playwright.sync_api import Page, sync_playwright

from bench.server import PATIENCE_SECONDS, Served


@contextmanager
def opened(
    server: Served, path: str, size: tuple[int, int], is_still: bool = False
) -> Iterator[Page]:
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(
            viewport={"width": size[0], "height": size[1]},
            reduced_motion="reduce" if is_still else "no-preference",
        )
        page.set_default_timeout(PATIENCE_SECONDS * 1000)
        page.goto(f"http://127.0.0.1:{server.port}{path}?key={server.key}")
        yield page
