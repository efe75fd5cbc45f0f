"""Dates as people write them are read rightly, or shown to be in doubt."""

from datetime import date

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from abbina.model.dates import Order, day_first, month_comes_first, read_day, readings, stored


@pytest.mark.parametrize(
    "text",
    [
        "2026/10/23",
        "2026-10-23T09:30:00Z",
        "23.10.2026",
        "10/23/2026 9:30",
        "23 ottobre 2026",
        "23. Okt. 2026",
        "October 23rd, 2026",
        "23 de outubro de 2026",
        "20261023",
        "23102026",
    ],
)
def test_a_date_with_one_meaning_has_one_reading(text):
    assert list(readings(text).values()) == [date(2026, 10, 23)]


@pytest.mark.parametrize(
    "text", ["", "2026", "31/02/2026", "2026/00/00", "1/2/3", "soon", "1 2 3 4", "٢٠٢٦/١/١"]
)
def test_what_is_no_day_has_no_reading(text):
    assert read_day(text) is None


def test_a_doubtful_date_has_every_reading():
    assert readings("26.05.02") == {
        Order.DAY_FIRST: date(2002, 5, 26),
        Order.YEAR_FIRST: date(2026, 5, 2),
    }
    assert read_day("03/10/2026") == date(2026, 10, 3)
    assert read_day("03/10/2026", Order.MONTH_FIRST) == date(2026, 3, 10)
    assert read_day("3/10/25", latest_year=2023) == date(1925, 10, 3)


def test_a_column_shows_its_order_or_leaves_it_in_doubt():
    assert month_comes_first(["3/10/2001", "10/23/1999"]) is True
    assert month_comes_first(["3/10/2001", "23/10/1999"]) is False
    assert month_comes_first(["3/10/2001", "May 4, 1999"]) is None
    assert month_comes_first(["2001-10-03", "5/5/1999", "1987"]) is False


@settings(derandomize=True, max_examples=50, deadline=None)
@given(st.dates(date(1900, 1, 1), date(2099, 12, 31)))
def test_a_day_is_read_back_as_stored_and_as_shown(day):
    assert read_day(stored(day)) == read_day(day_first(stored(day))) == day
