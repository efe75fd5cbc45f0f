"""The Dubov system in its own terms: upfloaters, the two lists and their AROs (C.04.4.1)."""

from collections.abc import Sequence
from functools import cache
from typing import Any

from abbina.explanation import faults, upfloats
from abbina.explanation.by_criteria import ABSOLUTE_CRITERIA, CROWD, ByCriteria, Later
from abbina.explanation.explainer import Explainer
from abbina.explanation.graphs import Mates
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.reasons import Group, Reason
from abbina.explanation.swiss import Premise, Terms
from abbina.matching.maximum import Matching, Pair
from abbina.matching.optima import Cut
from abbina.messages import Message
from abbina.model import Tournament
from abbina.pairing import dubov
from abbina.pairing.cards import Card
from abbina.pairing.dubov import TwoLists
from abbina.pairing.places import (
    Place,
    Places,
    has,
    how_many,
    in_just_one,
    just,
    lowest,
    members,
    minus,
    players_of,
    set_of,
)
from abbina.pairing.systems import ForcedPair

TERMS = Terms(
    system="dubov",
    handbook="C.04.4.1",
    rules={
        **ABSOLUTE_CRITERIA,
        "method": ("method", "3.2"),
        "bye": ("bye", "3.1"),
        "float": ("float", "3.2.1, 3.2.2"),
        "upfloaters": ("order", "4.2"),
        "shifters": ("order", "3.2.4, 4.3"),
        "aro": ("order", "3.2.5, 4.4"),
        "opening": ("order", "3.2.3, 4.4"),
    },
    bye_rule="games_number",
    bye_tests=("score", "games", "number"),
    criteria={
        "C5": "upfloaters",
        "C6": "upfloater_score",
        "C7": "colour",
        "C8": "often_up",
        "C9": "times_up",
        "C10": "up_again.1",
    },
)


