"""The Dutch system in its own terms: S1 and S2, transpositions and exchanges (C.04.3)."""

from collections.abc import Sequence
from functools import cached_property

from abbina.explanation import floats
from abbina.explanation.by_brackets import ByBrackets
from abbina.explanation.by_criteria import ABSOLUTE_CRITERIA, Later
from abbina.explanation.explainer import Explainer
from abbina.explanation.graphs import Mates, alone_together
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.reasons import Group, GroupRow, Reason
from abbina.explanation.rivals import pairs_in
from abbina.explanation.summaries import shorter
from abbina.explanation.swiss import Premise, Terms
from abbina.matching.maximum import Edges, Pair
from abbina.matching.optima import Cut
from abbina.messages import Message
from abbina.model import Tournament
from abbina.pairing import dutch
from abbina.pairing.brackets import PairedBracket
from abbina.pairing.cards import DOWN, UP
from abbina.pairing.places import (
    Place,
    has,
    highest,
    how_many,
    in_just_one,
    just,
    lowest,
    members,
    minus,
    players_of,
    position,
    set_of,
)
from abbina.pairing.systems import ForcedPair

_ARROWS = str.maketrans({DOWN: "↓", UP: "↑", "-": "·"})


TERMS = Terms(
    system="dutch",
    handbook="C.04.3",
    rules={
        **ABSOLUTE_CRITERIA,
        "method": ("method", "1.9.2"),
        "bye": ("C5", "2.3.1"),
        "float": ("float", "3.3"),
        "moved_down": ("order", "3.7, 4.2"),
        "halves": ("order", "3.3, 4.2"),
        "exchange": ("order", "4.3"),
        "limbo": ("order", "4.4"),
    },
    bye_rule="score",
    bye_tests=("score",),
    criteria={
        "C6": "floaters",
        "C7": "floater_score",
        "C9": "bye_games",
        "C10": "difference",
        "C11": "third",
        "C12": "colour",
        "C13": "strong",
        "C14": "down_again.1",
        "C15": "up_again.1",
        "C16": "down_again.2",
        "C17": "up_again.2",
        "C18": "down_gap.1",
        "C19": "up_gap.1",
        "C20": "down_gap.2",
        "C21": "up_gap.2",
    },
)


