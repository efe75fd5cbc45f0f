"""A team event's registration desk: the teams, one team's page, its players, and their list."""

from collections.abc import Callable, Mapping
from dataclasses import replace

from flask import g, request

from abbina.errors import InputError
from abbina.event import Change, Section, players, results, roster, tables, team_entries, teams
from abbina.formats.lists.team_list import TeamList
from abbina.messages import Message
from abbina.model import Result
from abbina.model.player import TITLES
from abbina.reports.match_cards import team_rounds
from abbina.reports.players import card
from abbina.reports.team_results import players_table
from abbina.web.desk.acting import act
from abbina.web.desk.form import number, numbers, required, typed
from abbina.web.desk.page import SECTION, Reply, desk, go, place, routes, show
from abbina.web.desk.players import bye_choices
from abbina.web.shelf import uploads

TEAM = f"{SECTION}/team/<int:id>"


def teams_page() -> Reply:
    return show("teams/teams.html", status=tables.status)


def team_or_member_page(id: int) -> Reply:
    """A team has a player's address, so that every list of competitors leads to it."""
    section = place().section
    now = section.tournament
    if id in section.records:
        player, record = section.player(id), section.records[id].fields()
        return show(
            "teams/member.html",
            player=player,
            team=section.team_of(id),
            record=record,
            card=card(now, id),
            fielded=roster.has_played(section, id),
            titles=TITLES,
        )
    team = section.team(id)
    return show(
        "teams/team.html",
        player=team,
        record=section.entrants[id].fields(),
        status=tables.status(section, team),
        rounds=team_rounds(now, id),
        byes=bye_choices(),
        playing=section.published and now.card(id)[-1].result is Result.PENDING,
        paired=roster.has_played(section, id),
    )


def add_page() -> Reply:
    """The form for a team or, with `team`, for one more player of that team."""
    if (id := number("team")) is None:
        return show("teams/add.html")
    team = place().section.team(id)
    return show("teams/member.html", player=None, team=team, record={}, titles=TITLES)


def add() -> Reply:
    if (team := number("team")) is not None:
        fields = {name: text for name, text in typed(players.FIELDS).items() if text}
        return act(lambda section: players.add(section, fields, team=team), f"player/{team}")
    members = [line for line in request.form.get("members", "").splitlines() if line.strip()]
    return act(lambda s: teams.add(s, typed(teams.FIELDS), members, number("from")), "add")


@routes.post(TEAM)
def edit_team(id: int) -> Reply:
    return act(lambda section: teams.edit(section, id, typed(teams.FIELDS)), f"player/{id}")


@routes.post(f"{TEAM}/roster")
def reorder_roster(id: int) -> Reply:
    places, ids = numbers("place"), numbers("player")
    if sorted(places) != list(range(1, len(ids) + 1)):
        raise InputError(Message("web.error.numbers", last=len(ids)))
    order = [player for _, player in sorted(zip(places, ids, strict=True))]
    return act(lambda section: teams.reorder(section, id, order), f"player/{id}")


@routes.post(f"{TEAM}/points")
def give_team_points(id: int) -> Reply:
    points, kind = request.form["points"].strip(), request.form.get("score") == "match"

    def give(section: Section) -> Change:
        return results.give_points(section, id, required("round"), points, match_points=kind)

    return act(give, f"player/{id}")


@routes.post(f"{TEAM}/remove")
def remove_team(id: int) -> Reply:
    return act(lambda section: teams.remove(section, id), "players")


def import_page() -> Reply:
    return show("teams/import.html")


def upload_list() -> Reply:
    ticket = desk().uploads.put(uploads(request.files.getlist("file")))
    _read(ticket)  # a file that can't be read is refused where another can be chosen
    return go(place().url(f"import/{ticket}"))


def preview_list(ticket: str) -> Reply:
    at, found = place(), _read(ticket)
    change = at.file.preview(lambda event: team_entries.merge(event.section(at.section.id), found))
    table = replace(team_entries.preview_table(found), title=desk().uploads.get(ticket)[0].name)
    return show("teams/preview.html", ticket=ticket, table=table, change=change)


def import_list(ticket: str) -> Reply:
    found = _read(ticket)
    return act(lambda section: team_entries.merge(section, found), "players")


def _read(ticket: str) -> TeamList:
    return team_entries.read(place().section, desk().uploads.get(ticket)[0], desk().ratings)


@routes.get(f"{SECTION}/individual")
def individual_page() -> Reply:
    section = place().section
    section.require_teams()
    return show("teams/tables.html", tables=[players_table(section.tournament)])


def _not_for_teams(**_: object) -> Reply:
    raise InputError(Message("matches.not_for_teams"))


# What a team event has at the address of each of these pages.
_INSTEAD: Mapping[str, Callable[..., Reply]] = {
    "desk.players_page": teams_page,
    "desk.player_page": team_or_member_page,
    "desk.add_player_page": add_page,
    "desk.add_player": add,
    "desk.import_page": import_page,
    "desk.upload_entries": upload_list,
    "desk.preview_entries": preview_list,
    "desk.import_entries": import_list,
    "desk.advice_page": _not_for_teams,
    "desk.start_study": _not_for_teams,
}


@routes.before_request
def _for_teams() -> Reply | None:
    page = _INSTEAD.get(request.endpoint or "")
    if page and "place" in g and place().section.format.teams:
        return page(**(request.view_args or {}))
    return None
