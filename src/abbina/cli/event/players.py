"""`abbina players`: the registration desk, and withdrawals and returns."""

import argparse
from collections import defaultdict
from collections.abc import Callable
from functools import partial

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints, lists
from abbina.errors import InputError
from abbina.event import (
    Section,
    attendance,
    manual,
    numbering,
    players,
    results,
    sections,
    tables,
    teams,
)
from abbina.messages import Message

Run = Callable[[desk.Opened, argparse.Namespace], object]

_FLAGS = ("paid", "member", "no_byes")


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar=words("command.players.action"))

    def action(name: str, run: Run, players: str | int = 0) -> argparse.ArgumentParser:
        summary = words(f"command.players.{name}")
        options = actions.add_parser(name, help=summary, description=summary)
        options.set_defaults(action=run)
        desk.add_event(options)
        if players == "*":
            desk.add_items(options, "players", "PLAYER", words("command.player"))
        elif players:
            options.add_argument("player", metavar="PLAYER", help=words("command.player"))
        if name != "list":
            desk.add_yes(options)
        return options

    listing = action("list", _list)
    listing.add_argument("--only", choices=tables.SELECTIONS, help=words("command.option.only"))
    console.add_format(listing)
    lists.configure_import(action("import", lists.run_import))
    adding = action("add", _add)
    desk.add_items(adding, "name_words", "NAME", words("command.option.new_name"))
    add_options(adding, "round", "seat")
    adding.add_argument("--team", metavar="TEAM", help=words("matches.help.joins"))
    _add_fields(adding)
    _add_fields(action("edit", _edit, 1), lookup=False)
    _add_fields(action("replace", _replace, 1))
    action("remove", _remove, 1)
    add_options(action("checkin", _check_in, "*"), "all", "cancel", "close")
    add_options(action("withdraw", withdraw, 1), "round", "forfeit", "repair", "expel")
    add_options(action("return", come_back, 1), "round")
    renumbering = action("renumber", renumber, "*")
    add_options(renumbering, "draw")
    renumbering.add_argument("--seed", type=int, metavar="K", help=words("command.option.seed"))
    moving = action("move", _move, "*")
    moving.add_argument("--to", required=True, metavar="SECTION", help=words("command.option.to"))
    refreshing = action("refresh", lists.run_refresh, "*")
    add_options(refreshing, "preview")
    refreshing.add_argument(
        "--overwrite-typed", action="store_true", help=words("rating.help.typed")
    )
    giving = action("points", _points, 1)
    giving.add_argument("points", metavar="POINTS", help=words("command.option.points"))
    giving.add_argument("--round", type=int, metavar="R", help=words("command.option.in_round"))


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    arguments.action(desk.Opened(arguments), arguments)
    return 0


def add_options(parser: argparse.ArgumentParser, *names: str) -> None:
    for name in names:
        help = words(f"command.option.{name}")
        if name == "round":
            parser.add_argument("--round", type=int, metavar="R", help=help)
        else:
            parser.add_argument(f"--{name}", action="store_true", help=help)


def _add_fields(parser: argparse.ArgumentParser, *, lookup: bool = True) -> None:
    if lookup:
        parser.add_argument("--lookup", metavar="TEXT", help=words("command.option.lookup"))
    add = parser.add_argument_group(words("command.players.fields")).add_argument
    for field in players.FIELDS:
        option, help = f"--{field.replace('_', '-')}", console.text(players.label(field))
        if field in _FLAGS:
            add(option, nargs="?", const="yes", metavar="yes|no", help=help)
        else:
            add(option, metavar="…", help=help)


def _fields(at: desk.Opened, arguments: argparse.Namespace) -> dict[str, str]:
    typed = {f: value for f in players.FIELDS if (value := getattr(arguments, f)) is not None}
    lookup = getattr(arguments, "lookup", None)
    return (lists.look_up(at.section, lookup) if lookup else {}) | typed


