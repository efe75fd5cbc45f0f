"""`abbina result`: enter, correct or list results."""

import argparse

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.errors import InputError
from abbina.event import matches, results, tables
from abbina.event.progress import overview
from abbina.messages import Message
from abbina.model import values


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    desk.add_items(parser, "results", "BOARD=RESULT", words("command.result.results"))
    parser.add_argument("--round", type=int, metavar="R", help=words("command.result.round"))
    parser.add_argument("--override", action="store_true", help=words("command.override"))
    parser.add_argument("--open", action="store_true", help=words("command.result.open"))
    console.add_format(parser)
    desk.add_yes(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at = desk.Opened(arguments)
    number = results.current_round(at.section) if arguments.round is None else arguments.round
    if not arguments.results:
        table = tables.results_table(at.section, number, only_open=arguments.open)
        console.show(table, arguments.format)
        return 0
    if at.section.format.by_matches:
        typed = desk.assignments(arguments.results, "3.2=1-0")
        at.do(lambda section: matches.enter(section, typed, number, override=arguments.override))
    else:
        entered = _by_board(arguments.results)
        at.do(lambda section: results.enter(section, entered, number, override=arguments.override))
    waiting = [board.place.label for board in overview(at.section).missing if board.round == number]
    if waiting:
        boards = ", ".join(map(str, waiting[:20])) + ("…" if waiting[20:] else "")
        console.inform(Message("command.result.waiting", count=len(waiting), boards=boards))
    elif number == at.section.published:
        console.inform(Message("command.result.complete", round=number))
    return 0


def _by_board(items: list[str]) -> dict[int, str]:
    entered: dict[int, str] = {}
    for board, result in desk.assignments(items, "3=1-0").items():
        parsed = values.parsed(Message("saved.column.board"), values.number(1, 9999), board) or 0
        if entered.setdefault(parsed, result) != result:
            raise InputError(Message("command.given_twice", name=board))
    return entered
