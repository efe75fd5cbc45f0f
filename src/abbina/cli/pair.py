"""`abbina pair`: the next round of a report file, which is never altered, or of a saved event."""

import argparse

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.rules import add_rules, with_rules
from abbina.cli.source import add_source, open_source, require_no_event
from abbina.errors import InputError
from abbina.formats.databases import is_saved_event
from abbina.formats.files import about_file, same_file
from abbina.formats.trf import write_trf
from abbina.messages import Message, located
from abbina.pairing import pair
from abbina.reports.pairings import by_board, by_name


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add_rules(parser)
    parser.add_argument("-o", "--output", metavar="NEXT.trf", help=words("rounds.help.output"))
    parser.add_argument("--by-name", action="store_true", help=words("rounds.help.by_name"))
    console.add_format(parser)
    add = parser.add_argument_group(words("cli.pair.saved")).add_argument
    add("--draft", action="store_true", help=words("cli.pair.draft"))
    add("--round", type=int, metavar="R", help=words("cli.pair.round"))
    add("-y", "--yes", action="store_true", help=words("cli.yes"))


def run(arguments: argparse.Namespace) -> int:
    path, output = arguments.file, arguments.output
    if output and same_file(path, output):
        raise InputError(located(Message("rounds.output_is_input"), output))
    if output:
        require_no_event(output)
    if is_saved_event(path):
        from abbina.cli.event.pair import pair_saved

        return pair_saved(arguments)
    tournament = open_source(path, by_date=arguments.system is None).tournament
    with about_file(path):
        if arguments.round not in (None, tournament.next_round):
            asked, next_round = arguments.round, tournament.next_round
            raise InputError(Message("action.not_next", round=asked, next=next_round))
        tournament = with_rules(tournament, arguments)
        pairing = pair(tournament)
    console.warn(located(warning, path) for warning in pairing.warnings)
    tournament = tournament.with_round(pairing.round)
    if output:
        from abbina.formats.trf.counted import as_reported

        write_trf(as_reported(tournament), output)
    report = by_name if arguments.by_name else by_board
    console.show(report(tournament, len(tournament.rounds)), arguments.format)
    return 0
