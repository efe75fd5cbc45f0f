"""`abbina standings`"""

import argparse

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.ranking import add_ranking_options, ranked, show_all
from abbina.cli.source import find_player, open_source
from abbina.errors import InputError
from abbina.messages import Message
from abbina.reports.standings import standings_table


def configure(parser: argparse.ArgumentParser) -> None:
    add_ranking_options(parser)
    parser.add_argument("--player", metavar="N", help=words("standings.help.player"))
    parser.add_argument("--by", metavar="WAY", help=words("groups.help.by"))
    only = parser.add_mutually_exclusive_group().add_argument
    only("--titles", action="store_true", help=words("groups.help.titles"))
    only("--best", metavar="N", help=words("groups.help.best"))
    add_rule_options(parser)


def add_rule_options(parser: argparse.ArgumentParser) -> None:
    """The rules for groups, which `abbina youth` takes too."""
    add = parser.add_argument
    add("--year", metavar="Y", help=words("groups.help.year"))
    add("--set", action="append", default=[], metavar="NAME=VALUE", help=words("groups.help.set"))


def run(arguments: argparse.Namespace) -> int:
    if arguments.by or arguments.titles or arguments.best or arguments.year or arguments.set:
        if arguments.player is not None:
            raise InputError(Message("groups.one_thing"))
        from abbina.cli.groups import show_clubs, show_groups

        (show_clubs if arguments.best else show_groups)(arguments)
        return 0

    standings = ranked(open_source(arguments.file, arguments.section), arguments)
    for_people = arguments.format == "table"
    if arguments.player is None:
        console.show(standings_table(standings, details=for_people), arguments.format)
        return 0

    from abbina.reports.working import working_for_programs, working_tables

    player = find_player(standings.tournament, arguments.player)
    if for_people:
        show_all(working_tables(standings, player, narrow=True))
    else:
        console.show(working_for_programs(standings, player), arguments.format)
    return 0
