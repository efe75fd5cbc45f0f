"""What an event that lasts months adds: a day for single games, and ratings for each month."""

from collections.abc import Mapping
from typing import NamedTuple

GameKey = tuple[int, int, int]  # the round and the two ids, lower first: colours may be corrected
Month = int  # such as 202611


def game_key(round_number: int, one: int, other: int) -> GameKey:
    return round_number, min(one, other), max(one, other)


def month_of(day: str) -> Month:
    """The month of a stored day, "YYYY/MM/DD"."""
    return int(day[:4] + day[5:7])


def month_text(month: Month) -> str:
    """A month as it is typed and shown: "2026-11"."""
    return f"{month // 100}-{month % 100:02}"


class MonthRating(NamedTuple):
    """What FIDE says of a player from one month on."""

    rating: int | None
    title: str = ""
    k_factor: int | None = None
    source: str = ""  # the kind of list; blank if the rating was typed


class Calendar(NamedTuple):
    days: Mapping[GameKey, str] = {}  # of the games that aren't played on their round's day
    ratings: Mapping[int, Mapping[Month, MonthRating]] = {}  # by player
