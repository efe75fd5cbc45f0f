"""The systems that judge by criteria: Dutch, Dubov and Burstein.

Their round is made in steps, a bracket each, and one is final before the next begins. So the
best round with some other pair keeps the rules' own steps for as long as it can, and loses at
the first that it must change.
"""

from abc import abstractmethod
from bisect import bisect_left
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import chain, filterfalse, islice
from typing import NamedTuple, Protocol, TypeVar

from abbina.explanation import absolute, byes
from abbina.explanation.graphs import Mates, alone_together, cut, mates, with_stand_ins
from abbina.explanation.reasons import Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.suppositions import chosen, in_line, stuck
from abbina.explanation.swiss import BASIC_RULES, Citations, Premise, Swiss
from abbina.matching.maximum import Edges, Matching, Pair
from abbina.matching.optima import Cut
from abbina.messages import Message
from abbina.pairing.places import NOBODY, Place, Places, has, just, members, players_of, set_of

# The three systems of 2026 number these alike.
ABSOLUTE_CRITERIA: Citations = {
    **BASIC_RULES,
    "met": ("C1", "2.1.1"),
    "second_bye": ("C2", "2.1.2"),
    "same_colour": ("C3", "2.1.3"),
    "completion": ("C4", "2.2.1"),
}


# The order of candidates only parts equals. Among more players than this it costs the most to
# work out, so any best candidate is taken, unless the criteria find it as good as the rules' own.
CROWD = 100
_PAIRS_KEPT = 6  # of an alternative, for its picture


class Later(NamedTuple):
    """Why an equally good pairing comes later in the rules' order."""

    topic: str
    how: Message
    places: list[Place]  # those whom it affects
    left_over: tuple[Places, Places] | None = None  # who would float, and in place of whom


class BracketStep(Protocol):
    """What the steps of these engines have in common."""

    @property
    def edges(self) -> Edges: ...

    @property
    def unpaired(self) -> Places: ...

    @property
    def residents(self) -> Places: ...

    @property
    def pairs(self) -> list[Pair]: ...


OwnStep = TypeVar("OwnStep", bound=BracketStep)


