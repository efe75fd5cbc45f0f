"""What a supposed pair costs in a large bracket, found once for all players in the same seats.

Searching the bracket again for each player would make a round's explanations quadratic. So it is
searched once for *some* pair from two seats, whom two stand-ins take away. No pair from those
seats can do better than that. The criteria see only seats, so if the two who are asked about can
change places with the two who were taken, the result is a best candidate for them too.
"""

from array import array
from collections.abc import Callable, Hashable, Mapping
from functools import lru_cache
from typing import NamedTuple

from abbina.explanation.graphs import Mates, mates
from abbina.matching.maximum import Edges, Matching, Pair
from abbina.pairing.places import NOBODY, Place, Places, has, just, members, minus

_PATTERNS_KEPT = 512


class Pattern(NamedTuple):
    """A whole round that is best with some pair from two sets."""

    pair: Pair  # they may be unable to meet, since each only stands for their set
    mate: "array[int]"  # by place; many are kept, and a dictionary is twenty times the size
    fixed: Places = NOBODY  # those whose place nobody else may take

    @classmethod
    def of(cls, pair: Pair, round_: Mates, fixed: Places = NOBODY) -> "Pattern":
        return cls(pair, array("H", map(round_.__getitem__, range(len(round_)))), fixed)


class Crowd:
    """One step's alternatives. `search` gives the pattern for two sets, if it can."""

    def __init__(
        self,
        edges: Edges,
        seats: Mapping[Place, Hashable],
        forbidden: Mapping[Place, Places],
        search: Callable[[Places, Places], Pattern | None],
    ) -> None:
        self._edges, self._search = edges, lru_cache(_PATTERNS_KEPT)(search)
        # Where a seat's players differ too much in whom they may meet, clubmates are tried.
        clubs = {place: (seat, forbidden.get(place)) for place, seat in seats.items()}
        self._alike = [_sets_of(seats), _sets_of(clubs)]

    def with_pair(self, a: Place, b: Place) -> tuple[Mates, Pattern] | None:
        """A best round in which they meet, and its pattern. None if they need their own search."""
        for alike in self._alike:
            a, b = sorted((a, b), key=alike.__getitem__)
            if (pattern := self._search(alike[a], alike[b])) is None:
                return None
            if just(a, b) & pattern.fixed:
                continue
            mate = dict(enumerate(pattern.mate))
            first = a if a in pattern.pair else pattern.pair[0]
            ours, theirs = (minus(alike[place], pattern.fixed) for place in (a, b))
            if self._replace(mate, first, a, ours) and self._replace(mate, mate[a], b, theirs):
                return mate, pattern
        return None

    def _replace(self, mate: dict[Place, Place], old: Place, new: Place, alike: Places) -> bool:
        """Put `new` in the place of `old`, who takes theirs, or that of a third who does."""
        if old == new:
            return True
        edges, left = self._edges, mate[new]
        changes = [(old, left)]
        if not has(edges[old], left):
            able = (one for one in members(alike & edges[left]) if has(edges[old], mate[one]))
            if (third := next(able, None)) is None:
                return False
            changes = [(third, left), (old, mate[third])]
        mate |= mates([(new, mate[old]), *changes])
        return True


def with_stand_ins(unpaired: Matching, first: Places, second: Places) -> tuple[Matching, Pair]:
    """The unpaired and two more, who must take one of `first` and one of `second`."""
    edges = dict(unpaired.edges)
    stand_ins = len(edges), len(edges) + 1
    for stand_in, among in zip(stand_ins, (first, second), strict=True):
        edges[stand_in], one = among, just(stand_in)
        for place in members(among):
            edges[place] |= one
    return Matching(edges, unpaired.alive | just(*stand_ins), unpaired.pairs()), stand_ins


def _sets_of(kinds: Mapping[Place, Hashable]) -> dict[Place, Places]:
    """For each place, all those of its kind."""
    sets: dict[Hashable, Places] = {}
    for place, kind in kinds.items():
        sets[kind] = sets.get(kind, NOBODY) | just(place)
    return {place: sets[kind] for place, kind in kinds.items()}
