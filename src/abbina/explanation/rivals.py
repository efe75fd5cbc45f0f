"""Other candidates for a Dutch or Burstein bracket: the best of them, and where it loses."""

from collections import defaultdict
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import combinations, filterfalse
from math import comb
from typing import NamedTuple

from abbina.explanation import faults, floats
from abbina.explanation.by_criteria import CROWD
from abbina.explanation.faults import Case, Loss
from abbina.explanation.graphs import Mates, Usual, mates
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
# What Dutch and Burstein both judge first.
_HEAD_COUNT = Criteria(Criterion("floaters", "", floater=lambda seat: 1))


def pairs_in(bracket: Bracket, other: Mates) -> list[Pair]:
    """The pairs that another round makes within a bracket."""
    players = members(bracket.players)
    inside = set(players)
    return [(a, b) for a in players if a < (b := other[a]) and b in inside]


def any_best(optima: Optima, bracket: Bracket) -> Candidate:
    return Candidate(pairs_in(bracket, optima.mate))


class Changes(NamedTuple):
    """How another round pairs a bracket differently."""

    lost: list[Pair]
    new: list[Pair]
    floaters: Places  # all of them


def _cases(step: PairedBracket, pairs: list[Pair], floaters: Places) -> list[Case]:
    criteria, seats = step.criteria, step.seats
    return faults.of_pairs(criteria, seats, pairs) + faults.of_floaters(
        criteria, seats, members(floaters)
    )


def _own_cases(step: PairedBracket) -> dict[int, list[Case]]:
    """The faults of the rules' own pairs, by criterion."""
    found = defaultdict(list)
    for case in _cases(step, step.pairs, step.floaters):
        found[case.fault[0]].append(case)
    return found


@cache
def _looking_ahead(criteria: Criteria) -> Criteria:
    """The criteria as they judge the next bracket."""
    return Criteria(*(Criterion(c.name, c.article, None, c.next_floater) for c in criteria.all))


def _seat_below(step: PairedBracket, place: Place) -> Seat:
    return Seat(gap=-1) if has(step.bracket.following, place) else step.seats[place]


def _left_below(step: PairedBracket, floaters: Places, other: Mates) -> list[Place]:
    """Those whom the next bracket leaves over, as `other` pairs it with these floaters."""
    players = members(floaters | step.bracket.following)
    inside = set(players)
    return [place for place in players if other.get(place) not in inside]


def _cases_below(step: PairedBracket, left: list[Place]) -> list[Case]:
    seats = {place: _seat_below(step, place) for place in left}
    return faults.of_floaters(_looking_ahead(step.criteria), seats, left)


