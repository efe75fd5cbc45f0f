"""`abbina prizes`"""

import argparse
from dataclasses import replace
from datetime import date
from fractions import Fraction
from typing import TYPE_CHECKING

from abbina.cli import console
from abbina.cli.console import words
from abbina.cli.ranking import add_ranking_options, ranked, show_all
from abbina.cli.source import GivenEvent, find_player, open_section, open_source, require_no_event
from abbina.errors import InputError
from abbina.formats.databases import is_saved_event
from abbina.formats.files import write_bytes
from abbina.formats.prizes import parse_prize_rules, read_prize_rules, typed_amount
from abbina.messages import Message
from abbina.reports.prizes import passed_over_table, player_table, prizes_table, receipts_table
from abbina.standings import Standings
from abbina.standings.prize_rules import PrizeRules
from abbina.standings.prizes import Allotment, allot

if TYPE_CHECKING:
    from abbina.event import Section  # slow to import, and a TRF does without it


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--rules", metavar="PRIZES.toml", help=words("prizes.help.rules"))
    parser.add_argument("--takings", metavar="AMOUNT", help=words("prizes.help.takings"))
    view = parser.add_mutually_exclusive_group()
    view.add_argument("--player", metavar="N", help=words("prizes.help.player"))
    view.add_argument("--passed-over", action="store_true", help=words("prizes.help.passed_over"))
    view.add_argument("--receipts", action="store_true", help=words("prizes.help.receipts"))
    view.add_argument("--diplomas", metavar="FILE.html", help=words("diploma.help.file"))
    parser.add_argument("--everyone", action="store_true", help=words("diploma.help.everyone"))
    add_ranking_options(parser)


def run(arguments: argparse.Namespace) -> int:
    file = arguments.file
    section = open_section(file, arguments.section) if is_saved_event(file) else None
    source = GivenEvent(section.tournament, section.prize_rules) if section else open_source(file)
    if arguments.rules:
        rules = read_prize_rules(arguments.rules)
    elif source.prize_rules:
        rules = parse_prize_rules(source.prize_rules, file)
    elif arguments.diplomas:
        return _write_diplomas(arguments, section, ranked(source, arguments), None)
    else:
        raise InputError(Message("prizes.no_rules"))
    if arguments.takings is not None:
        rules = replace(rules, takings=Fraction(typed_amount(arguments.takings)))
    standings = ranked(source, arguments)
    allotment = _allot(section, standings, rules)
    console.warn(allotment.warnings)
    if arguments.diplomas:
        return _write_diplomas(arguments, section, standings, allotment)
    for_people = arguments.format == "table"
    if arguments.player is not None:
        player = find_player(standings.tournament, arguments.player)
        console.show(player_table(allotment, player), arguments.format)
    elif arguments.passed_over:
        console.show(passed_over_table(allotment), arguments.format)
    elif arguments.receipts:
        console.show(receipts_table(allotment, details=for_people), arguments.format)
    elif for_people:
        passed_over = passed_over_table(allotment)
        listed = prizes_table(allotment, elsewhere=_elsewhere(section, allotment))
        show_all([listed, *([passed_over] if passed_over.rows else [])])
    else:
        console.show(prizes_table(allotment, details=False), arguments.format)
    return 0


def _allot(section: "Section | None", standings: Standings, rules: PrizeRules) -> Allotment:
    if not section:
        return allot(standings, rules, date.today().year)
    from abbina.event.prizes import allot_in

    return allot_in(section, standings, rules)


def _elsewhere(section: "Section | None", allotment: Allotment) -> dict[str, Fraction]:
    if not section:
        return {}
    from abbina.event.prizes import paid_elsewhere

    return paid_elsewhere(section, allotment.rules)


def _write_diplomas(
    arguments: argparse.Namespace,
    section: "Section | None",
    standings: Standings,
    allotment: Allotment | None,
) -> int:
    from abbina.reports.diplomas import diplomas, honours
    from abbina.web.diplomas import diplomas_file

    require_no_event(arguments.diplomas)
    won = honours(standings, allotment)
    if section and arguments.after is None:  # the boards aren't ranked after an earlier round
        from abbina.event.honours import section_honours

        won += section_honours(section, standings)
    made = diplomas(standings, won, everyone=arguments.everyone)
    if not made:
        raise InputError(Message("diploma.none"))
    if standings.final is False:
        console.warn([Message("diploma.unfinished")])
    organiser = section.settings.get("organiser", "") if section else ""
    page = diplomas_file(made, standings.tournament.details, organiser, console.language)
    write_bytes(arguments.diplomas, page.encode())
    console.inform(Message("command.export.written", file=arguments.diplomas))
    return 0
