"""The order of candidates (C.04.3, articles 3 and 4): the first of the best is the pairing.

Places follow rank, so the lowest place is the lowest bracket sequence number (4.1).
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import pairwise

from abbina.matching.optima import Optima
from abbina.pairing.brackets import Bracket, Candidate, Halves
from abbina.pairing.places import (
    Place,
    Places,
    all_but,
    highest,
    how_many,
    in_just_one,
    members,
    minus,
    players_of,
    set_of,
)


def first_candidate(optima: Optima, bracket: Bracket) -> Candidate:
    # 4.4: the first set of moved-down players; the others stay in Limbo.
    mdps = members(bracket.moved_down)
    s1 = members(optima.first_set(mdps, bracket.residents, len(mdps)))
    # 3.7 and 4.2: the first transspot gives each of them the highest opponent possible.
    pairs = [(mdp, optima.take(mdp)) for mdp in s1]

    # 3.2 and 3.6: the remainder, or a homogeneous bracket.
    remainder = minus(bracket.residents, players_of(pairs))
    listed = members(remainder)
    max_pairs = how_many(set_of(optima.mate[place] for place in listed) & remainder) // 2
    s1, s2 = listed[:max_pairs], listed[max_pairs:]
    if not s1:
        return Candidate(pairs, Halves(s2=remainder))
    for moved in _exchanges(optima, s1, s2):
        halves = Halves(set_of(s1), set_of(s2), set_of(moved))
        upper = in_just_one(halves.s1, halves.exchanged)
        if _pair_across(optima, upper, minus(remainder, upper)):
            return Candidate(pairs + [(p, optima.take(p)) for p in members(upper)], halves)
    raise AssertionError("some exchange leads to a best candidate")


def _pair_across(optima: Optima, s1: Places, s2: Places) -> bool:
    """Whether all of S1 meets S2 in some of the best candidates. If so, only those are kept."""
    return optima.avoid((s1, all_but(s2)), (s2, s2))


def _exchanges(optima: Optima, s1: list[Place], s2: list[Place]) -> Iterator[Iterable[Place]]:
    """The exchanges to try: none; the very first, which mostly serves; the first that does."""
    yield ()
    yield s1[-1], s2[0]
    yield _first_exchange(optima, s1, s2)


def _first_exchange(optima: Optima, s1: list[Place], s2: list[Place]) -> set[Place]:
    """The players moved by the earliest exchange (4.3) that leads to a best candidate.

    All four rules of 4.3 favour players near the line between S1 and S2, so they become one
    price for moving each player. Many different prices would be slow to solve for, so a guess is
    tested instead: the new S1 that takes each player in order, if it can. Prices go by bands,
    within which those whom the guess moves pay the most and the others the least. A guess that
    is still the cheapest is right. Otherwise the bands in doubt are halved, and the test repeated.
    """
    listed, line = s1 + s2, len(s1)
    index, width = {place: n for n, place in enumerate(listed)}, len(s2) + 1

    def price(n: int) -> int:
        side, distance = (0, line - 1 - n) if n < line else (1, n - line)
        fewest_then_nearest = width * width + distance  # 4.3.1, 4.3.2
        nearer_in_s1_then_s2 = 1 << (2 - side) * width - 1 - distance  # 4.3.3, 4.3.4
        return (fewest_then_nearest << 2 * width) - nearer_in_s1_then_s2

    upper, limits = optima.copy().first_set_and_limits(listed, set_of(listed), line)
    moved = {index[place] for place in members(in_just_one(upper, set_of(s1)))}
    starts = {0, line, index[highest(upper)] + 1, len(listed), *map(index.__getitem__, limits)}
    while moved:
        bands = sorted(starts)
        priced_as: dict[int, int] = {}
        for start, stop in pairwise(bands):
            outward = range(start, stop) if start >= line else range(start, stop)[::-1]
            if movers := [n for n in outward if n in moved]:
                priced_as |= dict.fromkeys(movers, movers[-1])
            if others := [n for n in outward if n not in moved]:
                priced_as |= dict.fromkeys(others, others[0])
        kinds: dict[int | None, list[Place]] = defaultdict(list)
        for place in optima.mate:
            kinds[priced_as.get(index.get(place, -1))].append(place)
        costs = [[min(map(price, _must_move(a, b, line)), default=0) for b in kinds] for a in kinds]
        pairs = optima.best(list(map(set_of, kinds.values())), costs).pairs
        choices = (_must_move(index.get(a), index.get(b), line) for a, b in pairs)
        rival = {min(c, key=lambda n: abs(priced_as[n] - line)) for c in choices if c}
        gained, spared = rival - moved, moved - rival
        if sum(price(priced_as[n]) for n in gained) >= sum(price(priced_as[n]) for n in spared):
            break
        for n in gained | spared:
            band = bisect_right(bands, n)
            starts.add((bands[band - 1] + bands[band]) // 2)
        if sum(map(price, gained)) < sum(map(price, spared)):
            moved = rival
    return {listed[n] for n in moved}


def _must_move(a: int | None, b: int | None, line: int) -> tuple[int, ...]:
    """One of whom must change sides for this pair: two on one side, or a floater of S1."""
    if a is None or b is None:
        return tuple(n for n in (a, b) if n is not None and n < line)
    return (a, b) if (a < line) == (b < line) else ()
