"""The players' own results in a team event, and the board prizes, as tables."""

from collections.abc import Sequence
from datetime import date

from abbina.messages import Message
from abbina.model import Tournament
from abbina.reports.cells import Filled, column, decimal, filled_table, titled
from abbina.reports.table import Column, Table
from abbina.standings.board_prizes import OwnResult, board_order, own_results
from abbina.standings.settings import event_year

_FORFEITS = Message("matches.own.forfeits")


def players_table(tournament: Tournament) -> Table:
    """Every player, team by team."""
    results = _results(tournament)
    changes = [one.rating.change for one in results]
    filled: list[Filled] = [
        (_column("board", numeric=True), [one.board for one in results]),
        *_figures(results),
        (
            column("rating_change", numeric=True),
            [None if one is None else decimal(one, 1, signed=True) for one in changes],
        ),
    ]
    title = _titled(tournament, Message("matches.page.individual"))
    notes = [_FORFEITS, Message("matches.own.usual_board"), *_performance_notes(results)]
    table = filled_table(title, filled, notes, [one.player for one in results])
    return table.without_blanks("name", "games", "points")


def board_tables(tournament: Tournament, measure: str, least_games: int) -> list[Table]:
    """A table for each board. The last one says how they are ranked."""
    results, boards, tables = _results(tournament), tournament.format.boards, []
    rule = Message(f"matches.own.by_{measure}"), Message("matches.least_games", count=least_games)
    for board in range(1, boards + 1):
        ranked = board_order(results, board, measure, least_games)
        own = [one for _, one in ranked]
        filled = [(column("rank", numeric=True), [rank for rank, _ in ranked]), *_figures(own)]
        title = _titled(tournament, Message("matches.own.board_title", board=board))
        last = (*rule, Message("matches.own.usual_board"), _FORFEITS) if board == boards else ()
        notes = [*_performance_notes(own), *last]
        table = filled_table(title, filled, notes, [one.player for one in own])
        tables.append(table.without_blanks("rank", "name", "team", "games", "points"))
    return tables


def _titled(tournament: Tournament, title: Message) -> Message:
    rounds = tournament.pairings
    over = len(rounds) >= (tournament.total_rounds or 0) and all(one.finished for one in rounds)
    return titled(tournament, title if over else Message("matches.own.provisional", title=title))


def _results(tournament: Tournament) -> list[OwnResult]:
    return own_results(tournament, event_year(tournament) or date.today().year)


def _figures(results: Sequence[OwnResult]) -> list[Filled]:
    shares = [one.percentage for one in results]
    return [
        (column("name"), [one.player.name for one in results]),
        (Column("team", Message("matches.team")), [one.team.name for one in results]),
        (column("rating", numeric=True), [one.player.rating for one in results]),
        (_column("games", numeric=True), [one.games for one in results]),
        (column("points", numeric=True), [one.points for one in results]),
        (
            Column("percentage", "%", numeric=True),
            [None if share is None else decimal(share, 1) for share in shares],
        ),
        (column("performance", numeric=True), [one.performance for one in results]),
        (
            _column("performance_games", numeric=True)._replace(for_people=True),
            [*map(_fewer_games, results)],
        ),
    ]


def _fewer_games(one: OwnResult) -> int | None:
    """How many games the performance rests on, if that isn't all of them."""
    counted = one.rating.performance_games
    return counted if 0 < counted < one.games else None


def _performance_notes(results: Sequence[OwnResult]) -> list[Message]:
    return [Message("matches.own.performance_games")] if any(map(_fewer_games, results)) else []


def _column(key: str, *, numeric: bool) -> Column:
    return Column(key, Message(f"matches.column.{key}"), numeric)
