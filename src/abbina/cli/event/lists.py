"""What `abbina players` does with entry lists and rating lists. Their readers load on demand."""

import argparse
from collections.abc import Sequence
from typing import TYPE_CHECKING

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk
from abbina.errors import InputError
from abbina.event import Change, Event, Section
from abbina.event.store import Action
from abbina.messages import Message
from abbina.model import names

if TYPE_CHECKING:
    from abbina.event.entry_matches import EntryQuestion
    from abbina.formats.lists import EntryList, RatingIndex


def configure_import(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("list", metavar="LIST", help=words("command.import.list"))
    column = words("command.import.column")
    add("--column", action="append", default=[], metavar="HEADING=FIELD", help=column)
    add("--sheet", metavar="NAME", help=words("command.import.sheet"))
    add("--fix", action="store_true", help=words("command.import.fix"))
    accept, homes = words("entries.help.accept"), words("entries.help.map")
    add("--accept", action="append", default=[], type=int, metavar="N", help=accept)
    add("--map", action="append", default=[], metavar="LISTED=SECTION", help=homes)
    add("--ignore-sections", action="store_true", help=words("command.import.ignore_sections"))
    add("--preview", action="store_true", help=words("command.option.preview"))


def run_import(at: desk.Opened, arguments: argparse.Namespace) -> None:
    from abbina.event import entries
    from abbina.event.entry_matches import Matches, correction_key
    from abbina.formats.lists import RatingIndex
    from abbina.reports.lists import preview_table

    columns: dict[str | int, str] = {}
    columns.update(desk.assignments(arguments.column, "Elo=rating").items())
    chosen = at.section if arguments.section else None
    found = entries.read(
        at.event, arguments.list, RatingIndex(), chosen, columns=columns, sheet=arguments.sheet
    )
    homes = _homes(at.event, found, arguments.map)
    offered = ((one, doubt) for one in found.entrants for doubt in one.doubts)
    accepted = {correction_key(*correction) for correction in offered if arguments.fix}
    matches = Matches(at.event, found, accepted)
    shown, known = matches.as_imported(), [one and one.player for one in matches.known]
    console.show(preview_table(shown, known), "table")
    console.warn(shown.all_warnings())
    if any(doubt.fix for entrant in shown.entrants for doubt in entrant.doubts):
        console.inform(Message("command.import.fixes"))
    accepted |= _answers(matches.questions, arguments)

    def merge(event: Event) -> Change:
        section, by_section = chosen and event.section(chosen.id), not arguments.ignore_sections
        change = entries.merge(
            event, found, section, by_section=by_section, accepted=accepted, homes=homes
        )
        return noted(event, change)

    after_preview(at, merge)


def _homes(event: Event, found: "EntryList", items: list[str]) -> dict[str, Section]:
    """The event's section for each of the list's that `--map` names."""
    from abbina.formats.lists import section_name

    homes, listed = {}, {names.key(name): name for name in found.sections}
    for name, home in desk.assignments(items, "A=Master").items():
        if (key := names.key(section_name(name))) not in listed:
            known = found.sections or "–"
            raise InputError(Message("entries.no_listed_section", name=name, sections=known))
        homes[listed[key]] = event.section(home)
    return homes


def _answers(questions: Sequence["EntryQuestion"], arguments: argparse.Namespace) -> set[str]:
    """The keys of the questions that get a yes, from `--accept` or else at a terminal."""
    for number in arguments.accept:
        if not 1 <= number <= len(questions):
            raise InputError(Message("entries.no_question", number=number, last=len(questions)))
    accepted = set()
    for number, question in enumerate(questions, 1):
        if number in arguments.accept:
            accepted.add(question.key)
        elif arguments.preview or not desk.may_ask(arguments):
            text, no = question.text, question.if_no
            console.warn([Message("entries.unasked", text=text, no=no, number=number)])
        elif desk.ask(question.text):
            accepted.add(question.key)
    return accepted


def run_refresh(at: desk.Opened, arguments: argparse.Namespace) -> None:
    from abbina.event.refresh import refresh

    only, typed = list(map(at.player, arguments.players)) or None, arguments.overwrite_typed
    index, id = _loaded_index(), at.section.id
    after_preview(at, lambda event: refresh(event.section(id), index, only, overwrite=typed))


def noted(event: Event, change: Change) -> Change:
    """The change, with the lists that its ratings come from."""
    from abbina.event import rating_sources
    from abbina.formats.lists import RatingIndex

    return rating_sources.noted(event, change, RatingIndex())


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


def after_preview(at: desk.Opened, action: Action) -> None:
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
