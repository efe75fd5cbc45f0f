"""Every message has its words in both languages, and every entry is in use."""

import argparse
import inspect
import re
from string import Formatter

import polib
import pytest

from abbina.messages import Message
from tests.corpus import ROOT

PACKAGE = ROOT / "src" / "abbina"
NAMES = sorted({path.stem for path in PACKAGE.glob("locale/*/*.po")})
SOURCE = "\n".join(
    path.read_text(encoding="utf-8")
    for pattern in ("*.py", "*.html", "*.js")
    for path in PACKAGE.rglob(pattern)
)
FILE_ENDINGS = {
    "html",
    "css",
    "js",
    "csv",
    "toml",
    "tsv",
    "trf",
    "pgn",
    "abbina",
    "zip",
    "xlsx",
    "man",
}


def entries(language, name):
    catalogue = polib.pofile(str(PACKAGE / "locale" / language / f"{name}.po"))
    return {e.msgid: list(e.msgstr_plural.values()) or [e.msgstr] for e in catalogue}


def fields(forms):
    return {field for form in forms for _, field, _, _ in Formatter().parse(form) if field}


@pytest.mark.parametrize("name", NAMES)
def test_both_languages_say_the_same_things(name):
    english, italian = entries("en", name), entries("it", name)
    assert english.keys() == italian.keys()
    for code, forms in english.items():
        assert all(forms) and all(italian[code]), code
        assert fields(forms) - {"count"} == fields(italian[code]) - {"count"}, code


@pytest.mark.parametrize("name", NAMES)
@pytest.mark.parametrize("language", ["en", "it"])
def test_every_sentence_can_be_filled_in_singular_and_plural(name, language):
    for code, forms in entries(language, name).items():
        for count, form in ((1, forms[0]), (2, forms[-1])):
            values = dict.fromkeys(fields(forms), "x") | {"count": count}
            assert Message(code, **values).text(language) == form.format(**values)


def test_the_usage_catalogue_holds_argparse_s_own_phrases():
    source = inspect.getsource(argparse)
    for (phrase,) in entries("en", "usage").values():
        assert repr(phrase)[1:-1] in source


@pytest.mark.parametrize("name", [name for name in NAMES if name != "usage"])
def test_every_code_in_the_source_is_translated_and_none_is_idle(name):
    written = set(re.findall(rf"""["']({name}\.[\w.\-]*\w)["']""", SOURCE))
    written = {code for code in written if code.rpartition(".")[2] not in FILE_ENDINGS}
    # A family such as f"cli.command.{name}" may use any code that starts like it. That each code
    # which it really makes has its words is checked wherever one is made: see `conftest.py`.
    families = tuple(re.findall(rf"""["']({name}\.[\w.\-]*[._])(?:\{{|["'])""", SOURCE))
    known = set(entries("it", name))
    assert written - known == set()
    if name == "summary":  # a short twin is reached through its long sentence
        written |= {code.replace("explain.", "summary.") for code in entries("it", "explain")}
    assert {code for code in known - written if not code.startswith(families)} == set()
