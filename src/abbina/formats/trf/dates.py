"""Dates as report files have them, where a year may stand alone or be padded with zeros."""

import re

from abbina.model.dates import Order, is_day, read_day, readings, stored

_YEAR_ONLY = re.compile(r"([0-9]{4})(?:[-/., ]+00?){2}|(?:00?[-/., ]+){2}([0-9]{4})")
_NO_DAY = re.compile(r"([0-9]{4})[-/.](0[1-9]|1[0-2])[-/.]00")


def normal_date(text: str, *, month_first: bool = False) -> str:
    """The date as YYYY/MM/DD, or YYYY where only that is known. Other text stays as it is."""
    if not text:
        return ""
    if year := _YEAR_ONLY.fullmatch(text):
        text = year[1] or year[2]
    if len(text) <= 4:
        return text if text.strip("0") else ""
    if month := _NO_DAY.fullmatch(text):
        return f"{month[1]}/{month[2]}/00"
    if is_day(text) or not re.search("[0-9]{4}", text):  # two digits leave the year's place open
        return text
    day = read_day(text, Order.MONTH_FIRST if month_first else Order.DAY_FIRST)
    return stored(day) if day else text


def round_date(text: str, start_date: str) -> str:
    """A date of record 132. FIDE asks for YY/MM/DD, but some programs turn it round."""
    if re.search("[0-9]{4}", text):
        return normal_date(text)
    year = int(start_date[:4]) if is_day(start_date) else None
    found = readings(text, year + 50) if year else readings(text, 2099)
    days = [found[o] for o in (Order.YEAR_FIRST, Order.DAY_FIRST) if o in found]
    fitting = [day for day in days if year and day.year - year in (0, 1)]
    return stored((fitting or days)[0]) if days else normal_date(text)
