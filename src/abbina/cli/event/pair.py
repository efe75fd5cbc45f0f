"""`abbina pair` on a saved event: it makes a draft, or records and publishes the round."""

import argparse
from dataclasses import replace
from functools import partial

from abbina.cli import console
from abbina.cli.event import desk, hints
from abbina.cli.rules import system_options
from abbina.cli.source import require_no_event
from abbina.errors import AbbinaError, InputError, NoLegalPairing
from abbina.event import Section, attendance, progress, rounds, settings, tables
from abbina.event.state import as_played
from abbina.formats.files import write_bytes
from abbina.messages import Message
from abbina.pairing import system_of
from abbina.reports.pairings import by_board, by_name
from abbina.reports.table import Table


@hints.on_errors()
def pair_saved(arguments: argparse.Namespace) -> int:
    at = desk.Opened(arguments)
    if at.sections[1:] and not arguments.output:
        return _pair_every_section(at)
    if arguments.output:
        require_no_event(arguments.output)
    console.show(_pair(at), arguments.format)
    if arguments.output:
        from abbina.event.exports import export

        write_bytes(arguments.output, export(at.section, "trf", provisional=True).data)
    return 0


def round_table(section: Section, number: int, *, alphabetical: bool = False) -> Table:
    """A published round, or the draft."""
    report = by_name if alphabetical else by_board
    if number <= section.published or not section.draft:
        return report(section.tournament, number)
    now = section.tournament
    table = report(now.with_round(as_played(now, section.draft.round)), number)
    notes = (*table.notes, *tables.before_pairing(section), Message("command.pair.is_draft"))
    return replace(table, title=Message("command.pair.draft_title", title=table.title), notes=notes)


def _pair_every_section(at: desk.Opened) -> int:
    """Each for itself: one that isn't ready doesn't hold up the others."""
    entered = [section for section in at.sections if section.entrants] or at.sections
    chosen = [section for section in entered if not progress.is_over(section)] or entered
    due = [s.name for s in chosen if _round_meant(s, at.arguments.round) > s.published]
    publishing = due[1:] and not at.arguments.draft and desk.may_ask(at.arguments)
    if publishing and not desk.ask(Message("command.pair.all_sections", sections=due)):
        raise InputError(Message("command.pair.one_section"))
    paired, code = {}, 0
    for section in chosen:
        at.choose(section)
        console.inform(Message("command.pair.section", section=section.name))
        try:
            paired[section.name] = _pair(at)
        except AbbinaError as error:
            console.fail(hints.hinted_error(error))
            code = max(code, 1 if isinstance(error, NoLegalPairing) else 2)
    desk.show_sections(paired, at.arguments.format)
    return code


def _pair(at: desk.Opened) -> Table:
    arguments = at.arguments
    number = _round_meant(at.section, arguments.round)
    new = number == at.section.published + 1
    _take_rules(at, only_showing=not new)
    if new and desk.may_ask(arguments) and not at.section.draft:
        _ask_about_absentees(at)
    if new and arguments.draft:
        at.do(rounds.draft, tell=False)
    else:
        unseen = [] if at.section.draft else tables.before_pairing(at.section)
        change = at.do(lambda section: rounds.publish(section, number), tell=False)
        for message in (*unseen, change.summary) if change.facts else ():
            console.inform(message)
    return round_table(at.section, number, alphabetical=arguments.by_name)


def _round_meant(section: Section, asked: int | None) -> int:
    return progress.round_to_pair(section) if asked is None else asked


def _take_rules(at: desk.Opened, *, only_showing: bool) -> None:
    """Rules given on the command line become the section's settings, if a round is to be paired."""
    arguments = at.arguments
    options = system_options(system_of(at.section.tournament, arguments.system), arguments.option)
    given = {
        "system": arguments.system,
        "rounds": arguments.rounds,
        "first-colour": arguments.initial_colour,
        **{f"option-{key}": value for key, value in options.items()},
    }
    wanted = {name: str(value) for name, value in given.items() if value}
    if only_showing:
        if any(settings.typed(at.section, name) != text for name, text in wanted.items()):
            console.warn([Message("command.pair.rules_unused")])
    elif wanted:
        change = at.do(lambda section: settings.change(section, wanted), tell=False)
        if change.facts:
            console.inform(change.summary)


def _ask_about_absentees(at: desk.Opened) -> None:
    seen = progress.overview(at.section)
    if seen.missing or progress.all_paired(at.section):
        return
    if late := seen.not_checked_in:
        question = Message("command.pair.leave_out", count=len(late), players=late)
        if desk.ask(question):
            at.do(attendance.leave_out_missing, tell=False)
    for player in seen.no_shows:
        if desk.ask(Message("command.pair.withdraw", player=player)):
            at.do(partial(attendance.withdraw, player=player.id), tell=False)