class Rivals:
    def __init__(self, swiss: floats.Brackets) -> None:
        self.swiss = swiss
        self._ahead = lru_cache(_NEXT_BRACKETS_KEPT)(self._next_at_best)
        self._most_pairs, self._own = cache(self._with_most_pairs), cache(_own_cases)
        self._usual = cache(lambda step: Usual(swiss.mate, step.bracket.players))

    def redo(
        self, step: PairedBracket, rest: Matching, cuts: Sequence[Cut]
    ) -> tuple[list[Pair], bool]:
        """The bracket's best pairs without `cuts`, and whether they are known to be the best.

        The look-ahead asks what the next bracket could do, not what a forced pair lets it do.
        So only the bracket's own cuts are made at first, as the others seldom bind.
        """
        bracket, players = step.bracket, step.bracket.players
        if cuts and self._forces_a_loss(step, rest, cuts[0][0]):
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

    def _forces_a_loss(self, step: PairedBracket, rest: Matching, both: Places) -> bool:
        a, b = lowest(both), highest(both)
        return rest.edges[a] == just(b) and self.costs_a_pair(step, a, b)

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
        if self.loses_at_once(step, bracket.floaters(candidates[0])):
            return candidates[0], True
        count = how_many(step.floaters)
        if comb(how_many(players), count) > _FLOATER_SETS_TRIED:
            return candidates[0], False
        for floaters in combinations(members(players), count):
            staying = Matching(rest.edges, minus(players, set_of(floaters)))
            if staying.perfect and rest.without(staying.alive).perfect:
                part = Bracket(
                    bracket.moved_down & staying.alive, bracket.residents & staying.alive
                )
                candidates.append(self._best(step, part, staying))

        def badness(pairs: list[Pair]) -> list[tuple[int, int]]:
            left = bracket.floaters(pairs)
            return faults.badness(
                _cases(step, pairs, left) + _cases_below(step, self._ahead(step, left))
            )

        return min(candidates, key=badness), True

    def _best(self, step: PairedBracket, bracket: Bracket, unpaired: Matching) -> list[Pair]:
        """The first of the best candidates or, in a crowd, any that loses on the same criterion."""
        seats = {p: seat for p, seat in step.seats.items() if has(bracket.players, p)}
        search = Search(bracket, unpaired, seats, step.criteria)
        if how_many(bracket.players) > CROWD:
            pairs = search.best(any_best).pairs
            ours, theirs = self._differing(step, self.changes(step, mates(pairs)))
            if faults.badness(ours) != faults.badness(theirs):
                return pairs
        return search.best(step.first).pairs

    def loses_at_once(self, step: PairedBracket, floaters: Places) -> bool:
        """Whether a candidate with these floaters loses before the look-ahead comes into it."""
        theirs, ours = minus(floaters, step.floaters), minus(step.floaters, floaters)
        return self._scores(members(theirs)) != self._scores(members(ours))

    def _scores(self, places: list[Place]) -> list[int]:
        return [*map(self.swiss.scores.__getitem__, places)]

    def changes(self, step: PairedBracket, other: Mates) -> Changes:
        changed = self._usual(step).changed_in(other)
        inside = set(changed)  # both players of a pair that is lost or new are among them
        lost, new = (
            [(a, b) for a in changed if (b := mate.get(a, a)) > a and b in inside]
            for mate in (self.swiss.mate, other)
        )
        return Changes(lost, new, minus(step.floaters | players_of(lost), players_of(new)))

    def _differing(self, step: PairedBracket, changes: Changes) -> tuple[list[Case], list[Case]]:
        """The faults that only the rules' own candidate has, and those that only the other has."""
        ours = _cases(step, changes.lost, minus(step.floaters, changes.floaters))
        return ours, _cases(step, changes.new, minus(changes.floaters, step.floaters))

    def by_criteria(
        self, step: PairedBracket, other: Mates, premise: Premise, *, best_below: bool = False
    ) -> Reason | None:
        """`best_below` says that `other` has the next bracket at its best too."""
        changes = self.changes(step, other)
        floaters, (ours, theirs) = changes.floaters, self._differing(step, changes)
        others = step.bracket.following and floaters != step.floaters
        if others and not self.loses_at_once(step, floaters):
            usual = self._ahead(step, step.floaters)
            left = _left_below(step, floaters, other) if best_below else self._ahead(step, floaters)
            if self._scores(left) != self._scores(usual):  # all that the look-ahead sees of them
                ours, theirs = ours + _cases_below(step, usual), theirs + _cases_below(step, left)
        if (loss := faults.first_loss(step.criteria, ours, theirs)) is None:
            return None
        if loss.criterion.next_floater:
            return self._worse_below(step, loss, floaters, premise)
        own = self._own(step)[loss.fault[0]]
        shared = filterfalse(set(loss.ours).__contains__, own)
        loss = loss._replace(ours=own, theirs=sorted([*shared, *loss.theirs]))
        topic, group = (
            self.swiss.terms.criteria[loss.criterion.name],
            self.swiss.group_name(step.residents),
        )
        wording = faults.Wording(self.swiss, topic, group, floats.fate(self.swiss, step))
        return wording.tell(loss, premise, spared=minus(step.floaters, floaters))

    def _next_at_best(self, step: PairedBracket, floaters: Places) -> list[Place]:
        """Those whom the next bracket leaves over, at its best with these floaters."""
        bracket = Bracket(floaters, step.bracket.following)
        below = {place: _seat_below(step, place) for place in members(bracket.players)}
        rest = self.swiss.still_open(step).without(minus(step.bracket.players, floaters))
        criteria = _looking_ahead(step.criteria)
        search = Search(bracket, rest, below, criteria, completion=step.looks_to_the_end)
        return _left_below(step, floaters, mates(search.best(any_best).pairs))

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
