"""The tables of a long event: its games by day, its reports, and its ratings by month."""

from collections.abc import Sequence
from datetime import date

from abbina.event import months
from abbina.event.game_days import Fixture
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model.calendar import month_text
from abbina.model.results import result_text
from abbina.rating import periods
from abbina.reports.cells import titled
from abbina.reports.table import Column, Table

_NUMBERS = ("round", "board", "number", "games", "waiting")


def state(one: Fixture, today: date) -> Message | None:
    """What sets a game apart from the rest of its round."""
    if one.overdue(today):
        return Message("long.state.overdue")
    if one.day and one.usual_day and one.day != one.usual_day:
        return Message("long.state.later" if one.day > one.usual_day else "long.state.earlier")
    return None


def games_table(section: Section, games: Sequence[Fixture], title: Message, today: date) -> Table:
    rows = tuple(
        (
            *(one.round, one.board, one.white.name, one.black.name),
            result_text(one.game.results) if one.game.finished else None,
            *(_day(one.day), None if one.game.finished else _day(one.deadline), state(one, today)),
        )
        for one in games
    )
    columns = _columns("round", "board", "white", "black", "result", "date", "deadline", "state")
    notes = () if rows else (Message("long.none"),)
    return Table(titled(section.tournament, title), columns, rows, notes)


def periods_table(section: Section) -> Table:
    rows = tuple(
        (
            month_text(period.month),
            ", ".join(map(str, sorted({one.round for one in (*period.games, *period.waiting)}))),
            *(len(period.games), len(period.waiting)),
            Message("long.state.sent" if period.sent else "long.state.due"),
        )
        for period in months.all_periods(section)
    )
    title = titled(section.tournament, Message("long.periods"))
    columns = _columns("month", "rounds", "games", "waiting", "report")
    return Table(title, columns, rows, tuple(months.cautions(section)))


def ratings_table(section: Section) -> Table:
    """Each player's first rating, and the one in force in each month that has news."""
    now = section.tournament
    later = sorted({month for some in now.calendar.ratings.values() for month in some})
    rows = tuple(
        (p.number, p.name, p.rating, *(periods.as_listed(now, p.id, m).rating for m in later))
        for p in now.players
    )
    first = Column("rating", Message("long.column.first"), True)
    by_month = (Column(name, name, True) for name in map(month_text, later))
    columns = *_columns("number", "name"), first, *by_month
    return Table(titled(now, Message("long.ratings")), columns, rows)


def _columns(*keys: str) -> tuple[Column, ...]:
    return tuple(Column(key, Message(f"long.column.{key}"), key in _NUMBERS) for key in keys)


def _day(day: str | None) -> str | None:
    return day and day.replace("/", "-")
