"""The prize list, the form that writes its rules, and the diplomas."""

from dataclasses import replace
from itertools import zip_longest

from flask import request

from abbina.errors import InputError
from abbina.event import Change, Section, groups, settings, tables
from abbina.event.honours import section_honours
from abbina.event.prizes import allot_in, paid_elsewhere
from abbina.event.progress import is_over
from abbina.formats.prizes import parse_prize_rules
from abbina.messages import Message
from abbina.reports.diplomas import club_diplomas, diplomas, honours
from abbina.reports.players import alphabetical
from abbina.reports.prizes import passed_over_table, player_table, prizes_table
from abbina.reports.table import Table
from abbina.standings.group_rules import CLUBS
from abbina.standings.prize_rules import Basis
from abbina.standings.prizes import Allotment
from abbina.web import prize_form
from abbina.web.desk.acting import act
from abbina.web.desk.form import number, typed
from abbina.web.desk.page import SECTION, Reply, language, place, routes, show
from abbina.web.ranking import standings_of


def allotment(section: Section) -> Allotment:
    if not section.prize_rules:
        raise InputError(Message("prizes.page.none"))
    return allot_in(section, standings_of(section), parse_prize_rules(section.prize_rules))


def prize_list(section: Section, allotted: Allotment) -> Table:
    return prizes_table(allotted, elsewhere=paid_elsewhere(section, allotted.rules))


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
    bases = [basis for basis in Basis if basis is not Basis.BOARD]
    return show("prize_rules.html", general=general, lists=lists, bases=bases)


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
        won = [*honours(standings, allotted), *section_honours(section, standings)]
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
