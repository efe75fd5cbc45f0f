"""The Burstein system of 1998 in its own terms: groups ranked by Sonneborn-Berger."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any

from abbina.explanation import absolute
from abbina.explanation.explainer import Explainer
from abbina.explanation.names import colour_name
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.reasons import Figure, Gist, Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.suppositions import stuck
from abbina.explanation.swiss import BASIC_RULES, Terms
from abbina.explanation.turns import GroupTurns, TurnByTurn
from abbina.matching.maximum import Matching
from abbina.messages import Message
from abbina.model import Tournament
from abbina.pairing import burstein_1998
from abbina.pairing.burstein_1998 import Index1998
from abbina.pairing.cards import Card
from abbina.pairing.criteria import Seat, colour_denied
from abbina.pairing.greedy import Choice, Leave
from abbina.pairing.places import Place, has, highest, how_many, just, minus, position
from abbina.pairing.systems import ForcedPair

TERMS = Terms(
    system="burstein-1998",
    handbook="C.04.4.2 1998",
    rules={
        **BASIC_RULES,
        # The text is known only up to article 3.3, so no later one is cited.
        "method": ("method", "3.2"),
        "merged": ("method", ""),
        "index_1998": ("order", "3.2"),
        **{topic: (topic, "") for topic in ("bye", "float", "colour")},
    },
    bye_rule="index",
    bye_tests=("score", "index"),
)


class Burstein1998(TurnByTurn[burstein_1998.Step1998]):
    within_the_group = True

    def bye_order(self, card: Card) -> tuple[Any, ...]:
        return burstein_1998.bye_order(self.field, card)

    def why_higher(self, higher: Card, lower: Card) -> str:
        return "number" if self._indices[higher.id] == self._indices[lower.id] else "index"

    def rule_of(self, batch: GroupTurns, turn: Choice) -> tuple[str, dict[str, object]]:
        rank = position(batch.players, turn.chooser)
        return "index_1998", {"position": rank, "size": how_many(batch.players)}

    def why_paired(self, place: Place) -> list[Reason]:
        own = [batch for batch in self.batches if has(batch.players, place)]
        return [note for batch in own for note in self.notes(batch)] + super().why_paired(place)

    def why_sent(self, batch: GroupTurns, turn: Leave, fields: dict[str, object]) -> list[Reason]:
        place = turn.chooser
        code = "explain.float.none_suits" if turn.tried else "explain.float.left_over"
        reasons = [absolute.floating(self, Message(code, **fields), place)]
        if turn.tried:
            last = highest(turn.tried)
            why_not = absolute.bar(self, place, last) or self.unavailable(batch, turn, last)
            goes = reasons[0].gist.sentences[0]
            example = Message(
                "summary.float.not_with", goes=goes, other=self.who(last), cause=why_not.gist.cause
            )
            reasons.append(why_not._replace(gist=Gist((example, goes))))
        return reasons

    def unavailable(self, batch: GroupTurns, turn: Choice | Leave, other: Place) -> Reason:
        """Why not: the others can't be paired, or leave the wrong floater, or miss more colours."""
        place, premise = turn.chooser, self.so_far(turn.chooser, other).text
        rest = Matching(self.edges, minus(turn.unpaired, just(place, other)))
        if how_many(rest.free) > 1:
            return stuck(self, rest, self.so_far(place, other))
        if rest.free and not rest.barrier.outer & batch.group.may_leave:
            text = Message("explain.burstein_1998.floater", premise=premise)
            return self.cite("float", text, (place, other)).because(shorter(text))
        mine, theirs = (Seat(self.cards[p].preference) for p in (place, other))
        due = mine.preference.colour
        code = "own_colour" if colour_denied(mine, theirs) else "colours"
        text = Message(
            f"explain.burstein_1998.{code}", premise=premise, colour=due and colour_name(due)
        )
        return self.cite("colour", text, (place, other)).because(shorter(text, group=batch.name))

    def notes(self, batch: GroupTurns) -> list[Reason]:
        merged = batch.name.code == "explain.group.merged"
        text = Message("explain.burstein_1998.merged", group=batch.name)
        return [self.cite("merged", text)] if merged else []

    def figures(self, batch: GroupTurns, place: Place) -> dict[str, Figure]:
        index, point = self._indices[self.cards[place].id], self.field.all_cards.point
        return {
            "sonneborn_berger": Fraction(index.sonneborn_berger, point * point),
            "buchholz": Fraction(index.buchholz, point),
            "median": Fraction(index.median, point),
        }

    @cached_property
    def _indices(self) -> dict[int, Index1998]:
        return burstein_1998.indices(self.before, self.field.all_cards)


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    return SwissExplainer(Burstein1998(before, burstein_1998.ENGINE, TERMS, imposed))
