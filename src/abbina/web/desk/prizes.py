"""The prize list, and the form that writes its rules."""

from datetime import date
from itertools import zip_longest

from flask import request

from abbina.errors import InputError
from abbina.event import Section, settings
from abbina.formats.prizes import parse_prize_rules
from abbina.messages import Message
from abbina.reports.players import alphabetical
from abbina.reports.prizes import passed_over_table, player_table, prizes_table
from abbina.standings.membership import BANDS
from abbina.standings.prizes import Allotment, allot
from abbina.web import prize_form
from abbina.web.desk.form import number, typed
from abbina.web.desk.page import SECTION, Reply, act, place, routes, show
from abbina.web.ranking import standings_of


def allotment(section: Section) -> Allotment:
    if not section.prize_rules:
        raise InputError(Message("prizes.page.none"))
    return allot(standings_of(section), parse_prize_rules(section.prize_rules), date.today().year)


@routes.get(f"{SECTION}/prizes")
def prizes_page() -> Reply:
    section, asked = place().section, number("player")
    if not section.prize_rules or not section.published:
        return show("prizes.html", allotted=None)
    allotted = allotment(section)
    return show(
        "prizes.html",
        allotted=allotted,
        prizes=prizes_table(allotted),
        passed_over=passed_over_table(allotted),
        everyone=alphabetical(row.player for row in allotted.standings.rows),
        asked=asked,
        answer=asked and player_table(allotted, section.player(asked).id),
    )


@routes.get(f"{SECTION}/prizes/rules")
def prize_rules_page() -> Reply:
    general, lists = prize_form.as_typed(place().section.prize_rules)
    bands = [(band, band) for band in BANDS]
    return show("prize_rules.html", general=general, lists=lists, bands=bands)


@routes.post(f"{SECTION}/prizes/rules")
def change_prize_rules() -> Reply:
    keys = prize_form.OF_A_LIST
    rows = zip_longest(*(request.form.getlist(f"list-{key}") for key in keys), fillvalue="")
    lists = [dict(zip(keys, row, strict=True)) for row in rows]
    text = prize_form.as_rules(typed(prize_form.GENERAL), lists)
    return act(lambda section: settings.change(section, {"prizes": text}), "prizes")
