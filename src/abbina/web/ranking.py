"""A section's standings, ranked once for the desk, the printer and the hall."""

from functools import lru_cache

from abbina.event import Section
from abbina.reports.crosstable import crosstable
from abbina.reports.table import Table
from abbina.standings import Standings, rank


@lru_cache(maxsize=2)  # a section never changes: every step makes a new one
def standings_of(section: Section, after: int | None = None) -> Standings:
    if after:
        section.round(after)
    return rank(section.tournament, after=after)


def crosstable_of(section: Section, after: int | None = None) -> Table:
    return crosstable(standings_of(section, after), grid=section.tournament.format.round_robin)
