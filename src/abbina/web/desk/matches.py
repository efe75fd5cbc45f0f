"""One team match of a published round: its line-ups, and a forfeit or a bare score."""

from flask import request

from abbina.event import Change, Section, line_ups, matches, saved
from abbina.reports.match_sheets import matches_of
from abbina.web.desk.acting import act
from abbina.web.desk.form import number, numbers
from abbina.web.desk.page import SECTION, Reply, place, routes, show

MATCH = f"{SECTION}/round/<int:round>/match/<int:match>"


@routes.get(MATCH)
def match_page(round: int, match: int) -> Reply:
    section = place().section
    section.require_teams()
    pair = matches.match_at(section, round, match)
    return show(
        "teams/match.html",
        round=round,
        match=matches_of(section.tournament, round)[match - 1],
        entered=matches.written(section, round, pair),
        line_ups={
            team: section.get(saved.LINE_UP[round, team.id]) or line_ups.usual(section, team)
            for team in map(section.team, pair.players)
        },
    )


@routes.post(f"{MATCH}/line-ups")
def change_line_ups(round: int, match: int) -> Reply:
    """Each team's boards come under its id, 0 being an empty one. `rest` names a player."""
    resting = number("rest")

    def action(section: Section) -> Change:
        wanted = {}
        for id in numbers("team"):
            line_up = tuple(player or None for player in numbers(f"boards-{id}"))
            wanted[id] = line_ups.without(section.team(id), line_up, resting)
        return line_ups.change(section, round, wanted)

    return act(action, f"round/{round}/match/{match}" if resting else f"round/{round}")


@routes.post(MATCH)
def enter_match(round: int, match: int) -> Reply:
    typed = request.form["result"]

    def action(section: Section) -> Change:
        section.require_teams()
        return matches.enter(section, {str(match): typed}, round)

    return act(action, f"round/{round}")