class Dutch(ByBrackets):
    """Either edition: they differ in their engine and in their terms."""

    @cached_property
    def edges(self) -> Edges:
        return dutch.compatible(self.field)

    def why_paired(self, place: Place) -> list[Reason]:
        left = (step for step in self.steps if has(step.floaters, place))
        reasons = [
            r for step in left for r in floats.why(self, step, [place], highest(step.residents))
        ]
        if self.mate[place] == self.field.bye:
            return reasons
        step = self.step_of(place)
        return [*reasons, *self._collapse(step), *self._why_opponent(step, place)]

    def choices(self, step: PairedBracket, chooser: Place) -> tuple[str, list[Place]]:
        if has(step.bracket.moved_down, chooser):
            return "moved_down", members(step.residents)
        _, s2, exchanged = step.halves
        return "halves", members(in_just_one(s2, exchanged))

    def by_order(self, step: PairedBracket, other: Mates) -> Later:
        """The first of 3.7's loops that differs: Limbo, the MDPs' opponents, exchange, order."""
        bracket, pairs = step.bracket, pairs_in(step.bracket, other)
        if limbo := in_just_one(step.floaters, bracket.floaters(pairs)) & bracket.moved_down:
            kept, sent = lowest(limbo & step.paired), lowest(limbo & step.floaters)
            how = Message("explain.order.limbo", player=self.who(kept), other=self.who(sent))
            return Later("limbo", how, [kept, sent])
        later = self._later(step, other, pairs)
        if floaters := bracket.floaters(pairs) & step.paired:
            return later._replace(left_over=(floaters, step.floaters & players_of(pairs)))
        return later

    def settled_before(self, step: PairedBracket, chooser: Place) -> list[Cut]:
        """Who stays in Limbo and, once the moved-down players have chosen, the two halves."""
        moved_down, (s1, s2, exchanged) = step.bracket.moved_down, step.halves
        limbo = moved_down & step.floaters, step.residents
        upper, lower = in_just_one(s1, exchanged), in_just_one(s2, exchanged)
        halves = [(upper, minus(self.vertices, lower)), (lower, lower)]
        return [limbo] if has(moved_down, chooser) else [limbo, *halves]

    def plainly(self, step: PairedBracket, topic: str, premise: Premise) -> Message | None:
        served = premise.places & step.bracket.moved_down & step.paired
        if topic == "limbo" and served and minus(premise.places, step.bracket.players):
            group = self.group_name(step.residents)
            return Message("summary.order.served", player=self.who(lowest(served)), group=group)
        if topic != "exchange" or how_many(premise.places) != 2:
            return None
        s1, s2, exchanged = step.halves
        for name, half in (("top", s1), ("bottom", s2)):
            if not minus(premise.places, minus(half, exchanged)):
                return Message(f"summary.same_half.{name}")
        return None

    def _later(self, step: PairedBracket, other: Mates, pairs: list[Pair]) -> Later:
        bracket, (s1, s2, ours) = step.bracket, step.halves
        theirs = in_just_one(s1, set_of(map(min, pairs)) & (s1 | s2))  # the exchange they need
        movers = members(bracket.moved_down & step.paired)
        if ours == theirs or any(other[mover] != self.mate[mover] for mover in movers):
            return self.first_change(step, other, bracket.players)
        smaller = "fewer" if how_many(ours) < how_many(theirs) else "nearer"
        code = f"explain.order.exchange_{smaller if ours else 'none'}"
        correct = Message(code, players=self.all_in(ours))
        how = Message("explain.order.exchange", players=self.all_in(theirs), correct=correct)
        return Later("exchange", how, members(theirs))

    def _why_opponent(self, step: PairedBracket, place: Place) -> list[Reason]:
        s1, s2, exchanged = step.halves
        both = just(place, self.mate[place])
        if not both & (s1 | s2):
            return self.why_chosen(step, place)
        (chooser, taken), group = members(both), self.group_name(step.residents)
        whole = s1 | s2 == step.bracket.players
        if s1 | s2 == both:
            code = "explain.halves.only_two" if whole else "explain.halves.last_two"
            text = Message(code, group=group, player=self.who(chooser), other=self.who(taken))
            others = self.elsewhere(step.bracket.players, step.residents)
            return [*others, self.cite("halves", text, (chooser, taken)).in_short(shorter(text))]
        code = "explain.halves.whole" if whole else "explain.halves.remainder"
        size = Message(code, group=group, players=how_many(s1 | s2))
        choice = self.why_chosen(
            step, place, position=position(in_just_one(s1, exchanged), chooser)
        )
        reasons = [self.cite("halves", Message("explain.halves.split", size=size))]
        if both & exchanged:
            reasons += self.once(self._exchange, step), self.once(self._without_exchange, step)
        elif exchanged and not all(
            self.once(self._exchanged, step).isdisjoint(r.players) for r in choice
        ):
            reasons.append(self.once(self._exchange, step))  # or the choice wouldn't make sense
        return reasons + choice

    def groups(self) -> list[Group]:
        return [
            Group(
                Message("explain.heading", group=self.group_name(step.residents)),
                tuple(self._rows(step)),
                (
                    *self._collapse(step),
                    *self._arrangement(step),
                    *floats.of_bracket(self, step, highest(step.residents)),
                ),
            )
            for step in self.steps
        ]

    def _collapse(self, step: PairedBracket) -> list[Reason]:
        """The note on a last bracket of several scores, which only the rules of 2017 have."""
        first, last = (self.cards[end(step.residents)] for end in (lowest, highest))
        collapsed = first.score != last.score
        return [self.cite("method", Message("explain.collapsed"))] if collapsed else []

    def _rows(self, step: PairedBracket) -> list[GroupRow]:
        bracket, floaters = step.bracket, step.floaters
        s1, s2, exchanged = step.halves
        parts = {
            "limbo": bracket.moved_down & floaters,
            "moved_down": minus(bracket.moved_down, floaters),
            "host": minus(bracket.residents, s1 | s2),
            "s1": minus(s1, exchanged),
            "s2_to_s1": s2 & exchanged,
            "s1_to_s2": s1 & exchanged,
            "s2": minus(s2, exchanged),
        }
        return [
            self.row(
                place,
                bracket.players,
                part=Message(f"explain.part.{part}"),
                floats=step.seats[place].floats[::-1].translate(_ARROWS),
            )
            for part, places in parts.items()
            for place in members(places)
        ]

    def _arrangement(self, step: PairedBracket) -> list[Reason]:
        """Whether the first candidate stood and, if not, why not and what was changed."""
        if not step.pairs:
            return []
        bracket = step.bracket
        movers = members(bracket.moved_down & step.paired)
        residents = members(bracket.residents)
        remainder, count = residents[len(movers) :], len(step.pairs) - len(movers)
        plain = [*zip(movers, residents, strict=False)]
        plain += zip(remainder[:count], remainder[count:], strict=False)
        if plain == step.pairs:
            return [self.cite("halves", Message("explain.plain.stands"))]
        refused = self.trying(step, plain, Premise(Message("explain.if.plain")))
        if step.halves.exchanged:
            return [refused, self._exchange(step), self._without_exchange(step)]
        changed = len(set(step.pairs) - set(plain))
        return [refused, self.cite("halves", Message("explain.plain.transposed", count=changed))]

    def _exchanged(self, step: PairedBracket) -> set[int]:
        return set(self.ids(members(step.halves.exchanged)))

    def _exchange(self, step: PairedBracket) -> Reason:
        s1, s2, exchanged = step.halves
        down, up = (self.all_in(half & exchanged) for half in (s1, s2))
        text = Message("explain.exchanged", down=down, up=up, count=how_many(exchanged) // 2)
        return self.cite("exchange", text, members(exchanged))

    def _without_exchange(self, step: PairedBracket) -> Reason:
        s1, s2, _ = step.halves
        settled = (pair for pair in step.pairs if has(step.bracket.moved_down, pair[0]))
        cuts = [(s1, minus(self.vertices, s2)), (s2, s2)]
        cuts += [cut for a, b in settled for cut in alone_together(a, b, self.vertices)]
        without = self.supposing(step, cuts, Premise(Message("explain.if.no_exchange")))
        group = self.group_name(step.residents)
        return without.in_short(
            Message("summary.exchange.why", group=group, cause=without.gist.cause),
            Message("summary.exchange.made", group=group),
        )


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    return SwissExplainer(Dutch(before, dutch.ENGINE, TERMS, imposed))
