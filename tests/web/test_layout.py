"""With long names, nothing is cut or overflows on a phone, a projector or a sheet of A4.

The pages are in Italian, whose words are the longer ones.
"""

import os
import shutil

import pytest

from tests.web.awkward import name_of, save_events
from tests.web.browsing import Watch
from tests.web.layout import PRINTOUTS, paper_faults, screen_faults
from tests.web.serving import serving


@pytest.fixture(scope="module")
def address(tmp_path_factory):
    save_events(folder := tmp_path_factory.mktemp("awkward"))
    with serving(folder, "--lang", "it", "--hall", "--address", "127.0.0.1") as (url, _):
        yield url


@pytest.fixture(scope="module")
def window(browser, address):
    """One for all these tests, which only read."""
    with browser.new_context(base_url=address) as context:
        watch, page = Watch(context), context.new_page()
        page.goto(address)
        yield page
        assert watch.complaints() == []


@pytest.mark.parametrize(
    "path",
    [
        "open/it/index",
        "open/it/1-players",
        "open/it/1-round-3",
        "open/it/1-round-11",
        "open/it/1-standings",
        "open/it/1-crosstable",
        "open/it/1-player-1",
        "open/it/1-player-2",
        "open/it/1-why-1",
        "double/it/1-crosstable",
        "cup/it/1-round-8",
        "cup/it/1-standings",
        "cup/it/1-bracket",
    ],
)
def test_the_halls_pages_fit_a_phone(window, path):
    window.set_viewport_size({"width": 360, "height": 700})
    window.goto(f"/hall/{path}.html")
    assert screen_faults(window, smallest=11) == []


@pytest.mark.parametrize("path", ["players", "round/11", "standings", "export"])
def test_the_desk_fits_a_deputys_phone(window, path):
    window.set_viewport_size({"width": 360, "height": 700})
    window.goto(f"/event/open/1/{path}")
    assert screen_faults(window, smallest=11) == []


@pytest.mark.parametrize(
    ("event", "players", "width", "height"),
    [
        ("open", 45, 1280, 800),
        ("open", 45, 1920, 1080),
        ("open", 45, 1024, 768),
        ("double", 13, 1280, 800),
        ("cup", 40, 1280, 800),
    ],
)
def test_every_page_of_the_projector_fits(window, event, players, width, height):
    window.set_viewport_size({"width": width, "height": height})
    window.goto(f"/hall/{event}/it/screen.html?seconds=600")
    shown = ""
    for _ in range(int(window.inner_text("#counter").split("/")[1])):
        assert screen_faults(window, smallest=width / 100, scrolls=False) == []
        shown += window.inner_text("main")
        window.keyboard.press("ArrowRight")
    assert all(name_of(number) in shown for number in range(5, players + 1))


@pytest.mark.parametrize("path", PRINTOUTS)
def test_every_printout_fits_a4(window, path):
    if not shutil.which("pdftotext"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("poppler is not installed")
    window.goto(f"/event/{path}")
    pdf = window.pdf(prefer_css_page_size=True)
    assert paper_faults(pdf, window.inner_text("main"), *PRINTOUTS[path]) == []
