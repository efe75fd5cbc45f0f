"""FIDE's rating tables (B.02, 8.1), and the performances that come from them."""

from bisect import bisect_left
from collections.abc import Iterable, Sequence
from functools import cache

from abbina.model import Entry
from abbina.model.rounds import AT_THE_BOARD, DRAWS, UNFINISHED, WINS

COMPLETED = AT_THE_BOARD - UNFINISHED

# fmt: off
# The rating difference for a score of 50%, 51%, ... 100% (8.1.1).
_DIFFERENCES = (
    0, 7, 14, 21, 29, 36, 43, 50, 57, 65,
    72, 80, 87, 95, 102, 110, 117, 125, 133, 141,
    149, 158, 166, 175, 184, 193, 202, 211, 220, 230,
    240, 251, 262, 273, 284, 296, 309, 322, 336, 351,
    366, 383, 401, 422, 444, 470, 501, 538, 589, 677,
    800,
)
# The largest lead in rating that expects 50%, 51%, ... 99% (8.1.2).
_LEADS = (
    3, 10, 17, 25, 32, 39, 46, 53, 61, 68,
    76, 83, 91, 98, 106, 113, 121, 129, 137, 145,
    153, 162, 170, 179, 188, 197, 206, 215, 225, 235,
    245, 256, 267, 278, 290, 302, 315, 328, 344, 357,
    374, 391, 411, 432, 456, 484, 517, 559, 619, 735,
)
# fmt: on
_WIDEST = 800


def rounded(numerator: int, denominator: int) -> int:
    """The quotient to the nearest whole number, halves upward."""
    return (2 * numerator + denominator) // (2 * denominator)


def half_points(entries: Iterable[Entry]) -> int:
    """The score in half-points. Games score 1, ½ and 0 here, whatever the event's own scale."""
    return sum([2 if entry.result in WINS else entry.result in DRAWS for entry in entries])


@cache
def expected_percent(lead: int) -> int:
    """The score expected of a player rated `lead` points above the opponent."""
    return 50 + bisect_left(_LEADS, lead) if lead >= 0 else 50 - bisect_left(_LEADS, -lead)


def score_percent(halves: int, games: int) -> int:
    return rounded(50 * halves, games)


def rating_difference(percent: int) -> int:
    return _DIFFERENCES[percent - 50] if percent >= 50 else -_DIFFERENCES[50 - percent]


def performance(ratings: Sequence[int], halves: int) -> int | None:
    """For so many half-points against opponents with these ratings (C.07, 10.2)."""
    if not ratings:
        return None
    games = len(ratings)
    return rounded(sum(ratings), games) + rating_difference(score_percent(halves, games))


def perfect_performance(ratings: Sequence[int], halves: int) -> int | None:
    """The lowest rating that expects at least this score (C.07, 10.3)."""
    if not ratings:
        return None
    candidates = range(min(ratings) - _WIDEST, max(ratings) + _WIDEST)

    def expected(own: int) -> int:
        return sum(map(expected_percent, map(own.__sub__, ratings)))

    return candidates[bisect_left(candidates, 50 * halves, key=expected)]
