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
    return rounds_by_team(tournament)[team]


def rounds_by_team(tournament: Tournament) -> dict[int, list[TeamRound]]:
    rounds: dict[int, list[TeamRound]] = {team: [] for team in tournament.competitors}
    for number, paired in enumerate(tournament.pairings, 1):
        matches = zip(paired.games, matches_of(tournament, number), strict=True)
        playing = {team: match for game, match in matches for team in game.players}
        for team, own in rounds.items():
            bye = None if team in playing else bye_name(paired.byes.get(team, Result.ABSENT))
            own.append(TeamRound(number, playing.get(team), bye))
    return rounds
