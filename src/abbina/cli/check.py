"""`abbina check`: pair every round afresh, and say where the record or its ranks differ."""

import argparse
import shutil
import sys
import textwrap
from collections.abc import Iterator
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.rules import add_rules, with_rules
from abbina.cli.source import add_section, open_section, open_source
from abbina.errors import InputError
from abbina.explanation import vet
from abbina.explanation.record import as_implied
from abbina.formats.databases import is_saved_event
from abbina.formats.files import about_file
from abbina.messages import Message, located
from abbina.model import Tournament
from abbina.pairing import system_of
from abbina.reports.explanations import CheckedRound, differences_table, findings_table
from abbina.reports.table import Cell

if TYPE_CHECKING:  # slow to import, and a report file does without it
    from abbina.event import Section

_WIDEST = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=words("cli.file"))
    add_section(parser)
    add_rules(parser)
    console.add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    """A file that can't be checked doesn't stop the others."""
    found: list[CheckedRound] = []
    misranked: list[tuple[Cell, ...]] = []
    refused = False
    for path in arguments.files:
        try:
            played = open_record(path, arguments)
            found += _check(path, played, arguments)
            if played.tournament.tiebreaks and not played.section:
                misranked += _check_ranks(path, played.tournament, arguments)
        except InputError as error:
            console.inform(Message("cli.error", message=error.message))
            refused = True
    if arguments.format != "table":
        table = findings_table(found)
        console.show(replace(table, rows=(*table.rows, *misranked)), arguments.format)
    return 2 if refused else 1 if found or misranked else 0


class RoundsOnFile(NamedTuple):
    """The rounds of a file, a saved event's draft included."""

    tournament: Tournament
    section: "Section | None" = None
    draft: int | None = None  # its round


def open_record(path: str, arguments: argparse.Namespace) -> RoundsOnFile:
    if not is_saved_event(path):
        return RoundsOnFile(open_source(path, by_date=arguments.system is None).tournament)
    section = open_section(path, arguments.section)
    event, draft = section.tournament, section.draft
    if draft and not draft.outdated:
        return RoundsOnFile(event.with_round(draft.round), section, event.next_round)
    if draft:
        console.warn([located(Message("explain.draft.outdated", round=event.next_round), path)])
    return RoundsOnFile(event, section)


def before_round(played: RoundsOnFile, number: int, arguments: argparse.Namespace) -> Tournament:
    """What a round is judged on, under the rules given on the command line."""
    then, whole = (played.section or played.tournament).before(number), played.tournament
    return as_implied(with_rules(then, arguments), with_rules(whole, arguments))


def paragraph(message: Message) -> str:
    """Wrapped for a terminal; for a program or a file, one line."""
    text = console.text(message)
    if not sys.stdout.isatty():
        return text
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    return textwrap.fill(text, max(width, 40), break_on_hyphens=False)


def _check_ranks(
    path: str, event: Tournament, arguments: argparse.Namespace
) -> list[tuple[Cell, ...]]:
    """The faults as rows of the findings' table. People are told of them at once."""
    from abbina.formats.trf.ranks import check_ranks, recorded_ranks

    with about_file(path):
        ruled = with_rules(event, arguments) if arguments.system else event
        after, faults, summary = check_ranks(
            ruled, recorded_ranks(path, of_teams=event.format.teams)
        )
    for_people = arguments.format == "table"
    (console.say if for_people and faults else console.inform)(located(summary, path))
    for fault in faults if for_people else ():
        print(paragraph(fault))
    return [(path, after, "rank", "C.07", "", "", fault) for fault in faults]


def _check(
    path: str, played: RoundsOnFile, arguments: argparse.Namespace
) -> Iterator[CheckedRound]:
    for_people, differing = arguments.format == "table", []
    with about_file(path):
        systems: dict[Message, list[int]] = {}
        for number, recorded in enumerate(played.tournament.rounds, 1):
            before = before_round(played, number, arguments)
            systems.setdefault(system_of(before).title, []).append(number)
            verdict = vet(before, recorded)
            if verdict.reasons:
                differing.append(number)
                checked = CheckedRound(path, before, verdict)
                if for_people:
                    _show(checked, played)
                yield checked
    rounds = len(played.tournament.rounds)
    code = "differing" if differing else "agrees" if rounds else "empty"
    count = len(differing) or rounds
    system: object = next(iter(systems), system_of(played.tournament, arguments.system).title)
    if len(systems) > 1:
        system = [
            Message("command.system_in", system=title, rounds=numbers, count=len(numbers))
            for title, numbers in systems.items()
        ]
    summary = Message(
        f"explain.check.{code}", system=system, count=count, rounds=differing, of=rounds
    )
    if played.draft:
        summary = Message("explain.draft.checked", summary=summary, round=played.draft)
    (console.say if for_people else console.inform)(located(summary, path))
    if differing:
        warn_of_remarks(path, played)
    event = played.tournament
    if differing and not arguments.system and event.apparent_format != event.format:
        console.warn([located(Message("pairing.seems_round_robin"), path)])


def warn_of_remarks(path: str, played: RoundsOnFile) -> None:
    """A report file has only today's results and numbers, but its remarks tell what changed."""
    if played.tournament.remarks and not played.section:
        console.warn([located(Message("explain.check.remarks"), path)])


def _show(checked: CheckedRound, played: RoundsOnFile) -> None:
    path, before, verdict = checked
    code = "explain.check.round_differs" if verdict.legal else "explain.check.round_illegal"
    console.say(located(Message(code, round=before.next_round), path))
    changes = []
    if played.section:
        from abbina.event.reasons import reasons_of

        changes = reasons_of(played.section, before.next_round).changes()
    for reason in (*changes, *verdict.reasons):
        print(f"\n{paragraph(reason.message)}")
    if verdict.expected and (verdict.extra or verdict.missing):
        print()
        console.show(differences_table(before, verdict), "table")
    print()
