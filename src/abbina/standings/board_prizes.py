"""The players' own results in a team event, and the order for each board's prize."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from fractions import Fraction
from typing import NamedTuple

from abbina.model import Player, Result, Team, Tournament
from abbina.model.rounds import AT_THE_BOARD
from abbina.rating.change import RatingReport, rating_reports
from abbina.standings.ranking import Standing


class OwnResult(NamedTuple):
    """A player's finished games. Forfeits are left out, since they say nothing of the play."""

    player: Player
    team: Team
    board: int | None  # where they played most; of two such boards, the higher
    games: int
    points: Fraction
    percentage: Fraction | None
    rating: RatingReport

    @property
    def performance(self) -> int | None:
        return self.rating.performance


def own_results(tournament: Tournament, year: int) -> list[OwnResult]:
    """Everyone's result, team by team. `year` is the event's, for the K factors."""
    boards: dict[int | None, Counter[int]] = defaultdict(Counter)
    points: dict[int | None, Fraction] = defaultdict(Fraction)
    for score in (score for scores in tournament.contest.scores for score in scores):
        for number, board in enumerate(score.boards, 1):
            for id, result, gain in zip(board.players, board.results, board.points, strict=True):
                if result in AT_THE_BOARD and result not in (Result.PENDING, Result.ADJOURNED):
                    boards[id][number] += 1
                    points[id] += gain
    reports = rating_reports(tournament.game_by_game, year)

    def of(id: int, team: Team) -> OwnResult:
        games, usual = (
            boards[id].total(),
            max(sorted(boards[id]), key=boards[id].__getitem__, default=None),
        )
        most = games * tournament.scoring.win
        share = 100 * points[id] / most if most else None
        return OwnResult(tournament.by_id[id], team, usual, games, points[id], share, reports[id])

    return [of(id, team) for team in tournament.teams for id in team.roster]


def board_order(
    results: Sequence[OwnResult], board: int, measure: str, least_games: int
) -> list[tuple[int, OwnResult]]:
    """A board's players with their ranks: by "points", "percentage" or "performance".

    Performance breaks ties only if asked to, as in "points-performance": where few are rated, it
    may rest on a single game.
    """
    order = *measure.split("-"), "points", "percentage"

    def merit(one: OwnResult) -> list[Fraction]:
        return [Fraction(getattr(one, name) or 0) for name in order]

    entered = (one for one in results if one.board == board and not one.team.expelled)
    ranked = sorted((one for one in entered if one.games >= least_games), key=merit, reverse=True)
    ranks: dict[tuple[Fraction, ...], int] = {}
    return [(ranks.setdefault(tuple(merit(one)), n), one) for n, one in enumerate(ranked, 1)]


def board_standings(
    results: Sequence[OwnResult], board: int, measure: str, least_games: int
) -> tuple[Standing, ...]:
    """The same order as rows of standings. Those level on the first figure may share money."""
    rows: list[Standing] = []
    for rank, one in board_order(results, board, measure, least_games):
        figure = (Fraction(getattr(one, measure.partition("-")[0]) or 0),)
        behind = bool(rows) and rows[-1].values != figure
        rows.append(Standing(one.player, rank, figure, 0 if behind else None))
    return tuple(rows)
