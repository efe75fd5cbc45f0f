"""Why two players of a large Dutch or Burstein bracket don't meet, without a search of their own.

A search for each player would make a round's explanations quadratic. Two things are kept instead:

- The bracket's best candidates. If some of them have the pair, only their order is against it.
- For each two seats, the best round with *some* pair from those seats, whom two stand-ins take
  away. No pair from those seats can do better. The criteria see only seats, so if the two who are
  asked about can change places with the two who were taken, that is a best round for them too.
"""

from array import array
from collections.abc import Hashable, Mapping
from functools import cache, lru_cache
from typing import NamedTuple

from abbina.explanation import faults
from abbina.explanation.by_criteria import CROWD
from abbina.explanation.graphs import Mates, alone_together, mates
from abbina.explanation.reasons import Reason
from abbina.explanation.rivals import Rivals, any_best, as_seen_ahead, pairs_in
from abbina.explanation.swiss import Premise
from abbina.matching.maximum import Edges, Matching, Pair
from abbina.matching.optima import Optima
from abbina.pairing.brackets import Bracket, Candidate, PairedBracket, Search
from abbina.pairing.criteria import by_kind
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    has,
    how_many,
    just,
    lowest,
    members,
    minus,
    players_of,
    set_of,
)

_PATTERNS_KEPT = 1024


class Pattern(NamedTuple):
    """A whole round that is best with some pair from two sets."""

    pair: Pair  # they may be unable to meet, since each only stands for their set
    mate: "array[int]"  # by place; many are kept, and a dictionary is twenty times the size
    fixed: Places  # those whose place nobody else may take, such as floaters who matter below


