"""Confidence intervals. `risk` is the chance that one of them misses the true value."""

from collections.abc import Sequence
from functools import cache
from math import cos, pi, sin, sqrt, tan
from statistics import NormalDist, fmean
from typing import NamedTuple

RISK = 0.05
_MOST_FREEDOM = 400  # past this, t hardly changes, and errs on the wide side


class Estimate(NamedTuple):
    mean: float
    low: float
    high: float

    @property
    def sign(self) -> int:
        """Of a difference: 1 or -1 beyond the noise, and 0 for a tie."""
        return (self.low > 0) - (self.high < 0)

    @property
    def opposite(self) -> "Estimate":
        """Of a share or a chance: that of the contrary."""
        return Estimate(1 - self.mean, 1 - self.high, 1 - self.low)

    @property
    def margin(self) -> float:
        return max(self.high - self.mean, self.mean - self.low)


def of_mean(values: Sequence[float], risk: float = RISK) -> Estimate:
    """Student's interval, from two values or more."""
    mean, freedom = fmean(values), len(values) - 1
    error = sqrt(sum((value - mean) ** 2 for value in values) / freedom / len(values))
    margin = error * student(min(freedom, _MOST_FREEDOM), risk)
    return Estimate(mean, mean - margin, mean + margin)


def of_chance(outcomes: Sequence[float], risk: float = RISK) -> Estimate:
    """Wilson's interval, which stays honest when something happened never or always."""
    size, share, z = len(outcomes), fmean(outcomes), _normal(risk)
    centre = (share * size + z * z / 2) / (size + z * z)
    margin = z * sqrt(size * share * (1 - share) + z * z / 4) / (size + z * z)
    return Estimate(share, min(centre - margin, share), max(centre + margin, share))


def of_paired_chances(differences: Sequence[float], risk: float = RISK) -> Estimate:
    """For differences of 1, 0 or -1.

    Bonett and Price add one made-up event each way. That is right for 95%; we add z²/4, as
    Wilson's interval does, so that a few lucky events can't pass a stricter test either.
    """
    z = _normal(risk)
    added = z * z / 4
    size = len(differences) + 2 * added
    up, down = ((differences.count(sign) + added) / size for sign in (1, -1))
    margin = z * sqrt((up + down - (up - down) ** 2) / size)
    mean = fmean(differences)
    return Estimate(mean, min(up - down - margin, mean), max(up - down + margin, mean))


def _normal(risk: float) -> float:
    return NormalDist().inv_cdf(1 - risk / 2)


@cache
def student(freedom: int, risk: float) -> float:
    """The value that Student's t exceeds, either way, with that chance."""
    low, high = 0.0, pi / 2
    for _ in range(50):
        angle = (low + high) / 2
        low, high = (angle, high) if _within(angle, freedom) < 1 - risk else (low, angle)
    return sqrt(freedom) * tan(high)


def _within(angle: float, freedom: int) -> float:
    """The chance that |t| < √freedom · tan(angle): Abramowitz and Stegun, 26.7.3 and 26.7.4."""
    odd = freedom % 2
    term, total = cos(angle) ** odd, 0.0
    for power in range(odd, freedom - 1, 2):
        total += term
        term *= cos(angle) ** 2 * (power + 1) / (power + 2)
    return (angle + sin(angle) * total) * 2 / pi if odd else sin(angle) * total
