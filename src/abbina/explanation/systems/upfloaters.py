"""The Swiss Team system and the Double-Swiss in their own terms (C.04.6 and C.04.5).

A group's upfloaters are settled before its pairs, so an alternative is judged in that order too.
"""

from collections.abc import Sequence
from typing import Any

from abbina.explanation import faults, match_colours, upfloats
from abbina.explanation.by_criteria import ABSOLUTE_CRITERIA, ByCriteria, Later
from abbina.explanation.explainer import Explainer
from abbina.explanation.graphs import Mates
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.reasons import Group, Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import Premise, Terms
from abbina.matching.maximum import Matching, Pair
from abbina.matching.optima import Cut
from abbina.messages import Message
from abbina.model import Game, Tournament
from abbina.pairing import upfloaters
from abbina.pairing.cards import UP, Card
from abbina.pairing.criteria import Criteria, Criterion, Seat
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
from abbina.pairing.upfloaters import FilledBracket
from abbina.pairing.upfloaters.choice import following_can_pair
from abbina.pairing.upfloaters.rules import MatchField

_OF_SETS = {"C4": "upfloaters", "C5": "upfloater_score", "C7": "floats_again"}
TEAM_TERMS = Terms(
    system="team-swiss",
    handbook="C.04.6",
    rules={
        **ABSOLUTE_CRITERIA,
        "completion": ("C3", "2.2.1"),
        "following": ("C6", "2.3.3"),
        "method": ("method", "3.3"),
        "scores": ("method", "1.2"),
        "bye": ("bye", "3.4"),
        "float": ("float", "3.5"),
        "upfloaters": ("order", "3.5"),
        "identifier": ("order", "3.6"),
    },
    bye_rule="games_number",
    bye_tests=("score", "games", "number"),
    criteria={**_OF_SETS, "C8": "colour", "C9": "strong", "C10": "hosts_again"},
)
DOUBLE_TERMS = TEAM_TERMS._replace(
    system="double-swiss", handbook="C.04.5", criteria={**_OF_SETS, "C8": "hosts_again"}
)
# The engine weighs these over whole sets. Here each upfloater is seen beside its opponent.
_NEAREST = Criteria(
    Criterion("C4", "2.3.1", pair=lambda host, other: host.gap > other.gap),
    Criterion("C5", "2.3.2", pair=lambda host, other: host.gap - other.gap),
)
_FRESHEST = Criteria(
    Criterion("C7", "2.3.4", pair=lambda host, other: host.gap > other.gap and other.floats == UP)
)


