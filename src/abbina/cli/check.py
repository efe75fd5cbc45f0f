"""`abbina check`: pair every round afresh, and say where and why the record differs."""

import argparse
import shutil
import sys
import textwrap
from collections.abc import Callable, Iterator
from dataclasses import replace

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.rules import add_rules, with_rules
from abbina.cli.source import Source, add_section, open_section, open_source
from abbina.errors import InputError
from abbina.explanation import vet
from abbina.formats.files import about_file, is_saved_event
from abbina.messages import Message, located
from abbina.model import Tournament
from abbina.pairing import system_of
from abbina.pairing.checking import ready_to_check
from abbina.reports.explanations import Checked, differences_table, findings_table

_WIDEST = 100


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("files", nargs="+", metavar="FILE", help=words("cli.file"))
    add_section(parser)
    add_rules(parser)
    console.add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    """A file that can't be checked doesn't stop the others."""
    found: list[Checked] = []
    refused = False
    for path in arguments.files:
        try:
            found += _check(path, arguments)
        except InputError as error:
            console.inform(Message("cli.error", message=error.message))
            refused = True
    if arguments.format != "table":
        console.show(findings_table(found), arguments.format)
    return 2 if refused else 1 if found else 0


def open_record(path: str, arguments: argparse.Namespace) -> tuple[Source, int | None]:
    """The event and, if it ends with a saved event's unpublished draft, that round's number."""
    if not is_saved_event(path):
        return open_source(path, arguments.section, by_date=arguments.system is None), None

    section = open_section(path, arguments.section)
    event, draft = section.tournament, section.draft
    if draft and not draft.outdated:
        return Source(event.with_round(draft.round), section.before), event.next_round
    if draft:
        console.warn([located(Message("explain.draft.outdated", round=event.next_round), path)])
    return Source(event, section.before), None


def as_paired(source: Source, arguments: argparse.Namespace) -> Callable[[int], Tournament]:
    """The event before each of its rounds, with the settings that the whole record implies."""
    stated = with_rules(source.tournament, arguments)
    whole = ready_to_check(stated)
    inferred = {key: value for key, value in whole.options.items() if key not in stated.options}

    def before(number: int) -> Tournament:
        then = with_rules(source.before(number), arguments)
        settled = ready_to_check(then.with_round(whole.round(number)))
        return replace(
            then,
            rounds=settled.rounds[:-1],
            options={**inferred, **then.options},
            initial_colour=then.initial_colour or whole.initial_colour,
            planned_rounds=max(then.planned_rounds or whole.planned_rounds or 0, number),
        )

    return before


def paragraph(message: Message) -> str:
    """Wrapped for a terminal; for a program or a file, one line."""
    text = console.text(message)
    if not sys.stdout.isatty():
        return text
    width = min(shutil.get_terminal_size().columns - 1, _WIDEST)
    return textwrap.fill(text, max(width, 40), break_on_hyphens=False)


def _check(path: str, arguments: argparse.Namespace) -> Iterator[Checked]:
    source, draft = open_record(path, arguments)
    for_people, differing = arguments.format == "table", []
    with about_file(path):
        before_round = as_paired(source, arguments)
        systems: dict[Message, list[int]] = {}
        for number, recorded in enumerate(source.tournament.rounds, 1):
            before = before_round(number)
            systems.setdefault(system_of(before).title, []).append(number)
            verdict = vet(before, recorded)
            if verdict.reasons:
                differing.append(number)
                checked = Checked(path, before, verdict)
                if for_people:
                    _show(checked)
                yield checked
    rounds = len(source.tournament.rounds)
    code = "differing" if differing else "agrees" if rounds else "empty"
    count = len(differing) or rounds
    system: object = next(iter(systems), system_of(source.tournament, arguments.system).title)
    if len(systems) > 1:
        system = [
            Message("command.system_in", system=title, rounds=numbers, count=len(numbers))
            for title, numbers in systems.items()
        ]
    summary = Message(
        f"explain.check.{code}", system=system, count=count, rounds=differing, of=rounds
    )
    if draft:
        summary = Message("explain.draft.checked", summary=summary, round=draft)
    (console.say if for_people else console.inform)(located(summary, path))


def _show(checked: Checked) -> None:
    path, before, verdict = checked
    code = "explain.check.round_differs" if verdict.legal else "explain.check.round_illegal"
    console.say(located(Message(code, round=before.next_round), path))
    for reason in verdict.reasons:
        print(f"\n{paragraph(reason.message)}")
    if verdict.expected and (verdict.extra or verdict.missing):
        print()
        console.show(differences_table(before, verdict), "table")
    print()
