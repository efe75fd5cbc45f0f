"""The groups, the clubs and the titles as the hall sees them."""

from collections.abc import Iterator
from dataclasses import replace

from abbina.event import Section, groups, progress
from abbina.reports.table import Table
from abbina.standings.group_rules import CLUBS, GROUPS
from abbina.web.ranking import standings_of

TITLES = "titles"
# The other notes are for the arbiter: what data is missing, and what to set.
_FOR_PLAYERS = ("standings.", "groups.clubs.", "groups.not_final", "youth.others_admitted")


def group_views(section: Section) -> list[str]:
    """Titles wait for the end, so that nobody goes home believing in a provisional one."""
    views = [view for view in groups.views(section) if view in (GROUPS, CLUBS)]
    if not views or not section.published:
        return []
    return [*views, TITLES] if GROUPS in views and progress.is_over(section) else views


def group_tables(section: Section, view: str) -> Iterator[Table]:
    for table in groups.paper(section, view, standings_of(section)):
        notes = tuple(note for note in table.notes if note.code.startswith(_FOR_PLAYERS))
        yield replace(table, notes=notes)


def projected(section: Section) -> Iterator[Table]:
    """All of them but a group that is the whole section, which is on the screen already."""
    everyone = len(section.players)
    for view in group_views(section):
        for table in group_tables(section, view):
            if table.rows and (view != GROUPS or len(table.rows) < everyone):
                yield table
