"""What `standings`, `crosstable` and `prizes` share: the options that rank the players."""

import argparse
from dataclasses import replace
from typing import Any

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.source import GivenEvent, add_source
from abbina.language import say
from abbina.model.format import DEFAULT_SYSTEM
from abbina.pairing import system_of
from abbina.pairing.systems import ALL_SYSTEMS
from abbina.reports.render import printable
from abbina.reports.table import Table
from abbina.standings import EDITIONS, Standings, rank, settled

_KINDS = {"swiss": DEFAULT_SYSTEM} | {name: name for name in ALL_SYSTEMS}


def add_ranking_options(parser: argparse.ArgumentParser) -> None:
    def option(name: str, **settings: Any) -> None:
        parser.add_argument(f"--{name}", help=words(f"standings.help.{name}"), **settings)

    add_source(parser)
    option("after", type=int, metavar="R")
    option("tiebreaks", metavar="PTS,DE,BH/C1,...")
    option("edition", type=int, choices=EDITIONS)
    option("system", choices=_KINDS, metavar="NAME")
    option("unrated-rating", type=int, metavar="ELO")
    option("play-off", metavar="N,N,...")
    option("lots", metavar="SEED")
    option("keep-leavers", action="store_true", default=None)
    console.add_format(parser)


def ranked(source: GivenEvent, arguments: argparse.Namespace) -> Standings:
    """The standings that the options ask for. Prints their warnings."""
    tournament = source.tournament
    if arguments.system:
        name, of_teams = _KINDS[arguments.system], f"team-{arguments.system}"
        if tournament.format.teams and of_teams in ALL_SYSTEMS:
            name = of_teams
        tournament = replace(tournament, system=system_of(tournament, name).name)
    if arguments.play_off is not None:
        finish = arguments.play_off.replace(" ", "")
        tournament = replace(tournament, options={**tournament.options, "play-off": finish})
    tournament = settled(
        tournament,
        lots=arguments.lots,
        edition=arguments.edition,
        unrated_rating=arguments.unrated_rating,
        keep_leavers=arguments.keep_leavers,
    )
    standings = rank(tournament, arguments.tiebreaks, arguments.after)
    console.warn(standings.warnings)
    return standings


def show_all(tables: list[Table]) -> None:
    for number, table in enumerate(tables):
        if number:
            print()
        if table.rows:
            console.show(table, "table")
        else:
            for line in (table.title, *table.notes):
                print(printable(say(line, console.language)))
