"""A knockout in its own terms: the seeds, the bracket and each match so far."""

from collections.abc import Sequence
from functools import cached_property

from abbina.explanation.reasons import Figure, Group, GroupRow, Reason
from abbina.explanation.schedules import FixedSchedule
from abbina.messages import Message
from abbina.model import Game, Round, Tournament
from abbina.model.match_notes import MatchNotes
from abbina.pairing import knockout
from abbina.pairing.knockout.ties import Tie
from abbina.pairing.systems import ForcedPair


class Knockout(FixedSchedule):
    system = "knockout"

    def breaches(self, round_: Round) -> list[Reason]:
        players = (player for game in round_.games for player in game.players)
        return [self._out(player) for player in players if player not in self._ties]

    def why(self, player: int) -> list[Reason]:
        tie = self._ties.get(player)
        if tie is None:
            return [self._out(player)]
        other = next((entrant for entrant in tie.entrants if entrant != player), None)
        fields: dict[str, object] = {"player": self.name(player), "seed": self._seeds[player]}
        if other is None:
            code = "explain.knockout.bye" if tie.round == 1 else "explain.knockout.walkover"
            return [self.cite(Message(code, **fields), player)]
        fields |= {"other": self.name(other), "other_seed": self._seeds[other]}
        size = 2 * len(self._bracket[0])
        if tie.decided:
            kind = "won" if tie.winner == player else "lost"
        elif tie.match:
            kind, fields["count"] = "goes_on", len(tie.match.legs)
        elif tie.third_place:
            kind = "third_place"
        else:
            kind, fields["sum"] = "opening" if tie.round == 1 else "neighbours", size + 1
        cite = self.cite_briefly if kind == "opening" else self.cite
        return [cite(Message(f"explain.knockout.{kind}", **fields), player, other)]

    def why_not(self, player: int, other: int | None) -> list[Reason]:
        out = [p for p in (player, other) if p is not None and p not in self._ties]
        if out:
            return [self._out(out[0])]
        if other is None:
            return [self.cite(Message("explain.knockout.no_bye", player=self.name(player)), player)]
        here, there = self._ties[player], self._ties[other]
        if here is there:
            return self.why(player)
        steps = ((here.position - 1) ^ (there.position - 1)).bit_length()
        code = (
            "explain.knockout.last"
            if len(self._bracket) == here.round
            else "explain.knockout.apart"
        )
        text = Message(code, player=self.name(player), other=self.name(other), count=steps)
        return [self.cite(text, player, other)]

    def why_colours(self, game: Game) -> Reason:
        begun = self._ties[game.white].match
        code = "explain.knockout.alternate" if begun else "explain.knockout.drawn"
        return self.cite(Message(code, player=self.name(game.white)), *game.players, rule="colour")

    def groups(self) -> list[Group]:
        title = Message("explain.knockout.heading", round=self._round, rounds=len(self._bracket))
        return [Group(title, tuple(map(self._row, self._ties)))]

    def _row(self, player: int) -> GroupRow:
        tie = self._ties[player]
        other = [entrant for entrant in tie.entrants if entrant != player]
        opponent: Figure = self.name(other[0]) if other else Message("rounds.bye.rest")
        games = len(tie.match.legs) if tie.match else 0
        figures = {"seed": self._seeds[player], "match": tie.position, "games": games}
        return player, {**figures, "opponent": opponent}

    def _out(self, player: int) -> Reason:
        text = Message("explain.knockout.out", player=self.name(player))
        return self.cite(text, player, rule="eliminated")

    @cached_property
    def _event(self) -> Tournament:
        """The event, marked as a knockout from now on if it began as something else."""
        starts = MatchNotes.of(self.pairing.round).starts
        return knockout.starting_now(self.before) if starts else self.before

    @cached_property
    def _bracket(self) -> list[list[Tie]]:
        return knockout.bracket(self._event)

    @cached_property
    def _round(self) -> int:
        return MatchNotes.of(self.pairing.round).round or 1

    @cached_property
    def _ties(self) -> dict[int, Tie]:
        """Those in the knockout's current round."""
        return {player: tie for tie in self._bracket[self._round - 1] for player in tie.entrants}

    @cached_property
    def _seeds(self) -> dict[int, int]:
        return {player: seed for seed, player in enumerate(knockout.seeds(self._event), 1)}


def explainer(before: Tournament, imposed: Sequence[ForcedPair]) -> Knockout:
    return Knockout(before)  # only its own pairs can be imposed
