"""What every command needs to talk: results go to stdout, everything else to stderr."""

import io
import os
import sys
from collections.abc import Iterable
from typing import TYPE_CHECKING

from abbina.language import translate
from abbina.messages import Message

if TYPE_CHECKING:  # the engine does without them
    from argparse import ArgumentParser

    from abbina.reports.table import Table

language = "en"  # set once, at start-up


def set_up(chosen: str) -> None:
    """Choose the language, and write UTF-8 even where a Windows pipe would default to less."""
    global language
    language = chosen
    for name in ("stdout", "stderr"):
        stream = getattr(sys, name)
        if stream is None:  # started on Windows by a program that has no console
            setattr(sys, name, open(os.devnull, "w", encoding="utf-8"))  # noqa: PTH123, SIM115
        elif isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")


def words(code: str, /, **fields: object) -> str:
    """A sentence in the user's language, for help texts and prompts."""
    return translate(code, fields, language)


def text(message: Message) -> str:
    from abbina.reports.render import printable

    return "\n".join(map(printable, message.text(language).split("\n")))


def say(message: Message) -> None:
    print(text(message))


def inform(message: Message) -> None:
    print(text(message), file=sys.stderr)


def warn(messages: Iterable[Message]) -> None:
    for message in messages:
        inform(Message("cli.warning", message=message))


def fail(message: Message) -> None:
    inform(Message("cli.error", message=message))


def add_format(parser: "ArgumentParser", formats: tuple[str, ...] = ()) -> None:
    """The option `--format`, with these choices or else those of a table."""
    from abbina.reports.render import FORMATS

    formats = formats or FORMATS
    parser.add_argument("--format", choices=formats, default=formats[0], help=words("cli.format"))


def show(table: "Table", format: str) -> None:
    """Print a table. CSV and JSON have no place for its notes, so those go to stderr."""
    from abbina.reports.render import render

    sys.stdout.write(render(table, format, language))
    if format != "table":
        for note in table.notes:
            inform(note)
