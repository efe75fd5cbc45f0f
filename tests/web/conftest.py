import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.web.arbiter import Arbiter
from tests.web.browsing import Watch
from tests.web.serving import serving


@pytest.fixture(autouse=True)
def own_rating_lists(monkeypatch, tmp_path):
    monkeypatch.setenv("ABBINA_DATA", str(tmp_path / "data"))


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "events").mkdir()
    return tmp_path / "events"


@pytest.fixture
def arbiter(folder):
    return Arbiter(folder)


@pytest.fixture
def sample(arbiter):
    """In section A of the sample event, where round 3 has boards 5 to 10 open."""
    arbiter.do("/sample")
    return arbiter


@pytest.fixture(scope="session")
def browser():
    # The headless shell is the same engine without a browser's windows, and much the lighter.
    names = "chromium-headless-shell", "chromium", "chromium-browser"
    program = next(filter(None, map(shutil.which, names)), None)
    if program is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=["--disable-gpu"]) as chromium,
    ):
        yield chromium


@pytest.fixture
def server(folder):
    """The address of the real command, serving `folder`, and its process."""
    with serving(folder) as running:
        yield running


@pytest.fixture
def context(browser, server):
    with browser.new_context(base_url=server[0], viewport={"width": 1366, "height": 768}) as made:
        yield made


@pytest.fixture
def watch(context):
    """Fails the test for any trouble in the browser that it hasn't been told to expect."""
    watching = Watch(context)
    yield watching
    for window in context.pages:
        window.title()  # its last reports arrive before the answer does
    assert watching.complaints() == []


@pytest.fixture
def page(context, watch):
    """A watched window on the first page. `page.context.new_page()` opens another."""
    window = context.new_page()
    window.goto("/")
    return window
