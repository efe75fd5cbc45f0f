"""The order of candidates (C.04.3, articles 3 and 4): the first of the best is the pairing.

Places follow rank, so the lowest place is the lowest bracket sequence number (4.1).
"""

from bisect import bisect_right
from collections import defaultdict
from collections.abc import Iterable, Iterator

from abbina.matching.optima import Optima
from abbina.pairing.brackets import Bracket, Candidate, Halves
from abbina.pairing.places import (
    Place,
    Places,
    all_but,
    how_many,
    in_just_one,
    just,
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
    price for moving each player. Many different prices would be slow to solve for. Players are
    therefore priced in bands, each as its cheapest member, and a band is split until everyone
    who is moved pays their true price.
    """
    sides = s1[::-1], s2  # each from the line outward
    where = {place: (side, d) for side in (0, 1) for d, place in enumerate(sides[side])}
    width = len(s2) + 1
    bands = [[0, *(1 << n for n in range(len(side).bit_length()))] for side in sides]

    def price(side: int, distance: int) -> int:
        fewest_then_nearest = width * width + distance  # 4.3.1, 4.3.2
        nearer_in_s1_then_s2 = 1 << (2 - side) * width - 1 - distance  # 4.3.3, 4.3.4
        return (fewest_then_nearest << 2 * width) - nearer_in_s1_then_s2

    def band_of(side: int, distance: int) -> tuple[int, int]:
        return side, bands[side][bisect_right(bands[side], distance) - 1]

    while True:
        kinds: dict[tuple[int, int] | None, Places] = defaultdict(int)
        kinds[None] = all_but(set_of(where))
        for place, spot in where.items():
            kinds[band_of(*spot)] |= just(place)
        pairs = optima.best(kinds, lambda a, b: price(*who) if (who := _moved(a, b)) else 0)
        moved = [who for a, b in pairs if (who := _moved(where.get(a), where.get(b)))]
        underpriced = [spot for spot in moved if band_of(*spot) != spot]
        if not underpriced:
            return {sides[side][distance] for side, distance in moved}
        for side, distance in underpriced:
            halfway = (band_of(side, distance)[1] + distance) // 2
            bands[side] = sorted({*bands[side], halfway, distance})


def _moved(a: tuple[int, int] | None, b: tuple[int, int] | None) -> tuple[int, int] | None:
    """Who must change sides for this pair: the nearer of two on one side, or a floater of S1."""
    if a and b:
        return min(a, b) if a[0] == b[0] else None
    floater = a or b
    return floater if floater and floater[0] == 0 else None
