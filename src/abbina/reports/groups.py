"""Standings by group, the groups' titles, and the ranking of clubs, as tables."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from abbina.messages import Message, first_few
from abbina.model import Player, Team
from abbina.reports.cells import Filled, aligned, column, filled_table, titled
from abbina.reports.standings import heading, legend, standings_table, status_notes
from abbina.reports.table import Column, Table
from abbina.standings import Standings
from abbina.standings.clubs import ClubStandings, look_alikes
from abbina.standings.divisions import field_of
from abbina.standings.group_rules import Division, GroupRules
from abbina.standings.groups import UNKNOWN, RankedGroup, Title, players_of

_MOST_NAMES = 8  # in one note


def own_column(key: str, *, numeric: bool = False, for_people: bool = False) -> Column:
    return Column(key, Message(f"groups.column.{key}"), numeric, for_people=for_people)


def named(players: Sequence[Player | Team]) -> list[object]:
    """The players for a sentence, which a long list would drown."""
    return first_few(players, _MOST_NAMES, "groups.others")


def division_title(by: Division) -> Message:
    ways = [Message(f"groups.way.{way}") for way in by if way != "women"]
    if "women" in by:
        return Message("groups.title.women_by" if ways else "groups.title.women", ways=ways)
    return Message("groups.title.division", ways=ways)


def group_tables(
    standings: Standings, groups: Sequence[RankedGroup], notes: Iterable[Message]
) -> list[Table]:
    """One table for each group. The last has the notes for all."""
    whole, tables, start = all_groups_table(standings, groups, ()).without("group"), [], 0
    for group in groups:
        title = Message("groups.titled", title=heading(standings, "standings"), group=group.title)
        own = slice(start, start := start + len(group.standings.rows))
        tables.append(Table(title, whole.columns, whole.rows[own], (), whole.players[own]))
    if not tables:
        return [Table(heading(standings, "standings"), (), (), (Message("groups.nobody"), *notes))]
    last = replace(tables[-1], notes=(*notes, *status_notes(standings), *legend(standings)))
    return [*tables[:-1], last]


def all_groups_table(
    standings: Standings,
    groups: Sequence[RankedGroup],
    notes: Iterable[Message],
    *,
    details: bool = True,
) -> Table:
    """The same as one table with a column for the group, for a spreadsheet or a program."""
    rows = tuple(row for group in groups for row in group.standings.rows)
    table = standings_table(replace(standings, rows=rows), details=details)
    names = (g.title if details else g.key for g in groups for _ in g.standings.rows)
    overall = own_column("overall", numeric=True, for_people=True)
    lines = zip(names, table.rows, table.players, strict=True)
    return replace(
        table,
        columns=(own_column("group"), *table.columns, overall),
        rows=tuple((name, *row, standings.ranks[player]) for name, row, player in lines),
        notes=(*notes, *table.notes),
    )


def division_notes(standings: Standings, by: Division, rules: GroupRules) -> Iterator[Message]:
    """The year that ages are counted in, and what has become of those whose data falls short."""
    if "age" in by:
        yield rules.year_doubt or Message("groups.year.stated", year=rules.year)
    for way in (way for way in by if way != "rating"):
        field = field_of(way)
        if lacking := [player for player in players_of(standings) if not getattr(player, field)]:
            what = Message(f"groups.lacks.{field}")
            code = "groups.left_out" if "women" in by else "groups.listed_last"
            yield Message(code, what=what, players=named(lacking), count=len(lacking))


def titles_table(standings: Standings, titles: Sequence[Title], *, public: bool = False) -> Table:
    """Who is first in each group. The notes say why anyone ahead of them isn't.

    A `public` table holds back a title that may yet change hands, and says only that.
    """
    waiting = [title.group.title for title in titles if public and title.unsettled]
    titles = [title for title in titles if not (public and title.unsettled)]
    held = [(title.group, row) for title in titles for row in title.holders]
    players = [row.player for _, row in held]
    filled: list[Filled] = [
        (own_column("group")._replace(for_programs=True), [group.key for group, _ in held]),
        (own_column("title_of", for_people=True), [group.title for group, _ in held]),
        (column("id", numeric=True, for_programs=True), [player.number for player in players]),
        (column("name"), [player.name for player in players]),
        (own_column("club"), [player.club for player in players]),
        (own_column("points", numeric=True), aligned(standings.points(p.id) for p in players)),
    ]
    notes = [note for title in titles if title.group.key != UNKNOWN for note in _about(title)]
    notes += [Message("groups.title.waiting", group=group) for group in waiting]
    title = titled(standings.tournament, Message("groups.title.titles"))
    table = filled_table(title, filled, [*notes, *unfinished(standings)], players)
    return replace(table, label=Message("groups.title.titles")).without_blanks("name", "points")


def _about(title: Title) -> Iterator[Message]:
    group = title.group.title
    for player, obstacle in title.passed_over[:_MOST_NAMES] if title.holders else ():
        yield Message("groups.title.passed", group=group, player=player, why=obstacle.reason)
    if title.passed_over and not title.holders:
        player, obstacle = title.passed_over[0]
        yield Message("groups.title.vacant", group=group, player=player, why=obstacle.reason)
    if title.unsettled:
        yield Message("groups.title.held_back", group=group)
    if len(title.holders) > 1:
        yield Message("groups.title.shared", group=group)


def joined(tables: Sequence[Table], title: Message | str) -> Table:
    """The same table of several sections as one. It shows a column that any of them shows."""
    alike = zip(*(table.columns for table in tables), strict=True)
    return Table(
        title,
        tuple(min(columns, key=lambda column: column.for_programs) for columns in alike),
        tuple(row for table in tables for row in table.rows),
        tuple(dict.fromkeys(note for table in tables for note in table.notes)),
        label=tables[0].label,
    )


def unfinished(standings: Standings) -> Iterator[Message]:
    if standings.final is False:
        yield Message("groups.not_final", round=standings.after)


def clubs_table(
    ranking: ClubStandings, title: Message, by: str, best: int, notes: Iterable[Message] = ()
) -> Table:
    clubs = ranking.clubs
    scores = [aligned(club.score[at] for club in clubs) for at in range(len(ranking.tiebreaks) + 1)]
    counted = (
        [Message("groups.clubs.scored", player=p, points=points) for p, points in club.counted]
        for club in clubs
    )
    filled: list[Filled] = [
        (column("rank", numeric=True), [club.rank for club in clubs]),
        (Column("name", Message(f"groups.column.{by}")), [club.name for club in clubs]),
        (own_column("points", numeric=True)._replace(key="PTS"), scores[0]),
        *(
            (Column(tiebreak.code, tiebreak.code, numeric=True), values)
            for tiebreak, values in zip(ranking.tiebreaks, scores[1:], strict=True)
        ),
        (own_column("entered", numeric=True), [club.entered for club in clubs]),
        (own_column("counted"), [Message("groups.list", items=items) for items in counted]),
    ]
    said = [Message("groups.clubs.rule", count=best)]
    said += [Message("groups.clubs.alike", names=names) for names in look_alikes(clubs)]
    if without := ranking.without:
        what = Message(f"groups.lacks.{field_of(by)}")
        said += [Message("groups.left_out", what=what, players=named(without), count=len(without))]
    table = filled_table(title, filled, [*said, *notes], ())
    return replace(table, label=clubs_title(by))


def clubs_title(by: str) -> Message:
    return Message(f"groups.title.ranking_of.{by}")