class Upfloaters(ByCriteria[FilledBracket]):
    field: MatchField

    def __init__(self, before: Tournament, imposed: Sequence[ForcedPair]) -> None:
        terms = TEAM_TERMS if before.format.teams else DOUBLE_TERMS
        super().__init__(before, upfloaters.ENGINE, terms, imposed)
        self.colour_limits = self.field.preferences != "none"

    def bye_order(self, card: Card) -> tuple[Any, ...]:
        return upfloaters.bye_order(card)

    def mover(self, a: Place, b: Place) -> Place:
        return min(a, b, key=lambda place: self.cards[place].score)

    def this_round(self) -> list[Reason]:
        told = []
        if self.before.format.teams:
            score = Message(f"explain.paired_by.{self.before.contest.rules.primary}")
            told.append(self.cite("scores", score))
        if not self.field.floats_count and self.number > 2:
            told.append(self.cite_rule("method", "2.3.4", Message("explain.floats_lapse"), ()))
        return told

    def redo(
        self, step: FilledBracket, rest: Matching, cuts: Sequence[Cut]
    ) -> tuple[list[Pair], bool]:
        best = upfloaters.filled(self.field, step.need, rest)
        # A supposed pair of two from below also bends C6, which by rights doesn't know of it.
        bent = how_many(minus(cuts[0][0], step.residents)) > 1
        return best.pairs, not bent or self._loss(step, best.pairs, _NEAREST) is not None

    def pairs_within(self, step: FilledBracket, other: Mates) -> list[Pair]:
        return sorted({(min(a, other[a]), max(a, other[a])) for a in members(step.residents)})

    def by_criteria(self, step: FilledBracket, other: Mates, premise: Premise) -> Reason | None:
        pairs, group = self.pairs_within(step, other), self.group_name(step.residents)
        theirs = minus(players_of(pairs), step.residents)
        if theirs == step.upfloaters:
            seats, criteria = self.field.seats(step.residents, theirs), self.field.criteria
            cases = (faults.of_pairs(criteria, seats, side) for side in (step.pairs, pairs))
            loss = faults.first_loss(criteria, *cases)
        elif not (loss := self._loss(step, pairs, _NEAREST)):
            if self._spares_following(step, step.upfloaters) > self._spares_following(step, theirs):
                following = self.group_name(step.need.following)
                fields = {"premise": premise.text, "group": group, "following": following}
                text = Message("explain.following", players=self.all_in(theirs), **fields)
                coming = self.who(upfloats.first_in_line(self, minus(theirs, step.upfloaters)))
                short = shorter(text, other=coming)
                return self.cite("following", text, members(theirs)).because(short)
            if not (loss := self._loss(step, pairs, _FRESHEST)):
                return self._later_set(step, theirs, premise)
        if loss is None:
            return None
        topic = self.terms.criteria[loss.criterion.name]
        return faults.Wording(self, topic, group).tell(loss, premise)

    def _loss(
        self, step: FilledBracket, pairs: list[Pair], criteria: Criteria
    ) -> faults.Loss | None:
        seats = {
            p: Seat(gap=self.cards[p].score, floats=UP * has(self.field.floated, p))
            for p in members(step.members | players_of(pairs))
        }
        cases = (faults.of_pairs(criteria, seats, side) for side in (step.pairs, pairs))
        return faults.first_loss(criteria, *cases)

    def _spares_following(self, step: FilledBracket, coming: Places) -> bool:
        return following_can_pair(step.need, self.still_open(step).without(step.residents | coming))

    def _later_set(self, step: FilledBracket, theirs: Places, premise: Premise) -> Reason:
        differing = in_just_one(theirs, step.upfloaters)
        ours, other = (
            upfloats.first_in_line(self, differing & side) for side in (step.upfloaters, theirs)
        )
        names = {"player": self.who(ours), "other": self.who(other)}
        group = self.group_name(step.residents)
        text = Message("explain.later_set", premise=premise.text, group=group, **names)
        return self.cite("upfloaters", text, (ours, other)).because(shorter(text))

    def by_order(self, step: FilledBracket, other: Mates) -> Later:
        """The first difference between the two identifiers: the top members come first (3.6)."""
        tops = (set_of(a for a, _ in side) for side in (step.pairs, self.pairs_within(step, other)))
        if differing := in_just_one(*tops):
            top = lowest(differing)
            how = Message("explain.order.tops", player=self.who(top), other=self.who(other[top]))
            return Later("identifier", how, [top, other[top]])
        return self.first_change(step, other, step.members)

    def plainly(self, step: FilledBracket, topic: str, premise: Premise) -> Message | None:
        top = set_of(members(step.members)[: len(step.pairs)])
        scores = [self.cards[place].score for place in members(premise.places)]
        if len(scores) == 2 and scores[0] == scores[1] and top == set_of(a for a, _ in step.pairs):
            for name, half in (("top", top), ("bottom", minus(step.members, top))):
                if not minus(premise.places, half):
                    return Message(f"summary.same_half.{name}")
        return None

    def choices(self, step: FilledBracket, chooser: Place) -> tuple[str, list[Place]]:
        return "identifier", sorted(b for _, b in step.pairs)

    def why_paired(self, place: Place) -> list[Reason]:
        if self.mate[place] == self.field.bye:
            return []
        step = self.step_of(place)
        reasons = upfloats.why(self, step, step.upfloaters & just(place, self.mate[place]))
        if len(step.pairs) == 1:
            return reasons or upfloats.only_two(self, step, "identifier")
        return reasons + self.why_chosen(step, place)

    def groups(self) -> list[Group]:
        return [self._group(step) for step in self.steps]

    def _group(self, step: FilledBracket) -> Group:
        places, rows = members(step.members), []
        for place in places:
            part = Message("explain.part.from_below") if has(step.upfloaters, place) else None
            floated = Message("explain.floated") if has(self.field.floated, place) else None
            rows.append(self.row(place, step.members, part=part, floats=floated))
        reasons = upfloats.why(self, step, step.upfloaters)
        plain = list(zip(places, places[len(step.pairs) :], strict=False))
        if plain == step.pairs:
            reasons.append(self.cite("identifier", Message("explain.plain.stands")))
        else:
            reasons.append(self.trying(step, plain, Premise(Message("explain.if.plain"))))
            changed = Message("explain.plain.identifier", count=len({*step.pairs} - {*plain}))
            reasons.append(self.cite("identifier", changed))
        title = Message("explain.heading", group=self.group_name(step.residents))
        return Group(title, tuple(rows), tuple(reasons))


class MatchExplainer(SwissExplainer):
    _swiss: Upfloaters

    def why_colours(self, game: Game) -> Reason:
        return match_colours.why(self._swiss, self._swiss.field, game)


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    return MatchExplainer(Upfloaters(before, imposed))
