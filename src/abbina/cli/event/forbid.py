"""`abbina forbid`: list, add or lift forbidden pairs."""

import argparse

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.errors import InputError
from abbina.event import forbidden, tables
from abbina.messages import Message


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    desk.add_items(parser, "players", "PLAYER", words("command.forbid.players"))
    add = parser.add_mutually_exclusive_group().add_argument
    add("--club", help=words("command.forbid.club"))
    add("--federation", help=words("command.forbid.federation"))
    add("--lift", type=int, metavar="N", help=words("command.forbid.lift"))
    add = parser.add_argument
    add("--from", dest="first", type=int, metavar="R", help=words("command.forbid.from"))
    add("--to", dest="last", type=int, metavar="R", help=words("command.forbid.to"))
    console.add_format(parser)
    desk.add_yes(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at, span = desk.Opened(arguments), (arguments.first, arguments.last)
    ids = [at.competitor(typed) for typed in arguments.players]
    if ids and (arguments.club or arguments.federation or arguments.lift is not None):
        raise InputError(Message("command.forbid.one_way"))
    if ids:
        at.do(lambda section: forbidden.forbid(section, ids, *span))
    elif arguments.club:
        at.do(lambda section: forbidden.forbid_group(section, "club", arguments.club, *span))
    elif arguments.federation:
        at.do(lambda s: forbidden.forbid_group(s, "federation", arguments.federation, *span))
    elif arguments.lift is not None:
        at.do(lambda section: forbidden.lift(section, arguments.lift))
    else:
        console.show(tables.forbidden_table(at.section), arguments.format)
    return 0
