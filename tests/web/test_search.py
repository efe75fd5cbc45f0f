"""The pages find a name just as the commands do."""

import random
import zipfile
from io import BytesIO

from playwright.sync_api import expect

from abbina.model.names import Fit, fit
from tests.corpus import ROOT

NAMES = (
    *("Rossi, Marco", "Derossi, Anna Maria", "Rossi Bianchi, Ugo", "De Luca, Niccolò", "Marco, Ro"),
    *("D'Amico, Eva", "D’Alberti, Pio", "Dell´Orto, J.-P.", "Sørensen, Åke", "Müller, Jürgen"),
    *("Wałęsa, Łukasz", "Đoković, Æsa", "Weiß, Œle", "IŞIK, İlkay", "Nguyễn Văn An", "Player 01"),
    *(
        "Παπαδόπουλος, Νίκος",
        "Карпов, Юрий",
        "丁立人",
        "O_Neil,, Jr, Ｊo",
        "a b c d e f g h i j k l m",
    ),
)


def searches(chance):
    """Names as people type them: in part, in another order, run together, or without accents."""
    yield from ("", " ", ",", "damico", "d’amico", "deluca", "sorensen", "soerensen", "lukasz")
    yield from ("mueller", "weiss", "isik", "djokovic", "1", "ΠΑΠΑΔΟΠΟΥΛΟΣ")
    for name in NAMES:
        yield from (name, name.partition(",")[0], name.upper())
        for _ in range(12):
            parts = name.replace(",", "").split()
            parts = chance.sample(parts, chance.randint(1, len(parts)))
            cut = [part[chance.choice((0, 0, 0, 2)) : chance.choice((3, 99, 99))] for part in parts]
            yield chance.choice((" ", "", ", ")).join(cut)


def test_the_script_grades_a_search_as_the_library_does(browser):
    typed = list(searches(random.Random(1)))
    with browser.new_page() as page:
        page.add_script_tag(path=ROOT / "src" / "abbina" / "web" / "static" / "names.js")
        grade = "([all, people]) => all.map(t => people.map(p => names.fit(names.words(t), names.forms(p))))"  # noqa: E501
        graded = page.evaluate(grade, [typed, list(NAMES)])
    for text, grades in zip(typed, graded, strict=True):
        assert [None if g < 0 else g for g in grades] == [fit(text, name) for name in NAMES], text
    assert {grade for grades in graded for grade in grades} == {-1, *Fit}


def test_the_site_finds_names_when_opened_from_the_disk(arbiter, browser, tmp_path):
    arbiter.begin(0)
    for name in ("Deluca, Ada", "De Luca, Ugo", "Sørensen, Åke", "Adeluca, Eva"):
        arbiter.do("add", name=name, title="FM")
    zipfile.ZipFile(BytesIO(arbiter.get("export/site").data)).extractall(tmp_path / "site")
    with browser.new_page() as page:
        page.goto(next(tmp_path.glob("site/**/en/1-players.html")).as_uri())
        page.locator("#filter").fill("deluca")
        expect(page.locator("td.name:visible")).to_contain_text(["De Luca", "Deluca", "Adeluca"])
        page.locator("#filter").fill("sorensen")
        expect(page.locator("td.name:visible")).to_have_text(["FM Sørensen, Åke"])