class Crowds:
    def __init__(self, rivals: Rivals) -> None:
        self._rivals, self._swiss = rivals, rivals.swiss
        self._best, self._alike = cache(self._best_candidates), cache(self._those_alike)
        self._pattern = lru_cache(_PATTERNS_KEPT)(self._search)

    def why_not(self, a: Place, b: Place, premise: Premise) -> Reason | None:
        """None if they need a search of their own after all."""
        if b == self._swiss.field.bye:
            return None
        step, both = self._swiss.first_step(a, b), just(a, b)
        players = step.bracket.players
        if how_many(players) <= CROWD or minus(both, players) or not both & step.residents:
            return None
        if self._rivals.costs_a_pair(step, a, b):
            return None  # a head count is quickly settled
        answer = self._by_order if self._best(step).allows(a, just(b)) else self._by_pattern
        return answer(step, a, b, premise._replace(at_best=True))

    def _by_order(self, step: PairedBracket, a: Place, b: Place, premise: Premise) -> Reason | None:
        """The best candidates assume that their floaters suit those below, so that is checked."""
        swiss, optima = self._swiss, self._best(step).copy()
        optima.avoid(*alone_together(a, b, optima.unpaired))
        pairs = step.first(optima, step.bracket).pairs
        other = {**swiss.mate, **mates(pairs)}
        if players_of(pairs) != step.paired:
            rest = swiss.still_open(step).without(players_of(pairs))
            other |= rest.mate
            if not rest.perfect or swiss.by_criteria(step, other, premise):
                return None
        return swiss.verdict(step, other, premise, None)

    def _by_pattern(
        self, step: PairedBracket, a: Place, b: Place, premise: Premise
    ) -> Reason | None:
        for alike in self._alike(step):
            a, b = sorted((a, b), key=alike.__getitem__)
            if (pattern := self._pattern(step, alike[a], alike[b])) is None:
                return None
            if other := _fitted(pattern, a, b, alike, step.edges):
                known = not pattern.fixed
                worse = self._rivals.by_criteria(step, other, premise, as_good_below=known)
                return worse and self._swiss.verdict(step, other, premise, worse)
        return None

    def _those_alike(self, step: PairedBracket) -> list[dict[Place, Places]]:
        """Those in each player's seat and then, in case that is too wide, of their club too."""
        seats = {place: (seat, has(step.residents, place)) for place, seat in step.seats.items()}
        clubs = {place: (seat, self._swiss.forbidden.get(place)) for place, seat in seats.items()}
        return [_sets_of(seats), _sets_of(clubs)]

    def _unpaired(self, step: PairedBracket) -> Matching:
        unpaired = self._swiss.still_open(step)
        return as_seen_ahead(step, unpaired) if step.bracket.following else unpaired

    def _best_candidates(self, step: PairedBracket) -> Optima:
        tried = []

        def keep(optima: Optima, bracket: Bracket) -> Candidate:
            tried.append(optima)
            return any_best(optima, bracket)

        Search(step.bracket, self._unpaired(step), step.seats, step.criteria).best(keep)
        return tried[-1]

    def _search(self, step: PairedBracket, first: Places, second: Places) -> Pattern | None:
        unpaired, stand_ins = _with_stand_ins(self._unpaired(step), first, second)
        if not unpaired.perfect:
            return None
        taken_for = (step.seats[lowest(among)] for among in (second, first))
        seats = {**step.seats, **dict(zip(stand_ins, taken_for, strict=True))}
        wider = step.bracket._replace(residents=step.residents | just(*stand_ins))
        best = mates(Search(wider, unpaired, seats, step.criteria).best(any_best).pairs)
        a, b = map(best.pop, stand_ins)
        if not (completed := self._completed(step, best | mates([(a, b)]))):
            return None
        round_, fixed = completed
        return Pattern((a, b), array("H", map(round_.__getitem__, range(len(round_)))), fixed)

    def _completed(self, step: PairedBracket, best: Mates) -> tuple[Mates, Places] | None:
        """The whole round around a candidate, and those whose place nobody else may take.

        Where the round shows the next bracket at its best, another floater can only do as well.
        """
        swiss, rivals, bracket = self._swiss, self._rivals, step.bracket
        rest = swiss.still_open(step).without(set_of(best))
        if not rest.perfect:
            return None
        round_, floaters = {**swiss.mate, **rest.mate, **best}, bracket.players & rest.alive
        if not floaters or not bracket.following:
            return round_, NOBODY
        pairs, below = rivals.ahead(step, floaters)
        ours = rivals.own(step) + rivals.ahead(step, step.floaters)[1]
        theirs = rivals.cases(step, pairs_in(bracket, round_), False) + below
        if faults.badness(theirs) < faults.badness(ours):  # by a pair that no two may really make
            return round_, bracket.players
        loss = faults.first_loss(step.criteria, ours, theirs)
        rest.remove(players_of(pairs))
        if not rest.perfect or (loss and loss.criterion.next_floater):
            return round_, floaters
        return round_ | rest.mate | mates(pairs), NOBODY


def _fitted(
    pattern: Pattern, a: Place, b: Place, alike: Mapping[Place, Places], edges: Edges
) -> Mates | None:
    """The pattern with these two as its pair, if everyone can still have a legal opponent."""
    if just(a, b) & pattern.fixed:
        return None
    mate = dict(enumerate(pattern.mate))

    def replace(old: Place, new: Place) -> bool:
        """`old` takes the opponent whom `new` leaves, or that of a third player who does."""
        if old == new:
            return True
        left = mate[new]
        changes = [(old, left)]
        if not has(edges[old], left):
            able = members(minus(alike[new], pattern.fixed) & edges[left])
            if (third := next((one for one in able if has(edges[old], mate[one])), None)) is None:
                return False
            changes = [(third, left), (old, mate[third])]
        mate.update(mates([(new, mate[old]), *changes]))
        return True

    first = a if a in pattern.pair else pattern.pair[0]
    return mate if replace(first, a) and replace(mate[a], b) else None


def _with_stand_ins(unpaired: Matching, first: Places, second: Places) -> tuple[Matching, Pair]:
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
    sets = by_kind(kinds)
    return {place: sets[kind] for place, kind in kinds.items()}
