"""The standings with their working, the crosstable, a knockout's bracket, and remaining ties."""

from flask import request

from abbina.event import play_off, progress
from abbina.reports.standings import standings_table
from abbina.reports.table import Table
from abbina.reports.working import working_tables
from abbina.standings import Standings
from abbina.web.bracket import bracket
from abbina.web.desk.acting import act
from abbina.web.desk.form import number, numbers
from abbina.web.desk.page import SECTION, Reply, place, routes, show
from abbina.web.markup import Linker
from abbina.web.ranking import crosstable_of, standings_of


@routes.get(f"{SECTION}/<any(standings, crosstable):view>")
def standings_page(view: str) -> Reply:
    section, after = place().section, number("after")
    standings = standings_of(section, after)
    table = standings_table(standings) if view == "standings" else crosstable_of(section, after)
    link = _links(table, standings)
    return show("standings.html", view=view, standings=standings, table=table, link=link)


def _links(table: Table, standings: Standings) -> Linker:
    """A name leads to the player, a value to its working, and a game to its reasons."""
    base, ids, ranked = place().url(), table.players, len(standings.rows)
    values = {tiebreak.code: index for index, tiebreak in enumerate(standings.order)}
    games = {f"R{number}": number for number in range(1, standings.after + 1)}

    def link(row: int, key: str) -> str | None:
        if key in values and row < ranked:
            return f"{base}working/{ids[row]}?after={standings.after}#item-{values[key]}"
        if key in games:
            return f"{base}round/{games[key]}/why?player={ids[row]}"
        return f"{base}player/{ids[row]}" if key == "name" else None

    return link


@routes.get(f"{SECTION}/working/<int:id>")
def working_page(id: int) -> Reply:
    section = place().section
    standings = standings_of(section, number("after"))
    around, *items = working_tables(standings, section.competitor(id).id)
    return show("working.html", player=section.competitor(id), around=around, items=items)


@routes.get(f"{SECTION}/bracket")
def bracket_page() -> Reply:
    return show("bracket.html", bracket=bracket(place().section.tournament))


@routes.get(f"{SECTION}/ties")
def ties_page() -> Reply:
    section = place().section
    standings = standings_of(section)
    return show(
        "ties.html",
        over=progress.is_over(section),
        groups=play_off.level_groups(standings),
        tiebreaks=play_off.tiebreaks(standings),
        placed=play_off.counts_before(standings),
        finish=[section.competitor(id) for id in play_off.finish(section)],
        seed=standings.seed,
    )


@routes.post(f"{SECTION}/play-off")
def record_play_off() -> Reply:
    if "clear" in request.form:
        return act(play_off.clear, "ties")
    order, before = numbers("player"), request.form.get("before")
    return act(lambda section: play_off.record(section, order, before), "standings")
