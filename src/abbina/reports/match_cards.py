"""One competitor's matches, round by round: a team's, a team player's, or both games of a pair."""

from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Result, Tournament
from abbina.reports.match_sheets import PostedMatch, matches_of
from abbina.reports.pairings import bye_name


class TeamRound(NamedTuple):
    number: int
    match: PostedMatch | None
    bye: Message | None  # what the team had in place of a match


def team_rounds(tournament: Tournament, team: int) -> list[TeamRound]:
    rounds = []
    for number, paired in enumerate(tournament.pairings, 1):
        at = next((at for at, game in enumerate(paired.games) if team in game.players), None)
        if at is None:
            rounds.append(TeamRound(number, None, bye_name(paired.byes.get(team, Result.ABSENT))))
        else:
            rounds.append(TeamRound(number, matches_of(tournament, number)[at], None))
    return rounds
