"""Why two players don't meet where a large Dutch or Burstein bracket decides it.

A search for each player would make a round's explanations quadratic. But a search gives more than
one best round: it gives the edges that best rounds keep to, and the odd sets that they leave once.
Take any two players away. If the others can still be paired within those bounds, that is the best
that can be done for them, by the same proof. So a few searches, the *yardsticks*, serve everyone.

Which yardstick is used depends on the two players alone, so that an answer is the same whoever
has asked before.
"""

from collections.abc import Iterable
from functools import cache, lru_cache

from abbina.explanation.by_criteria import CROWD
from abbina.explanation.graphs import Mates, Usual, mates, with_stand_ins
from abbina.explanation.partings import Partings
from abbina.explanation.reasons import Reason
from abbina.explanation.rivals import Rivals, as_seen_ahead
from abbina.explanation.swiss import Premise
from abbina.matching.maximum import Matching
from abbina.matching.optima import Optima
from abbina.pairing.brackets import PairedBracket, Search
from abbina.pairing.criteria import by_kind
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    has,
    highest,
    how_many,
    just,
    lowest,
    members,
    minus,
    players_of,
)

_YARDSTICKS_KEPT = 64


class Yardstick:
    """One search's bounds, and a matching within them that is near the rules' own round."""

    def __init__(self, optima: Optima, players: Places, own: Mates) -> None:
        """Any others in the search were stand-ins, without whom two players are left over."""
        pairs, edges, odd_sets = optima.solution
        pairs = [(a, b) for a, b in pairs if has(players, a) and has(players, b)]
        paired = players_of(pairs)
        self._odd_sets = [set(members(odd_set & players)) for odd_set in odd_sets]
        matching = Matching(edges, paired, own.items())
        if not self._keeps(matching, members(paired)):
            matching = Matching(edges, paired, pairs)
        matching.alive, matching.free = players, minus(players, paired)
        self._matching, self._usual = matching, Usual(matching.mate, players)
        self._exits = [p for one in self._odd_sets for p in _exits(one, matching.mate, one)]

    def best_with(self, a: Place, b: Place) -> Mates | None:
        """A best round with this pair, if the bounds show one."""
        rest = self._matching.without(just(a, b))
        if not self._keeps(rest, self._exits + self._usual.changed_in(rest.mate)):
            return None
        return rest.mate | mates([(a, b)])

    def _keeps(self, rest: Matching, suspects: list[Place]) -> bool:
        """Whether all are paired, and no odd set is left twice. Only `suspects` may leave one."""
        return rest.perfect and all(
            len(_exits(odd_set, rest.mate, suspects)) < 2 for odd_set in self._odd_sets
        )


def _exits(odd_set: set[Place], mate: Mates, among: Iterable[Place]) -> list[Place]:
    return [p for p in odd_set.intersection(among) if mate.get(p, p) not in odd_set]


def alike_below(step: PairedBracket) -> list[Places]:
    """The next scoregroup and the rest: all that a large bracket can see of those below it."""
    players, following = step.bracket.players, step.bracket.following
    below = [following, minus(step.unpaired, players | following)]
    return below if how_many(players) > CROWD else []


