"""`abbina compare`: one round as each system would pair it. Nothing is changed."""

import argparse
import sys
from dataclasses import replace

from abbina import limits
from abbina.cli import console
from abbina.cli.check import open_record, paragraph
from abbina.cli.console import words
from abbina.cli.explain import round_asked_for
from abbina.cli.rules import whole_number
from abbina.cli.source import add_source
from abbina.explanation.record import as_compared
from abbina.formats.files import about_file
from abbina.messages import located
from abbina.pairing import SYSTEMS
from abbina.pairing.comparison import ComparedRound, compare_systems
from abbina.reports import comparison
from abbina.reports.render import json_text


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    add, rounds = parser.add_argument, whole_number(1, limits.ROUNDS)
    add("--round", type=rounds, metavar="R", help=words("compare.help.round"))
    systems = words("compare.help.systems", systems=", ".join(SYSTEMS))
    add("--systems", default="", metavar="A,B,...", help=systems)
    add("--rounds", type=rounds, metavar="N", help=words("rounds.help.rounds"))
    add("--initial-colour", choices=("white", "black"), help=words("rounds.help.colour"))
    console.add_format(parser)
    parser.set_defaults(system=None, option=[])  # the round is read under the event's own rules


def run(arguments: argparse.Namespace) -> int:
    played = open_record(arguments.file, arguments)
    with about_file(arguments.file):
        before, recorded, *_ = round_asked_for(played, arguments)
        names = arguments.systems.lower().replace(",", " ").split()
        compared = compare_systems(as_compared(before, recorded), names)
    console.warn(located(warning, arguments.file) for warning in compared.warnings)
    if arguments.format == "table":
        costs = comparison.costs_table(compared)
        console.show(replace(costs, notes=()), "table")
        print("", *map(paragraph, comparison.verdicts(compared, recorded)), "", sep="\n")
        console.show(comparison.side_by_side(compared), "table")
        print(*map(paragraph, costs.notes), sep="\n")
        return 0
    console.warn(comparison.failures(compared))
    if arguments.format == "csv":
        console.show(comparison.boards_table(compared), "csv")
    else:
        sys.stdout.write(json_text(_as_data(compared), console.language))
    return 0


def _as_data(compared: ComparedRound) -> dict[str, object]:
    before, first = compared.before, compared.trials[0]
    systems = []
    for trial in compared.trials:
        boards = []
        for number, (board, differs) in enumerate(trial.boards.items(), 1):
            white, black = comparison.numbers(before, board)
            boards.append({"board": number, "white": white, "black": black, "differs": differs})
        text = None if trial is first else comparison.verdict(trial, first)
        systems.append(
            {"system": trial.system.name, **trial.costs._asdict(), "text": text, "boards": boards}
        )
    failed = [{"system": system.name, "text": why} for system, why in compared.failures]
    return {"round": before.next_round, "systems": systems, "failed": failed}
