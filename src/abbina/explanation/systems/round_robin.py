"""A round robin in its own terms: the numbers drawn, and the Berger table."""

from collections.abc import Iterator, Sequence
from functools import cached_property

from abbina.explanation.reasons import Figure, Group, GroupRow, Reason, reason
from abbina.explanation.schedules import FixedSchedule
from abbina.explanation.summaries import shorter
from abbina.messages import Message
from abbina.model import Game, Round, Tournament
from abbina.pairing import round_robin
from abbina.pairing.round_robin import Turn
from abbina.pairing.systems import ForcedPair


class RoundRobin(FixedSchedule):
    system = "round-robin"
    article = "C.05, Annex 1"

    def __init__(self, before: Tournament) -> None:
        super().__init__(before)
        self.by_hand = before.switched_on("by-hand")

    def breaches(self, round_: Round) -> list[Reason]:
        met = (self._met(*game.players) for game in round_.games)
        found = [breach for breach in met if breach]
        return found or [*self._faults_by_hand(round_)] if self.by_hand else found

    def _faults_by_hand(self, round_: Round) -> Iterator[Reason]:
        """What the tables would have ruled out."""
        after = self.before.with_round(round_)
        for player in sorted(player for game in round_.games for player in game.players):
            colours = [colour for one in after.rounds if (colour := one.entry(player).colour)]
            if len(colours) >= 3 and len(set(colours[-3:])) == 1:
                text = Message("fide.third_colour", player=self.name(player))
                yield reason("colour-limit", "", text, [player])
        if not round_robin.can_be_completed(after):
            yield reason("schedule", "", Message("fide.not_all_meet"))

    def why(self, player: int) -> list[Reason]:
        turn = self._turn
        if turn is None:
            return [self._no_table()]
        other = next(b if a == player else a for a, b in turn.boards if player in (a, b))
        fields = {
            "player": self.name(player),
            "seat": self._seats[player],
            "round": turn.table_round,
        }
        if other is None:
            return [
                self.cite_briefly(
                    Message("explain.berger.rest", seats=len(turn.seats), **fields), player
                )
            ]
        fields |= {"other": self.name(other), "other_seat": self._seats[other]}
        reasons = [
            self.cite_briefly(Message("explain.berger.pair", **fields), player, other),
            *self._order(turn),
        ]
        if self.pairing.round.entry(player).opponent is None:
            text = Message("explain.berger.both_out", **fields)
            reasons.append(reason("absent", "", text, (player, other)).in_short(shorter(text)))
        return reasons

    def why_not(self, player: int, other: int | None) -> list[Reason]:
        turn = self._turn
        if other is not None and (met := self._met(player, other)):
            return [met]
        if turn is None:
            return [self._no_table()]
        if other not in turn.seats:
            return [self.cite(Message("explain.bye.none", players=len(turn.seats)))]
        rounds = (turn._replace(table_round=number) for number in range(1, len(turn.seats)))
        theirs = next(t for t in rounds if {player, other} in map(set, t.boards))
        if theirs == turn:
            return self.why(player)
        fields = {"player": self.name(player), "round": theirs.table_round, "now": turn.table_round}
        if other is None:
            return [self.cite_briefly(Message("explain.berger.rest_later", **fields), player)]
        text = Message("explain.berger.later", other=self.name(other), **fields)
        return [self.cite_briefly(text, player, other)]

    def why_colours(self, game: Game) -> Reason:
        if self._turn is None:
            return reason("colour", "", Message("explain.berger.colours_free"), game.players)
        code = (
            "explain.berger.colours" if self._turn.cycle % 2 else "explain.berger.colours_reversed"
        )
        return self.cite(Message(code, player=self.name(game.white)), *game.players, rule="colour")

    def method(self) -> list[Reason]:
        return super().method() + (self._order(self._turn) if self._turn else [self._no_table()])

    def groups(self) -> list[Group]:
        turn = self._turn
        if turn is None:
            return []
        rows = [
            self._row(a, b)
            for board in turn.boards
            for a, b in (board, board[::-1])
            if a is not None
        ]
        title = Message("explain.berger.heading", round=turn.table_round, seats=len(turn.seats))
        return [Group(title, tuple(rows))]

    @cached_property
    def _turn(self) -> Turn | None:
        return round_robin.next_turn(self.before)

    @cached_property
    def _seats(self) -> dict[int | None, int]:
        return {player: n for n, player in enumerate(self._turn.seats if self._turn else (), 1)}

    def _row(self, player: int, other: int | None) -> GroupRow:
        opponent: Figure = Message("rounds.bye.rest") if other is None else self.name(other)
        return player, {"seat": self._seats[player], "opponent": opponent}

    def _order(self, turn: Turn) -> list[Reason]:
        """Why the table's round isn't the one with this round's own number, if it isn't."""
        if turn.table_round == (self.number - 1) % (len(turn.seats) - 1) + 1:
            return []
        return [self.cite(Message("explain.berger.order", round=turn.table_round))]

    def _met(self, player: int, other: int) -> Reason | None:
        """The reason, if the two have had their game of this cycle, played or forfeited."""
        length = self.before.cycle_length
        for number in range(self.number - (self.number - 1) % length, self.number):
            if self.before.pairings[number - 1].entry(player).opponent == other:
                names = {"player": self.name(player), "other": self.name(other)}
                text = Message("explain.berger.met", round=number, **names)
                return reason("rematch", "", text, (player, other))
        return None

    def _no_table(self) -> Reason:
        text = Message("explain.berger.no_table")
        return reason("schedule", "", text).in_short(shorter(text))


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> RoundRobin:
    return RoundRobin(before)  # only its own pairs can be imposed
