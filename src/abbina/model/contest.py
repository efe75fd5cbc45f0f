"""An event of matches, seen as a contest between its competitors: teams, or players who meet twice.

Pairing and tie-breaks read its ledgers, in which each match is one game.
"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from abbina.model import double_rounds, teams
from abbina.model.format import Format
from abbina.model.ledger import Competitor, Ledger
from abbina.model.rounds import Game, Round
from abbina.model.scoring import Adjustment, Scoring
from abbina.model.teams import GAME_POINTS, MATCH_POINTS, MatchScore, TeamRules

Corrections = Mapping[tuple[int, int, int], Game]  # as in `Tournament.rated_as`


@dataclass(frozen=True)
class Contest:
    format: Format
    competitors: Mapping[int, Competitor]
    rounds: Sequence[Round]
    per_game: Scoring
    options: Mapping[str, str]
    adjustments: Sequence[Adjustment]
    match_adjustments: Sequence[Adjustment]
    steps: Sequence[Fraction]  # virtual points, which a ledger's unit must divide

    @cached_property
    def rules(self) -> TeamRules:
        return TeamRules.of(self.options, self.per_game)

    @cached_property
    def scores(self) -> Sequence[Sequence[MatchScore]]:
        """How every team match stands, round by round."""
        return [teams.score_matches(round_, self.rules) for round_ in self.rounds]

    @cached_property
    def pairings(self) -> tuple[Round, ...]:
        if self.format.teams:
            return tuple(map(teams.as_paired, self.rounds, self.scores))
        return tuple(map(self.as_paired, self.rounds))

    def as_paired(self, round_: Round) -> Round:
        """The round with one `Game` for each match. One that is so already stays as it is."""
        if self.format.teams:
            if not round_.matches and not round_.team_byes:
                return round_
            return teams.as_paired(round_, teams.score_matches(round_, self.rules))
        return double_rounds.as_paired(round_, self.per_game)

    def as_played(self, paired: Round) -> Round:
        """The reverse of `as_paired`, for a round that has just been paired."""
        return (teams.as_played if self.format.teams else double_rounds.as_played)(paired)

    @property
    def scale(self) -> Scoring:
        """What a whole round is worth in the score that pairs and ranks."""
        if self.format.teams:
            return self.rules.scales[self.rules.primary]
        return double_rounds.match_scale(self.per_game, self.format)

    @cached_property
    def ledger(self) -> Ledger:
        """The ledger of the score that pairs and ranks."""
        if self.format.teams:
            return self.ledger_of(self.rules.primary)
        points = [double_rounds.points_of(round_, self.per_game) for round_ in self.rounds]
        return self._ledger(self.scale, points, self.adjustments)

    def ledger_of(self, score: str) -> Ledger:
        """The teams' ledger in `MATCH_POINTS` or `GAME_POINTS`. A pending match pays nothing."""
        return self._match_points if score == MATCH_POINTS else self._game_points

    @cached_property
    def _match_points(self) -> Ledger:
        points = self._by_team("match_points")
        return self._ledger(self.rules.scales[MATCH_POINTS], points, self.match_adjustments)

    @cached_property
    def _game_points(self) -> Ledger:
        points = self._by_team("game_points")
        return self._ledger(self.rules.scales[GAME_POINTS], points, self.adjustments)

    def _by_team(self, field: str) -> list[dict[int, Fraction]]:
        return [
            {
                team: points
                for score in scores
                if not score.pending
                for team, points in zip(score.match.teams, getattr(score, field), strict=True)
            }
            for scores in self.scores
        ]

    def _ledger(
        self, scale: Scoring, points: list[dict[int, Fraction]], given: Sequence[Adjustment]
    ) -> Ledger:
        paid = dict(enumerate(points, 1))
        bonuses: dict[int, dict[int, Fraction]] = {number: {} for number in paid}
        for adjustment in given:
            named = self.competitors.keys() if adjustment.players is None else adjustment.players
            for number in (n for n in paid if adjustment.round in (None, n)):
                for id in (id for id in named if id in self.competitors):
                    if adjustment.result is None:
                        bonuses[number][id] = bonuses[number].get(id, 0) + adjustment.points
                    elif adjustment.result is self.pairings[number - 1].entry(id).result:
                        paid[number][id] = adjustment.points
        everyone = self.competitors.values()
        return Ledger(
            everyone, self.pairings, scale, points=paid, bonuses=bonuses, steps=self.steps
        )

    def players_rounds(self, rated_as: Corrections) -> tuple[tuple[Round, ...], Corrections]:
        """The rounds with one game for each player, and the corrections numbered to match."""
        rounds: list[Round] = []
        moved = {}
        for number, round_ in enumerate(self.rounds, 1):
            if self.format.teams:
                legs = teams.players_rounds(round_, self.scores[number - 1])
            else:
                legs = double_rounds.players_rounds(round_, self.format)
            for leg in legs:
                rounds.append(leg)
                for game in leg.games if rated_as else ():
                    if corrected := rated_as.get((number, *game.players)):
                        moved[len(rounds), *game.players] = corrected
        return tuple(rounds), moved
