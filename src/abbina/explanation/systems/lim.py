"""The Lim system in its own terms: the median, the two directions and the floaters (C.04.4.3)."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cached_property

from abbina.explanation.explainer import Explainer
from abbina.explanation.names import colour_name, points_name
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.reasons import Figure, Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import BASIC_RULES, Premise, Terms
from abbina.explanation.turns import GroupTurns, TurnByTurn
from abbina.matching.maximum import Edges, Matching, Pair
from abbina.messages import Message
from abbina.model import Tournament
from abbina.pairing import lim
from abbina.pairing.cards import Card
from abbina.pairing.colours import STRONGER, ColourRule
from abbina.pairing.greedy import Choice, Leave, Scoregroup
from abbina.pairing.lim.groups import Crack, LimStep, median_score
from abbina.pairing.lim.traits import Traits
from abbina.pairing.places import Place, Places, has, highest, just, lowest, set_of
from abbina.pairing.systems import ForcedPair

TERMS = Terms(
    system="lim",
    handbook="C.04.4.3",
    rules={
        **BASIC_RULES,
        "method": ("method", "2.2"),
        "bye": ("bye", "1.1"),
        "float": ("float", "2.3"),
        "usual": ("float", "2.3.4, 3.2.4"),
        "floated_in": ("float", "3.9"),
        "next_door": ("float", "3.5, 3.9"),
        "just_floated": ("float", "3.10"),
        "evening": ("float", "3.2.2"),
        "crack": ("float", "2.6"),
        "from_above": ("order", "3.6, 3.8"),
        "from_below": ("order", "3.7, 3.8"),
        "downward": ("order", "2.4, 4.1.1"),
        "upward": ("order", "2.4, 4.1.2"),
        "colour": ("colour", "5.2"),
        "maxi": ("colour", "5.7"),
        "last_round": ("colour", "5.1, 6"),
    },
    bye_rule="number",
    bye_tests=("score", "number"),
)


class Lim(TurnByTurn[LimStep]):
    within_the_group = True

    @cached_property
    def _traits(self) -> Traits:
        return Traits(self.field)

    @cached_property
    def edges(self) -> Edges:
        return self._traits.allowed

    @cached_property
    def _undone(self) -> list[Pair]:
        return [step.pair for step in self.steps if isinstance(step, Crack)]

    def edges_in(self, batch: GroupTurns) -> Edges:
        return self.edges if batch.group.relaxed else self._traits.compatible

    def walk(self) -> list[GroupTurns]:
        batches, undone = super().walk(), set(self._undone)
        for batch in batches:
            if not batch.group.median:
                batch.turns = [
                    t for t in batch.turns if isinstance(t, Leave) or t.pair not in undone
                ]
        return batches

    def colour_article(self, rule: ColourRule, favoured: Card) -> str:
        """The article: 5.3 is about a third colour running, and the others even colours out."""
        if rule.name != STRONGER.name or favoured.preference.repeated:
            return rule.article
        return "5.1.2" if favoured.preference.difference > 1 else "5.5, 5.6"

    def why_higher(self, higher: Card, lower: Card) -> str:
        return "number"

    def left_over(self, a: Place, b: Place) -> Place:
        higher = super().left_over(a, b)
        lower = a + b - higher
        came_up = (batch for batch in self.batches if has(batch.group.from_below, lower))
        return lower if any(has(batch.players, higher) for batch in came_up) else higher

    def rule_of(self, batch: GroupTurns, turn: Choice) -> tuple[str, dict[str, object]]:
        group = batch.group
        return _origin(group, turn.chooser) or ("upward" if group.upward else "downward"), {}

    def why_paired(self, place: Place) -> list[Reason]:
        return [*self._cracks(just(place)), *super().why_paired(place)]

    def kept_apart(self, a: Place, b: Place, premise: Premise) -> list[Reason]:
        return [*self._cracks(premise.places), *super().kept_apart(a, b, premise)]

    def why_sent(self, batch: GroupTurns, turn: Leave, fields: dict[str, object]) -> list[Reason]:
        place, group, upward = turn.chooser, turn.group, batch.group.upward
        natural = lowest(group) if upward else highest(group)
        count = sum(isinstance(other, Leave) for other in batch.turns)
        usual = Message("explain.float.usual." + ("best" if upward else "worst"))
        fields |= {"other": self.who(natural), "usual": usual}
        reasons = []
        if count > 1:
            text = Message("explain.float.one_of_several", left=count, **fields)
            reasons.append(self.cite("float", text, [place]))
        if natural == place:
            code = "explain.float.odd" if count == 1 else "explain.float.next"
            text = Message(code, **fields)
            return [*reasons, self.cite("usual", text, [place]).in_short(shorter(text))]
        code = "explain.float.odd_other" if count == 1 else "explain.float.next_other"
        reasons.append(self.cite("usual", Message(code, **fields), [place]))
        most_pairs = Matching(self.edges_in(batch), group)
        topic = "float"
        if has(most_pairs.barrier.outer, natural):  # the group could have spared that player
            grounds = turn.grounds.items()
            topic = next(
                name for name, sent in grounds if has(sent, place) and not has(sent, natural)
            )
        due = self.cards[place].preference.colour
        text = Message(f"explain.spared.{topic}", colour=due and colour_name(due), **fields)
        goes = shorter(Message("explain.float.odd_other", **fields))
        short = Message("summary.float.instead", cause=shorter(text), **goes.fields)
        return [*reasons, self.cite(topic, text, (place, natural)).in_short(short, goes)]

    def refusal(self, batch: GroupTurns, turn: Choice, other: Place) -> Reason:
        """Why `other` wasn't taken: colours can put someone later on the list ahead (5.2)."""
        chooser, partner, candidates, _ = turn
        if not has(candidates.places, other):
            return super().refusal(batch, turn, other)
        both = just(other, partner)
        earlier = candidates._replace(preferred=()).first(both) == other
        overtaken = earlier and candidates.first(both) == partner
        edges = self._traits.compatible if overtaken else self.edges_in(batch)
        if not has(edges[chooser], other):
            return self._by_colour("last_round", turn, other)
        if not overtaken:
            return super().refusal(batch, turn, other)
        suits = has(self._traits.colour_matches(chooser), other)
        return self._by_colour("maxi" if suits else "colour", turn, other)

    def this_round(self) -> list[Reason]:
        median = points_name(median_score(self.field) / Fraction(self.field.all_cards.point))
        return [self.cite("method", Message("explain.lim.median", points=median))]

    def notes(self, batch: GroupTurns) -> list[Reason]:
        group = batch.group
        where = "middle" if group.median else "upward" if group.upward else "downward"
        notes = [self.cite("method", Message(f"explain.lim.{where}"))]
        if group.relaxed:
            notes.append(self.cite("last_round", Message("explain.lim.relaxed")))
        return notes + (self._cracks(batch.players) if group.median else [])

    def figures(self, batch: GroupTurns, place: Place) -> dict[str, Figure]:
        origin = _origin(batch.group, place)
        return {"part": Message(f"explain.part.{origin}") if origin else None}

    def _cracks(self, players: Places) -> list[Reason]:
        undone = [place for pair in self._undone if set_of(pair) & players for place in pair]
        text = Message("explain.lim.crack", players=self.all_of(undone), count=len(undone) // 2)
        return [self.cite("crack", text, undone)] if undone else []

    def _by_colour(self, topic: str, turn: Choice, other: Place) -> Reason:
        due = self.cards[turn.chooser].preference.colour
        player, taken = map(self.who, turn.pair)
        names = {"player": player, "taken": taken, "other": self.who(other)}
        text = Message(f"explain.lim.{topic}", colour=due and colour_name(due), **names)
        return self.cite(topic, text, (*turn.pair, other)).because(shorter(text))


def _origin(group: Scoregroup, place: Place) -> str | None:
    if has(group.from_above, place):
        return "from_above"
    return "from_below" if has(group.from_below, place) else None


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    return SwissExplainer(Lim(before, lim.ENGINE, TERMS, imposed))
