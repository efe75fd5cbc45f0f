"""The systems in which each player in turn takes the first suitable opponent on a list.

Nothing is weighed there, so the reason why two players don't meet is the first turn that parted
them: one chose someone else, was chosen by someone else, or left the group.
"""

from abc import abstractmethod
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property

from abbina.explanation import absolute
from abbina.explanation.graphs import Mates
from abbina.explanation.reasons import Figure, Group, GroupRow, Reason
from abbina.explanation.summaries import shorter
from abbina.explanation.suppositions import chosen, in_line, stuck
from abbina.explanation.swiss import Premise, Swiss
from abbina.matching.maximum import Edges, Matching
from abbina.messages import Message
from abbina.pairing.engine import AnyStep
from abbina.pairing.greedy import Choice, Leave, Scoregroup
from abbina.pairing.places import ANYONE, Place, Places, has, just, members, minus

_TURNS_EXPLAINED = 3


@dataclass(eq=False)
class GroupTurns:
    """A group, and its turns in order."""

    name: Message
    group: Scoregroup
    turns: list[Choice | Leave]

    @property
    def players(self) -> Places:
        return self.group.players


class TurnByTurn(Swiss[AnyStep]):
    within_the_group = False  # a choice must leave the group pairable, not the whole field

    def walk(self) -> list[GroupTurns]:
        """The engine's steps as groups and their turns, without any that were undone."""
        batches: list[GroupTurns] = []
        for step in self.steps:
            if isinstance(step, Scoregroup):
                median = Message("explain.group.median")
                name = median if step.median else self.group_name(step.residents)
                batches.append(GroupTurns(name, step, []))
            elif isinstance(step, Choice | Leave):
                batches[-1].turns.append(step)
        return batches

    @abstractmethod
    def rule_of(self, batch: GroupTurns, turn: Choice) -> tuple[str, dict[str, object]]:
        """A topic for the list that this player chose from, and any more that its words need."""

    def why_sent(self, batch: GroupTurns, turn: Leave, fields: dict[str, object]) -> list[Reason]:
        """Why a player leaves though someone in the group may meet them."""
        text = Message("explain.float.nobody_free", **fields)
        return [absolute.floating(self, text, turn.chooser)]

    def counted(self, batch: GroupTurns, turn: Leave) -> Places:
        """Those who count as the group when a player leaves it."""
        return batch.players

    def figures(self, batch: GroupTurns, place: Place) -> dict[str, Figure]:
        """The system's own columns in a group's table."""
        return {}

    def notes(self, batch: GroupTurns) -> list[Reason]:
        """What is said of a group before its turns."""
        return []

    def edges_in(self, batch: GroupTurns) -> Edges:
        """Who may meet whom in this group."""
        return self.edges

    @cached_property
    def batches(self) -> list[GroupTurns]:
        return self.walk()

    def turns(self) -> Iterator[tuple[GroupTurns, Choice | Leave]]:
        return ((batch, turn) for batch in self.batches for turn in batch.turns)

    def turns_of(self, *places: Place) -> list[tuple[GroupTurns, Choice | Leave]]:
        """The turns in which any of them chooses, is chosen or leaves, in order."""
        turns = {n: turn for place in places for n, turn in self._by_player.get(place, ())}
        return [turns[n] for n in sorted(turns)]

    @cached_property
    def _by_player(self) -> dict[Place, list[tuple[int, tuple[GroupTurns, Choice | Leave]]]]:
        found = defaultdict(list)
        for n, (batch, turn) in enumerate(self.turns()):
            for place in turn.pair if isinstance(turn, Choice) else [turn.chooser]:
                found[place].append((n, (batch, turn)))
        return found

    def why_paired(self, place: Place) -> list[Reason]:
        reasons = []
        for batch, turn in self.turns_of(place):
            if isinstance(turn, Leave) and turn.chooser == place:
                reasons += self._why_leaves(batch, turn)
            elif isinstance(turn, Choice) and place in turn.pair and turn.partner != self.field.bye:
                reasons += self._why_chosen(batch, turn)
        return reasons

    def kept_apart(self, a: Place, b: Place, premise: Premise) -> list[Reason]:
        parted = (self._parts(batch, turn, a, b) for batch, turn in self.turns_of(a, b))
        return next(filter(None, parted))

    def worse_pairs(self, other: Mates, premise: Premise) -> Reason:
        for batch, turn in self.turns():
            a, b = turn.chooser, other[turn.chooser]
            if b != self.mate[a] and (reasons := self._parts(batch, turn, a, b)):
                code = "explain.recorded.bye" if b == self.field.bye else "explain.recorded.pair"
                why = reasons[0].message
                for reason in reasons[1:]:
                    why = Message("explain.then", first=why, second=reason.message)
                opponent = None if b == self.field.bye else self.who(b)
                text = Message(code, player=self.who(a), other=opponent, why=why)
                return reasons[-1]._replace(message=text)
        raise AssertionError("the round is the rules' own")

    def groups(self) -> list[Group]:
        return [
            Group(
                Message("explain.heading", group=batch.name),
                tuple(self.rows(batch)),
                (*self.notes(batch), *self._account(batch)),
            )
            for batch in self.batches
        ]

    def _account(self, batch: GroupTurns) -> list[Reason]:
        """Who left and why, and the first few who didn't get the first on their list."""
        leaving = [turn for turn in batch.turns if isinstance(turn, Leave)][:_TURNS_EXPLAINED]
        reasons = list(dict.fromkeys(r for turn in leaving for r in self._why_leaves(batch, turn)))
        choices = [t for t in batch.turns if isinstance(t, Choice) and t.partner != self.field.bye]
        firsts = ((turn, turn.candidates._replace(preferred=()).first(ANYONE)) for turn in choices)
        passed = [(turn, first) for turn, first in firsts if first != turn.partner]
        if not choices:
            return reasons
        if not passed:
            return [*reasons, self.cite("passed", Message("explain.turns.all_first"))]
        code = "some_later" if len(passed) <= _TURNS_EXPLAINED else "many_later"
        text = Message(f"explain.turns.{code}", count=len(passed))
        reasons.append(self.cite("passed", text, [turn.chooser for turn, _ in passed]))
        for turn, first in passed[:_TURNS_EXPLAINED]:
            reasons.append(
                absolute.bar(self, turn.chooser, first) or self.refusal(batch, turn, first)
            )
        return reasons

    def _why_leaves(self, batch: GroupTurns, turn: Leave) -> list[Reason]:
        fate = Message("explain.fate.up" if batch.group.upward else "explain.fate.down", count=1)
        fields: dict[str, object] = {"group": batch.name, "fate": fate}
        others = self.elsewhere(self.counted(batch, turn), batch.group.residents)
        if alone := absolute.no_opponent(self, turn.chooser, batch.players, fields):
            return [*others, alone]
        size = self.size(batch.players, batch.group.residents)
        fields |= {"player": self.who(turn.chooser), "size": size}
        fields["odd"] = self.once(self.odd, self.counted(batch, turn), batch.group.residents)
        return others + self.why_sent(batch, turn, fields)

    def _why_chosen(self, batch: GroupTurns, turn: Choice) -> list[Reason]:
        earlier = turn.candidates.before(turn.partner)
        topic, fields = self.rule_of(batch, turn)
        names = {"player": self.who(turn.chooser), "other": self.who(turn.partner)}
        rule = Message(f"explain.turn.{topic}", group=batch.name, **names, **fields)
        return chosen(self, topic, rule, turn.chooser, earlier)

    def _parts(self, batch: GroupTurns, turn: Choice | Leave, a: Place, b: Place) -> list[Reason]:
        """How a turn keeps two players apart. Nothing, if they could still meet after it."""
        if turn.chooser not in (a, b):
            if isinstance(turn, Leave) or turn.partner not in (a, b):
                return []
            return [self._taken(batch, turn, a + b - turn.partner)]
        other, both = a + b - turn.chooser, just(a, b)
        if isinstance(turn, Choice):
            return [self.refusal(batch, turn, other)]
        later = self.batches[self.batches.index(batch) + 1 :]
        if not has(batch.players, other) or any(n.players & both == both for n in later):
            return []
        if has(turn.tried, other):
            return [self.unavailable(batch, turn, other)]
        names = {"player": self.who(turn.chooser), "other": self.who(other)}
        text = Message("explain.turns.leaves", group=batch.name, **names)
        return [self.cite("passed", text, (a, b)), *self._why_leaves(batch, turn)]

    def _taken(self, batch: GroupTurns, turn: Choice, other: Place) -> Reason:
        topic, fields = self.rule_of(batch, turn)
        if turn.partner == self.field.bye:
            text = Message("explain.turns.bye_taken", player=self.who(turn.chooser))
            return self.cite("bye", text, (turn.chooser, other)).because(shorter(text))
        names = {"player": self.who(turn.chooser), "other": self.who(turn.partner)}
        rule = Message(f"explain.turn.{topic}", group=batch.name, **names, **fields)
        text = Message("explain.turns.taken", rule=rule, **names)
        return self.cite(topic, text, turn.pair).because(shorter(text), in_line(self, rule))

    def refusal(self, batch: GroupTurns, turn: Choice, other: Place) -> Reason:
        """Why a player, in their own turn, didn't take someone whom they may meet."""
        chooser, partner, candidates, _ = turn
        if partner == self.field.bye:
            return self.unavailable(batch, turn, other)
        topic, fields = self.rule_of(batch, turn)
        names = {"player": self.who(chooser), "taken": self.who(partner)}
        if other == self.field.bye:
            text = Message("explain.turns.no_bye", **names)
            return self.cite("bye", text, turn.pair).because(shorter(text))
        names["other"] = self.who(other)
        both, places = just(other, partner), (chooser, partner, other)
        if not has(candidates.places, other):
            text = Message("explain.turns.elsewhere", group=batch.name, **names)
            return self.cite("score", text, places).because(shorter(text))
        if candidates.first(both) == other:
            return self.unavailable(batch, turn, other)
        rule = Message(f"explain.turn.{topic}", group=batch.name, **names, **fields)
        later = self.cite(topic, Message("explain.turns.later", rule=rule, **names), places)
        return later.because(Message("summary.order.turn", **names), in_line(self, rule))

    def unavailable(self, batch: GroupTurns, turn: Choice | Leave, other: Place) -> Reason:
        """Why taking this opponent would leave the others unpairable."""
        rest = Matching(self.edges_in(batch), minus(turn.unpaired, just(turn.chooser, other)))
        assert not rest.perfect
        return stuck(self, rest, self.so_far(turn.chooser, other))

    def so_far(self, a: Place, b: Place) -> Premise:
        code = "explain.if.so_far_within" if self.within_the_group else "explain.if.so_far"
        return Premise(Message(code, player=self.who(a), other=self.who(b)))

    def rows(self, batch: GroupTurns) -> list[GroupRow]:
        choosers = (turn.chooser for turn in batch.turns if isinstance(turn, Choice))
        turns = {place: number for number, place in enumerate(choosers, 1)}
        return [
            self.row(place, batch.players, **self.figures(batch, place), turn=turns.get(place))
            for place in members(batch.players)
        ]
