"""What each kind of result is worth."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from abbina.model.frozen import Frozen
from abbina.model.rounds import Colour, Result

AS_IF_RATED = {
    Result.UNRATED_WIN: Result.WIN,
    Result.UNRATED_DRAW: Result.DRAW,
    Result.UNRATED_LOSS: Result.LOSS,
}


@dataclass(frozen=True, eq=False, repr=False)
class Scoring(Frozen):
    """A point scale. An unplayed round pays like the game it stands for, unless `special` says.

    `with_black` holds the results that are worth something else to Black.
    """

    win: Fraction = Fraction(1)
    draw: Fraction = Fraction(1, 2)
    loss: Fraction = Fraction(0)
    special: Mapping[Result, Fraction] = field(default_factory=dict)
    with_black: Mapping[Result, Fraction] = field(default_factory=dict)

    def points(self, result: Result, colour: Colour | None = None) -> Fraction:
        if self.with_black and colour is Colour.BLACK:
            return self.with_black.get(AS_IF_RATED.get(result, result), self.values[result])
        return self.values[result]

    @cached_property
    def values(self) -> Mapping[Result, Fraction]:
        """The points for every kind of result, `with_black` aside."""
        values = dict.fromkeys(Result, Fraction(0))
        wins = Result.WIN, Result.FORFEIT_WIN, Result.PAIRING_BYE, Result.FULL_BYE
        values |= dict.fromkeys(wins, self.win)
        values |= dict.fromkeys((Result.DRAW, Result.HALF_BYE, Result.ADJOURNED), self.draw)
        values[Result.LOSS] = self.loss
        values |= {unrated: values[rated] for unrated, rated in AS_IF_RATED.items()}
        return values | dict(self.special)


@dataclass(frozen=True, eq=False, repr=False)
class Adjustment(Frozen):
    """Irregular points: a bonus or a penalty or, with `result`, another value for that result."""

    points: Fraction
    players: frozenset[int] | None = None  # None: everyone
    round: int | None = None  # None: every round
    result: Result | None = None
