"""Who belongs to a group, a prize list or a circuit's list."""

from fractions import Fraction

import pytest

from abbina import InputError, parse_prize_rules
from abbina.model import Player
from abbina.standings.divisions import Bands, divide
from abbina.standings.membership import Membership
from abbina.standings.prize_rules import PrizeList, Sharing


def player(**details):
    return Player(1, 1, "Rossi, Ada", **details)


def years_admitted(who):
    return [y for y in range(1950, 2027) if not who.obstacle(player(birth=str(y)), None, 2026)]


def prize(conditions):
    return parse_prize_rules(f'[[prize]]\nname = "A"\nitems = ["Cup"]\n{conditions}').lists[0]


def test_a_band_has_its_own_years_while_under_admits_the_younger_too():
    assert years_admitted(prize('band = "U12"')) == years_admitted(prize("band = 12"))
    assert years_admitted(prize('band = "u12"')) == [2014, 2015]
    assert years_admitted(prize("under = 12")) == list(range(2014, 2027))
    assert years_admitted(Membership(band="U8")) == list(range(2018, 2027))
    assert years_admitted(prize('band = "50+"')) == list(range(1962, 1977))
    assert years_admitted(Membership(band="S65")) == list(range(1950, 1962))


@pytest.mark.parametrize(
    ("conditions", "said"),
    [('band = "U11"', "line 4.*band must be"), ('band = "U12"\nunder = 9', "line 5.*nobody")],
)
def test_a_band_that_cannot_be_is_refused_at_its_line(conditions, said):
    with pytest.raises(InputError, match=said):
        prize(conditions)


def test_a_prize_list_takes_its_conditions_after_its_prizes():
    prizes = PrizeList("A", (Fraction(5),), (), Sharing.HORT, False, 3, 1400, 1599, None, 16)
    assert (prizes.minimum_entrants, prizes.rating_min, prizes.under) == (3, 1400, 16)


@pytest.mark.parametrize("bands", [Bands(), Bands((9, 13, 20), (60,), (1500,)), Bands((), (), ())])
def test_every_age_and_rating_is_in_exactly_one_group(bands):
    groups = divide(("age", "rating"), bands=bands)
    for born in range(1955, 2024):
        for rating in (None, 1499, 1500, 1599, 1600, 2199, 2200):
            one = player(birth=str(born), rating=rating)
            assert sum(not group.who.obstacle(one, rating, 2026) for group in groups) == 1


def test_a_club_is_one_group_however_it_is_spelt():
    clubs = ["Città di Lecce", "citta di  lecce", "Città di Lecce", "", "Bari"]
    groups = divide(["club"], [player(club=club) for club in clubs])
    assert [group.key for group in groups] == ["Bari", "Città di Lecce"]
