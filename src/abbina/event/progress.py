"""Where a section has got to: who is in the next round, what is open, and what comes next."""

from collections.abc import Iterator
from contextlib import suppress
from enum import StrEnum
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.event.homes import is_undivided
from abbina.event.state import Section, Side
from abbina.messages import Message
from abbina.model import Game, Result, Round
from abbina.rating.periods import game_day, is_long, round_day
from abbina.reports.game_places import GamePlace


class OpenGame(NamedTuple):
    round: int
    number: int  # of its board, within the round's games
    game: Game  # between the two teams, if their match has no boards
    place: GamePlace


class Overview(NamedTuple):
    """What the arbiter should see before pairing `round`."""

    round: int
    playing: list[Side]
    out: list[Side]  # withdrawn, or not yet arrived
    byes: list[tuple[Side, Result]]
    new: list[Side]  # about to be paired for the first time, after round 1
    no_shows: list[Side]  # forfeited the last round, and are still in
    not_checked_in: list[Side]  # before round 1, and only once someone has checked in
    missing: list[OpenGame]  # no result yet
    adjourned: list[OpenGame]
    awaited: list[OpenGame]  # those of the last two that should end before the round is paired


class Task(StrEnum):
    ENTER = "enter"  # the players
    DIVIDE = "divide"  # a youth championship's entries, by age band
    CHOOSE = "choose"  # the system and the number of rounds
    LENGTH = "length"  # the number of rounds, which an imported file may lack
    START = "start"
    PAIR = "pair"
    PUBLISH = "publish"
    RESULTS = "results"
    REPORT = "report"


class NextTask(NamedTuple):
    kind: Task
    round: int = 0
    open_boards: int = 0


def overview(section: Section) -> Overview:
    now = section.tournament
    booked = now.booked.get(now.next_round, {})
    everyone = now.competitors.values()
    playing = [player for player in everyone if player.id not in booked]
    paired = set().union(*(round_.paired for round_ in now.pairings))
    last = now.pairings[-1] if now.rounds else Round()
    expected = playing if not paired and section.checking_in else []
    open_games = [one for number in range(1, now.next_round) for one in _open_in(section, number)]
    missing = [one for one in open_games if one.game.white_result is Result.PENDING]
    away = [(player, booked[player.id]) for player in everyone if player.id in booked]
    return Overview(
        now.next_round,
        playing,
        out=[player for player, kind in away if kind is Result.ABSENT],
        byes=[(player, kind) for player, kind in away if kind is not Result.ABSENT],
        new=[p for p in playing if p.id not in paired and now.rounds and now.format.swiss],
        no_shows=[p for p in playing if last.entry(p.id).result is Result.FORFEIT_LOSS],
        not_checked_in=[player for player in expected if player.id not in section.present],
        missing=missing,
        adjourned=[one for one in open_games if one.game.white_result is Result.ADJOURNED],
        # Only a knockout can't take an adjourned game for a draw.
        awaited=open_games if now.format.knockout else missing,
    )


def _open_in(section: Section, number: int) -> Iterator[OpenGame]:
    now = section.tournament
    for board, game in enumerate(now.round(number).games, 1):
        if not game.finished:
            yield OpenGame(number, board, game, section.places(number)[board - 1])
    for match, score in enumerate(now.contest.scores[number - 1] if now.format.teams else (), 1):
        if score.pending and not score.boards:
            teams = score.match.teams
            yield OpenGame(number, match, Game(*teams), GamePlace(match, 0, teams))


def begun(section: Section, number: int) -> set[int]:
    """The competitors who have a result from play in a round. A forfeit is none."""
    if not 1 <= number <= section.published:
        return set()
    round_ = section.round(number)
    return {team for match in round_.matches if match.score for team in match.teams} | {
        side
        for game, place in zip(round_.games, section.places(number), strict=True)
        if game.played and game.white_result is not Result.PENDING
        for side in place.sides
    }


def is_waiting(section: Section, number: int) -> bool:
    """Whether a published round has a game or a match without a result."""
    pairs = section.tournament.pairings[number - 1].games
    return any(game.white_result is Result.PENDING for game in pairs)


def all_paired(section: Section) -> bool:
    """Whether the last round has been published."""
    if section.format.knockout and section.published:
        from abbina.pairing.knockout import bracket

        with suppress(InputError):  # imported games may fit no bracket
            return all(tie.decided for row in bracket(section.tournament) for tie in row)
    return section.published == section.planned


def is_over(section: Section) -> bool:
    """Whether every game has been paired, and has ended or been adjourned."""
    return all_paired(section) and not overview(section).missing


def next_task(section: Section) -> NextTask:
    seen, done = overview(section), all_paired(section)
    if len(section.entrants) < 2:
        return NextTask(Task.ENTER)
    if is_undivided(section) and not section.draft:
        return NextTask(Task.DIVIDE)
    if section.format.swiss and not section.planned:
        return NextTask(Task.LENGTH if section.published else Task.CHOOSE)
    if section.draft:
        return NextTask(Task.PUBLISH, seen.round)
    if waiting := _due(section, seen.awaited) or (seen.adjourned if done else []):
        number = waiting[0].round
        return NextTask(Task.RESULTS, number, sum(game.round == number for game in waiting))
    if done:
        return NextTask(Task.REPORT)
    return NextTask(Task.PAIR if section.published else Task.START, seen.round, len(seen.awaited))


def _due(section: Section, games: list[OpenGame]) -> list[OpenGame]:
    """The games that come before the next round, in their days' order: not those put off past it.

    Only a round robin can go on without a result.
    """
    now = section.tournament
    if not (now.format.round_robin and now.calendar.days):
        return games

    def day(one: OpenGame) -> str:
        return game_day(now, one.round, *one.game.players) or ""

    following = None if all_paired(section) else round_day(now, now.next_round)
    moved = (one for one in games if day(one) != round_day(now, one.round))
    later = [one for one in moved if following and day(one) >= following]
    return sorted((one for one in games if one not in later), key=day)


def round_to_pair(section: Section) -> int:
    """The round that "pair" means: the next, unless the last one published is still to be played.

    Once play has begun, a Swiss or a knockout says what is missing. A round robin could be
    paired on regardless, but is published ahead only on request.
    """
    last = section.published
    waiting = any(one.round == last for one in _due(section, overview(section).missing))
    stays = waiting and (not begun(section, last) or section.format.round_robin)
    return section.published if stays else section.published + 1


def round_on_show(section: Section) -> int:
    """The round for the hall and the printer: the last one published.

    A long round robin may be published far ahead, for one game that was brought forward. It shows
    its first round that is still mostly to be played.
    """
    now = section.tournament
    if now.format.round_robin and is_long(now):
        for number, round_ in enumerate(now.pairings, 1):
            if 2 * sum(game.finished for game in round_.games) < len(round_.games):
                return number
    return section.published


def require_coming_round(section: Section, number: int) -> None:
    first, last = section.published + 1, section.planned or limits.ROUNDS
    if first > last:
        raise InputError(Message("action.no_rounds_left"))
    if not first <= number <= last:
        raise InputError(Message("action.not_coming", round=number, first=first, last=last))
