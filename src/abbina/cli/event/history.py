"""`abbina history`: everything that was done to a saved event."""

import argparse
from dataclasses import replace

from abbina.cli import console
from abbina.cli.event import desk, hints
from abbina.event import tables
from abbina.event.fide import log
from abbina.messages import Message
from abbina.reports.table import Table


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    parser.add_argument("--irregular", action="store_true", help=console.words("command.irregular"))
    console.add_format(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at = desk.Opened(arguments)
    table = tables.history_table(at.event, at.section if arguments.section else None)
    if arguments.irregular:
        table = replace(table, rows=tuple(row for row in table.rows if row[-2]))
    console.show(_narrow(table) if arguments.format == "table" else table, arguments.format)
    for section in at.sections if arguments.format == "table" else ():
        if lines := log.comments(section):
            print("", console.words("fide.log_of", section=section.name), *lines, sep="\n")
    return 0


def _narrow(table: Table) -> Table:
    """One long step would widen every line, so it comes last and what else it did goes below."""
    *first, action, state, _, _ = table.columns
    rows, notes = [], []
    for *start, did, undone, irregular, effects in table.rows:
        mark = undone or (Message("command.history.irregular") if irregular else None)
        rows.append((*start, mark, did))
        for said in filter(None, (irregular, effects)):
            notes.append(Message("command.history.note", step=start[0], warnings=said))
    return Table(table.title, (*first, state, action), tuple(rows), tuple(notes))
