"""The search that the Dutch and Burstein systems share: a bracket's first best candidate.

The players below a bracket matter only through its floaters, and seldom even then. So the
search first assumes the best of them, and looks further down only when that can't be borne out:

1. the bracket alone, as if any floaters would suit;
2. the bracket and the next scoregroup, as if that group's floaters would suit;
3. everyone still unpaired.

Each assumption can only flatter the other candidates. A winner for which it proves true is
therefore the rules' own choice.
"""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from abbina.matching.maximum import Edges, Matching, Pair
from abbina.matching.optima import Optima
from abbina.pairing.criteria import Criteria, Faults, Seat, Table, best_by, by_kind
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    how_many,
    members,
    minus,
    players_of,
    set_of,
    span,
    without,
)

_MANY = 8  # floaters
_NEXT_RESIDENT = Seat(gap=-1)  # below every score of the bracket


class Bracket(NamedTuple):
    moved_down: Places
    residents: Places
    following: Places = NOBODY  # the next scoregroup, if the criteria look at it

    @property
    def players(self) -> Places:
        return self.moved_down | self.residents

    def floaters(self, pairs: list[Pair]) -> Places:
        return minus(self.players, players_of(pairs))


class Halves(NamedTuple):
    """The Dutch S1 and S2 of the residents whom the moved-down players leave, as first split."""

    s1: Places = NOBODY
    s2: Places = NOBODY
    exchanged: Places = NOBODY  # those who then changed halves


class Candidate(NamedTuple):
    pairs: list[Pair]  # in the order in which they were made, the player who chose first
    halves: Halves = Halves()


# Takes the first of the best candidates, in a system's own order.
FirstCandidate = Callable[[Optima, Bracket], Candidate]


@dataclass(eq=False, repr=False)
class PairedBracket:
    """A step: one bracket, all that it was judged on, and the candidate that won."""

    bracket: Bracket
    edges: Edges
    unpaired: Places  # just before it: its players, everyone below, and a bye still to be given
    seats: Mapping[Place, Seat]
    criteria: Criteria
    first: FirstCandidate
    pairs: list[Pair]
    halves: Halves
    looks_to_the_end: bool = True  # the next bracket's best must leave the whole round pairable

    @property
    def residents(self) -> Places:
        return self.bracket.residents

    @cached_property
    def floaters(self) -> Places:
        return self.bracket.floaters(self.pairs)

    @property
    def paired(self) -> Places:
        return minus(self.bracket.players, self.floaters)


def from_the_top(
    scoregroups: list[Places], unpaired: Matching, pair_bracket: Callable[[Bracket], PairedBracket]
) -> Iterator[PairedBracket]:
    """Each bracket in turn, whose pairs are then taken out of `unpaired`."""
    groups = [group & unpaired.alive for group in scoregroups if group & unpaired.alive]
    floaters = NOBODY
    for residents, following in zip(groups, [*groups[1:], NOBODY], strict=False):
        step = pair_bracket(Bracket(floaters, residents, following))
        yield step
        floaters = step.floaters
        unpaired.remove(step.paired)


