"""Everyone's running score, in whole units: on a large field, fractions are ten times slower."""

from collections.abc import Iterator, Mapping
from fractions import Fraction
from math import lcm

from abbina.model.rounds import Colour, Result
from abbina.model.tournament import Tournament


class Totals:
    """`after[r][player]` is a real score after r rounds, and `point` is the worth of one point.

    `paid` holds, round by round, what each player's result was worth without bonuses.
    """

    def __init__(self, tournament: Tournament, step: Fraction = Fraction(1)) -> None:
        """`step` is one more value that must be a whole number of units."""
        scoring = tournament.scoring
        values = [*scoring.values.values(), *scoring.with_black.values(), scoring.win / 2, step]
        values += [given.points for given in tournament.adjustments]
        values += [given.points for given in tournament.virtual_points]
        self.point = lcm(*(value.denominator for value in values))
        self.paid = list(self._paid(tournament))
        self.after = [dict.fromkeys(tournament.by_id, 0)]
        for number, paid in enumerate(self.paid, 1):
            scores = {player: score + paid[player] for player, score in self.after[-1].items()}
            for player in tournament.adjusted_players(number):
                scores[player] += self.units(tournament.bonus(player, number))
            self.after.append(scores)

    def _paid(self, tournament: Tournament) -> Iterator[dict[int, int]]:
        scoring = tournament.scoring
        pay = pay_black = {result: self.units(value) for result, value in scoring.values.items()}
        if scoring.with_black:
            pay_black = {result: self.units(scoring.points(result, Colour.BLACK)) for result in pay}
        for number, round_ in enumerate(tournament.rounds, 1):
            paid = dict.fromkeys(tournament.by_id, pay[Result.ABSENT])
            for player, result in round_.byes.items():
                paid[player] = pay[result]
            for game in round_.games:
                paid[game.white] = pay[game.white_result]
                paid[game.black] = pay_black[game.black_result]
            for player in tournament.adjusted_players(number):
                paid[player] = self.units(tournament.points(player, number))
            yield paid

    def units(self, points: Fraction) -> int:
        return points.numerator * self.point // points.denominator

    def before(self, number: int, virtual: Mapping[int, Fraction]) -> dict[int, int]:
        """The scores by which that round is paired: real points plus these virtual ones."""
        real = self.after[number - 1]
        return real | {p: real[p] + self.units(virtual[p]) for p in virtual if p in real}

    def scores(self, rounds: int = -1) -> dict[int, Fraction]:
        """Everyone's points after so many rounds, or after them all."""
        points = {units: Fraction(units, self.point) for units in set(self.after[rounds].values())}
        return {player: points[units] for player, units in self.after[rounds].items()}
