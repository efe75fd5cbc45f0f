"""The arbiter's manual is whole in both languages, uses real labels, and opens on the desk."""

import re
from functools import cache
from urllib.parse import unquote

import polib
import pytest

from abbina.language import LANGUAGES
from abbina.web import manual_pages
from tests.corpus import ROOT
from tests.web.arbiter import Arbiter
from tests.web.pictures import PICTURES

PACKAGE = ROOT / "src" / "abbina"
in_each_language = pytest.mark.parametrize("language", LANGUAGES)


def pages(language):
    folder = ROOT / "docs" / language
    return {path.name: path.read_text(encoding="utf-8") for path in sorted(folder.glob("*.md"))}


def test_each_page_is_in_both_languages_and_at_the_same_place_in_their_contents():
    english, italian = ([p.path.name for p in manual_pages.in_order(code)] for code in LANGUAGES)
    assert english == italian
    assert sorted([*english, "index.md"]) == list(pages("en")) == list(pages("it"))


def desk_screens():
    """The templates that have the desk's frame, and with it the link to the manual."""
    folder = PACKAGE / "web" / "templates"
    parents = {}
    for path in folder.rglob("*.html"):
        if extends := re.search(r'{% extends "(.*?).html"', path.read_text(encoding="utf-8")):
            parents[path.relative_to(folder).with_suffix("").as_posix()] = extends[1]
    return {name for name, one in parents.items() if "desk" in (one, parents.get(one))} - {"manual"}


def test_each_screen_has_one_part_and_on_the_same_page_in_both_languages():
    english, italian = (
        [
            (name, page.path.name)
            for page in manual_pages.in_order(code)
            for name, _ in page.screens()
        ]
        for code in LANGUAGES
    )
    assert sorted(english) == sorted(italian)
    assert len(english) == len(dict(english))
    assert dict(english).keys() == desk_screens() | {"clubs", "youth"}  # views of groups.html


@in_each_language
def test_the_pictures_are_those_that_the_script_makes_and_all_are_shown(language):
    shown = set(re.findall(r"\]\(images/(.*?)\.png\)", "".join(pages(language).values())))
    files = list((ROOT / "docs" / language / "images").iterdir())
    assert shown == {path.stem for path in files} == set(PICTURES)
    assert sum(path.stat().st_size for path in files) < 750_000


@cache
def labels(language):
    """Every message, with `#` for each of its fields."""
    files = (PACKAGE / "locale" / language).glob("*.po")
    entries = [entry for path in files for entry in polib.pofile(str(path))]
    forms = [form for e in entries for form in e.msgstr_plural.values() or [e.msgstr]]
    return {_bare(re.sub(r"\d+|\{\w+\}", "#", form)) for form in forms}


def _bare(label):
    """A label may be quoted without its last stop, or without the value after its colon."""
    return label.removesuffix(": #").rstrip(":.")


@in_each_language
def test_words_in_bold_are_labels_of_the_desk(language):
    """A path is written "Players › Add", and a number or a `…` stands for a label's field."""
    unknown = [
        (name, label)
        for name, text in pages(language).items()
        for bold in re.findall(r"\*\*(.+?)\*\*", " ".join(text.split()))
        for label in bold.split(" › ")
        if not {_bare(re.sub(one, "#", label)) for one in (r"\d+", r"\d[\d-]*|…")}
        & labels(language)
    ]
    assert unknown == []


@in_each_language
def test_every_link_and_picture_of_the_manual_opens_on_the_desk(folder, language):
    client = Arbiter(folder).client
    get = cache(client.get)
    addresses = [page.url for page in manual_pages.in_order(language)]
    for url in (f"/manual/{language}/", f"/manual/{language}/all", *addresses):
        assert f'<html lang="{language}">' in get(url).text
        for path, part in re.findall(r'(?:href|src)="(/manual[^"#]*)?(#[^"]+)?"', get(url).text):
            target = get(path or url)
            assert target.status_code == 200 and target.data, (url, path)
            assert not part or f'id="{unquote(part[1:])}"' in target.text, (url, path, part)


def test_the_manual_opens_from_the_desk(sample):
    """At the screen's own part, and the switch of language keeps the page."""
    link = re.search(r'href="(/manual[^"]*)"', sample.get("hall").text)[1]
    assert sample.get(link).location == "/manual/en/hall"
    switch = re.search(r'href="(/language/[^"]*)"', sample.get("/manual/en/hall").text)[1]
    assert sample.get(switch).location == sample.get(link).location == "/manual/it/hall"
    assert sample.get("/manual").location == "/manual/it/"
    assert sample.get("/manual?screen=add").location == "/manual/it/players#chi-si-iscrive-in-sede"


def test_the_reference_opens_and_no_other_file_does(arbiter):
    page = arbiter.get("/manual/docs/limits.md").text
    assert '<h2 id="fuzzing">' in page and "<table>" in page
    for outside in ("pyproject.toml", "docs/%2e%2e/pyproject.toml", "docs/none.md", "it/none"):
        assert arbiter.client.get(f"/manual/{outside}").status_code == 404
