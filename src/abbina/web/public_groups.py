"""The groups, the clubs and the titles as the hall sees them."""

from collections.abc import Iterator
from dataclasses import replace

from abbina.event import Section, groups, progress
from abbina.reports.table import Table
from abbina.standings.group_rules import CLUBS, GROUPS
from abbina.web.ranking import standings_of

TITLES = "titles"
# The other notes are for the arbiter: what data is missing, and what to set.
_FOR_PLAYERS = (
    "standings.",
    "groups.clubs.",
    "groups.not_final",
    "groups.title.waiting",
    "youth.others_admitted",
)


def group_views(section: Section) -> list[str]:
    """Titles wait for the end, so that nobody goes home believing in a provisional one."""
    views = [view for view in groups.views(section) if view in (GROUPS, CLUBS)]
    if not groups.has_tables(section):
        return []
    return [*views, TITLES] if GROUPS in views and progress.is_over(section) else views


def group_tables(section: Section, view: str) -> list[Table]:
    return [*map(_for_players, groups.paper(section, view, standings_of(section), public=True))]


def projected(section: Section) -> Iterator[Table]:
    """Few and short, since every page delays the next section's pairings."""
    views = group_views(section)
    if GROUPS in views:
        made = groups.papers(section, standings_of(section))
        for divided in made.divisions:
            sizes = [len(group.standings.rows) for group in divided.groups]
            if sizes not in ([], [len(made.standings.rows)]):  # that would be the joint standings
                yield _for_players(made.in_one_table(divided))
    if CLUBS in views and groups.first_with_clubs(section):
        yield from (table.without("counted") for table in group_tables(section, CLUBS))
    if TITLES in views:
        yield from (table for table in group_tables(section, TITLES) if table.rows)


def _for_players(table: Table) -> Table:
    notes = tuple(note for note in table.notes if note.code.startswith(_FOR_PLAYERS))
    return replace(table, notes=notes)
