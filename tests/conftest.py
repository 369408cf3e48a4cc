import os
import shutil
from contextlib import closing
from pathlib import Path

import cv2
import pytest
from hypothesis import settings
from playwright.sync_api import sync_playwright

from companion.app.network import listen
from companion.app.serve import serving
from companion.hub import Hub
from companion.storage.editions import EditionStore
from companion.storage.folder import DataFolder
from companion.storage.log import Log
from companion.table import Table
from tests.support import HOST, KEY, ROOT, Clock, absent
from vision.reader import Reader
from web import create_app

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")
cv2.setNumThreads(1)

# Such a page is laid out and takes taps as ever, and drawing its pixels is a third of its cost.
UNPAINTED = """const unpainted = new CSSStyleSheet();
    unpainted.replaceSync("html, dialog, ::backdrop { opacity: 0; }");
    document.adoptedStyleSheets = [unpainted];"""


def pytest_addoption(parser):
    parser.addoption("--all", action="store_true", help="run the slow tests too")


def pytest_collection_modifyitems(config, items):
    if not config.getoption("--all"):
        config.hook.pytest_deselected(items=[i for i in items if "slow" in i.keywords])
        items[:] = [item for item in items if "slow" not in item.keywords]
    _start_with_the_longest(items, int(os.environ.get("PYTEST_XDIST_WORKER_COUNT", 1)))


def _start_with_the_longest(items, workers):
    """Whole games in the browser take minutes, and at the end they would leave a core idle.

    Each worker is first given an equal run of the list, so they go near the head of each run.
    """
    longest = [i for i in items if "slow" in i.keywords and "browser" in i.fixturenames]
    heads = [n * len(items) // workers + n for n in range(workers)]
    items[:] = [item for item in items if item not in longest]
    for worker, head in enumerate(heads):
        items[head:head] = longest[worker::workers]


@pytest.fixture(scope="session")
def real_dice():
    folder = Path(os.environ.get("REAL_DICE", ROOT.parent / "shared" / "dice"))
    if not (folder / "photos.jsonl").exists():
        absent(f"no labelled photos and clips at {folder}; set REAL_DICE")
    return folder


@pytest.fixture(scope="session")
def reader():
    return Reader()


@pytest.fixture
def clock():
    return Clock()


@pytest.fixture
def folder(tmp_path):
    return DataFolder(tmp_path / "data")


@pytest.fixture
def log(folder):
    with closing(Log(folder.log)) as log:
        yield log


@pytest.fixture
def table(log, folder):
    return Table(log, edition_for=EditionStore(folder).playable)


@pytest.fixture
def hub(table, folder, clock):
    (folder.path / "key").write_text(KEY)
    clock.lock = table.lock  # or time could pass between a tap's commit and the start of its show
    return Hub(table, folder, clock)


@pytest.fixture
def app(hub):
    return create_app(hub, lambda: f"http://{HOST}")


@pytest.fixture
def client(app):
    client = app.test_client()
    client.environ_base["HTTP_AUTHORIZATION"] = f"Bearer {KEY}"
    return client


@pytest.fixture(scope="session")
def browser():
    # The shell draws pages as the whole browser does, in half the time.
    names = ("chromium-headless-shell", "chromium", "chromium-browser")
    program = next(filter(None, map(shutil.which, names)), None)
    if not program:
        absent("Chromium is not on PATH")
    with sync_playwright() as playwright:
        # localhost counts as secure, and would hide what phones lack on plain http.
        rules = f"--host-resolver-rules=MAP {HOST} 127.0.0.1, MAP * ~NOTFOUND"
        with closing(playwright.chromium.launch(executable_path=program, args=[rules])) as browser:
            yield browser


@pytest.fixture
def phone(browser):
    """Opens a page on a phone of its own. Any script error fails the test.

    A test that looks at colours or takes a screenshot must ask for it to be `painted`.
    """
    contexts, errors = [], []

    def open_page(port, path=f"/?key={KEY}", size=(360, 740), painted=False, **options):
        viewport = {"width": size[0], "height": size[1]}
        contexts.append(browser.new_context(viewport=viewport, **options))
        page = contexts[-1].new_page()
        if not painted:
            page.add_init_script(UNPAINTED)
        page.on("pageerror", lambda error: errors.append(error))
        page.on("console", lambda m: "Content Security" in m.text and errors.append(m.text))
        page.goto(f"http://{HOST}:{port}{path}")
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not errors


@pytest.fixture
def port(hub):
    """The hub, served on loopback as `companion serve` does it."""
    with listen("127.0.0.1", 0) as listener, serving(hub, listener):
        yield listener.getsockname()[1]
