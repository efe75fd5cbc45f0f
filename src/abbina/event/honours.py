"""What a section's diplomas name besides places and prizes: its titles and its best boards."""

from collections.abc import Iterator

from abbina.event import groups, tables
from abbina.event.state import Section
from abbina.messages import Message
from abbina.reports.diplomas import Honour, best_on_board, first_three
from abbina.standings import Standings
from abbina.standings.group_rules import GROUPS
from abbina.standings.groups import UNKNOWN, took_part


def section_honours(section: Section, standings: Standings) -> list[Honour]:
    return [*_titles(section, standings), *_on_boards(section)]


def _titles(section: Section, standings: Standings) -> Iterator[Honour]:
    """The first of each group, where the section has standings by group.

    Youth bands that were merged keep a podium each, as they would have had on their own.
    """
    if GROUPS not in groups.views(section):
        return
    papers = groups.papers(section, standings)
    table = papers.titles()
    at = [column.key for column in table.columns].index("title_of")
    held = [(player, row[at]) for player, row in zip(table.players, table.rows, strict=True)]
    yield from (Honour(player, 1, Message("diploma.group", group=title)) for player, title in held)
    bands = papers.divisions[0].groups if papers.rules.youth else ()
    for band in (band for band in bands if len(bands) > 1 and band.key != UNKNOWN):
        ranks = {id: rank for id, rank in band.standings.ranks.items() if took_part(standings, id)}
        podium = first_three(ranks, band.title)
        yield from (one for one in podium if (one.who, band.title) not in held)


def _on_boards(section: Section) -> Iterator[Honour]:
    """The best player of each board of a team event."""
    for board, table in enumerate(tables.board_prizes(section) if section.format.teams else (), 1):
        for player, (rank, *_) in zip(table.players, table.rows, strict=True):
            if rank == 1:
                yield best_on_board(player, board)
