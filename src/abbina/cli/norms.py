"""`abbina norms`: who meets the requirements of a title norm, and what the others need."""

import argparse
import json

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.ranking import show_all
from abbina.cli.source import add_source, find_player, open_section, open_source
from abbina.errors import InputError
from abbina.formats.databases import is_saved_event
from abbina.messages import Message
from abbina.rating.norms.articles import TITLES, EventKind
from abbina.rating.norms.candidates import Candidacy, Norms
from abbina.reports import norms as tables
from abbina.reports.norm_data import assessment_data
from abbina.reports.norm_forms import certificate, counts_table

_TITLES = [title.name for title in TITLES]


def configure(parser: argparse.ArgumentParser) -> None:
    add_source(parser)
    parser.add_argument("--player", metavar="N", help=words("norms.help.player"))
    view = parser.add_mutually_exclusive_group().add_argument
    view("--certificate", type=str.upper, choices=_TITLES, help=words("norms.help.certificate"))
    view("--counts", action="store_true", help=words("norms.help.counts"))
    kinds = [kind.value for kind in EventKind]
    parser.add_argument("--kind", choices=kinds, help=words("setting.of.norm-event"))
    console.add_format(parser)


def run(arguments: argparse.Namespace) -> int:
    norms, format = _open(arguments), arguments.format
    if arguments.counts:
        console.show(counts_table(norms.tournament), format)
        return 0
    own: list[Candidacy] = []
    if arguments.player is not None:
        player = norms.tournament.by_id[find_player(norms.tournament, arguments.player)]
        own = [norms.assess(player, title) for title in TITLES]
    if arguments.certificate:
        if not own or format != "table":
            raise InputError(Message("norms.whose_certificate"))
        title, *parts = certificate(norms, own[_TITLES.index(arguments.certificate)])
        console.say(title)
        show_all(parts)
    elif format == "json":
        data = [assessment_data(one) for one in own or norms.everyone()]
        print(json.dumps(data, ensure_ascii=False, indent=2))
        for note in (*tables.cautions(norms), tables.ONLY_FIDE):
            console.inform(note)
    elif own and format == "table":
        sought = [one for one in own if one.verdict.title in norms.sought(one.player)] or own[:1]
        working = [tables.working_table(norms, one) for one in sought]
        show_all(
            [tables.games_table(norms, sought[0]), *working, tables.summary_table(norms, sought)]
        )
    else:
        console.show(tables.summary_table(norms, own or tables.candidates(norms)), format)
    return 0


def _open(arguments: argparse.Namespace) -> Norms:
    kind = arguments.kind
    if is_saved_event(arguments.file):
        section = open_section(arguments.file, arguments.section)
        tournament, kind = section.tournament, kind or section.settings.get("norm-event")
    else:
        tournament = open_source(arguments.file).tournament
    return tables.norms_of(tournament, kind)
