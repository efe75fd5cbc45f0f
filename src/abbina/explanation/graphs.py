"""Suppositions as graphs: "if these two met" is the round's graph with some edges cut."""

from collections.abc import Iterable, Mapping, Sequence
from itertools import compress
from operator import ne

from abbina.matching import optima
from abbina.matching.maximum import Edges, Matching, Pair
from abbina.matching.optima import Cut
from abbina.pairing.places import Place, Places, just, members, minus

Mates = Mapping[Place, Place]  # each place's opponent, or the bye


class Usual:
    """The opponents of some players in one round, to be compared quickly with many others."""

    def __init__(self, mate: Mates, players: Places) -> None:
        self._players = members(players)
        self._mates = [*map(mate.get, self._players)]

    def changed_in(self, other: Mates) -> list[Place]:
        return [*compress(self._players, map(ne, self._mates, map(other.get, self._players)))]


def mates(pairs: Iterable[Pair]) -> dict[Place, Place]:
    return {a: b for pair in pairs for a, b in (pair, pair[::-1])}


def alone_together(a: Place, b: Place, everyone: Places) -> list[Cut]:
    """The cut that leaves two players nobody but each other."""
    both = just(a, b)
    return [(both, minus(everyone, both))]


def cut(edges: Edges, cuts: Sequence[Cut]) -> Edges:
    """The graph without any edge between the two sets of a cut."""
    smaller = dict(edges)
    for between in cuts:
        optima.cut(smaller, between)
    return smaller


def with_stand_ins(unpaired: Matching, first: Places, second: Places) -> Matching:
    """The unpaired and two more, who must take one of `first` and one of `second`."""
    edges = dict(unpaired.edges)
    stand_ins = len(edges), len(edges) + 1
    for stand_in, among in zip(stand_ins, (first, second), strict=True):
        edges[stand_in], one = among, just(stand_in)
        for place in members(among):
            edges[place] |= one
    return Matching(edges, unpaired.alive | just(*stand_ins), unpaired.pairs())
