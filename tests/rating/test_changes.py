"""Rating changes by the event's speed, and first ratings, against figures worked by hand."""

from dataclasses import replace
from fractions import Fraction

import pytest

from abbina import Player, Tournament
from abbina.model import Details, Game, Result, Round
from abbina.rating.change import first_rating, rating_reports
from abbina.rating.speed import clock_pace
from abbina.reports.crosstable import crosstable
from abbina.standings import rank

SCORES = {"1": ("1", "0"), "=": ("=", "="), "0": ("0", "1")}


def gauntlet(own, opponents, results, clock="", day=""):
    players = [Player(n, n, f"P{n}", r, k_factor=20) for n, r in enumerate([own, *opponents], 1)]
    rounds = [Round((Game(1, n, *map(Result, SCORES[r])),)) for n, r in enumerate(results, 2)]
    details = Details(time_control_code=clock, start_date=day)
    return Tournament(tuple(players), tuple(rounds), details=details)


@pytest.mark.parametrize(
    ("code", "words", "speed", "minutes"),
    [
        ("180+2", "", "blitz", 5),
        ("300+5", "", "blitz", 10),
        ("600+1", "", "rapid", 11),
        ("180", "", None, 3),
        ("3540", "", "rapid", 59),
        ("1800+30", "", "standard", 60),
        ("40/5400+30:1800+30", "3+2", "standard", 150),
        ("60/3000:3600", "", "rapid", 50),
        ("W300-B240", "", None, 4),
        ("", "3 min + 2 sec", "blitz", 5),
        ("", "90' + 30\" a mossa", "standard", 120),
        ("", "15+10", "rapid", 25),
    ],
)
def test_the_time_control_decides_the_speed(code, words, speed, minutes):
    assert clock_pace(Details(time_control_code=code, time_control=words)) == (speed, minutes)


@pytest.mark.parametrize("words", ["", "180+2", "40/90 + 30", "2 ore", "90 min + 30 min", "1h+30s"])
def test_a_time_control_in_doubtful_words_decides_nothing(words):
    assert clock_pace(Details(time_control=words)) is None


@pytest.mark.parametrize(
    ("own", "other", "clock", "day", "change"),
    [
        (2700, 2000, "5400+30", "", "-19.8"),  # the real gap
        (2700, 2000, "180+2", "", None),
        (2000, 2700, "900+10", "", None),
        (2700, 2000, "180+2", "2024/11/30", "-18.4"),
        (2700, 2101, "180+2", "", "-18.4"),  # capped for everyone
        (2600, 2000, "180+2", "", "-18.4"),
        (2400, 2400, "3600+30", "", None),  # too fast for them
        (2399, 2399, "3600+30", "", "-10"),
        (1700, 1800, "3600", "", None),
        (2000, 2000, "180", "", None),
    ],
)
def test_a_loss_costs_what_the_rules_of_its_speed_say(own, other, clock, day, change):
    report = rating_reports(gauntlet(own, [other], "0", clock, day), 2026)[1]
    assert report.change == (change and Fraction(change))


def test_the_arbiter_s_word_gives_the_speed_only_without_a_time_control():
    for clock, change in (("", None), ("5400+30", Fraction("-19.8"))):
        event = replace(gauntlet(2700, [2000], "0", clock), speed="blitz")
        assert rating_reports(event, 2026)[1].change == change


def test_first_ratings():
    assert first_rating([1600] * 5, 6) == 1707
    assert first_rating([2400] * 5, 10) == 2200
    assert first_rating([1600] * 4, 6) is None
    assert first_rating([2000] * 5, 0) is None
    assert first_rating([1400] * 5, 1) is None
    table = crosstable(rank(gauntlet(None, [1600] * 5, "11100")))
    assert (table.columns[-1].key, table.rows[0][-1]) == ("first_rating", 1707)
