"""Other candidates for a Dutch or Burstein bracket: the best of them, and where it loses."""

from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain, combinations, repeat
from math import comb

from abbina.explanation import faults, floats
from abbina.explanation.by_criteria import CROWD
from abbina.explanation.faults import Case, Loss
from abbina.explanation.graphs import Mates
from abbina.explanation.reasons import Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import Premise
from abbina.matching.maximum import Matching, Pair
from abbina.matching.optima import Cut, Optima
from abbina.messages import Message
from abbina.pairing.brackets import Bracket, Candidate, PairedBracket, Search
from abbina.pairing.criteria import Criteria, Criterion, Seat, fewest_faults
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
    set_of,
    without,
)

_FLOATER_SETS_TRIED = 100
_NEXT_BRACKETS_KEPT = 64
_PAIRS_KEPT = 30_000
# What Dutch and Burstein both judge first.
_HEAD_COUNT = Criteria(Criterion("floaters", "", floater=lambda seat: 1))


def pairs_in(bracket: Bracket, other: Mates) -> list[Pair]:
    """The pairs that another round makes within a bracket."""
    players = members(bracket.players)
    inside = set(players)
    return [(a, b) for a in players if a < (b := other[a]) and b in inside]


def any_best(optima: Optima, bracket: Bracket) -> Candidate:
    return Candidate(pairs_in(bracket, optima.mate))


def _cases_of(step: PairedBracket, pair: Pair) -> tuple[Case, ...]:
    return tuple(faults.of_pairs(step.criteria, step.seats, [pair]))