class Crowds:
    def __init__(self, rivals: Rivals) -> None:
        self._rivals, self._swiss = rivals, rivals.swiss
        self._best = cache(lambda step: _searched(step, self._unpaired(step)))
        self._partings = cache(lambda step: Partings(self._swiss, step, self._best(step)))
        self._seats = cache(lambda step: by_kind(step.seats))
        self._yardstick = lru_cache(_YARDSTICKS_KEPT)(self._search)
        self._first_to_serve = cache(lambda step, a, b: self._climb(step, a, b, 0)[0])

    def why_not(self, step: PairedBracket, a: Place, b: Place, premise: Premise) -> Reason | None:
        """How the step fares at best with this pair. None if that takes a search of its own."""
        swiss, rivals, bracket = self._swiss, self._rivals, step.bracket
        both, premise = just(a, b), premise._replace(at_best=True)
        inside = not minus(both, bracket.players)
        if how_many(bracket.players) <= CROWD or not (inside or premise.in_passing):
            return None
        if minus(both, step.unpaired & swiss.field.everyone) or not minus(both, bracket.moved_down):
            return None
        if rivals.costs_a_pair(step, a, b):
            return None  # a head count is quickly settled
        if inside and self._partings(step).allow(a, b):
            return self._partings(step).why_later(a, b, premise)
        other = self._best_with(step, a, b)
        return None if other is None else self._judged(step, both, other, premise)

    def _judged(
        self, step: PairedBracket, both: Places, other: Mates, premise: Premise
    ) -> Reason | None:
        swiss, rivals, bracket = self._swiss, self._rivals, step.bracket
        below = minus(both, bracket.players)
        if below or not step.looks_to_the_end:
            floaters = rivals.changes(step, other).floaters
            paired = minus(bracket.players, floaters) | both
            if not step.looks_to_the_end and not swiss.still_open(step).without(paired).perfect:
                return None
            # The look-ahead asks what the next bracket could do, not what a forced pair lets it do.
            if below and bracket.following and not rivals.loses_at_once(step, floaters):
                return None
        worse = rivals.by_criteria(step, other, premise, best_below=not below)
        return worse and swiss.verdict(step, other, premise, worse)

    def _best_with(self, step: PairedBracket, a: Place, b: Place) -> Mates | None:
        """A yardstick is slow to fail, so any that fails two players of these sorts is skipped."""
        first, second = sorted(self._alike(step, place)[-1] for place in (a, b))
        rung = self._first_to_serve(step, lowest(first), highest(second))
        return self._climb(step, a, b, rung)[1]

    def _climb(
        self, step: PairedBracket, a: Place, b: Place, start: int
    ) -> tuple[int, Mates | None]:
        """The first of ever closer yardsticks that shows a best round, and that round."""
        rungs = [*zip(self._alike(step, a), self._alike(step, b), strict=True)]
        for rung, sets in enumerate(rungs[start:], start):
            if rung and not self._swiss.still_open(step).without(just(a, b)).perfect:
                break
            yardstick = self._yardstick(step, *sorted(sets))
            if yardstick and (other := yardstick.best_with(a, b)):
                return rung, other
        return 0, None

    def _alike(self, step: PairedBracket, place: Place) -> list[Places]:
        """Whom a stand-in may take for a player: nobody, and then ever closer likenesses."""
        part = next((part for part in step.bracket if has(part, place)), None)
        part = part or minus(step.unpaired & self._swiss.field.everyone, sum(step.bracket))
        club = part & self._swiss.club_of(place)
        if place not in step.seats:
            return [NOBODY, part, club, club]
        own, seats = step.seats[place], self._seats(step)
        due = sum(seats[seat] for seat in seats if seat.preference.colour is own.preference.colour)
        return [NOBODY, part & due, club & due, club & seats[own]]

    def _unpaired(self, step: PairedBracket) -> Matching:
        unpaired = self._swiss.still_open(step)
        return as_seen_ahead(step, unpaired) if step.bracket.following else unpaired

    def _search(self, step: PairedBracket, first: Places, second: Places) -> Yardstick | None:
        """The bracket's own search or, given two sets, one where stand-ins take one of each."""
        if not first:
            return Yardstick(self._best(step), step.unpaired, self._swiss.mate)
        unpaired = with_stand_ins(self._unpaired(step), first, second)
        if not unpaired.perfect:
            return None
        return Yardstick(_searched(step, unpaired), step.unpaired, self._swiss.mate)


def _searched(step: PairedBracket, unpaired: Matching) -> Optima:
    return Search(step.bracket, unpaired, step.seats, step.criteria).over_everyone()
