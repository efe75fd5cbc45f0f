"""`abbina calendar`: the day of each game, and the games that are overdue."""

import argparse
from datetime import date
from functools import partial

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.errors import InputError
from abbina.event import game_days, results
from abbina.event.calendar_tables import games_table
from abbina.messages import Message
from abbina.model import values


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    desk.add_items(parser, "move", "BOARD=DAY", words("long.help.move"))
    add = parser.add_argument
    add("--round", type=int, metavar="R", help=words("long.help.round"))
    add("--result", help=words("long.help.result"))
    add("--overdue", action="store_true", help=words("long.help.overdue"))
    add("--player", metavar="N", help=words("long.help.player"))
    console.add_format(parser)
    desk.add_yes(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at, number, today = desk.Opened(arguments), arguments.round, date.today()
    if arguments.move[1:] or (arguments.result and not arguments.move):
        raise InputError(Message("long.one_game"))
    for typed, day in desk.assignments(arguments.move, "3=12/11/2026").items():
        board = values.parsed(Message("saved.column.board"), values.number(1, 9999), typed) or 0
        number = results.current_round(at.section) if number is None else number
        result = arguments.result or ""
        at.do(partial(game_days.arrange, number=number, board=board, day=day, result=result))
        return 0
    player = at.player(arguments.player) if arguments.player else None
    late = arguments.overdue
    games = game_days.overdue(at.section, today) if late else game_days.fixtures(at.section)
    games = [g for g in games if number in (None, g.round) and player in (None, *g.game.players)]
    title = Message("long.overdue" if late else "long.calendar")
    console.show(games_table(at.section, games, title, today), arguments.format)
    return 0
