"""The earliest exchange between S1 and S2 (C.04.3, 4.3) that leads to a best candidate.

All four rules of 4.3 favour players near the line between the halves, so they become one price
for moving each player. Many different prices would be slow to solve for, so a guess is tested
instead: the new S1 that takes each player in order, if it can. Prices go by bands, within which
those whom the guess moves pay as the dearest of them, and the others as the cheapest. That can
only favour a rival, so a guess that no rival beats is right. Otherwise the bands in doubt are
split, in the middle and just beyond those whom the rival spared. The better of the two is kept,
and the test is repeated.

Here a player is an index into S1 followed by S2, and `line` is the first index of S2.
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Callable
from itertools import pairwise

from abbina.matching.optima import Optima
from abbina.pairing.places import Place, highest, in_just_one, members, set_of


def first_exchange(optima: Optima, s1: list[Place], s2: list[Place]) -> set[Place]:
    """The players who change halves."""
    listed, line = s1 + s2, len(s1)
    index, width = {place: n for n, place in enumerate(listed)}, len(s2) + 1

    def price(n: int) -> int:
        side, distance = (0, line - 1 - n) if n < line else (1, n - line)
        fewest_then_nearest = width * width + distance  # 4.3.1, 4.3.2
        nearer_in_s1_then_s2 = 1 << (2 - side) * width - 1 - distance  # 4.3.3, 4.3.4
        return (fewest_then_nearest << 2 * width) - nearer_in_s1_then_s2

    upper, limits = optima.copy().first_set_and_limits(listed, set_of(listed), line)
    moved = {index[place] for place in members(in_just_one(upper, set_of(s1)))}
    # A band starts wherever the guess first had to pass over some sort of player.
    starts = {0, line, index[highest(upper)] + 1, len(listed), *map(index.__getitem__, limits)}
    while True:
        bands = sorted(starts)
        priced_as = _against(moved, bands, line)
        rival = _cheapest(optima, index, priced_as, price, line)
        gained, spared = rival - moved, moved - rival
        if sum(price(priced_as[n]) for n in gained) >= sum(price(priced_as[n]) for n in spared):
            return {listed[n] for n in moved}
        for band in {bisect_right(bands, n) for n in gained | spared}:
            start, stop = bands[band - 1], bands[band]
            starts.add((start + stop) // 2)
            if overpriced := [n for n in spared if start <= n < stop]:
                starts.add(max(overpriced) + 1 if start >= line else min(overpriced))
        if sum(map(price, gained)) < sum(map(price, spared)):
            moved = rival


def _against(moved: set[int], bands: list[int], line: int) -> dict[int, int]:
    """Whose price each player pays, so that the guess is at its greatest disadvantage."""
    priced_as: dict[int, int] = {}
    for start, stop in pairwise(bands):
        outward = range(start, stop) if start >= line else range(start, stop)[::-1]
        if movers := [n for n in outward if n in moved]:
            priced_as |= dict.fromkeys(movers, movers[-1])
        if others := [n for n in outward if n not in moved]:
            priced_as |= dict.fromkeys(others, others[0])
    return priced_as


def _cheapest(
    optima: Optima,
    index: dict[Place, int],
    priced_as: dict[int, int],
    price: Callable[[int], int],
    line: int,
) -> set[int]:
    """Those whom the cheapest exchange moves, at these prices."""
    kinds: dict[int | None, list[Place]] = defaultdict(list)
    for place in optima.mate:
        kinds[priced_as[index[place]] if place in index else None].append(place)
    costs = [[min(map(price, _must_move(a, b, line)), default=0) for b in kinds] for a in kinds]
    pairs = optima.best(list(map(set_of, kinds.values())), costs).pairs
    choices = (_must_move(index.get(a), index.get(b), line) for a, b in pairs)
    return {min(either, key=lambda n: abs(priced_as[n] - line)) for either in choices if either}


def _must_move(a: int | None, b: int | None, line: int) -> tuple[int, ...]:
    """One of whom must change halves for this pair: two of one half, or a floater of S1."""
    if a is None or b is None:
        return tuple(n for n in (a, b) if n is not None and n < line)
    return (a, b) if (a < line) == (b < line) else ()
