"""What a report file of teams, or of two games a round, needs beyond a plain one's import."""

from dataclasses import replace

from abbina.errors import InputError
from abbina.event import saved
from abbina.event.change import Edit
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Game, Result, Round, Tournament, teams
from abbina.model.format import format_of
from abbina.pairing import System


def with_own_ids(tournament: Tournament) -> Tournament:
    """The tournament with each player's number as their id, and the teams' ids after those."""
    last = max((player.number for player in tournament.players), default=0)
    shifted = tuple(replace(team, number=team.number + last) for team in tournament.teams)
    return replace(tournament, teams=shifted).with_numbers_as_ids()


def require_kind(tournament: Tournament, system: System) -> None:
    """A system that is asked for must be one for the file's kind of event."""
    was, now = tournament.format, format_of(system.name)
    if was.teams != now.teams or (was.games != now.games and tournament.rounds):
        raise InputError(Message("matches.other_kind", system=system.title))
    members = {id for team in tournament.teams for id in team.roster}
    if was.teams and (loose := [p for p in tournament.players if p.id not in members]):
        raise InputError(Message("matches.in_no_team", players=loose[:5]))


def put_rounds(edit: Edit, tournament: Tournament) -> None:
    for number, round_ in enumerate(tournament.rounds, 1):
        edit.put(saved.ROUND[number], tournament.pairings[number - 1])
        set_aside: set[int | None] = set()  # the players of matches that weren't played by board
        for match in round_.matches:
            key = number, *match.teams
            for team, line_up in zip(match.teams, match.line_ups, strict=True):
                edit.put(saved.LINE_UP[number, team], line_up or None)
            if match.absent:
                first, second = (
                    Result.FORFEIT_LOSS if team in match.absent else Result.FORFEIT_WIN
                    for team in match.teams
                )
                edit.put(saved.RESULT[key], (first, second))
            edit.put(saved.SCORE[key], None if match.absent else match.score)
            if match.absent or match.score:
                set_aside.update(*match.line_ups)
        _put_games(edit, tournament, number, [g for g in round_.games if g.white not in set_aside])


def _put_games(edit: Edit, tournament: Tournament, number: int, games: list[Game]) -> None:
    matches, rules = tournament.round(number).matches, tournament.contest.rules
    due = {game.players for match in matches for game in teams.games_of(match, rules)}
    for game in games:
        edit.put(saved.RESULT[number, game.white, game.black], game.results)
        if matches and game.players not in due:
            edit.put(saved.TURNED[number, game.black, game.white], True)


def require_whole(section: Section, tournament: Tournament) -> None:
    """Refuse a file whose games wouldn't all come back from the saved event as they are."""

    def played(round_: Round) -> list[object]:
        return [*sorted((game.players, game.results) for game in round_.games if game.played)]

    for number, round_ in enumerate(tournament.rounds, 1):
        if played(round_) != played(section.round(number)):
            raise InputError(Message("matches.odd_round", round=number))