class Search:
    """One bracket's problem. `unpaired` holds the bracket, everyone below it, and the bye.

    With `completion` off, the players beyond the next scoregroup need not remain pairable.
    """

    def __init__(
        self,
        bracket: Bracket,
        unpaired: Matching,
        seats: Mapping[Place, Seat],
        criteria: Criteria,
        *,
        completion: bool = True,
    ) -> None:
        self.bracket, self.unpaired, self.criteria = bracket, unpaired, criteria
        self.completion = completion
        self.seats, self.kinds = seats, by_kind(seats)
        # Moved-down players meet residents only. Two who could meet were kept apart by C4.
        edges, mdps = unpaired.edges, bracket.moved_down
        apart = {p: minus(edges[p], mdps) for p in members(mdps) if edges[p] & mdps}
        self.edges = {**edges, **apart} if apart else edges

    def best(self, first: FirstCandidate) -> PairedBracket:
        edges, unpaired = self.unpaired.edges, self.unpaired.alive
        return PairedBracket(
            self.bracket, edges, unpaired, self.seats, self.criteria, first, *self._winner(first)
        )

    def _winner(self, first: FirstCandidate) -> Candidate:
        bracket, unpaired = self.bracket, self.unpaired
        players, following = bracket.players, bracket.following
        floating = self._left_over(players)
        if floating == how_many(players):
            return Candidate([], Halves(s2=bracket.residents))

        def borne_out(optima: Optima | None, holds: Callable[[Optima], bool]) -> Candidate | None:
            # Where many float, one best candidate seldom passes if another fails.
            if optima is None or (floating > _MANY and not holds(optima)):
                return None
            candidate = first(optima, bracket)
            return candidate if holds(optima) else None

        def left(optima: Optima, among: Places) -> Places:
            """Those of them who have taken a stand-in, or someone else outside."""
            outside = members(minus(optima.unpaired, among))
            return set_of([optima.mate[place] for place in outside]) & among

        near = players | following
        if floating < 2 or not following or self._left_over(near) < 2:  # else they can't suit
            leavers = self._can_leave(players) if floating else NOBODY
            edges, exits = self._with_exits(players, floating, leavers)
            optima = self._optima(edges, NOBODY, exits)
            if found := borne_out(optima, lambda o: self._next_does_its_best(left(o, players))):
                return found

        much_smaller = 2 * (how_many(near) + floating) < how_many(unpaired.alive)
        if not self.completion or (following and much_smaller):
            edges, exits = self._with_exits(near, floating + self._left_over(following), near)
            optima = self._optima(edges, following, exits)
            if found := borne_out(optima, lambda o: self._completes(near, left(o, near))):
                return found

        optima = self._optima(self.edges, following, minus(unpaired.alive, near))
        assert optima, "the rest of the round was pairable"
        return first(optima, bracket)

    def _left_over(self, players: Places) -> int:
        return how_many(Matching(self.edges, players).free)

    def _can_leave(self, players: Places) -> Places:
        """Those of them who have any possible opponent further down."""
        if not self.completion:
            return players
        below = minus(self.unpaired.alive, players | self.bracket.players)
        return set_of(place for place in members(players) if self.edges[place] & below)

    def _with_exits(self, players: Places, count: int, leavers: Places) -> tuple[Edges, Places]:
        """These players, and `count` stand-ins for whoever the leavers among them meet below."""
        exits = span(len(self.edges), len(self.edges) + count)
        if not exits:
            return self.edges, NOBODY
        graph = {place: self.edges[place] for place in members(minus(players, leavers))}
        graph |= {place: self.edges[place] | exits for place in members(leavers)}
        graph |= {stand_in: leavers | without(exits, stand_in) for stand_in in members(exits)}
        return graph, exits

    def _optima(self, edges: Edges, following: Places, beyond: Places) -> Optima | None:
        table = partial(_table, following=following, beyond=beyond)
        start = self.unpaired.pairs() if beyond & self.unpaired.alive else ()
        return best_by(self.criteria, edges, self.kinds, table, start)

    def _next_does_its_best(self, floaters: Places) -> bool:
        """Whether the next bracket can pair these floaters and all, or all but one, of its own."""
        players, following = self.bracket.players, self.bracket.following
        if not floaters or not following:
            return self._completes(players, floaters)
        next_bracket = floaters | following
        odd = how_many(next_bracket) % 2
        leavers = self._can_leave(following) if odd else NOBODY
        edges, exits = self._with_exits(next_bracket, odd, leavers)
        matching = Matching(edges, next_bracket | exits)
        return matching.perfect and self._completes(
            players | following, set_of(matching.mate[e] for e in members(exits))
        )

    def _completes(self, players: Places, floaters: Places) -> bool:
        """Whether the round can be finished once all these players but the floaters are paired."""
        return not self.completion or self.unpaired.without(minus(players, floaters)).perfect


def _table(
    criteria: Criteria, kinds: Mapping[Seat, Places], following: Places, beyond: Places
) -> Table:
    """The players by seat, the next scoregroup and the rest, and the faults of each two of them."""
    seats, of_pair = list(kinds), criteria.of_pair
    faults: list[list[Faults]] = [[of_pair(a, b) for b in seats] for a in seats]
    to_next = [criteria.of_floater(seat) for seat in seats]
    to_beyond, next_to_beyond = to_next, criteria.of_next_floater(_NEXT_RESIDENT)
    if following:
        further = map(criteria.of_next_floater, seats)
        to_beyond = [here + there for here, there in zip(to_next, further, strict=True)]
    for row, near, far in zip(faults, to_next, to_beyond, strict=True):
        row += near, far
    faults += [*to_next, (), next_to_beyond], [*to_beyond, next_to_beyond, ()]
    return [*kinds.values(), following, beyond], faults
