"""`abbina teams`: a team event's teams, rosters and line-ups, and the players' own results."""

import argparse

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.event import desk, hints, lists
from abbina.cli.event import players as shared
from abbina.errors import InputError
from abbina.event import Section, line_ups, players, results, tables, teams
from abbina.messages import Message
from abbina.model import Team, names

_EMPTY = ("-", "0")  # in place of a player, for an empty board


def configure(parser: argparse.ArgumentParser) -> None:
    actions = parser.add_subparsers(required=True, metavar=words("command.players.action"))

    def action(name: str, run: shared.Run, *, team: bool = False) -> argparse.ArgumentParser:
        summary = words(f"matches.command.{name}")
        options = actions.add_parser(name, help=summary, description=summary)
        options.set_defaults(action=run)
        desk.add_event(options)
        if team:
            options.add_argument("player", metavar="TEAM", help=words("matches.help.team"))
        (console.add_format if run in (_list, _results, _boards) else desk.add_yes)(options)
        return options

    action("list", _list)
    importing = action("import", _import)
    importing.add_argument("list", metavar="LIST", help=words("matches.help.list"))
    importing.add_argument("--sheet", metavar="NAME", help=words("command.import.sheet"))
    shared.add_options(importing, "preview")
    adding = action("add", _add)
    adding.add_argument("name", metavar="NAME", help=words("matches.help.name"))
    desk.add_items(adding, "members", "PLAYER", words("matches.help.members"))
    shared.add_options(adding, "round")
    _add_fields(adding, teams.FIELDS[1:])
    _add_fields(action("edit", _edit, team=True), teams.FIELDS)
    action("remove", _remove, team=True)
    desk.add_items(action("roster", _roster, team=True), "members", "PLAYER", _member_help())
    fielding = action("lineup", _line_up, team=True)
    desk.add_items(fielding, "members", "PLAYER", _member_help())
    fielding.add_argument(
        "--without", nargs="+", metavar="PLAYER", help=words("matches.help.without")
    )
    fielding.add_argument("--round", type=int, metavar="R", help=words("command.option.in_round"))
    shared.add_options(
        action("withdraw", shared.withdraw, team=True), "round", "forfeit", "repair", "expel"
    )
    shared.add_options(action("return", shared.come_back, team=True), "round")
    renumbering = action("renumber", shared.renumber)
    desk.add_items(renumbering, "players", "TEAM", words("matches.help.team"))
    shared.add_options(renumbering, "draw")
    renumbering.add_argument("--seed", type=int, metavar="K", help=words("command.option.seed"))
    giving = action("points", _points, team=True)
    giving.add_argument("points", metavar="POINTS", help=words("command.option.points"))
    giving.add_argument(
        "--match-points", action="store_true", help=words("matches.help.match_points")
    )
    giving.add_argument("--round", type=int, metavar="R", help=words("command.option.in_round"))
    action("results", _results)
    action("boards", _boards)


@hints.on_errors()
def run(arguments: argparse.Namespace) -> int:
    at = desk.Opened(arguments)
    for section in at.sections:
        section.require_teams()
    arguments.action(at, arguments)
    return 0


def _member_help() -> str:
    return words("matches.help.member")


def _add_fields(parser: argparse.ArgumentParser, fields: tuple[str, ...]) -> None:
    for field in fields:
        parser.add_argument(f"--{field}", metavar="…", help=console.text(players.label(field)))


def _fields(arguments: argparse.Namespace) -> dict[str, str]:
    return {f: value for f in teams.FIELDS if (value := getattr(arguments, f)) is not None}


def _list(at: desk.Opened, arguments: argparse.Namespace) -> None:
    at.show(tables.teams_table, arguments.format)


def _import(at: desk.Opened, arguments: argparse.Namespace) -> None:
    from abbina.event import team_entries
    from abbina.formats.lists import RatingIndex

    found, id = (
        team_entries.read(at.section, arguments.list, RatingIndex(), arguments.sheet),
        at.section.id,
    )
    console.show(team_entries.preview_table(found), "table")
    lists.after_preview(at, lambda event: team_entries.merge(event.section(id), found))


def _add(at: desk.Opened, arguments: argparse.Namespace) -> None:
    at.do(lambda s: teams.add(s, _fields(arguments), arguments.members, arguments.round))


def _edit(at: desk.Opened, arguments: argparse.Namespace) -> None:
    team = at.competitor(arguments.player)
    at.do(lambda section: teams.edit(section, team, _fields(arguments)))


def _remove(at: desk.Opened, arguments: argparse.Namespace) -> None:
    team = at.competitor(arguments.player)
    at.do(lambda section: teams.remove(section, team))


def _roster(at: desk.Opened, arguments: argparse.Namespace) -> None:
    team = at.section.team(at.competitor(arguments.player))
    order = [_member(at.section, team, typed) for typed in arguments.members]
    if order:
        at.do(lambda section: teams.reorder(section, team.id, order))
    else:
        console.say(line_ups.in_words(at.section, team, team.roster))


def _line_up(at: desk.Opened, arguments: argparse.Namespace) -> None:
    section = at.section
    team = section.team(at.competitor(arguments.player))
    number = section.published if arguments.round is None else arguments.round
    if bool(arguments.members) == bool(arguments.without):
        raise InputError(Message("matches.help.one_way"))
    resting = [_member(section, team, typed) for typed in arguments.without or ()]
    named = tuple(
        None if one in _EMPTY else _member(section, team, one) for one in arguments.members
    )
    line_up = named or line_ups.usual(section, team, resting)
    at.do(lambda section: line_ups.change(section, number, {team.id: line_up}))


def _member(section: Section, team: Team, typed: str) -> int:
    """The team's player at this place of its roster, or the only one whom the name fits."""
    places = {str(place): id for place, id in enumerate(team.roster, 1)}
    found = names.best_fits(typed, team.roster, lambda id: section.records[id].name)
    if typed not in places and len(found) != 1:
        roster = line_ups.in_words(section, team, team.roster)
        raise InputError(Message("matches.which_member", name=typed, roster=roster))
    return places.get(typed) or found[0]


def _points(at: desk.Opened, arguments: argparse.Namespace) -> None:
    team, kind = at.competitor(arguments.player), arguments.match_points
    number = at.section.published if arguments.round is None else arguments.round
    at.do(lambda s: results.give_points(s, team, number, arguments.points, match_points=kind))


def _results(at: desk.Opened, arguments: argparse.Namespace) -> None:
    from abbina.reports.team_results import players_table

    at.show(lambda section: players_table(section.tournament), arguments.format)


def _boards(at: desk.Opened, arguments: argparse.Namespace) -> None:
    boards = tables.board_prizes(at.section)
    desk.show_sections(
        {str(n): table for n, table in enumerate(boards, 1)}, arguments.format, "board"
    )