class Dubov(ByCriteria[TwoLists]):
    def __init__(self, before: Tournament, imposed: Sequence[ForcedPair]) -> None:
        super().__init__(before, dubov.ENGINE, TERMS, imposed)
        self._aro = cache(lambda place: dubov.aro(self.cards[place], self.field.all_cards))

    def bye_order(self, card: Card) -> tuple[Any, ...]:
        return dubov.bye_order(card)

    def redo(self, step: TwoLists, rest: Matching, cuts: Sequence[Cut]) -> tuple[list[Pair], bool]:
        """The best pairs. If those who now must come up are enough, no other set is tried."""
        concerned = members(cuts[0][0]) if cuts else []
        coming = (p for p in concerned if not minus(rest.edges[p], step.residents))
        bracket = Matching(rest.edges, step.residents | set_of(coming))
        if bracket.perfect and rest.without(bracket.alive).perfect:
            rest = bracket
        elif how_many(rest.alive) > CROWD:
            some = self._some_best(step, rest)
            ours, theirs = map(faults.badness, self._cases(step, some))
            if theirs != ours:
                return some, True
        groups = [*self.field.scoregroups(), minus(rest.alive, self.vertices)]  # any stand-ins last
        return dubov.top_bracket(self.field, rest, groups).pairs, True

    def alike_below(self, step: TwoLists) -> list[Places]:
        return [minus(step.unpaired, step.residents)] if how_many(step.unpaired) > CROWD else []

    def _some_best(self, step: TwoLists, rest: Matching) -> list[Pair]:
        """One of the best candidates, whatever its place in the order."""
        optima = dubov.best_candidates(self.field, rest.edges, step.residents, rest.alive)
        assert optima
        return _pairs_in(step, optima.mate)

    def _cases(self, step: TwoLists, pairs: list[Pair]) -> list[list[faults.Case]]:
        """The faults of the rules' own pairs, and of these."""
        seats = dubov.seats(self.field, step.residents, step.upfloaters | players_of(pairs))
        return [faults.of_pairs(dubov.CRITERIA, seats, side) for side in (step.pairs, pairs)]

    def by_criteria(self, step: TwoLists, other: Mates, premise: Premise) -> Reason | None:
        loss = faults.first_loss(dubov.CRITERIA, *self._cases(step, _pairs_in(step, other)))
        if loss is None:
            return None
        topic, group = TERMS.criteria[loss.criterion.name], self.group_name(step.residents)
        return faults.Wording(self, topic, group).tell(loss, premise)

    def by_order(self, step: TwoLists, other: Mates) -> Later:
        """The first of 3.2's choices that differs: upfloaters, shifters, transposition."""
        pairs = _pairs_in(step, other)
        if differing := in_just_one(players_of(pairs), step.residents | step.upfloaters):
            ours, theirs = (
                lowest(differing & step.upfloaters),
                lowest(differing & players_of(pairs)),
            )
            how = Message("explain.order.upfloater", player=self.who(ours), other=self.who(theirs))
            return Later("upfloaters", how, [ours, theirs])
        listed = [place for side in dubov.shifters_in_order(step.g1, step.g2) for place in side]
        g1, turn = set_of(step.g1), {place: n for n, place in enumerate(listed)}
        inside = ((a, b) for a, b in pairs if has(g1, a) == has(g1, b))
        shifted = set_of(min(pair, key=turn.__getitem__) for pair in inside)  # those they need
        if shifted == step.shifted:
            return self.first_change(step, other, players_of(pairs))
        theirs = next(p for p in listed if has(minus(shifted, step.shifted), p))
        ours = next((p for p in listed if has(minus(step.shifted, shifted), p)), theirs)
        code = "explain.order.no_shifter" if ours == theirs else "explain.order.shifter"
        how = Message(code, player=self.who(ours), other=self.who(theirs))
        return Later("shifters", how, sorted({ours, theirs}))

    def choices(self, step: TwoLists, chooser: Place) -> tuple[str, list[Place]]:
        return "opening" if step.opening else "aro", self.once(self._second, self.index_of(step))

    def _second(self, index: int) -> list[Place]:
        second = (b for _, b in self.steps[index].pairs)
        return sorted(second, key=lambda place: self.cards[place].tpn)

    def pairs_within(self, step: TwoLists, other: Mates) -> list[Pair]:
        return _pairs_in(step, other)

    def mover(self, a: Place, b: Place) -> Place:
        return min(a, b, key=lambda place: self.cards[place].score)

    def why_paired(self, place: Place) -> list[Reason]:
        if self.mate[place] == self.field.bye:
            return []
        step, both = self.step_of(place), just(place, self.mate[place])
        reasons = upfloats.why(self, step, step.upfloaters & both)
        if len(step.pairs) == 1:
            return reasons or upfloats.only_two(self, step, "aro")
        chooser = self.pair_of(place)[0]
        reasons += self._why_shifted(step, step.shifted & both)
        return reasons + self.why_chosen(step, place, aro=self._aro(chooser))

    def groups(self) -> list[Group]:
        return [self._group(step) for step in self.steps]

    def _group(self, step: TwoLists) -> Group:
        first = [a for a, _ in step.pairs]
        topic, second = self.choices(step, first[0])
        rows = []
        for name, places in (("g1", first), ("g2", second)):
            for place in places:
                part = Message(f"explain.part.{name}" + "_shifted" * has(step.shifted, place))
                rating = self.cards[place].player.strength
                figures = {"part": part, "rating": rating, "aro": self._aro(place)}
                rows.append(self.row(place, step.residents | step.upfloaters, **figures))
        reasons = upfloats.why(self, step, step.upfloaters) + self._why_shifted(step, step.shifted)
        plain = list(zip(first, second, strict=True))
        if plain == step.pairs:
            reasons.append(self.cite(topic, Message("explain.plain.lists_stand")))
        else:
            reasons.append(self.trying(step, plain, Premise(Message("explain.if.lists"))))
            changed = len(set(step.pairs) - set(plain))
            reasons.append(self.cite(topic, Message("explain.plain.relisted", count=changed)))
        title = Message("explain.heading", group=self.group_name(step.residents))
        return Group(title, tuple(rows), tuple(reasons))

    def _why_shifted(self, step: TwoLists, shifted: Places) -> list[Reason]:
        if not shifted:
            return []
        g1, g2 = step.g1, step.g2
        code = "explain.shifted.uneven" if len(g1) != len(g2) else "explain.shifted.blocked"
        places, count = members(shifted), how_many(shifted)
        text = Message(
            code, players=self.all_of(places), count=count, first=len(g1), second=len(g2)
        )
        return [self.cite("shifters", text, places)]


def _pairs_in(step: TwoLists, other: Mates) -> list[Pair]:
    return [(a, other[a]) for a in members(step.residents) if a < other[a]]


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    return SwissExplainer(Dubov(before, imposed))
