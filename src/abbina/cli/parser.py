"""argparse as every command uses it: in the user's language, and with no abbreviated options."""

import argparse
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from typing import Any

from abbina.cli.console import words
from abbina.language import LANGUAGES, translations


class Parser(argparse.ArgumentParser):
    """Its subcommands get parsers of the same kind.

    An abbreviation would let `--round 3` pass for `--rounds 3`, and a new option would break it.
    """

    def __init__(self, **settings: Any) -> None:
        self._layout = settings.pop("formatter_class", argparse.HelpFormatter)
        # Each new option is tried out on a formatter. One with no width would load `shutil`, and
        # with it every compression library, to measure the terminal.
        trial = partial(self._layout, width=80)
        super().__init__(allow_abbrev=False, formatter_class=trial, **settings)
        self.suggest_on_error = False  # Python 3.15 would suggest in English
        self.add_argument("--lang", choices=LANGUAGES, help=words("cli.lang"))

    def parse_known_args(self, args: Any = None, namespace: Any = None) -> Any:
        """A command refuses an unknown option itself, so that its own usage is shown."""
        options, unknown = super().parse_known_args(args, namespace)
        if unknown:
            self.error(words("usage.unknown") % " ".join(unknown))
        return options, unknown

    def format_usage(self) -> str:
        self.formatter_class = self._layout
        return super().format_usage()

    def format_help(self) -> str:
        self.formatter_class = self._layout
        return super().format_help()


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
