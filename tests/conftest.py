import gc
import os
from functools import cache
from typing import NamedTuple

import polib
import pytest

from abbina.cli.main import main
from abbina.messages import Message
from tests.corpus import ROOT

# No test may reach FIDE: a download fails at once, unless the test gives its own server.
os.environ["ABBINA_FIDE_LIST"] = "nowhere"
os.environ.pop("PYTHONUNBUFFERED", None)  # a command's output is buffered, as it is for a user
gc.set_threshold(100_000)  # as the commands do, since few of the many small objects are garbage


class Ran(NamedTuple):
    code: int
    out: str
    err: str


@pytest.fixture(autouse=True)
def plain_surroundings(monkeypatch, tmp_path_factory):
    """English, and none of the developer's own rating lists."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setenv("ABBINA_DATA", str(tmp_path_factory.getbasetemp() / "no-data"))


@pytest.fixture(autouse=True)
def no_progress_page(monkeypatch):
    """On a loaded machine even a small round may take the desk's two seconds."""
    monkeypatch.setattr("abbina.web.round_work.PATIENCE", 60)


@cache
def known_codes():
    catalogues = (ROOT / "src" / "abbina" / "locale" / "en").glob("*.po")
    return {entry.msgid for path in catalogues for entry in polib.pofile(str(path))}


@pytest.fixture(autouse=True)
def every_message_has_words(monkeypatch):
    """A message that is made in any test must be in the catalogues, even if nobody reads it."""
    codes, make = set(), Message.__init__

    def noted(message, code, /, **fields):
        codes.add(code)
        make(message, code, **fields)

    monkeypatch.setattr(Message, "__init__", noted)
    yield
    assert {code for code in codes if code not in known_codes()} == set()


@pytest.fixture
def abbina(capsys):
    """Run the command line in this process: `abbina("pair", path).out`."""

    def run(*arguments):
        capsys.readouterr()
        code = main([str(argument) for argument in arguments])
        return Ran(code, *capsys.readouterr())

    return run
