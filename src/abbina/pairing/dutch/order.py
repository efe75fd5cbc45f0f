"""The order of candidates (C.04.3, articles 3 and 4): the first of the best is the pairing.

Places follow rank, so the lowest place is the lowest bracket sequence number (4.1).
"""

from collections.abc import Iterable, Iterator

from abbina.matching.optima import Optima
from abbina.pairing.brackets import Bracket, Candidate, Halves
from abbina.pairing.dutch.exchange import first_exchange
from abbina.pairing.places import (
    Place,
    Places,
    all_but,
    how_many,
    in_just_one,
    members,
    minus,
    players_of,
    set_of,
)


def first_candidate(optima: Optima, bracket: Bracket) -> Candidate:
    # 4.4: the first set of moved-down players; the others stay in Limbo.
    mdps = members(bracket.moved_down & optima.unpaired)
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
    yield first_exchange(optima, s1, s2)
