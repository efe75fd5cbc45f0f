"""The Italo-Swiss system in its own terms: the circle, and the pointer that goes round it."""

from collections.abc import Sequence
from functools import cached_property
from itertools import groupby

from abbina.explanation.explainer import Explainer
from abbina.explanation.questions import SwissExplainer
from abbina.explanation.reasons import GroupRow, Reason
from abbina.explanation.swiss import BASIC_RULES, Terms
from abbina.explanation.turns import GroupTurns, TurnByTurn
from abbina.matching.maximum import Edges
from abbina.messages import Message
from abbina.model import Player, Tournament
from abbina.pairing import italo_swiss
from abbina.pairing.cards import Card
from abbina.pairing.colours import ColourRule
from abbina.pairing.greedy import Candidates, Choice, Scoregroup
from abbina.pairing.italo_swiss import Pointer
from abbina.pairing.places import Place, just, players_of
from abbina.pairing.systems import ForcedPair

_FLOATERS_EXPLAINED = 4

TERMS = Terms(
    system="italo-swiss",
    handbook="FSI Italo Svizzero",
    rules={
        **BASIC_RULES,
        "method": ("method", "3, 4"),
        "pointer": ("method", "6"),
        "bye": ("bye", "C.04.1, 3"),
        "circle": ("order", "4"),
    },
    bye_rule="left_over",
)


class ItaloSwiss(TurnByTurn[italo_swiss.CircleStep]):
    colour_limits = False

    @cached_property
    def edges(self) -> Edges:
        return italo_swiss.compatible(self.field)

    def walk(self) -> list[GroupTurns]:
        """The turns by the score of their first player. The bye is an opponent like another."""
        batches = []
        for _, same in groupby(self._turns, lambda turn: self.cards[turn.chooser].score):
            turns = list(same)
            group = Scoregroup(players_of(turn.pair for turn in turns) & self.field.everyone)
            batches.append(GroupTurns(self.group_name(just(turns[0].chooser)), group, [*turns]))
        return batches

    @cached_property
    def _turns(self) -> list[Choice]:
        return [
            step
            if isinstance(step, Choice)
            else Choice(step.chooser, len(self.cards), Candidates(()), step.unpaired)
            for step in self.steps
            if isinstance(step, Choice | italo_swiss.NobodyLeft)
        ]

    @cached_property
    def _start(self) -> Player:
        return next(self.before.by_id[s.player] for s in self.steps if isinstance(s, Pointer))

    @cached_property
    def _pointers(self) -> dict[Place, int]:
        """The number from which the search for each first player began."""
        pointers, pointer = {}, self._start.number
        for turn in self._turns:
            pointers[turn.chooser] = pointer
            last = turn.chooser if turn.partner == self.field.bye else turn.partner
            pointer = self.cards[last].player.number % len(self.before.players) + 1
        return pointers

    def colour_article(self, rule: ColourRule, favoured: Card) -> str:
        """The article, in round 1 only: the regulation isn't known to give later colours."""
        return rule.article if self.number == 1 else ""

    def notes(self, batch: GroupTurns) -> list[Reason]:
        """Who had to look below their own score."""
        pairs = (turn.pair for turn in batch.turns if isinstance(turn, Choice))
        games = [(a, b) for a, b in pairs if b != self.field.bye]
        return [
            self.cite("circle", self._floats(a, b), (a, b))
            for a, b in games
            if self.cards[a].score != self.cards[b].score
        ][:_FLOATERS_EXPLAINED]

    def _floats(self, place: Place, other: Place) -> Message:
        names = {"player": self.who(place), "other": self.who(other)}
        return Message("explain.float.circle", points=self.points(other), **names)

    def rule_of(self, batch: GroupTurns, turn: Choice) -> tuple[str, dict[str, object]]:
        number = self.cards[turn.chooser].player.number
        return "circle", {"pointer": self._pointers[turn.chooser], "number": number}

    def rows(self, batch: GroupTurns) -> list[GroupRow]:
        """The players in the order in which the pointer reached them."""
        pairs = (turn.pair for turn in batch.turns if isinstance(turn, Choice))
        reached = [place for pair in pairs for place in pair if place != self.field.bye]
        return [
            self.row(place, batch.players, pointer=self._pointers.get(place)) for place in reached
        ]

    def this_round(self) -> list[Reason]:
        player, number = self.names.one(self._start.id), self._start.number
        text = Message("explain.pointer", player=player, number=number)
        return [self.cite("pointer", text)] if self.number > 1 else []


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Explainer:
    return SwissExplainer(ItaloSwiss(before, italo_swiss.ENGINE, TERMS, imposed))
