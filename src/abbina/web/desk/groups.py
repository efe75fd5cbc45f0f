"""Standings by group, clubs, a youth qualifier's titles and places, and the rules for them."""

from flask import request

from abbina.event import Section, groups, homes
from abbina.reports.groups import division_title
from abbina.reports.table import Table
from abbina.standings.divisions import DIVISIONS
from abbina.standings.group_rules import CLUBS, GROUP_SETTINGS, GROUPS, YOUTH, usual
from abbina.standings.youth import Mark
from abbina.web.desk import settings_form
from abbina.web.desk.acting import act
from abbina.web.desk.form import number, typed
from abbina.web.desk.page import SECTION, Reply, go, place, routes, show
from abbina.web.markup import Linker
from abbina.web.ranking import standings_of

_OFFERED = ("age", "age,women", *DIVISIONS[1:])


@routes.get(f"{SECTION}/<any(groups, clubs, youth):view>")
def groups_page(view: str) -> Reply:
    section = place().section
    if view not in groups.views(section):  # as on coming from another section's page
        return go(place().url("standings"))
    if not groups.has_tables(section):
        return show("groups.html", view=view, screen=view, tables=[])
    papers = groups.papers(section, standings_of(section))
    divided = papers.divisions[min(number("by") or 0, len(papers.divisions) - 1) :][:1]
    if view == CLUBS:
        tables = [groups.clubs_of(section, papers.standings)]
    elif view == YOUTH:
        tables = [papers.champions(), papers.decisions()]
    else:
        titles = [] if papers.rules.youth and not number("by") else [papers.titles(*divided)]
        tables = [*titles, *papers.standings_tables(*divided)]
    return show(
        "groups.html",
        view=view,
        screen=view,
        tables=[(table, _links(table, view)) for table in tables],
        divisions=[(one.title, one is divided[0]) for one in papers.divisions],
        doubts=[
            *papers.doubts,
            *papers.standings.warnings,
            *homes.strays(section),
            *homes.split_groups(section.event),
        ],
        several=len(homes.youth_sections(section.event)) > 1,
    )


def _links(table: Table, view: str) -> Linker:
    page = place().url("youth" if view == YOUTH else "player")
    return lambda row, key: (
        f"{page}/{table.players[row]}" if key == "name" and table.players else None
    )


@routes.get(f"{SECTION}/youth/<int:id>")
def youth_player_page(id: int) -> Reply:
    section = place().section
    player = section.player(id)
    marks = [mark for mark in Mark if mark is not Mark.OPEN or player.sex == "w"]
    ticked = section.records[id].youth.split(",")
    return show("youth_player.html", player=player, marks=marks, ticked=ticked)


@routes.post(f"{SECTION}/youth/<int:id>")
def mark_youth_player(id: int) -> Reply:
    marks = ",".join(request.form.getlist("mark"))
    return act(lambda section: groups.mark(section, id, marks), "youth")


@routes.get(f"{SECTION}/group-rules")
def group_rules_page() -> Reply:
    section = place().section
    if section.format.teams:
        return go(place().url("settings"))
    rules = homes.rules_of(section)
    chosen = [",".join(by) for by in rules.divisions]
    offered = dict.fromkeys([*_OFFERED, *chosen])
    parts = (YOUTH, GROUPS, CLUBS) if rules.youth else (GROUPS, CLUBS, YOUTH)
    return show(
        "group_rules.html",
        cards={part: _controls(section, part, rules.year) for part in parts},
        divisions=[(by, division_title(tuple(by.split(","))), by in chosen) for by in offered],
        others=[other.name for other in groups.companions(section)],
    )


def _controls(section: Section, part: str, year: int) -> list[settings_form.Control]:
    """A blank field shows what it stands for. Only a youth qualifier has more than its level."""
    values = usual(section.settings, year) | {"age-year": year}
    blank = {name: str(value) for name, value in values.items() if value}
    return [
        settings_form.control(section, setting)._replace(placeholder=blank.get(name))
        for name, setting in GROUP_SETTINGS.items()
        if setting.group == part and (YOUTH in section.settings or not name.startswith("youth-"))
    ]


@routes.post(f"{SECTION}/group-rules")
def change_group_rules() -> Reply:
    wanted = typed(GROUP_SETTINGS) | {"groups": "; ".join(request.form.getlist("by"))}
    everywhere = "everywhere" in request.form
    return act(lambda s: groups.change(s, wanted, everywhere=everywhere), "group-rules")