def _list(at: desk.Opened, arguments: argparse.Namespace) -> None:
    _show(at, arguments.only, arguments.format)


def _show(at: desk.Opened, selection: str | None, format: str) -> None:
    at.show(lambda section: tables.players_table(section, selection), format)


def _add(at: desk.Opened, arguments: argparse.Namespace) -> None:
    fields = _fields(at, arguments)
    if arguments.name_words:
        fields["name"] = " ".join(arguments.name_words)
    if arguments.seat and arguments.round is not None:
        raise InputError(Message("command.players.seat_or_round"))
    if arguments.team:
        team = teams.find(at.section, arguments.team).id
        at.do(lambda s: lists.noted(s.event, players.add(s, fields, team=team)))
    elif arguments.seat:
        at.do(lambda s: lists.noted(s.event, manual.add_and_seat(s, fields)))
    else:
        at.do(lambda s: lists.noted(s.event, players.add(s, fields, arguments.round)))


def _edit(at: desk.Opened, arguments: argparse.Namespace) -> None:
    player, fields = at.player(arguments.player), _fields(at, arguments)
    at.do(lambda section: players.edit(section, player, fields))


def _replace(at: desk.Opened, arguments: argparse.Namespace) -> None:
    player, fields = at.player(arguments.player), _fields(at, arguments)
    at.do(lambda s: lists.noted(s.event, players.replace_identity(s, player, fields)))


def _remove(at: desk.Opened, arguments: argparse.Namespace) -> None:
    player = at.player(arguments.player)
    at.do(lambda section: players.remove(section, player))


def _check_in(at: desk.Opened, arguments: argparse.Namespace) -> None:
    """One desk serves every section, but each section closes for itself."""
    arrived: dict[Section, list[int]] = defaultdict(list)
    for typed in arguments.players:
        home = at.home(typed)
        arrived[home].append(players.find(home, typed).id)
    for section in at.sections if arguments.all else ():
        expected = (p.id for p in section.players if not p.withdrawn)  # the others have called off
        arrived[section] = list(dict.fromkeys([*arrived[section], *expected]))
    if arguments.close:
        at.choose(next(iter(arrived)) if len(arrived) == 1 else at.section)
    for section, ids in arrived.items():
        at.choose(section)
        at.do(partial(attendance.check_in, players=ids, present=not arguments.cancel))
    if arguments.close:
        at.do(attendance.leave_out_missing)
    elif not arrived:
        _show(at, "missing", "table")


def withdraw(at: desk.Opened, arguments: argparse.Namespace) -> None:
    if arguments.forfeit and arguments.repair:
        raise InputError(Message("command.players.forfeit_or_repair"))
    player = at.competitor(arguments.player)
    at.do(
        lambda section: attendance.withdraw(
            section,
            player,
            arguments.round,
            posted="forfeit" if arguments.forfeit else "repair" if arguments.repair else "keep",
            expel=arguments.expel,
        )
    )


def come_back(at: desk.Opened, arguments: argparse.Namespace) -> None:
    player = at.competitor(arguments.player)
    at.do(lambda section: attendance.come_back(section, player, arguments.round))


def renumber(at: desk.Opened, arguments: argparse.Namespace) -> None:
    order = list(map(at.competitor, arguments.players))
    if not order and (arguments.draw or arguments.seed is not None):
        at.do(lambda section: numbering.draw(section, arguments.seed))
    else:
        at.do(lambda section: numbering.renumber(section, order or None))


def _move(at: desk.Opened, arguments: argparse.Namespace) -> None:
    ids = list(map(at.player, arguments.players))
    at.do(lambda section: sections.move(section, ids, section.event.section(arguments.to)))


def _points(at: desk.Opened, arguments: argparse.Namespace) -> None:
    player = at.player(arguments.player)
    number = at.section.published if arguments.round is None else arguments.round
    at.do(lambda section: results.give_points(section, player, number, arguments.points))
