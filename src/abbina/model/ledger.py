"""Who met whom, and for what: the one record that pairing cards and tie-breaks read.

It knows nothing of players. Teams supply one with a `Game` for each of their matches. Points are
whole numbers of a small unit, since on a large field fractions are ten times slower.
"""

from collections.abc import Iterable, Mapping, Sequence
from copy import copy
from fractions import Fraction
from functools import cached_property
from math import lcm
from operator import add
from typing import Protocol, TypeVar

from abbina.model.rounds import Colour, Entry, Result, Round
from abbina.model.scoring import Scoring

ByRound = Mapping[int, Mapping[int, Fraction]]  # points by round number, then by competitor
_Key = TypeVar("_Key")


class Competitor(Protocol):
    """Whoever is paired and ranked. `str` gives the name."""

    @property
    def id(self) -> int: ...
    @property
    def number(self) -> int: ...
    @property
    def rating(self) -> int | None: ...
    @property
    def strength(self) -> int | None: ...


class Ledger:
    """`paid[r - 1][id]` is what round r's result was worth; `after[r][id]` is the whole score then.

    `point` is one point in the ledger's units, and `win`, `draw` and `loss` are in them too.
    """

    def __init__(
        self,
        competitors: Iterable[Competitor],
        rounds: Sequence[Round],
        scoring: Scoring,
        *,
        points: ByRound | None = None,
        bonuses: ByRound | None = None,
        steps: Iterable[Fraction] = (),
    ) -> None:
        """`points` overrule `scoring`. `steps` are other values that the unit must divide."""
        self.competitors = {competitor.id: competitor for competitor in competitors}
        self.rounds = rounds
        points, bonuses = points or {}, bonuses or {}
        values = [*scoring.values.values(), *scoring.with_black.values(), scoring.win / 2, *steps]
        for irregular in (*points.values(), *bonuses.values()):
            values += irregular.values()
        self.point = lcm(*{value.denominator for value in values})
        self.win, self.draw, self.loss = map(self.units, (scoring.win, scoring.draw, scoring.loss))

        self._pay = self._pay_black = self._in_units(scoring.values)
        if scoring.with_black:
            self._pay_black = {r: self.units(scoring.points(r, Colour.BLACK)) for r in self._pay}
        self._all_absent = dict.fromkeys(self.competitors, self._pay[Result.ABSENT])
        self.paid: list[dict[int, int]] = []
        self.after = [dict.fromkeys(self.competitors, 0)]
        for number, round_ in enumerate(rounds, 1):
            self._add(round_, points.get(number, {}), bonuses.get(number, {}))

    def with_round(self, round_: Round) -> "Ledger":
        """The ledger with one more round that has no irregular points. The rest is shared."""
        longer = copy(self)
        for worked_out in ("entries", "gains"):
            vars(longer).pop(worked_out, None)
        longer.rounds = (*self.rounds, round_)
        longer.paid, longer.after = [*self.paid], [*self.after]
        longer._add(round_, {}, {})
        return longer

    def _add(
        self, round_: Round, points: Mapping[int, Fraction], bonuses: Mapping[int, Fraction]
    ) -> None:
        pay, pay_black = self._pay, self._pay_black
        paid = self._all_absent.copy()
        for id, result in round_.byes.items():
            paid[id] = pay[result]
        for game in round_.games:
            paid[game.white] = pay[game.white_result]
            paid[game.black] = pay_black[game.black_result]
        paid |= self._in_units(points)
        totals = map(add, self.after[-1].values(), paid.values())
        scores = dict(zip(self.competitors, totals, strict=True))
        for id, bonus in bonuses.items():
            scores[id] += self.units(bonus)
        self.paid.append(paid)
        self.after.append(scores)

    def units(self, points: Fraction) -> int:
        return points.numerator * self.point // points.denominator

    def _in_units(self, points: Mapping[_Key, Fraction]) -> dict[_Key, int]:
        return {key: self.units(value) for key, value in points.items()}

    @cached_property
    def entries(self) -> Mapping[int, Sequence[Entry]]:
        """Each competitor's kind of result, opponent and colour, round by round."""
        rounds, absent = [round_.entries for round_ in self.rounds], Entry(Result.ABSENT)
        return {id: [entries.get(id, absent) for entries in rounds] for id in self.competitors}

    @cached_property
    def gains(self) -> Mapping[int, Sequence[int]]:
        """What each of those entries paid, without bonuses."""
        columns = (paid.values() for paid in self.paid)
        return {id: row for id, *row in zip(self.competitors, *columns, strict=False)}

    def before(self, number: int, virtual: Mapping[int, Fraction]) -> dict[int, int]:
        """The scores by which that round is paired: real points plus these virtual ones."""
        real = self.after[number - 1]
        return real | {id: real[id] + self.units(virtual[id]) for id in virtual if id in real}

    def scores(self, rounds: int = -1) -> dict[int, Fraction]:
        """Everyone's points after so many rounds, or after them all."""
        points = {units: Fraction(units, self.point) for units in set(self.after[rounds].values())}
        return {id: points[units] for id, units in self.after[rounds].items()}
