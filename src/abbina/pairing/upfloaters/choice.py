"""Which upfloaters join a scoregroup (3.5).

In a smallest set no two upfloaters meet, or both could stay below. So a set is just the
residents' opponents from outside, in some legal pairing of everyone who is still unpaired.
"""

from itertools import islice
from typing import NamedTuple

from abbina.matching.maximum import Edges, Matching, neighbours
from abbina.matching.optima import Optima
from abbina.pairing.criteria import Faults, fewest_faults
from abbina.pairing.places import NOBODY, Places, how_many, just, members, minus, set_of
from abbina.pairing.upfloaters.rules import MatchField

_TRIED_ONE_BY_ONE = 8
_FEWEST, _HIGHEST, _FOLLOWING, _AGAIN = range(4)  # C4 to C7


class Need(NamedTuple):
    """A scoregroup that is about to be paired, and those who are still unpaired below it."""

    residents: Places
    following: Places  # what is left of the next score of the round, perhaps nobody
    lower: list[Places]  # by score, from the top

    @property
    def below(self) -> Places:
        return sum(self.lower)


def choose_upfloaters(field: MatchField, need: Need, unpaired: Matching) -> Places:
    """The first of the best sets."""
    for upfloaters in islice(_ideal_sets(field, need), _TRIED_ONE_BY_ONE):
        if _pairs_off(unpaired, need.residents | upfloaters):
            rest = unpaired.without(need.residents | upfloaters)
            if rest.perfect and (not upfloaters or following_can_pair(need, rest)):
                return upfloaters
    return first_best_set(field, need, unpaired.edges)


def _ideal_sets(field: MatchField, need: Need) -> list[Places]:
    """Nobody, or one from the next score. One that is legal and meets C6 can't be bettered."""
    if how_many(need.residents) % 2 == 0:
        return [NOBODY]
    nearest = need.lower[0] & neighbours(field.edges, need.residents)
    in_order = members(minus(nearest, field.floated)) + members(nearest & field.floated)
    return [just(place) for place in in_order[:_TRIED_ONE_BY_ONE]]


def _pairs_off(unpaired: Matching, places: Places) -> bool:
    return Matching(unpaired.edges, places).perfect


def following_can_pair(need: Need, rest: Matching) -> bool:
    """C6: whether what is left of the next score needs no more upfloaters than its size demands."""
    group = need.following & rest.alive
    if how_many(group) % 2 == 0:
        return _pairs_off(rest, group) and rest.without(group).perfect
    others = minus(rest.alive, group)
    for place in islice(members(others & neighbours(rest.edges, group)), _TRIED_ONE_BY_ONE):
        if _pairs_off(rest, group | just(place)) and rest.without(group | just(place)).perfect:
            return True
    optima = fewest_faults(rest.edges, [group, others], [[(), ((0, -1),)], [((0, -1),), ()]])
    return optima is not None and how_many(_opponents(optima, group)) == 1


def first_best_set(field: MatchField, need: Need, edges: Edges) -> Places:
    """The same set by a weighted search, which serves in every case."""
    optima = _best_sets(field, need, edges, spare_following=bool(need.following))
    upfloaters = _opponents(optima, need.residents)
    left = minus(need.following, upfloaters)
    if how_many(minus(_opponents(optima, left), need.residents)) > 1:
        optima = _best_sets(field, need, edges, spare_following=False)  # every set fails C6
    # All the best sets have the same scores, so the earliest teams make the first list (3.5.4).
    scores = [group for group in need.lower if group & upfloaters]
    candidates = [place for group in scores for place in members(group)]
    return optima.first_set(candidates, need.residents, how_many(upfloaters))


def _opponents(optima: Optima, group: Places) -> Places:
    """Those from outside whom the group meets in one of these pairings."""
    return minus(set_of(optima.mate[place] for place in members(group)), group)


def _best_sets(field: MatchField, need: Need, edges: Edges, *, spare_following: bool) -> Optima:
    """The pairings of all the unpaired whose upfloaters are best on C4 to C7.

    Scores far below are first taken to be as good as the highest of them. That can only flatter
    their teams, so a result that uses none of them is exact.
    """
    told_apart = 4
    while True:
        far = sum(need.lower[told_apart:])
        optima = _solve(field, need, edges, [*need.lower[:told_apart], far], spare_following)
        if not _opponents(optima, need.residents) & far:
            return optima
        told_apart *= 4


def _solve(
    field: MatchField, need: Need, edges: Edges, lower: list[Places], spare_following: bool
) -> Optima:
    kinds: list[Places] = []
    rising: list[Faults] = []  # what it costs for one of each kind to float up
    for depth, group in enumerate(lower):
        for again, kind in enumerate((minus(group, field.floated), group & field.floated)):
            if kind:
                kinds.append(kind)
                rising.append(((_FEWEST, -1), (_HIGHEST, -depth - 1), *[(_AGAIN, -1)] * again))
    following = [spare_following and bool(kind & need.following) for kind in kinds]
    faults: list[list[Faults]] = [[(), *rising]]
    for cost, inside in zip(rising, following, strict=True):
        faults.append([cost, *(((_FOLLOWING, -1),) * (inside != other) for other in following)])
    optima = fewest_faults(edges, [need.residents, *kinds], faults)
    assert optima, "those still unpaired were pairable"
    return optima
