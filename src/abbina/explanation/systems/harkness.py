"""The Harkness system in its own terms: half against half, and the middle player drops."""

from collections.abc import Sequence
from functools import cached_property

from abbina.explanation import absolute
from abbina.explanation.explainer import Explainer
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.reasons import Figure, Reason
from abbina.explanation.swiss import BASIC_RULES, Terms
from abbina.explanation.turns import GroupTurns, TurnByTurn
from abbina.matching.maximum import Edges
from abbina.messages import Message
from abbina.model import Tournament
from abbina.pairing import harkness
from abbina.pairing.greedy import Choice, Leave
from abbina.pairing.places import Place, Places, has, how_many
from abbina.pairing.systems import ForcedPair

TERMS = Terms(
    system="harkness",
    handbook="",  # Harkness's own text isn't available, so there are no articles to cite
    rules={
        **BASIC_RULES,
        **{topic: (topic, "") for topic in ("method", "bye", "float")},
        **dict.fromkeys(("carried", "across"), ("order", "")),
    },
    bye_rule="number",
    bye_tests=("score", "number"),
)


class Harkness(TurnByTurn[harkness.HarknessStep]):
    @cached_property
    def edges(self) -> Edges:
        matching, _ = harkness.most_pairs(self.field)
        return matching.edges

    def rule_of(self, batch: GroupTurns, turn: Choice) -> tuple[str, dict[str, object]]:
        return "carried" if has(batch.group.from_above, turn.chooser) else "across", {}

    def counted(self, batch: GroupTurns, turn: Leave) -> Places:
        """The middle player is found among those whom the carried players have left."""
        return batch.players if turn.unpaired else turn.group

    def why_sent(self, batch: GroupTurns, turn: Leave, fields: dict[str, object]) -> list[Reason]:
        if turn.unpaired:  # it was this player's turn, and nobody was available
            return super().why_sent(batch, turn, fields)
        text = Message("explain.float.middle", count=how_many(turn.group), **fields)
        return [absolute.floating(self, text, turn.chooser)]

    def figures(self, batch: GroupTurns, place: Place) -> dict[str, Figure]:
        carried = has(batch.group.from_above, place)
        return {"part": Message("explain.part.from_above") if carried else None}


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    return SwissExplainer(Harkness(before, harkness.ENGINE, TERMS, imposed))
