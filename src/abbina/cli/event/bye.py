"""`abbina bye`: book or cancel a requested bye."""

import argparse

from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.event import attendance
from abbina.model import Result

_KINDS = {"half": Result.HALF_BYE, "zero": Result.ZERO_BYE, "full": Result.FULL_BYE, "cancel": None}


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    parser.add_argument("player", metavar="PLAYER", help=words("command.player"))
    parser.add_argument("--round", type=int, metavar="R", help=words("command.bye.round"))
    add = parser.add_mutually_exclusive_group(required=True).add_argument
    for kind in _KINDS:
        help = words(f"command.bye.{kind}")
        add(f"--{kind}", dest="kind", action="store_const", const=kind, help=help)
    desk.add_yes(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at = desk.Opened(arguments)
    player = at.competitor(arguments.player)
    number = at.section.published + 1 if arguments.round is None else arguments.round
    at.do(lambda section: attendance.book_bye(section, player, number, _KINDS[arguments.kind]))
    return 0
