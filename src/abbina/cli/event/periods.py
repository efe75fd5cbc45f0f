"""`abbina periods`: the monthly ratings and reports of an event that lasts over 30 days."""

import argparse
from datetime import date

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.cli.source import require_no_event
from abbina.event import months
from abbina.event.calendar_tables import periods_table, ratings_table
from abbina.formats.files import write_bytes
from abbina.messages import Message
from abbina.model.calendar import read_month

_FIELDS = ("rating", "title", "k_factor")


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(dest="action", required=True)

    def action(name: str, *, of_a_month: bool) -> argparse.ArgumentParser:
        summary = words(f"long.help.periods.{name}")
        options = actions.add_parser(name, help=summary, description=summary)
        desk.add_event(options)
        if of_a_month:
            options.add_argument("month", metavar="YYYY-MM", help=words("long.help.month"))
            desk.add_yes(options)
        else:
            console.add_format(options)
        return options

    action("list", of_a_month=False)
    add = action("report", of_a_month=True).add_argument
    add("-o", "--output", metavar="FILE", required=True, help=words("long.help.output"))
    add("--separate", action="store_true", help=words("long.help.separate"))
    action("reopen", of_a_month=True)
    action("ratings", of_a_month=False)
    add = action("rate", of_a_month=True).add_argument
    add("player", metavar="PLAYER", help=words("long.help.whose"))
    for field in _FIELDS:
        add(f"--{field.replace('_', '-')}", default="", help=words(f"setting.player.{field}"))


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at, action = desk.Opened(arguments), arguments.action
    if action in ("list", "ratings"):
        at.show(periods_table if action == "list" else ratings_table, arguments.format)
        return 0
    month = read_month(arguments.month)
    if action == "rate":
        player, typed = at.player(arguments.player), {f: getattr(arguments, f) for f in _FIELDS}
        at.do(lambda section: months.set_rating(section, player, month, typed))
    elif action == "reopen":
        at.do(lambda section: months.take_back(section, month))
    else:
        require_no_event(arguments.output)
        # Recorded first: if the file can't be written, the same command gives the same games.
        change = at.do(lambda section: months.send(section, month, date.today()), tell=False)
        made = months.report_file(at.section, month, separate=arguments.separate)
        console.warn(map(hints.hinted, made.warnings))
        write_bytes(arguments.output, made.data)
        console.say(change.summary)
        console.inform(Message("command.export.written", file=arguments.output))
    return 0
