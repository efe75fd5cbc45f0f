"""argparse as every command uses it: in the user's language, and with no abbreviated options."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from abbina.cli.console import words
from abbina.language import LANGUAGES, translations


class Parser(argparse.ArgumentParser):
    """Its subcommands get parsers of the same kind.

    An abbreviation would let `--round 3` pass for `--rounds 3`, and a new option would break it.
    """

    def __init__(self, **settings: Any) -> None:
        super().__init__(allow_abbrev=False, **settings)
        self.suggest_on_error = False  # Python 3.15 would suggest in English
        self.add_argument("--lang", choices=LANGUAGES, help=words("cli.lang"))


@contextmanager
def translated_usage(language: str) -> Iterator[None]:
    """Python ships no translation of "usage:" and the like, so stand in for argparse's gettext."""
    phrases = translations("usage", language) if language != "en" else {}
    names = vars(argparse)
    gettext = names["_"]
    names["_"] = lambda english: phrases.get(english, english)
    try:
        yield
    finally:
        names["_"] = gettext
