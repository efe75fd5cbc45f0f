"""`abbina adjust`: change the draft, or the published round, by hand."""

import argparse
from collections.abc import Callable

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints
from abbina.cli.event.pair import round_table
from abbina.errors import InputError
from abbina.event import Change, Section, manual, matches, results, rounds
from abbina.messages import Message
from abbina.model import values
from abbina.pairing.systems import ForcedPair

_ONE_WAY = ("swap", "colours", "seat", "unseat", "reset", "discard", "take_back")


def configure(parser: argparse.ArgumentParser) -> None:
    desk.add_event(parser)
    add, two = parser.add_argument, ("PLAYER", "PLAYER")
    add("--pair", nargs=2, action="append", metavar=two, help=words("command.adjust.pair"))
    add("--bye", metavar="PLAYER", help=words("command.adjust.bye"))
    add("--swap", nargs=2, metavar=two, help=words("command.adjust.swap"))
    add("--colours", metavar="BOARD", help=words("command.adjust.colours"))
    add("--round", type=int, metavar="R", help=words("command.adjust.round"))
    add("--override", action="store_true", help=words("command.override"))
    add("--seat", nargs="+", metavar="PLAYER", help=words("command.adjust.seat"))
    add("--unseat", nargs="+", metavar="PLAYER", help=words("command.adjust.unseat"))
    for name in ("reset", "discard", "take-back"):
        add(f"--{name}", action="store_const", const=True, help=words(f"command.adjust.{name}"))
    console.add_format(parser)
    desk.add_yes(parser)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    ways = [name for name in _ONE_WAY if getattr(arguments, name) is not None]
    if len(ways) + bool(arguments.pair or arguments.bye) != 1:
        raise InputError(Message("command.adjust.one_way"))
    if arguments.round is not None and ways != ["colours"]:
        raise InputError(Message("command.adjust.round_only"))
    at = desk.Opened(arguments)
    change = at.do(_action(at, arguments), tell=False)
    console.inform(change.summary if change.facts else Message("command.unchanged"))
    if not arguments.discard and not arguments.take_back:
        number = arguments.round or manual.open_round(at.section)[0]
        console.show(round_table(at.section, number), arguments.format)
    return 0


def _action(at: desk.Opened, arguments: argparse.Namespace) -> Callable[[Section], Change]:
    ids = list(map(at.competitor, arguments.swap or arguments.seat or arguments.unseat or ()))
    board, number = _board(at.section, arguments.colours, arguments.round)
    if arguments.swap:
        return lambda section: manual.swap(section, *ids)
    if arguments.seat or arguments.unseat:
        return lambda section: (manual.seat if arguments.seat else manual.unseat)(section, ids)
    if board is not None and number is not None:
        return lambda s: results.swap_colours(s, number, board, override=arguments.override)
    if board is not None:
        return lambda section: manual.swap_colours(section, board)
    if arguments.reset:
        return lambda section: rounds.draft(section, ())
    if arguments.discard or arguments.take_back:
        return rounds.discard_draft if arguments.discard else rounds.unpublish
    forced: list[ForcedPair] = [
        (at.competitor(a), at.competitor(b)) for a, b in arguments.pair or ()
    ]
    forced += [(at.competitor(arguments.bye), None)] if arguments.bye else []
    return lambda section: manual.force(section, forced)


def _board(
    section: Section, typed: str | None, number: int | None
) -> tuple[int | None, int | None]:
    """The board and the round meant. One game of a published match is typed as in 3.2."""
    if typed is None:
        return None, number
    if section.format.by_matches and (number is not None or not typed.isdigit()):
        number = section.published if number is None else number
        return matches.board_called(section, number, typed), number
    return values.parsed("--colours", values.number(0, 9999), typed) or 0, number
