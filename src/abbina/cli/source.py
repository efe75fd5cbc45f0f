"""The tournament that a command works on: a TRF, or one section of a saved event."""

from typing import TYPE_CHECKING, NamedTuple

from abbina.cli import console
from abbina.errors import InputError
from abbina.formats.databases import is_database, is_saved_event
from abbina.messages import Message, located
from abbina.model import Tournament

if TYPE_CHECKING:  # the engine does without them
    from argparse import ArgumentParser

    from abbina.event import Section


class GivenEvent(NamedTuple):
    tournament: Tournament
    prize_rules: str = ""  # as kept with a saved event


def add_source(parser: "ArgumentParser") -> None:
    parser.add_argument("file", metavar="FILE", help=console.words("cli.file"))
    add_section(parser)


def add_section(parser: "ArgumentParser") -> None:
    parser.add_argument("--section", help=console.words("cli.section"))


def require_no_event(output: str) -> None:
    """No output may take the place of a saved event."""
    if is_database(output):
        raise InputError(located(Message("saved.overwrites_event"), output))


def open_section(path: str, name: str | None) -> "Section":
    from abbina.event import EventFile  # slow to import, and a TRF does without it

    return EventFile(path).read().section(name)


def open_source(path: str, section: str | None = None, *, by_date: bool = False) -> GivenEvent:
    """Read the file, and print the reader's warnings.

    `by_date` is for a command that pairs and was given no system: a TRF's type or date chooses.
    """
    if is_saved_event(path):
        saved = open_section(path, section)
        return GivenEvent(saved.tournament, saved.prize_rules)
    return GivenEvent(open_report(path, by_date=by_date))


def open_report(path: str, *, by_date: bool = False) -> Tournament:
    """A TRF with the results that counted, where it says that others are rated."""
    from abbina.formats.trf import read_trf

    tournament, warnings = read_trf(path, by_date=by_date)
    console.warn(warnings)
    if tournament.remarks:
        from abbina.formats.trf import counted

        tournament = counted.as_counted(tournament)
        console.warn(located(note, path) for note in counted.notes(tournament))
    return tournament


def open_as_rated(path: str, section: str | None = None) -> Tournament:
    """With the corrections that came too late for the standings, as an archive wants them."""
    if not is_saved_event(path):
        return open_report(path).as_rated
    from abbina.event.report import for_rating

    return for_rating(open_section(path, section))


def find_player(tournament: Tournament, typed: str) -> int:
    """By today's number, or by name. In a team event it finds a team."""
    by_number = {str(player.number): id for id, player in tournament.competitors.items()}
    if typed in by_number:
        return by_number[typed]
    if tournament.format.teams:
        from abbina.event import teams

        return teams.find(tournament, typed).id
    from abbina.event.players import find  # slow to import, and most questions give a number

    return find(tournament, typed).id