class Rivals:
    def __init__(self, swiss: floats.Brackets) -> None:
        self.swiss = swiss
        self.ahead = lru_cache(_NEXT_BRACKETS_KEPT)(self._next_at_best)
        self._of_pair = lru_cache(_PAIRS_KEPT)(_cases_of)  # alternatives share most of theirs
        self._most_pairs = cache(self._with_most_pairs)
        self.own = cache(lambda step: self.cases(step, step.pairs, False))

    def redo(
        self, step: PairedBracket, rest: Matching, cuts: Sequence[Cut]
    ) -> tuple[list[Pair], bool]:
        """The bracket's best pairs without `cuts`, and whether they are known to be the best.

        The look-ahead asks what the next bracket could do, not what a forced pair lets it do.
        So only the bracket's own cuts are made at first, as the others seldom bind.
        """
        bracket, players = step.bracket, step.bracket.players
        a = lowest(cuts[0][0])
        if rest.edges[a] == just(b := highest(cuts[0][0])) and self.costs_a_pair(step, a, b):
            pairs = pairs_in(bracket, rest.mate)  # if it loses only that one, none does better
            if len(pairs) == len(step.pairs) - 1 and all(set_of(p) & step.residents for p in pairs):
                return pairs, True
        if how_many(step.floaters) > floats.MANY:  # so tight that most changes cost a pair
            alike = dict.fromkeys(step.seats, Seat())
            search = Search(bracket._replace(following=NOBODY), rest, alike, _HEAD_COUNT)
            pairs = Matching(search.edges, players, step.pairs).pairs()  # most often the best too
            if not rest.without(players_of(pairs)).perfect:
                pairs = search.best(any_best).pairs
            if len(pairs) < len(step.pairs):
                return pairs, True
        if not bracket.following:
            return self._best(step, bracket, rest), True
        own = [
            (a & players, b & players if minus(a, players) else b) for a, b in cuts if a & players
        ]
        if own:
            free = rest if own == cuts else self.swiss.still_open(step, own)
            pairs = self._best(step, bracket, as_seen_ahead(step, free))
            if rest.without(players_of(pairs)).perfect:
                return pairs, True
        return self._by_floaters(step, rest)

    def costs_a_pair(self, step: PairedBracket, a: Place, b: Place) -> bool:
        """Whether a large, tight bracket is known to make fewer pairs if these two meet."""
        tight = how_many(step.bracket.players) > CROWD and how_many(step.floaters) > floats.MANY
        return tight and not self._most_pairs(step).allows(a, just(b))

    def _with_most_pairs(self, step: PairedBracket) -> Optima:
        """All the ways to finish the round with as many pairs in this bracket as it has."""
        players, leaves = step.bracket.players, _HEAD_COUNT.of_floater(Seat())
        edges = Search(step.bracket, self.swiss.still_open(step), {}, _HEAD_COUNT).edges
        kinds = [players, minus(step.unpaired, players)]
        optima = fewest_faults(edges, kinds, [[(), leaves], [leaves, ()]])
        assert optima, "the rules' own round is one"
        return optima

    def _by_floaters(self, step: PairedBracket, rest: Matching) -> tuple[list[Pair], bool]:
        """The best over each set of floaters that completes the round, unless they are many."""
        bracket, players = step.bracket, step.bracket.players
        candidates = [self._best(step, bracket, rest)]
        sets = step.floaters, bracket.floaters(candidates[0])
        ours, theirs = ([self.swiss.cards[place].score for place in members(s)] for s in sets)
        if ours != theirs:
            return candidates[0], True  # it loses before the look-ahead comes into it
        if comb(how_many(players), len(ours)) > _FLOATER_SETS_TRIED:
            return candidates[0], False
        for floaters in combinations(members(players), len(ours)):
            staying = Matching(rest.edges, minus(players, set_of(floaters)))
            if staying.perfect and rest.without(staying.alive).perfect:
                part = Bracket(
                    bracket.moved_down & staying.alive, bracket.residents & staying.alive
                )
                candidates.append(self._best(step, part, staying))
        return min(candidates, key=lambda c: faults.badness(self.cases(step, c, True))), True

    def _best(self, step: PairedBracket, bracket: Bracket, unpaired: Matching) -> list[Pair]:
        """The first of the best candidates or, in a crowd, any that loses on the same criterion."""
        seats = {p: seat for p, seat in step.seats.items() if has(bracket.players, p)}
        search = Search(bracket, unpaired, seats, step.criteria)
        if how_many(bracket.players) > CROWD:
            pairs = search.best(any_best).pairs
            if faults.badness(self.cases(step, pairs, False)) != faults.badness(self.own(step)):
                return pairs
        return search.best(step.first).pairs

    def by_criteria(
        self, step: PairedBracket, other: Mates, premise: Premise, *, as_good_below: bool = False
    ) -> Reason | None:
        """`as_good_below` says that the next bracket is known not to decide."""
        pairs = pairs_in(step.bracket, other)
        floaters = step.bracket.floaters(pairs)
        if len(pairs) < len(step.pairs):  # only the number of floaters matters then
            ours, theirs = (
                faults.of_floaters(step.criteria, step.seats, members(left))
                for left in (step.floaters, floaters)
            )
        else:
            ours, theirs = self.own(step), self.cases(step, pairs, False)
            if step.bracket.following and floaters != step.floaters and not as_good_below:
                ours = ours + self.ahead(step, step.floaters)[1]
                theirs += self.ahead(step, floaters)[1]
        loss = faults.first_loss(step.criteria, ours, theirs)
        if loss is None:
            return None
        if loss.criterion.next_floater:
            return self._worse_below(step, loss, floaters, premise)
        topic, group = (
            self.swiss.terms.criteria[loss.criterion.name],
            self.swiss.group_name(step.residents),
        )
        wording = faults.Wording(self.swiss, topic, group, floats.fate(self.swiss, step))
        return wording.tell(loss, premise, spared=minus(step.floaters, floaters))

    def cases(self, step: PairedBracket, pairs: list[Pair], look_ahead: bool) -> list[Case]:
        seats, floaters = step.seats, step.bracket.floaters(pairs)
        cases = [*chain.from_iterable(map(self._of_pair, repeat(step), pairs))]
        cases += faults.of_floaters(step.criteria, seats, members(floaters))
        return cases + (self.ahead(step, floaters)[1] if look_ahead else [])

    def _next_at_best(self, step: PairedBracket, floaters: Places) -> tuple[list[Pair], list[Case]]:
        """The best that the next bracket can do with these floaters, and its faults."""
        following, criteria = step.bracket.following, step.criteria
        there = Criteria(
            *(Criterion(c.name, c.article, None, c.next_floater) for c in criteria.all)
        )
        below = {place: step.seats[place] for place in members(floaters)}
        below |= dict.fromkeys(members(following), Seat(gap=-1))
        bracket = Bracket(floaters, following)
        rest = self.swiss.still_open(step).without(minus(step.bracket.players, floaters))
        search = Search(bracket, rest, below, there, completion=step.looks_to_the_end)
        pairs = search.best(any_best).pairs
        return pairs, faults.of_floaters(there, below, members(bracket.floaters(pairs)))

    def _worse_below(
        self, step: PairedBracket, loss: Loss, floaters: Places, premise: Premise
    ) -> Reason:
        # The look-ahead has two parts: how many the next bracket leaves over, then their scores.
        by_count = loss.criterion is next(c for c in step.criteria.all if c.next_floater)
        left = [case.places[0] for case in loss.theirs if case.fault == loss.fault]
        if by_count:
            ours = Message(
                "explain.next.some" if loss.ours else "explain.next.none", count=len(loss.ours)
            )
            outcome = Message("explain.next.fewer_pairs", count=len(left), ours=ours)
        else:
            outcome = Message(
                "explain.next.further", points=self.swiss.points(left[0]), count=len(left)
            )
        moved, count = members(floaters), how_many(floaters)
        below = self.swiss.group_name(step.bracket.following)
        said = premise.floats and floaters == premise.places
        code = "explain.next.arrives" if said else "explain.next.moved"
        happens = Message(code, players=self.swiss.all_of(moved), count=count, group=below)
        if minus(floaters, premise.places):
            happens = premise.about_the_rest(happens)
        text = Message("explain.next.worse", premise=premise.text, happens=happens, outcome=outcome)
        places = dict.fromkeys([*moved, *left])
        told = self.swiss.cite_rule(loss.criterion.name, loss.criterion.article, text, places)
        return told.because(shorter(outcome, group=below))


def as_seen_ahead(step: PairedBracket, unpaired: Matching) -> Matching:
    """The unpaired players as a bracket's look-ahead sees them.

    That of 2017 looks no further than the next bracket, so anyone beyond it suits everyone.
    """
    if step.looks_to_the_end:
        return unpaired
    players, edges = step.bracket.players, dict(unpaired.edges)
    below = minus(unpaired.alive, players)
    beyond = minus(below, step.bracket.following)
    leavers = below | set_of(p for p in members(players) if edges[p] & below)
    for place in members(leavers):
        edges[place] |= without(leavers if has(beyond, place) else beyond, place)
    return Matching(edges, unpaired.alive, unpaired.pairs())
