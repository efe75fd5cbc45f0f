"""The rating periods of an event. One that lasts over 30 days is rated month by month (B.02, 9)."""

from contextlib import suppress
from dataclasses import replace
from datetime import date

from abbina.model import Player, Tournament
from abbina.model.calendar import Month, game_key, month_after, month_in, month_of
from abbina.model.dates import is_day

_MOST_DAYS = 30


def span(tournament: Tournament) -> tuple[date, date] | None:
    """The first and the last day that the event names, those of single games included."""
    details, days = tournament.details, []
    stated = details.start_date, details.end_date, *details.round_dates
    for text in filter(is_day, (*stated, *tournament.calendar.days.values())):
        with suppress(ValueError):  # a file may have "2026/00/00"
            days.append(date.fromisoformat(text.replace("/", "-")))
    return (min(days), max(days)) if days else None


def is_long(tournament: Tournament) -> bool:
    days = span(tournament)
    return days is not None and (days[1] - days[0]).days + 1 > _MOST_DAYS


def is_rated_monthly(tournament: Tournament) -> bool:
    """Whether the event has a calendar and a report for each month. One of matches has neither."""
    return is_long(tournament) and not tournament.format.by_matches


def months(tournament: Tournament) -> list[Month]:
    """Every month from the event's first to its last."""
    found = [day.year * 100 + day.month for day in span(tournament) or ()]
    if not found:
        return []
    every = found[:1]
    while every[-1] < found[-1]:
        every.append(month_after(every[-1]))
    return every


def round_day(tournament: Tournament, number: int) -> str | None:
    days = tournament.details.round_dates[number - 1 : number]
    return days[0] if days and is_day(days[0]) else None


def game_day(tournament: Tournament, number: int, one: int, other: int) -> str | None:
    """The day of a game: its own, or else its round's."""
    own = tournament.calendar.days.get(game_key(number, one, other))
    return own or round_day(tournament, number)


def game_month(tournament: Tournament, number: int, one: int, other: int) -> Month | None:
    day = game_day(tournament, number, one, other)
    return month_of(day) if day else None


def as_listed(tournament: Tournament, id: int, month: Month | None) -> Player:
    """A player with the rating, title and K of that month, or else the latest before it."""
    player, later = tournament.by_id[id], tournament.calendar.ratings.get(id)
    if not later or not month or not (known := [m for m in later if m <= month]):
        return player
    rating, title, k_factor, _ = later[max(known)]
    return replace(player, rating=rating, title=title, k_factor=k_factor)


class TiebreakRatings:
    """The ratings that the tie-breaks use: the first ones, a chosen month's, or each game's."""

    def __init__(self, tournament: Tournament) -> None:
        self._now, choice = tournament, tournament.option("tiebreak-rating")
        self.by_game, self.month = choice == "each", month_in(choice)

    def own(self, id: int) -> int | None:
        return as_listed(self._now, id, self.month).rating

    def met(self, number: int, player: int, opponent: int) -> int | None:
        """The opponent's rating in the player's game of that round."""
        if not self.by_game:
            return self.own(opponent)
        month = game_month(self._now, number, player, opponent)
        return as_listed(self._now, opponent, month).rating or self.own(opponent)
