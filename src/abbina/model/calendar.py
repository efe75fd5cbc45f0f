"""What an event that lasts months adds: a day for single games, and ratings for each month."""

import re
from collections.abc import Mapping
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message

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


def month_in(text: str) -> Month | None:
    """The month that is typed as "2026-11" or "11/2026", if it is one."""
    found = re.fullmatch("([0-9]{1,4})[-/.]([0-9]{1,4})", text.strip())
    number, year = sorted(map(int, found.groups())) if found else (0, 0)
    return year * 100 + number if 1 <= number <= 12 and year >= 1900 else None


def read_month(text: str) -> Month:
    if (month := month_in(text)) is None:
        raise InputError(Message("long.bad_month", text=" ".join(text[:20].split())))
    return month


def month_after(month: Month) -> Month:
    return month + 1 if month % 100 < 12 else month + 89


class MonthRating(NamedTuple):
    """What FIDE says of a player from one month on."""

    rating: int | None
    title: str = ""
    k_factor: int | None = None
    source: str = ""  # the kind of list; blank if the rating was typed


class Calendar(NamedTuple):
    days: Mapping[GameKey, str] = {}  # of the games that aren't played on their round's day
    ratings: Mapping[int, Mapping[Month, MonthRating]] = {}  # by player
