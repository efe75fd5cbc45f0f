"""The day of each game of a long event: games put off or brought forward, and those overdue."""

from contextlib import suppress
from datetime import date
from typing import NamedTuple

from abbina.errors import AbbinaError, InputError
from abbina.event import results, rounds, saved
from abbina.event.change import Change, Edit
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Game, Player, Tournament, values
from abbina.model.calendar import GameKey, game_key, month_text
from abbina.model.dates import day_first, is_day, stored
from abbina.pairing import pair
from abbina.rating.periods import game_day, round_day


class Fixture(NamedTuple):
    """A game in the calendar."""

    round: int
    board: int
    game: Game
    white: Player
    black: Player
    day: str | None
    usual_day: str | None  # its round's
    deadline: str | None  # the next round's day in a Swiss, and otherwise the event's end

    @property
    def key(self) -> GameKey:
        return game_key(self.round, *self.game.players)

    @property
    def words(self) -> Message:
        return Message("long.game", round=self.round, white=self.white, black=self.black)

    def overdue(self, today: date) -> bool:
        return not self.game.finished and self.day is not None and self.day < stored(today)


def fixtures(section: Section) -> list[Fixture]:
    """The published games. A round robin that has begun also has all those still to come."""
    require_single_games(section)
    now = section.tournament
    with suppress(AbbinaError):  # imported games may fit no schedule
        while now.format.round_robin and 1 < now.next_round <= (now.total_rounds or 0):
            now = now.with_round(pair(now).round)
    return [
        Fixture(
            number,
            board,
            game,
            now.by_id[game.white],
            now.by_id[game.black],
            game_day(now, number, *game.players),
            round_day(now, number),
            _deadline(now, number),
        )
        for number, round_ in enumerate(now.rounds, 1)
        for board, game in enumerate(round_.games, 1)
    ]


def overdue(section: Section, today: date) -> list[Fixture]:
    """The games whose day has passed without a result, the oldest first."""
    late = (one for one in fixtures(section) if one.overdue(today))
    return sorted(late, key=lambda one: one.day or "")


def at_board(section: Section, number: int, board: int) -> Fixture:
    games = [one for one in fixtures(section) if one.round == number]
    if not games:
        raise InputError(Message("long.not_paired", round=number))
    if not 1 <= board <= len(games):
        raise InputError(Message("action.no_board", round=number, board=board, last=len(games)))
    return games[board - 1]


def arrange(section: Section, number: int, board: int, day: str, result: str = "") -> Change:
    """Give a game its own day or, with a blank, its round's. It may get its result too.

    A result in a round robin's later round publishes the rounds up to that one.
    """
    edit, one = Edit.of(section), at_board(section, number, board)
    own = values.parsed(Message("long.day"), values.day, day)
    edit.put(saved.GAME_DAY[one.key], None if own == one.usual_day else own, said=True)
    edit.relies_on += [saved.ROUND[number], saved.NUMBERS]
    when = own or one.usual_day
    if result:
        for ahead in range(section.published + 1, number + 1):
            edit.include(published := rounds.publish(edit.section, ahead))
            edit.tell(published.summary, saved.ROUND[ahead])
        edit.include(entered := results.enter(edit.section, {board: result}, number))
        edit.tell(entered.summary, saved.RESULT[number, one.game.white, one.game.black])
    if when and when != one.day:
        _advise(edit, one, when, still_open=not (one.game.finished or result))
    both = [one.white, one.black]
    summary = Message("long.did.day", round=number, players=both, day=day_first(when or "–"))
    return edit.done("day", summary)


def require_single_games(section: Section) -> None:
    if section.format.by_matches:
        raise InputError(Message("long.not_for_matches"))


def _deadline(now: Tournament, number: int) -> str | None:
    following = None if now.format.round_robin else round_day(now, number + 1)
    return following or (now.details.end_date if is_day(now.details.end_date) else None)


def _advise(edit: Edit, one: Fixture, day: str, *, still_open: bool) -> None:
    section = edit.section
    start, end = section.details.start_date, section.details.end_date
    if (is_day(start) and day < start) or (is_day(end) and day > end):
        edit.advise("long.outside", day=day_first(day))
    elif still_open and one.deadline and day > one.deadline:
        code = "long.past_next_round" if section.format.swiss else "long.holds_up"
        edit.advise(code, round=one.round + 1, day=day_first(one.deadline))
    for month, games in section.all(saved.SENT).items():
        if one.key in games:
            edit.advise("long.stays_in_report", month=month_text(month))
