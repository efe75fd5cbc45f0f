"""What `abbina players` does with entry lists and rating lists. Their readers load on demand."""

import argparse
from dataclasses import replace
from typing import TYPE_CHECKING

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk
from abbina.errors import InputError
from abbina.event import Change, Event, Section
from abbina.event.store import Action
from abbina.messages import Message

if TYPE_CHECKING:
    from abbina.formats.lists import RatingIndex


def configure_import(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("list", metavar="LIST", help=words("command.import.list"))
    column = words("command.import.column")
    add("--column", action="append", default=[], metavar="HEADING=FIELD", help=column)
    add("--sheet", metavar="NAME", help=words("command.import.sheet"))
    add("--fix", action="store_true", help=words("command.import.fix"))
    add("--ignore-sections", action="store_true", help=words("command.import.ignore_sections"))
    add("--preview", action="store_true", help=words("command.option.preview"))


def run_import(at: desk.Opened, arguments: argparse.Namespace) -> None:
    from abbina.event import entries
    from abbina.formats.lists import RatingIndex
    from abbina.reports.lists import preview_table

    columns: dict[str | int, str] = {}
    columns.update(desk.assignments(arguments.column, "Elo=rating").items())
    chosen = at.section if arguments.section else None
    found = entries.read(
        at.event, arguments.list, RatingIndex(), chosen, columns=columns, sheet=arguments.sheet
    )
    if arguments.fix:
        found = replace(found, entrants=tuple(entrant.fixed() for entrant in found.entrants))
    known = entries.already_entered(at.event, found.entrants)
    console.show(preview_table(found, [one.player if one else None for one in known]), "table")
    console.warn(found.all_warnings())
    if any(doubt.fix for entrant in found.entrants for doubt in entrant.doubts):
        console.inform(Message("command.import.fixes"))

    def merge(event: Event) -> Change:
        section = chosen and event.section(chosen.id)
        return entries.merge(event, found, section, by_section=not arguments.ignore_sections)

    _after_preview(at, merge)


def run_refresh(at: desk.Opened, arguments: argparse.Namespace) -> None:
    from abbina.event import entries

    index, section = _loaded_index(), at.section.id
    _after_preview(at, lambda event: entries.refresh(event.section(section), index))


def look_up(section: Section, text: str) -> dict[str, str]:
    """The fields of the one person in the rating lists whom an id or a name fits."""
    from abbina.event import entries
    from abbina.reports.lists import search_table

    people = _loaded_index().search(text, 10)
    if len(people) > 1:
        console.show(search_table(people), "table")
        raise InputError(Message("command.lookup.several", text=text))
    if not people:
        raise InputError(Message("command.lookup.nobody", text=text))
    return entries.looked_up(section, people[0])


def _loaded_index() -> "RatingIndex":
    from abbina.formats.lists import RatingIndex

    index = RatingIndex()
    if not index.lists():
        raise InputError(Message("lists.none_loaded", folder=str(index.folder)))
    return index


def _after_preview(at: desk.Opened, action: Action) -> None:
    if not at.arguments.preview and not desk.may_ask(at.arguments):
        at.do_to_event(action)
        return
    change = at.file.preview(action)
    console.warn(change.warnings)
    desk.report(change, tell=not change.facts)
    if not change.facts:
        return
    console.say(Message("command.would", summary=change.summary))
    if not at.arguments.preview:
        if not desk.ask(Message("command.go_on")):
            raise InputError(Message("command.declined"))
        console.say(at.file.apply(action, seen=at.event.revision, confirmed=True).summary)