class ByCriteria(Swiss[OwnStep]):
    @abstractmethod
    def redo(self, step: OwnStep, rest: Matching, cuts: Sequence[Cut]) -> tuple[list[Pair], bool]:
        """The best that a step can do in the graph of `rest`, which lacks `cuts`.

        Also whether it is known to be the best, and not just the best that was tried.
        """

    @abstractmethod
    def by_criteria(self, step: OwnStep, other: Mates, premise: Premise) -> Reason | None:
        """The first criterion on which `other` pairs this step worse."""

    @abstractmethod
    def pairs_within(self, step: OwnStep, other: Mates) -> list[Pair]:
        """The pairs that `other` makes in place of this step's."""

    @abstractmethod
    def by_order(self, step: OwnStep, other: Mates) -> Later:
        """Why `other`, which is as good, comes later."""

    @abstractmethod
    def choices(self, step: OwnStep, chooser: Place) -> tuple[str, list[Place]]:
        """A topic for this player's turn, and the opponents that they try, in order."""

    def settled_before(self, step: OwnStep, chooser: Place) -> list[Cut]:
        """What the order has ruled out by a player's turn, apart from the pairs made before it."""
        return []

    def in_a_crowd(self, step: OwnStep, a: Place, b: Place, premise: Premise) -> Reason | None:
        """How a large step fares at best with this pair, if that takes no search of its own."""
        return None

    def alike_below(self, step: OwnStep) -> list[Places]:
        """Sets of later players who share a search, if one is costly. `redo` then gets no cuts."""
        return []

    def quickly(self, a: Place, b: Place, premise: Premise) -> Reason | None:
        if b == self.field.bye:
            return None
        return self.in_a_crowd(self.first_step(a, b), a, b, premise)

    def worse_pairs(self, other: Mates, premise: Premise) -> Reason:
        changed = (s for s in self.steps if any(other[a] != b for a, b in s.pairs))
        return self.compare(next(changed), other, premise)

    def kept_apart(self, a: Place, b: Place, premise: Premise) -> list[Reason]:
        def others(index: int) -> Matching:
            return self.still_open(self.steps[index]).without(just(a, b))

        index = self.index_of(self.first_step(a, b))
        if (rest := others(index)).perfect:  # most often, all the steps before theirs can stand
            return [self._redone_with(self.steps[index], rest, a, b, premise)]
        index = bisect_left(range(index), True, 1, key=lambda n: not others(n).perfect)
        step = self.steps[index - 1]  # the first that leaves no room for the pair
        group = self.group_name(step.residents)
        unless = Message("explain.if.unchanged", premise=premise.text, group=group)
        impasse = self._impasse(after := others(index), (), Premise(unless, premise.places))
        changed = Premise(Message("explain.if.changed"), in_passing=premise.in_passing)
        rest, needed = others(index - 1), after.barrier.inner | just(a, b)
        loss = (
            self.in_a_crowd(step, a, b, changed)
            or self._with_room(step, rest, (a, b), needed, changed)
            or self._redone_with(step, rest, a, b, changed)
        )
        if impasse.rule == self.terms.rules["completion"][0]:
            first = Message("summary.unless", cause=impasse.gist.cause)
            loss = loss._replace(gist=loss.gist._replace(needed=first))
        return [impasse, loss]

    def _with_room(
        self, step: OwnStep, others: Matching, pair: Pair, needed: Places, premise: Premise
    ) -> Reason | None:
        """The step makes room for two of those whom the players below have `needed` as opponents.

        It is searched once for any two like them. If the result suits these, nothing better can.
        """
        parts = [part & self.field.everyone & needed for part in self.alike_below(step)]
        sides = [part & self.club_of(one) for one in pair for part in parts if has(part, one)]
        if len(sides) < 2:
            return None
        pairs, sure = self.once(self._making_room, self.index_of(step), *sorted(sides))
        rest = others.without(paired := players_of(pairs))
        if paired & just(*pair) or not rest.perfect:
            return None
        return self.compare(step, rest.mate | mates([*pairs, pair]), premise.searched(sure=sure))

    def _making_room(self, index: int, first: Places, second: Places) -> tuple[list[Pair], bool]:
        step = self.steps[index]
        return self.redo(step, with_stand_ins(self.still_open(step), first, second), ())

    def supposing(self, step: OwnStep, cuts: Sequence[Cut], premise: Premise) -> Reason:
        """What goes wrong if a step does without some pairs, while those before it stand."""
        rest = self.still_open(step, cuts)
        if not rest.perfect:
            return self._impasse(rest, cuts, premise)
        return self._redone(step, rest, cuts, premise)

    def trying(self, step: OwnStep, pairs: list[Pair], premise: Premise) -> Reason:
        """What is wrong with one whole candidate for a step."""
        if barred := next(filter(None, (absolute.bar(self, *pair) for pair in pairs)), None):
            first, second = map(self.names.one, barred.players)
            fields = {"premise": premise.text, "player": first, "other": second}
            return barred._replace(message=Message("explain.illegal", why=barred.message, **fields))
        rest = self.still_open(step).without(players_of(pairs))
        if not rest.perfect:
            return self._impasse(rest, (), premise)
        return self.compare(step, rest.mate | mates(pairs), premise)

    def compare(self, step: OwnStep, other: Mates, premise: Premise) -> Reason:
        """Why a step isn't paired as in `other`, a legal round that agrees on those before it."""
        return self.verdict(step, other, premise, self.by_criteria(step, other, premise))

    def verdict(
        self, step: OwnStep, other: Mates, premise: Premise, worse: Reason | None
    ) -> Reason:
        """The reason with its picture: that `other` is `worse` on a criterion, or comes later."""
        found = worse or self.comes_later(step, self.by_order(step, other), premise)
        own = found.gist.cause and found.gist.cause.code.startswith("summary.own.")
        group = step.residents if worse and not own else NOBODY
        mate = self.mate
        new = [(a, b) for a, b in self.pairs_within(step, other) if mate[a] != b]
        named = premise.places | set_of(self.field.places[player] for player in found.players)
        near = named | set_of(mate[place] for place in members(premise.places))
        in_order = chain(_with_any(new, named), _with_any(new, near), new)
        shown = dict.fromkeys(islice(in_order, 3 * _PAIRS_KEPT))
        instead = tuple((self.cards[a].id, self.cards[b].id) for a, b in [*shown][:_PAIRS_KEPT])
        return found._replace(gist=found.gist._replace(instead=instead, group=group))

    def plainly(self, step: OwnStep, topic: str, premise: Premise) -> Message | None:
        """A simpler cause for a pair that only the order rules out, if the system has one."""
        return None

    def comes_later(self, step: OwnStep, later: Later, premise: Premise) -> Reason:
        topic, how, places, left_over = later
        group, told = self.group_name(step.residents), how
        if left_over:
            players, others = (self.all_in(side) for side in left_over)
            told = Message("explain.order.floater", players=players, others=others, how=how)
        text = Message("explain.later", premise=premise.text, group=group, how=told)
        in_turn = how.code == f"explain.order.{topic}" and "taken" in how.fields
        aside = in_line(self, Message(f"explain.turn.{topic}", group=group)) if in_turn else None
        if not in_turn:
            cause = shorter(how)
        elif premise.places and not has(premise.places, places[0]):  # a third player's turn decides
            cause = Message("summary.order.gives_up", **how.fields)
        else:
            cause = Message("summary.order.turn", **how.fields)
        return self.cite(topic, text, places).because(
            self.plainly(step, topic, premise) or cause, aside
        )

    def first_change(self, step: OwnStep, other: Mates, among: Places) -> Later:
        """The first player to choose who would get a later opponent, or none of `among`."""
        chooser, taken = next((a, b) for a, b in step.pairs if other[a] != b)
        topic, _ = self.choices(step, chooser)
        names = {"player": self.who(chooser), "taken": self.who(taken)}
        if not has(among, other[chooser]):
            return Later(topic, Message("explain.order.stays", **names), [chooser, taken])
        how = Message(f"explain.order.{topic}", other=self.who(other[chooser]), **names)
        return Later(topic, how, [chooser, taken, other[chooser]])

    def why_chosen(self, step: OwnStep, place: Place, **fields: object) -> list[Reason]:
        """A pair as its first player's choice: the rule, and who was passed over."""
        turn = self._turns[place][1]
        chooser, taken = step.pairs[turn]
        topic, listed = self.choices(step, chooser)
        gone = set(chain.from_iterable(step.pairs[:turn]))
        earlier = list(filterfalse(gone.__contains__, listed[: listed.index(taken)]))
        names = {"player": self.who(chooser), "other": self.who(taken)}
        group = self.group_name(step.residents)
        rule = Message(f"explain.turn.{topic}", group=group, turn=turn + 1, **names, **fields)
        return chosen(self, topic, rule, chooser, earlier)

    def step_of(self, place: Place) -> OwnStep:
        return self.steps[self._turns[place][0]]

    def pair_of(self, place: Place) -> Pair:
        """A player's pair, the one who chose first."""
        return self.step_of(place).pairs[self._turns[place][1]]

    def first_step(self, a: Place, b: Place) -> OwnStep:
        """The earliest step that pairs either of two players."""
        return self.steps[min(self._turns[place][0] for place in (a, b) if place in self._turns)]

    @cached_property
    def _turns(self) -> dict[Place, tuple[int, int]]:
        """For each player: which step paired them, and which of its pairs it was."""
        return {
            place: (index, turn)
            for index, step in enumerate(self.steps)
            for turn, pair in enumerate(step.pairs)
            for place in pair
        }

    def still_open(self, step: OwnStep, cuts: Sequence[Cut] = ()) -> Matching:
        """Those unpaired when a step begins, matched without the pairs of `cuts`."""
        if cuts:
            return Matching(cut(step.edges, cuts), step.unpaired, self.mate.items())
        return self.once(self._open_at, self.index_of(step)).without(NOBODY)

    def index_of(self, step: OwnStep) -> int:
        return next(index for index, one in enumerate(self.steps) if one is step)

    def _open_at(self, index: int) -> Matching:
        step = self.steps[index]
        return Matching(step.edges, step.unpaired, self.mate.items())

    def _redone_with(
        self, step: OwnStep, others: Matching, a: Place, b: Place, premise: Premise
    ) -> Reason:
        """`others` pairs everyone else who is unpaired at that step. It gains the two players."""
        cuts = alone_together(a, b, self.vertices)
        others.edges, others.alive = cut(step.edges, cuts), others.alive | just(a, b)
        others.apply([(a, b)])
        return self._redone(step, others, cuts, premise)

    def _redone(
        self, step: OwnStep, rest: Matching, cuts: Sequence[Cut], premise: Premise
    ) -> Reason:
        pairs, sure = self.redo(step, rest, cuts)
        premise = premise.searched(sure=sure)
        return self.compare(step, rest.without(players_of(pairs)).mate | mates(pairs), premise)

    def _impasse(self, rest: Matching, cuts: Sequence[Cut], premise: Premise) -> Reason:
        """Why these players can't be paired: not at all, or only with too high a bye."""
        legal = Matching(cut(self.edges, cuts), rest.alive, rest.pairs())
        worse = byes.worse_in(self, legal, premise) if legal.perfect else None
        return worse or stuck(self, legal, premise)


def _with_any(pairs: list[Pair], places: Places) -> Iterator[Pair]:
    return filterfalse(set(members(places)).isdisjoint, pairs)
