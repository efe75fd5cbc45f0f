"""What these commands share: opening the event, confirming, and saying what was done."""

import argparse
import sys
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event.hints import hinted
from abbina.cli.source import add_section
from abbina.errors import InputError
from abbina.event import Change, EventFile, NeedsConfirmation, Section, players, teams
from abbina.event.change import WarningLevel
from abbina.event.store import Action
from abbina.messages import Message
from abbina.reports.table import Column, Table

_LONGEST_LINE = 600  # characters; the history has a long list of names whole


def add_event(parser: argparse.ArgumentParser, *, sections: bool = True) -> None:
    parser.add_argument("file", metavar="EVENT", help=words("command.event"))
    if sections:
        add_section(parser)


def add_yes(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("-y", "--yes", action="store_true", help=words("cli.yes"))


def add_items(parser: argparse.ArgumentParser, name: str, metavar: str, help: str) -> None:
    """Any number of arguments. With `nargs="*"`, older Pythons refuse them after an option."""
    parser.add_argument(name, nargs="+", default=[], metavar=metavar, help=help).required = False


def assignments(items: Iterable[str], example: str) -> dict[str, str]:
    """From `NAME=VALUE` arguments."""
    found: dict[str, str] = {}
    for item in items:
        name, equals, value = item.partition("=")
        if not equals or not name:
            raise InputError(Message("command.not_assignment", item=item, example=example))
        if found.setdefault(name, value) != value:
            raise InputError(Message("command.given_twice", name=name))
    return found


def may_ask(arguments: argparse.Namespace) -> bool:
    terminal = sys.stdin is not None and sys.stdin.isatty() and sys.stderr.isatty()
    return terminal and not getattr(arguments, "yes", False)


def ask(question: Message) -> bool:
    """Anything but a yes is a no."""
    return _answer(console.text(question), words("command.yes_no")) in ("y", "yes", "s", "si", "sì")


def _answer(*prompt: str) -> str:
    print(*prompt, end=" ", file=sys.stderr, flush=True)
    return (sys.stdin.readline() or "no").strip().lower()


class Opened:
    """The event that a command names."""

    def __init__(self, arguments: argparse.Namespace) -> None:
        self.arguments = arguments
        self.file = EventFile(arguments.file)
        self.event = self.file.read()
        self._section: str | int | None = getattr(arguments, "section", None)

    @property
    def section(self) -> Section:
        return self.event.section(self._section)

    @property
    def sections(self) -> Sequence[Section]:
        """The one that was named, or else all."""
        return self.event.sections if self._section is None else [self.section]

    def choose(self, section: Section) -> None:
        self._section = section.id

    def player(self, typed: str) -> int:
        """The player's id. Their section becomes the command's."""
        home = self.home(typed)
        if self._section is not None and self.section.id != home.id:
            raise InputError(Message("command.other_section", name=typed, section=home.name))
        self.choose(home)
        return players.find(home, typed).id

    def competitor(self, typed: str) -> int:
        """The same for whoever is paired: in a team event, a team."""
        if any(section.format.teams for section in self.sections) and self.section.format.teams:
            return teams.find(self.section, typed).id
        return self.player(typed)

    def home(self, typed: str) -> Section:
        """A name that fits one player in the whole event also tells the section."""
        if self.arguments.section is None and self.event.sections[1:] and not typed.isdigit():
            return players.section_of(self.event, typed)
        return self.section

    def show(self, table_of: Callable[[Section], Table], format: str) -> None:
        """For the section that was named, or else for each."""
        if self.sections[1:]:
            show_sections({section.name: table_of(section) for section in self.sections}, format)
        else:
            console.show(table_of(self.section), format)

    def do(self, action: Callable[[Section], Change], *, tell: bool = True) -> Change:
        section = self.section.id
        return self.do_to_event(lambda event: action(event.section(section)), tell=tell)

    def do_to_event(self, action: Action, *, tell: bool = True) -> Change:
        """Save an action. An irregular one is asked about on a terminal, else warned of."""
        change = settle(
            self.arguments,
            lambda agreed, seen: self.file.apply(action, seen=seen, confirmed=True, agreed=agreed),
        )
        self.event = self.file.read()
        report(change, tell=tell)
        return change


def settle(
    arguments: argparse.Namespace, save: Callable[[WarningLevel | None, int | None], Change]
) -> Change:
    """The saved change, less the effects already shown. `save` takes `agreed` and `seen`."""
    agreed, seen = WarningLevel.INFORM if may_ask(arguments) else None, None
    while True:
        try:
            change = save(agreed, seen)
        except NeedsConfirmation as pending:
            _require_consent(pending.change)
            agreed, seen = pending.change.level, pending.revision
            continue
        if seen is not None:
            return replace(change, effects=())
        console.warn(map(hinted, change.objections))
        return change


def _require_consent(change: Change) -> None:
    console.inform(Message("command.would", summary=change.summary))
    console.warn(map(hinted, change.objections))
    _name_effects(change.effects)
    if change.level is WarningLevel.ACKNOWLEDGE:
        agreed = _answer(words("fide.ask.enter")) not in ("n", "no")
    else:
        leaving = change.level is WarningLevel.LEAVE_MODE
        agreed = ask(Message("fide.ask.leave" if leaving else "command.go_on"))
    if agreed and change.consequences:
        console.inform(change.consequences)
        agreed = ask(Message("fide.ask.again"))
    if not agreed:
        raise InputError(Message("command.declined"))


def show_sections(tables: Mapping[str, Table], format: str, key: str = "section") -> None:
    """A table for each section. For a program they become one, with the names in a column."""
    if format == "table":
        for index, table in enumerate(tables.values()):
            if index:
                print()
            console.show(table, format)
    elif tables:
        columns = (*next(iter(tables.values())).columns, Column(key, ""))
        rows = tuple((*row, name) for name, table in tables.items() for row in table.rows)
        notes = tuple(note for table in tables.values() for note in table.notes)
        console.show(Table("", columns, rows, notes), format)


def report(change: Change, *, tell: bool = True) -> None:
    console.warn(map(hinted, change.doubts))
    _name_effects(change.effects)
    for notice in change.notices:
        if notice not in change.warnings:
            console.inform(Message("command.notice", message=hinted(notice)))
    if tell:
        console.say(change.summary if change.facts else Message("command.unchanged"))


def _name_effects(effects: Iterable[Message]) -> None:
    for effect in effects:
        line = textwrap.shorten(console.text(effect), _LONGEST_LINE, placeholder=" …")
        console.inform(Message("command.effect", effect=line))
