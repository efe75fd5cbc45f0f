"""Pages for the printer: A4, black and white."""

from datetime import datetime

from flask import request

from abbina.event import Section, groups, tables
from abbina.event.progress import round_on_show
from abbina.reports.match_sheets import blank_lines, matches_of, players_by_name, with_boards
from abbina.reports.pairings import by_board, by_name, sheet, whole_schedule
from abbina.reports.prizes import receipts_table
from abbina.reports.standings import standings_table
from abbina.reports.table import Table
from abbina.reports.team_results import players_table
from abbina.web.bracket import bracket, in_parts
from abbina.web.desk.form import number
from abbina.web.desk.page import SECTION, Reply, language, place, routes, show
from abbina.web.desk.prizes import allotment, prize_list
from abbina.web.folder import NoSuchPage
from abbina.web.hall import event_path, qr_code, the_hall
from abbina.web.ranking import crosstable_of, standings_of

_PORTRAIT_COLUMNS = 14
_LANDSCAPE_BRACKET = 16  # players; a larger one needs the height of the sheet


@routes.get(f"{SECTION}/print")
def printouts_page() -> Reply:
    started = [any(game.finished for game in r.games) for r in place().section.tournament.pairings]
    after = sum(started)  # the standings that are wanted as a rule
    return show(
        "printouts.html",
        selections=tables.SELECTIONS,
        after=after,
        of_groups=groups.papers_for(place().section),
    )


@routes.get(f"{SECTION}/print/<kind>")
def printout(kind: str) -> Reply:
    section, round = place().section, number("round")
    now = section.tournament
    if kind in ("boards", "line-ups", "names", "slips"):
        section.round(round := round or round_on_show(section))
    if kind == "slips" and round and now.format.by_matches:
        blanks = blank_lines(now) if now.format.teams else ()
        return _paper("match_cards", round=round, matches=matches_of(now, round), blanks=blanks)
    if now.format.teams and (page := _for_teams(section, kind, round)):
        return page
    if kind == "slips" and round:
        return _paper("slips", round=round, sheet=sheet(now, round))
    if kind in groups.papers_for(section):
        return _paper("tables", tables=groups.paper(section, kind, standings_of(section, round)))
    if kind == "cards":
        return _paper("cards")
    if kind == "schedule" and now.format.round_robin and section.published:
        return _paper("schedule", sheets=whole_schedule(now))
    if kind == "bracket":
        wide = len(now.players) <= _LANDSCAPE_BRACKET
        return _paper("bracket", trees=in_parts(bracket(now)), wide=wide)
    if kind == "poster" and (origins := the_hall().addresses()):
        url = origins[min(number("address") or 0, len(origins) - 1)]
        url += event_path(place().name, language())
        return _paper("poster", url=url, code=qr_code(url))
    table = _table(section, kind, round)
    shown = sum(not column.for_programs for column in table.columns)
    wide = shown > _PORTRAIT_COLUMNS or kind in ("receipts", "players", "crosstable")
    return _paper("table", table=table, kind=kind, wide=wide)


def _for_teams(section: Section, kind: str, round: int | None) -> Reply | None:
    """What only a team event has, or has in another form."""
    now = section.tournament
    if kind == "forms":
        return _paper("line_up_forms")
    if kind == "board-prizes":
        return _paper("tables", tables=tables.board_prizes(section))
    if kind == "line-ups" and round:
        table = with_boards(now, round)
    elif kind == "names" and round and any(match.fielded for match in now.round(round).matches):
        table = players_by_name(now, round)
    elif kind in ("teams", "individual"):
        table = tables.teams_table(section) if kind == "teams" else players_table(now)
    else:
        return None
    return _paper("table", table=table, kind=kind)


def _table(section: Section, kind: str, round: int | None) -> Table:
    if kind == "boards" and round:
        return by_board(section.tournament, round, every_bye=True)
    if kind == "names" and round:
        return by_name(section.tournament, round)
    if kind == "standings":
        return standings_table(standings_of(section, round))
    if kind == "crosstable":
        return crosstable_of(section, round).without("id")  # opponents are named by their row
    if kind == "prizes":
        return prize_list(section, allotment(section))
    if kind == "receipts":
        return receipts_table(allotment(section))
    if kind == "players" and request.args.get("only") in (None, *tables.SELECTIONS):
        table = tables.players_table(section, request.args.get("only"))
        return table.without_blanks("number", "name", "note")
    raise NoSuchPage


def _paper(template: str, *, wide: bool = False, **values: object) -> Reply:
    time = f"{datetime.now():%d/%m/%Y %H:%M}"
    return show(f"print/{template}.html", time=time, wide=wide, **values)
