"""The prize list, the form that writes its rules, and the diplomas."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import date
from itertools import zip_longest

from flask import request

from abbina.errors import InputError
from abbina.event import Change, Section, groups, settings, tables
from abbina.event.prize_fund import paid_elsewhere
from abbina.event.progress import is_over
from abbina.formats.prizes import parse_prize_rules
from abbina.messages import Message
from abbina.reports.diplomas import Honour, club_diplomas, diplomas, first_three, honours
from abbina.reports.players import alphabetical
from abbina.reports.prizes import passed_over_table, player_table, prizes_table
from abbina.reports.table import Table
from abbina.standings import Standings
from abbina.standings.group_rules import CLUBS, GROUPS
from abbina.standings.groups import UNKNOWN, took_part
from abbina.standings.membership import BANDS
from abbina.standings.prize_rules import Basis
from abbina.standings.prizes import Allotment, allot
from abbina.web import prize_form
from abbina.web.desk.form import number, typed
from abbina.web.desk.page import SECTION, Reply, act, language, place, routes, show
from abbina.web.ranking import standings_of


def allotment(section: Section) -> Allotment:
    if not section.prize_rules:
        raise InputError(Message("prizes.page.none"))
    return allot(standings_of(section), parse_prize_rules(section.prize_rules), date.today().year)


def prize_list(section: Section, allotted: Allotment) -> Table:
    elsewhere = paid_elsewhere(section, allotted.rules, date.today().year)
    return prizes_table(allotted, elsewhere=elsewhere)


@routes.get(f"{SECTION}/prizes")
def prizes_page() -> Reply:
    section, asked = place().section, number("player")
    by_shares = bool(section.prize_rules) and parse_prize_rules(section.prize_rules).by_shares
    takings = prize_form.as_typed(section.prize_rules)[0]["takings"] if by_shares else None
    boards = tables.board_prizes(section) if section.format.teams else []
    common = {"takings": takings, "boards": boards, "players": alphabetical(section.players)}
    if not section.prize_rules or not section.published or takings == "":
        return show("prizes.html", allotted=None, **common)
    allotted = allotment(section)
    return show(
        "prizes.html",
        allotted=allotted,
        prizes=prize_list(section, allotted),
        passed_over=passed_over_table(allotted),
        everyone=alphabetical(row.player for row in allotted.standings.rows),
        asked=asked,
        answer=asked and player_table(allotted, section.competitor(asked).id),
        **common,
    )


@routes.get(f"{SECTION}/prizes/rules")
def prize_rules_page() -> Reply:
    general, lists = prize_form.as_typed(place().section.prize_rules)
    bands = [(band, band) for band in BANDS]
    return show("prize_rules.html", general=general, lists=lists, bands=bands, bases=[*Basis])


@routes.post(f"{SECTION}/prizes/rules")
def change_prize_rules() -> Reply:
    keys = prize_form.OF_A_LIST
    rows = zip_longest(*(request.form.getlist(f"list-{key}") for key in keys), fillvalue="")
    lists: list[prize_form.Typed] = [dict(zip(keys, row, strict=True)) for row in rows]
    lists = prize_form.with_usual_name(lists, Message("prizes.page.example").text(language()))
    text = prize_form.as_rules(typed(prize_form.GENERAL), lists)
    return act(lambda section: settings.change(section, {"prizes": text}), "prizes")


@routes.post(f"{SECTION}/prizes/takings")
def change_takings() -> Reply:
    def changed(section: Section) -> Change:
        text = prize_form.with_takings(section.prize_rules, request.form["takings"])
        return settings.change(section, {"prizes": text})

    return act(changed, "prizes")


@routes.get(f"{SECTION}/print/diplomas")
def diplomas_page() -> Reply:
    section, whose = place().section, request.args.get("for", "")
    section.round(section.published)
    standings, details = standings_of(section), section.details
    warnings = [Message("diploma.unfinished")] if standings.final is False else []
    if whose == CLUBS:
        made = club_diplomas(groups.ranked_clubs(section, standings))
        if others := groups.added_to(section):
            details = replace(details, name=section.event.name)
            warnings = warnings if all(map(is_over, others)) else [Message("diploma.unfinished")]
    else:
        allotted = allotment(section) if section.prize_rules else None
        warnings += allotted.warnings if allotted else ()
        won = [*honours(standings, allotted), *_titles(section, standings), *_on_boards(section)]
        only = None if whose == "everyone" else number("for")
        made = diplomas(standings, won, everyone=whose == "everyone", only=only)
    if not made:
        raise InputError(Message("diploma.none"))
    return show(
        "print/diplomas.html",
        diplomas=made,
        details=details,
        organiser=section.settings.get("organiser", ""),
        warnings=warnings,
        wide=True,
    )


def _titles(section: Section, standings: Standings) -> Iterator[Honour]:
    """The first of each group, where the section has standings by group.

    Youth bands that were merged keep a podium each, as they would have had on their own.
    """
    if GROUPS not in groups.views(section):
        return
    papers = groups.papers(section, standings)
    table = papers.titles()
    at = [column.key for column in table.columns].index("title_of")
    held = [(player, row[at]) for player, row in zip(table.players, table.rows, strict=True)]
    yield from (Honour(player, 1, Message("diploma.group", group=title)) for player, title in held)
    bands = papers.divisions[0].groups if papers.rules.youth else ()
    for band in (band for band in bands if len(bands) > 1 and band.key != UNKNOWN):
        ranks = {id: rank for id, rank in band.standings.ranks.items() if took_part(standings, id)}
        podium = first_three(ranks, band.title)
        yield from (one for one in podium if (one.who, band.title) not in held)


def _on_boards(section: Section) -> Iterator[Honour]:
    """The best player of each board of a team event."""
    for board, table in enumerate(tables.board_prizes(section) if section.format.teams else (), 1):
        for player, (rank, *_) in zip(table.players, table.rows, strict=True):
            if rank == 1:
                yield Honour(player, 1, Message("diploma.board", board=board))
