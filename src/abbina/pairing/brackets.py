"""The search that the Dutch and Burstein systems share: a bracket's first best candidate.

The players below a bracket matter only through its floaters, and seldom even then. So the
search first assumes the best of them, and looks further down only when that can't be borne out:

1. the bracket alone, as if any floaters would suit;
2. the bracket and the next scoregroup, as if that group's floaters would suit;
3. everyone still unpaired.

Each assumption can only flatter the other candidates. A winner for which it proves true is
therefore the rules' own choice.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property, partial
from typing import NamedTuple

from abbina.matching.maximum import Edges, Matching, Pair
from abbina.matching.optima import Optima
from abbina.pairing.criteria import Criteria, Faults, Seat, Table, best_by, by_kind, by_score
from abbina.pairing.narrowing import OpenPairs, within_reach
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    first_few,
    highest,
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
    `open_pairs` carries what one bracket learns to the next.
    """

    def __init__(
        self,
        bracket: Bracket,
        unpaired: Matching,
        seats: Mapping[Place, Seat],
        criteria: Criteria,
        *,
        completion: bool = True,
        open_pairs: OpenPairs | None = None,
    ) -> None:
        self.bracket, self.unpaired = bracket, unpaired
        self.seats, self.criteria, self.completion = seats, criteria, completion
        self.open_pairs = open_pairs or OpenPairs(unpaired.edges)

    @cached_property
    def edges(self) -> Edges:
        """Moved-down players meet residents only. Two who could meet were kept apart by C4."""
        edges, mdps = self.open_pairs.edges, self.bracket.moved_down
        apart = {p: minus(edges[p], mdps) for p in members(mdps) if edges[p] & mdps}
        return {**edges, **apart} if apart else edges

    def best(self, first: FirstCandidate) -> PairedBracket:
        edges, unpaired = self.unpaired.edges, self.unpaired.alive
        return PairedBracket(
            self.bracket, edges, unpaired, self.seats, self.criteria, first, *self._winner(first)
        )

    def _winner(self, first: FirstCandidate) -> Candidate:
        bracket, players, known = self.bracket, self.bracket.players, None
        while known is not self.open_pairs.edges:  # an assumption that fails may teach something
            known = self.open_pairs.edges
            if not any(known[place] & players for place in members(bracket.residents)):
                return Candidate([], Halves(s2=bracket.residents))
            in_reach = self._in_reach()
            if found := in_reach._assuming(first, whole=in_reach.bracket == bracket):
                return found
        return first(self.over_everyone(), bracket)

    def over_everyone(self) -> Optima:
        """The best candidates with nothing assumed, each within a whole round."""
        following = self.bracket.following
        beyond = minus(self.unpaired.alive, self.bracket.players | following)
        optima = self._optima(self.edges, following, beyond, self.unpaired.pairs())
        assert optima, "the rest of the round was pairable"
        return optima

    def _in_reach(self) -> "Search":
        """The same without those moved down who must float on, since higher scores go first."""
        (mdps, residents, following), edges = self.bracket, self.open_pairs.edges
        if how_many(mdps) > _MANY:
            hosts = set_of([p for p in members(residents | following) if edges[p] & mdps])
            mdps = within_reach(edges, hosts, by_score(self.seats, mdps), how_many(hosts))
        return Search(
            Bracket(mdps, residents, following),
            self.unpaired,
            self.seats,
            self.criteria,
            completion=self.completion,
            open_pairs=self.open_pairs,
        )

    def _assuming(self, first: FirstCandidate, whole: bool) -> Candidate | None:
        """The winner by the first two assumptions. Only the second can serve part of a bracket."""
        bracket = self.bracket
        players, following = bracket.players, bracket.following
        floating = self._left_over(players)

        def borne_out(
            edges: Edges, exits: Places, following: Places, holds: Callable[[Optima], bool]
        ) -> Candidate | None:
            # Where many float, one best candidate seldom passes if another fails.
            promising = holds if floating > _MANY else bool
            if optima := self._optima(edges, following, exits, promising=promising):
                candidate = first(optima, bracket)
                return candidate if holds(optima) else None
            return None

        def left(optima: Optima, among: Places) -> Places:
            """Those of them who have taken a stand-in, or someone else outside."""
            outside = members(minus(optima.unpaired, among))
            return set_of([optima.mate[place] for place in outside]) & among

        near = players | following
        if whole and (floating < 2 or not following or self._left_over(near) < 2):  # could suit
            leavers = self._can_leave(players) if floating else NOBODY
            alone = self._with_exits(players, floating, leavers)
            found = borne_out(*alone, NOBODY, lambda o: self._next_does_its_best(left(o, players)))
            if found:
                return found

        much_smaller = 3 * (how_many(near) + floating) < 2 * how_many(self.unpaired.alive)
        if not self.completion or (much_smaller and (following or not whole)):
            both = self._with_exits(near, floating + self._left_over(following), near)
            return borne_out(*both, following, lambda o: self._completes(near, left(o, near)))
        return None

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
        if not count:
            return self.edges, NOBODY
        # They borrow the first places that are not in use, as short rows are quicker to work with.
        near = self.bracket.players | self.bracket.following
        in_use = near | self.unpaired.alive & span(0, highest(near))
        exits = first_few(minus(span(0, highest(near) + 1 + count), in_use), count)
        edges = self.edges
        graph = {place: edges[place] & players for place in members(minus(players, leavers))}
        graph |= {place: edges[place] & players | exits for place in members(leavers)}
        graph |= {stand_in: without(leavers | exits, stand_in) for stand_in in members(exits)}
        return graph, exits

    def _optima(
        self,
        edges: Edges,
        following: Places,
        beyond: Places,
        start: Iterable[Pair] = (),
        promising: Callable[[Optima], bool] = bool,
    ) -> Optima | None:
        kinds = by_kind({place: self.seats[place] for place in members(self.bracket.players)})
        table = partial(_table, following=following, beyond=beyond)
        return best_by(self.criteria, edges, kinds, table, start, promising)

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
        if not self.completion:
            return True
        rest = self.unpaired.without(minus(players, floaters))
        if how_many(rest.free) > _MANY:
            self.open_pairs.learn(self.unpaired, rest)
        return rest.perfect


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
