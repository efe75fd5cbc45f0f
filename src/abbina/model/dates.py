"""Dates as people and programs write them. The model keeps a day as text, "YYYY/MM/DD"."""

from __future__ import annotations

import re
from collections.abc import Iterable
from contextlib import suppress
from enum import Enum
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # a report file's dates are mostly in the model's form already
    from datetime import date


class Order(Enum):
    """The ways to order a date's parts, each with its pattern for `strptime`."""

    DAY_FIRST = "%d %m %Y"
    YEAR_FIRST = "%Y %m %d"
    MONTH_FIRST = "%m %d %Y"


# How each month's name starts in English, Italian, German, Spanish and Portuguese.
_MONTHS = (
    "jan gen jän ene", "feb fev", "mar mär mrz", "apr abr", "may mag mai", "jun giu", "jul lug",
    "aug ago", "sep set", "oct ott okt out", "nov", "dec dic dez",
)  # fmt: skip
_MONTH_NUMBERS = {start: str(n) for n, starts in enumerate(_MONTHS, 1) for start in starts.split()}
_TIME_OF_DAY = r"[T ,]+[0-9]{1,2}:[0-9]{2}.*"
_PART = r"[0-9]+|[^\W\d_]{3,}"
_LONGEST = 60  # characters


def readings(text: str, latest_year: int = 2068) -> dict[Order, date]:
    """Every real day that a text can mean, by the order that gives it, the Italian one first.

    "03/10/2026" has two readings, and "26.05.02" three. A year of two digits is the last such
    year up to `latest_year`. A time of day after the date is passed over.
    """
    from datetime import datetime

    found = {}
    for order in Order:
        if parts := _parts(text, order):
            at = order.value.split().index("%Y")
            if len(parts[at]) == 2:
                parts[at] = str(latest_year - (latest_year - int(parts[at])) % 100)
            with suppress(ValueError):
                found[order] = datetime.strptime(" ".join(parts), order.value).date()
    return found


def _parts(text: str, order: Order) -> list[str] | None:
    """A date's three numbers, if the text can have them in this order."""
    if len(text) > _LONGEST:
        return None
    words = re.findall(_PART, re.sub(_TIME_OF_DAY, "", text).lower())
    if len(words) == 1 and len(digits := words[0]) == 8 and digits.isdigit():
        if order is Order.YEAR_FIRST:
            words = [digits[:4], digits[4:6], digits[6:]]
        else:
            words = [digits[:2], digits[2:4], digits[4:]]
        return words if max(words, key=len)[:2] in ("19", "20") else None
    if len(words) != 3:
        return None
    month = order.value.split().index("%m")
    words[month] = _MONTH_NUMBERS.get(words[month][:3], words[month])
    return words if all(word.isascii() and word.isdigit() for word in words) else None


def read_day(text: str, order: Order = Order.DAY_FIRST, latest_year: int = 2068) -> date | None:
    """The day that a text means: in that order if it can be read so, or else in the next one."""
    found = readings(text, latest_year)
    return found.get(order) or next(iter(found.values()), None)


def month_comes_first(texts: Iterable[str]) -> bool | None:
    """Whether most of these dates are in the American order; None if they leave that in doubt."""
    votes, in_doubt = 0, False
    for text in set(texts):
        found = readings(text)
        ours, theirs = found.get(Order.DAY_FIRST), found.get(Order.MONTH_FIRST)
        if not re.search(r"[^\W\d_]{3}", text):  # a month's name says nothing of the other dates
            votes += (ours is None) - (theirs is None)
            in_doubt |= ours != theirs
    return None if in_doubt and not votes else votes > 0


def stored(day: date) -> str:
    """A day as the model and the TRF have it."""
    return day.isoformat().replace("-", "/")


def is_day(text: str) -> bool:
    """Whether the model's text is a whole date, rather than a year or words."""
    return re.fullmatch("[0-9]{4}/[0-9]{2}/[0-9]{2}", text) is not None


def day_first(text: str) -> str:
    """A stored date as people write it. A year alone, or anything else, stays as it is."""
    found = re.fullmatch("([0-9]{4})[-/]([0-9]{2})[-/]([0-9]{2})", text)
    return "/".join(reversed(found.groups())) if found else text
