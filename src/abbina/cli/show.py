"""`abbina show`: the players and their results, or one round."""

import argparse

from abbina.cli import console
from abbina.cli.source import add_source, open_source
from abbina.errors import InputError
from abbina.messages import Message, located
from abbina.reports.match_sheets import players_by_name, with_boards
from abbina.reports.pairings import by_board, by_name
from abbina.reports.players import players_and_results


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("--round", type=int, metavar="R", help=console.words("rounds.help.round"))
    parser.add_argument("--by-name", action="store_true", help=console.words("rounds.help.by_name"))
    console.add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    tournament = open_source(arguments.file, arguments.section).tournament
    if arguments.round is None and not arguments.by_name:
        table = players_and_results(tournament)
    else:
        paired = len(tournament.rounds)
        number = max(paired, 1) if arguments.round is None else arguments.round
        if not 1 <= number <= paired:
            message = Message("rounds.no_such_round", round=number, count=paired)
            raise InputError(located(message, arguments.file))
        table = (by_name if arguments.by_name else by_board)(tournament, number)
        if tournament.format.teams and any(
            match.fielded for match in tournament.round(number).matches
        ):
            table = (players_by_name if arguments.by_name else with_boards)(tournament, number)
    console.show(table, arguments.format)
    return 0
