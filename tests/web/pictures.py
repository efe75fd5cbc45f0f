"""Makes the manual's pictures from the real pages: `python -m tests.web.pictures [NAME...]`.

Each function below sets up one screen, and returns the part of it that the picture shows.
"""

import io
import logging
import os
import shutil
import sys
import tempfile
import threading
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import sync_playwright
from waitress import create_server

from abbina.language import LANGUAGES
from tests.corpus import ROOT
from tests.web.arbiter import Arbiter, upload

WIDTH, COLOURS = 1120, 48
PICTURES = {}


def picture(function):
    PICTURES[function.__name__.replace("_", "-")] = function
    return function


class Scene:
    """An arbiter who prepares events, and a browser's window on the same desk."""

    def __init__(self, arbiter, window, language):
        self.arbiter, self.window, self.italian = arbiter, window, language == "it"
        self._sample = None

    def sample(self):
        """Section A of the sample event, which no picture may change."""
        if not self._sample:
            self.arbiter.do("/sample")
            self._sample = self.arbiter.base
        self.arbiter.base = self._sample
        return self

    def new(self, english, italian, **form):
        self.arbiter.do("/new", name=italian if self.italian else english, **form)

    def send(self, path, sample):
        """Upload one of the samples, and give the address of its preview."""
        file = upload(sample, (ROOT / "samples" / sample).read_bytes())
        return self.arbiter.post(path, file=file).location

    def open(self, path):
        self.window.goto(urljoin(self.arbiter.base, path))

    def down_to(self, selector, start=None, most=760):
        """From the top of the page, or from `start`, to the foot of an element."""
        first = self.window.locator(start).first.bounding_box()["y"] - 16 if start else 0
        last = self.window.locator(selector).last.bounding_box()
        height = min(last["y"] + last["height"] + 14 - first, most)
        return {"x": 0, "y": first, "width": WIDTH, "height": height}


@picture
def first(scene):
    scene.open("/")
    return scene.down_to(".columns")


@picture
def advice(scene):
    answers = {"expected": "24", "days": "1", "hours": "6", "clock": "15+10", "goal": "ranking"}
    scene.open(scene.arbiter.post("/advice", answers).location)
    scene.window.wait_for_selector("main details", timeout=240_000)
    return scene.down_to("main", "h1", 560)


@picture
def preview(scene):
    scene.new("Autumn Open", "Open d'autunno", system="dutch", rounds="5")
    scene.open(scene.send("import", "iscrizioni.csv"))
    return scene.down_to("main", "h1", 560)


@picture
def checkin(scene):
    scene.sample().open("../2/players")
    scene.window.locator("input[type=search]").press_sequentially("falc")
    scene.window.keyboard.press("Enter")
    return scene.down_to("main table")


@picture
def draft(scene):
    scene.arbiter.do("/sample")
    scene.arbiter.do("../2/round/1/draft")
    scene.open("round/1")
    return scene.down_to("main")


@picture
def results(scene):
    scene.sample().open("round/3")
    return scene.down_to("main")


@picture
def why(scene):
    scene.sample().open("round/3/why?player=3")
    return scene.down_to("main .columns >> nth=0", "h1")


@picture
def paper(scene):
    scene.sample().open("print/boards?round=3")
    return scene.down_to("table", most=520)


@picture
def standings(scene):
    scene.sample().open("standings?after=2")
    return scene.down_to("main", "h1", 440)


@picture
def scoresheet(scene):
    scene.arbiter.do("/sample")
    scene.open("round/1/board/1/game")
    moves = "e4 e5 cf3 cc6 ab5 a6 aa4 cf6 00 ae7 te1 b5 ab3 d6 c"
    english = "e4 e5 nf3 nc6 Bb5 a6 Ba4 nf6 00 Be7 re1 b5 Bb3 d6 n"
    scene.window.keyboard.type(moves if scene.italian else english, delay=60)
    scene.window.wait_for_timeout(3000)
    return scene.down_to("main", "h1", 620)


@picture
def handing_in(scene):
    scene.sample().open("export")
    return scene.down_to("main", "h1", 560)


@picture
def teams(scene):
    scene.new("Schools' Trophy", "Trofeo Scacchi Scuola", system="scuola", rounds="5")
    scene.arbiter.do(scene.send("import", "squadre.csv"))
    scene.arbiter.do("round/1/publish")
    scene.open("round/1")
    scene.window.keyboard.type("15101", delay=300)
    scene.window.wait_for_timeout(3000)
    return scene.down_to("main", "h1", 520)


@picture
def bracket(scene):
    players = list(scene.sample().arbiter.section.tournament.players)[:7]
    scene.new("Club Cup", "Coppa del circolo", system="knockout")
    scene.arbiter.do("settings", {"option-stages": "1,A"})
    for player in players:
        scene.arbiter.do("add", name=player.name, rating=str(player.rating))
    for round in (1, 2):
        scene.arbiter.finish(round)
    scene.open("bracket")
    return scene.down_to(".bracket", "h1")


@contextmanager
def _scene(browser, folder, language):
    folder.mkdir()
    arbiter = Arbiter(folder, language=language)
    server = create_server(arbiter.app, host="127.0.0.1", port=0)
    threading.Thread(target=server.run, daemon=True).start()
    address, size = f"http://127.0.0.1:{server.effective_port}", {"width": WIDTH, "height": 900}
    with browser.new_context(base_url=address, viewport=size, locale=language) as context:
        context.set_default_timeout(40_000)
        yield Scene(arbiter, context.new_page(), language)


def _save(shot, path):
    image = Image.open(io.BytesIO(shot)).convert("RGB")
    path.parent.mkdir(exist_ok=True)
    image.quantize(COLOURS, Image.Quantize.MAXCOVERAGE, kmeans=2, dither=Image.Dither.NONE).save(
        path, optimize=True
    )
    print(path.relative_to(ROOT), path.stat().st_size // 1024, "kB")


def main(names):
    logging.getLogger("waitress.queue").disabled = True
    browsers = map(shutil.which, ("chromium-headless-shell", "chromium", "chromium-browser"))
    program, options = next(filter(None, browsers)), ["--disable-gpu", "--disable-lcd-text"]
    with tempfile.TemporaryDirectory() as scratch, sync_playwright() as playwright:
        os.environ["ABBINA_DATA"] = scratch  # so that nobody's own rating lists show
        browser = playwright.chromium.launch(executable_path=program, args=options)
        for language in LANGUAGES:
            with _scene(browser, Path(scratch, language), language) as scene:
                for name in names or PICTURES:
                    part = PICTURES[name](scene)
                    shot = scene.window.screenshot(clip=part, full_page=True)
                    _save(shot, ROOT / "docs" / language / "images" / f"{name}.png")


if __name__ == "__main__":
    main(sys.argv[1:])
