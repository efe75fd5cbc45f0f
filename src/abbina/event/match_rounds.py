"""A round of matches, put together from its facts: the pairing, line-ups, scores and results."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import Protocol, TypeVar

from abbina.event import saved
from abbina.event.saved import FactKind
from abbina.event.saved.values import with_results
from abbina.model import Adjustment, Result, Round, TeamMatch, double_rounds, teams
from abbina.model.teams import TeamRules

A = TypeVar("A")
T = TypeVar("T")


class FactReader(Protocol):
    def all(self, kind: FactKind[A, T]) -> Mapping[A, T]: ...


def of_two_games(facts: FactReader, number: int) -> Round:
    """The round with both games of each pair, and their results."""
    games = double_rounds.as_played(facts.all(saved.ROUND)[number])
    return with_results(games, number, facts.all(saved.RESULT))


def of_teams(facts: FactReader, number: int, rules: TeamRules) -> Round:
    """The round with its matches and their games.

    A forfeit or a bare score sets the line-ups aside, so that they return if it is cleared.
    """
    results, scores = facts.all(saved.RESULT), facts.all(saved.SCORE)
    line_ups, turned = facts.all(saved.LINE_UP), facts.all(saved.TURNED)

    def filled(match: TeamMatch) -> TeamMatch:
        score = scores.get((number, *match.teams))
        ours, theirs = (
            () if score or team in match.absent else line_ups.get((number, team), ())
            for team in match.teams
        )
        return match._replace(white_line_up=ours, black_line_up=theirs, score=score)

    round_ = teams.as_played(with_results(facts.all(saved.ROUND)[number], number, results))
    round_ = teams.with_games(replace(round_, matches=tuple(map(filled, round_.matches))), rules)
    games = tuple(g.turned() if (number, *g.players) in turned else g for g in round_.games)
    return with_results(replace(round_, games=games), number, results)


def forfeit_penalties(
    rounds: Sequence[Round], rules: TeamRules, points: Fraction, *, by_board: bool
) -> Iterator[Adjustment]:
    """The event's penalty for each forfeited match, or for each board forfeited in a played one."""
    for number, round_ in enumerate(rounds if points else (), 1):
        for score in teams.score_matches(round_, rules):
            for side, team in enumerate(score.match.teams):
                count = int(score.results[side] is Result.FORFEIT_LOSS)
                if by_board:
                    lost = (board.results[side] is Result.FORFEIT_LOSS for board in score.boards)
                    count = 0 if count else sum(lost)
                if count:
                    yield Adjustment(-count * points, frozenset({team}), number)
