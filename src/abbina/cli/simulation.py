"""What `advise` and `simulate` share: the field, the workers and the progress bar."""

import argparse
import re
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import NamedTuple

from abbina import limits
from abbina.advice import RATINGS, Field
from abbina.advice.study import Progress
from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.rules import share, whole_number
from abbina.cli.source import open_source, require_no_event
from abbina.errors import InputError
from abbina.formats.databases import is_saved_event
from abbina.formats.files import about_file, access_error, same_file
from abbina.formats.text import decode
from abbina.messages import Message, located
from abbina.model import Tournament
from abbina.standings.settings import event_year
from abbina.workers import MOST_WORKERS, cores

_TRF_PLAYER = re.compile(r"^001 [ 0-9]{4} ", re.MULTILINE)


class Described(NamedTuple):
    field: Field
    rounds: int | None
    name: str = ""


def add_field(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("file", nargs="?", metavar="FILE", help=words("advice.help.file"))
    add("--section", help=words("advice.help.section"))
    players, rounds = whole_number(2, limits.PLAYERS), whole_number(1, limits.ROUNDS)
    add("--players", type=players, metavar="N", help=words("advice.help.players"))
    add("--rounds", type=rounds, metavar="R", help=words("advice.help.rounds"))
    add("--ratings", choices=RATINGS, help=words("advice.help.ratings"))
    add("--juniors", type=share, metavar="SHARE", help=words("advice.help.juniors"))


def add_running(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    seeds, workers = whole_number(0, 2**64), whole_number(1, MOST_WORKERS)
    add("--seed", type=seeds, default=1, metavar="K", help=words("advice.help.seed"))
    add("--workers", type=workers, default=cores(), metavar="N", help=words("advice.help.workers"))
    add("--scheduler", metavar="ADDRESS", help=words("advice.help.scheduler"))


def described(arguments: argparse.Namespace) -> Described:
    """The event of the file or of `--players`. The other options overrule the file."""
    if (arguments.file is None) == (arguments.players is None):
        raise InputError(Message("advice.file_or_players"))
    ratings, juniors = arguments.ratings, arguments.juniors
    if arguments.file is None:
        return Described(Field(arguments.players, ratings, juniors), arguments.rounds)
    event = _read(arguments.file, arguments.section)
    with about_file(arguments.file):
        field = Field.of(event.players, ratings, juniors, event_year(event))
    rounds = arguments.rounds or event.planned_rounds or len(event.rounds) or None
    return Described(field, rounds, event.details.name)


def require_writable(output: str, source: str | None) -> None:
    """Find out before the long wait, not after it."""
    require_no_event(output)
    if source and same_file(output, source):
        raise InputError(located(Message("advice.overwrites_input"), output))
    if Path(output).is_dir():
        raise access_error(output, IsADirectoryError(), writing=True)
    if not Path(output).parent.is_dir():
        raise access_error(output, FileNotFoundError(), writing=True)


@contextmanager
def progress_bar() -> Iterator[Progress]:
    """On stderr, if that is a terminal."""
    from tqdm import tqdm

    layout = "{desc} {percentage:3.0f}% |{bar}| {n_fmt}/{total_fmt}  {remaining}"
    with tqdm(desc=words("advice.progress"), bar_format=layout, disable=None, leave=False) as bar:

        def advance(done: int, total: int) -> None:
            bar.total = total
            bar.update(done - bar.n)

        yield advance


def _read(path: str, section: str | None) -> Tournament:
    if is_saved_event(path) or _is_trf(path):
        return open_source(path, section).tournament

    from abbina.formats.lists import read_entry_list

    entries = read_entry_list(path)
    console.warn(entries.warnings)
    if section is None:
        if len(entries.sections) > 1:
            console.warn([located(Message("advice.sections", known=entries.sections), path)])
        return Tournament(entries.players)
    players = [e.player for e in entries.entrants if e.section.casefold() == section.casefold()]
    if not players:
        code = "advice.no_such_section" if entries.sections else "advice.no_sections"
        raise InputError(located(Message(code, section=section, known=entries.sections), path))
    return Tournament(tuple(players))


def _is_trf(path: str) -> bool:
    """By its name, or by a player's line. A pipe can't be read twice, so it is taken for a list."""
    if Path(path).suffix.lower() in (".trf", ".trfx"):
        return True
    try:
        if not Path(path).is_file():
            return False
        with Path(path).open("rb") as file:
            return bool(_TRF_PLAYER.search(decode(file.read(64_000)).replace("\r", "\n")))
    except OSError:
        return False  # the reader says why
