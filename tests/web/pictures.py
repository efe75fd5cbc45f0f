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
from datetime import date
from itertools import cycle
from pathlib import Path
from random import Random
from urllib.parse import urljoin

from PIL import Image
from playwright.sync_api import sync_playwright
from waitress import create_server

from abbina.language import LANGUAGES
from tests.circuit.stages import known, stage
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

    def down_to(self, selector, start=None, most=760, margin=14):
        """From the top of the page, or from `start`, to the foot of an element."""
        first = self.window.locator(start).first.bounding_box()["y"] - 16 if start else 0
        last = self.window.locator(selector).last.bounding_box()
        height = min(last["y"] + last["height"] + margin - first, most)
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
    return scene.down_to(".start", "h1")


@picture
def new(scene):
    scene.open("/new")
    return scene.down_to("main nav", "h1")


@picture
def preview(scene):
    scene.new("Autumn Open", "Open d'autunno", system="dutch", rounds="5")
    scene.open(scene.send("import", "iscrizioni.csv"))
    return scene.down_to("main > details, main form > details", "h1")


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
    return scene.down_to("main .card:has([data-repeat])", most=900)


@picture
def results(scene):
    scene.sample().open("round/3")
    return scene.down_to("main .columns", most=900)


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
    return scene.down_to("main tbody tr >> nth=5", "h1", margin=0)


@picture
def scoresheet(scene):
    scene.arbiter.do("/sample")
    scene.open("round/1/board/1/game")
    moves = "e4 e5 cf3 cc6 ab5 a6 aa4 cf6 00 ae7 te1 b5 ab3 d6 c"
    english = "e4 e5 nf3 nc6 Bb5 a6 Ba4 nf6 00 Be7 re1 b5 Bb3 d6 n"
    scene.window.keyboard.type(moves if scene.italian else english, delay=60)
    scene.window.wait_for_timeout(3000)
    return scene.down_to("main .card", "h1")


@picture
def handing_in(scene):
    scene.sample().open("export")
    return scene.down_to("main .card:has(.warn) >> nth=0", "h1")


@picture
def teams(scene):
    scene.new("Schools' Trophy", "Trofeo Scacchi Scuola", system="scuola", rounds="5")
    scene.arbiter.do(scene.send("import", "squadre.csv"))
    scene.arbiter.do("round/1/publish")
    scene.open("round/1")
    scene.window.keyboard.type("15101", delay=300)
    scene.window.wait_for_timeout(3000)
    return scene.down_to("main tbody tr >> nth=9", "h1", margin=0)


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


@picture
def prizes(scene):
    scene.sample().open("prizes")
    return scene.down_to("main .scroll >> nth=0", "h1", margin=6)


@picture
def bands(scene):
    names = [player.name.split(", ") for player in scene.sample().arbiter.section.players]
    ages = {"M": [8, 9, 9, 10, 10, 10, 10, *[11, 12] * 4, *[13, 14] * 3], "F": [11, 12] * 3 + [14]}
    given = {
        "M": cycle(["Leo", "Tito", "Elia", "Enea", "Diego"]),
        "F": cycle(["Ada", "Mia", "Zoe"]),
    }
    surnames, year = cycle(surname for surname, _ in names[1:]), date.today().year
    rows = [
        f"{next(surnames)};{next(given[sex])};{year - age};{sex}"
        for sex in ages
        for age in ages[sex]
    ]
    sheet = upload("iscritti.csv", "\n".join(["Cognome;Nome;Anno di nascita;Sesso", *rows]))
    scene.new("Youth qualifier", "Torneo giovanile", system="dutch", start=f"{year}-03-08")
    scene.arbiter.do("group-rules", youth="local")
    scene.arbiter.do(scene.arbiter.post("import", file=sheet).location)
    scene.open("bands")
    return scene.down_to("main .primary >> nth=0", "h1")


@picture
def circuit(scene):
    players = [known(player.name) for player in scene.sample().arbiter.section.players][:12]
    made = scene.arbiter.post("/new", kind="circuit", name="Grand Prix", ready_made="places")
    scene.arbiter.base, chance, files = made.location.partition("rules")[0], Random(2), []
    for month, town in enumerate(("Assisi", "Gubbio", "Spello", "Todi", "Narni"), 1):
        order = sorted(players, key=lambda one: players.index(one) + chance.gauss(0, 3))
        path = stage(scene.arbiter.folder.parent / town, order, day=f"2026/0{month}/10")
        files.append(upload(f"{town}.trf", path.read_bytes()))
    scene.arbiter.post("stages", file=files)
    scene.open("")
    return scene.down_to("main tbody tr >> nth=5", margin=0)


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
