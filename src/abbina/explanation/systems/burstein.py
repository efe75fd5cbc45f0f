"""The Burstein system in its own terms: brackets ranked by index, first against last (C.04.4.2)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from abbina.explanation import floats
from abbina.explanation.by_brackets import ByBrackets
from abbina.explanation.by_criteria import ABSOLUTE_CRITERIA, Later
from abbina.explanation.explainer import Explainer
from abbina.explanation.graphs import Mates
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.reasons import Figure, Group, Reason, reason
from abbina.explanation.swiss import Premise, Terms
from abbina.explanation.systems.dutch import TERMS as DUTCH_TERMS
from abbina.explanation.systems.dutch import Dutch
from abbina.messages import Message
from abbina.model import Tournament
from abbina.pairing import burstein, dutch
from abbina.pairing.brackets import PairedBracket
from abbina.pairing.cards import Card
from abbina.pairing.places import Place, has
from abbina.pairing.systems import ForcedPair

TERMS = Terms(
    system="burstein",
    handbook="C.04.4.2",
    rules={
        **ABSOLUTE_CRITERIA,
        "method": ("method", "1.7, 3.2"),
        "bye": ("bye", "3.1"),
        "float": ("float", "4"),
        "index": ("order", "4"),
    },
    bye_rule="games_index",
    bye_tests=("score", "games", "index"),
    criteria={"C5": "floaters", "C6": "floater_score", "C8": "colour"},
)


class Burstein(ByBrackets):
    def __init__(self, before: Tournament, imposed: Sequence[ForcedPair]) -> None:
        super().__init__(before, burstein.ENGINE, TERMS, imposed)

    def bye_order(self, card: Card) -> tuple[Any, ...]:
        return burstein.bye_order(self.field, card)

    def why_higher(self, higher: Card, lower: Card) -> str:
        return "number" if self._indices[higher.id] == self._indices[lower.id] else "index"

    def why_paired(self, place: Place) -> list[Reason]:
        left = (step for step in self.steps if has(step.floaters, place))
        reasons = [r for step in left for r in floats.why(self, step, [place], self._middle(step))]
        if self.mate[place] == self.field.bye:
            return reasons
        step = self.step_of(place)
        ranked = self._ranked(step)
        first, second = sorted(ranked.index(p) + 1 for p in (place, self.mate[place]))
        fields = {"position": first, "other_position": second, "size": len(ranked)}
        return reasons + self.why_chosen(step, place, **fields)

    def choices(self, step: PairedBracket, chooser: Place) -> tuple[str, list[Place]]:
        return "index", self._ranked(step)[::-1]

    def by_order(self, step: PairedBracket, other: Mates) -> Later:
        return self.first_change(step, other, step.bracket.players)

    def groups(self) -> list[Group]:
        return [self._group(step) for step in self.steps]

    def _group(self, step: PairedBracket) -> Group:
        ranked, players = self._ranked(step), step.bracket.players
        rows = tuple(self.row(place, players, **self._figures(place)) for place in ranked)
        plain = [(ranked[n], ranked[-1 - n]) for n in range(len(step.pairs))]
        if plain == step.pairs:
            reasons = [self.cite("index", Message("explain.plain.ends_stand"))] if plain else []
        else:
            reasons = [self.trying(step, plain, Premise(Message("explain.if.ends")))]
        title = Message("explain.heading", group=self.group_name(step.residents))
        return Group(title, rows, (*reasons, *floats.of_bracket(self, step, self._middle(step))))

    def _ranked(self, step: PairedBracket) -> list[Place]:
        return self.once(burstein.ranked, self.field, step.bracket.players)

    def _middle(self, step: PairedBracket) -> Place:
        ranked = self._ranked(step)
        return ranked[len(ranked) // 2]

    @cached_property
    def _indices(self) -> dict[int, burstein.Index]:
        return burstein.indices(self.before, self.field.all_cards)

    def _figures(self, place: Place) -> dict[str, Figure]:
        index, point = self._indices[self.cards[place].id], self.field.all_cards.point
        berger = Fraction(index.sonneborn_berger, point * point)
        return {"buchholz": Fraction(index.buchholz, point), "sonneborn_berger": berger}


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    if not burstein.is_seeding(before):
        return SwissExplainer(Burstein(before, imposed))
    text = Message("explain.seeding", count=burstein.seeding_rounds(before))
    seeding = reason("method", f"{TERMS.handbook}, 1.6", text)
    return SwissExplainer(Dutch(before, dutch.ENGINE, DUTCH_TERMS, imposed), [seeding])
