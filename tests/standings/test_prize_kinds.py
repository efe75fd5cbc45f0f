"""Shares of the takings, special prizes, medals, and diplomas."""

from fractions import Fraction
from random import Random

import pytest

from abbina.errors import InputError
from abbina.formats.prizes import parse_prize_rules
from abbina.reports.diplomas import diplomas, honours, ordinal
from abbina.reports.prizes import passed_over_table, player_table, prizes_table, receipts_table
from abbina.reports.render import render
from abbina.standings import rank
from abbina.standings.prizes import allot
from tests.corpus import ROOT
from tests.standings.events import event, random_event

# P1 is rated 2000, and each of the others 100 less. The standings are 1, 2, 3 ... 10.
TEN = event("1-6:1 2-7:1 3-8:1 4-9:1 5-10:1")
# They end 5 (2 points), 1 (1½), 2 and 3 (1), 6 (½), 4.
UPSETS = event("1-4:1 2-5:0 3-6:1", "1-6:= 5-3:1 2-4:1")


def allotted(tournament, top, *lists):
    named = zip("ABCDEF", lists, strict=False)
    text = "".join(f"\n[[prize]]\nname = '{name}'\n{keys}" for name, keys in named)
    return allot(rank(tournament, "TPN"), parse_prize_rules(f"year = 2026\n{top}{text}"))


def paid(allotment):
    return [(a.prizes.name, a.row.player.id, a.item or float(a.money)) for a in allotment.awards]


def amounts(allotment):
    return [award.money for award in allotment.awards]


def cents(text):
    return [Fraction(amount) for amount in text.split()]


def notes(allotment):
    return " ".join(map(str, prizes_table(allotment).notes))


def reason(allotment, player):
    return str(player_table(allotment, player).rows[0][-1])


def test_taranto_pays_shares_of_seventy_per_cent_of_the_fees():
    bands = (f"rating_max = {1700 - 100 * n}\nshares = {13 - n}" for n in range(5))
    top = f"takings = {30 * 15 + 10 * 8}\nfund = 70"
    allotment = allotted(TEN, top, "shares = [16, 15, 14]", *bands)
    assert amounts(allotment) == cents("59.36 55.65 51.94 48.23 44.52 40.81 37.10 33.39")
    assert "takings of 530.00, which is 371.00" in notes(allotment)
    assert "organiser" not in notes(allotment)


def test_shares_need_not_add_up_and_none_is_less_than_the_floor():
    top, shares = "takings = 200\nfund = 80\nfloor = 10", "shares = [50, 30, 9, 4]"
    allotment = allotted(TEN, top, shares)
    assert amounts(allotment) == cents("80 48 14.40 10")
    assert "7.60 of the fund stays with the organiser" in notes(allotment)
    assert "must add 8.00" in notes(allotted(TEN, "takings = 50\nfund = 80\nfloor = 8", shares))


@pytest.mark.parametrize(("step", "due"), [("", "33.33 33.33"), ("round_to = 5", "30 30")])
def test_a_share_is_rounded_down(step, due):
    allotment = allotted(TEN, f"takings = 100.01\n{step}", "shares = [33.33, 33.33]")
    assert amounts(allotment) == cents(due)


@pytest.mark.parametrize(("unclaimed", "due"), [("kept", "60 20 5"), ("shared", "67.50 22.50 5")])
def test_a_share_that_nobody_wins(unclaimed, due):
    lists = "shares = [60, 20]", "rating_min = 2500\nshares = 10", "money = 5"
    allotment = allotted(TEN, f"takings = 100\nunclaimed = '{unclaimed}'", *lists)
    assert amounts(allotment) == cents(due)


def test_shares_wait_for_the_takings(abbina, tmp_path):
    (rules := tmp_path / "premi.toml").write_text("[[prize]]\nname = 'A'\nshares = 50")
    command = "prizes", ROOT / "samples" / "open.trf", "--rules", rules
    assert "--takings" in abbina(*command).err
    assert "265.25" in abbina(*command, "--takings", "530,50").out


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("shares = [30, 20.5]", "more than 100%"),
        ("shares = ['16%']", "no quotes or per cent sign"),
        ("shares = [5, 9]", "lower place pays more"),
        ("shares = 5\nmoney = 5", "both money and shares"),
        ("by = 'luck'", '"upset"'),
    ],
)
def test_bad_rules_are_named(line, words):
    with pytest.raises(InputError, match=words):
        allotted(TEN, "takings = 100", "shares = 50", line)


def test_medals_go_to_all_who_have_nothing_else():
    young = {n: {"birth": "2013" if n % 2 else "1990"} for n in range(1, 11)}
    field = event("1-6:1 2-7:1 3-8:1 4-9:1 5-10:1", players=young)
    cups = "under = 14\nitems = ['Cup', 'Cup', 'Cup']\nrest = 'Medal'"
    allotment = allotted(field, "", "money = 50", cups, "rating_min = 1600\nrest = 'Pen'")
    assert paid(allotment) == [
        ("A", 1, 50), ("B", 3, "Cup"), ("B", 5, "Cup"), ("B", 7, "Cup"), ("B", 9, "Medal"),
        ("C", 2, "Pen"), ("C", 4, "Pen"),
    ]  # fmt: skip
    assert "Pen: 2 in all" in notes(allotment) and len(receipts_table(allotment).rows) == 4


@pytest.mark.parametrize(
    ("basis", "winners", "working"),
    [
        # P5 expects 0.15 against P2 and 0.24 against P3. P6 expects 0.15, and 0.08 by the 400 rule.
        ("expected", [5, 6], "+1.61: scored 2 out of 2, where 0.39 was expected"),
        ("performance", [5, 1, 6], "performance 2650: 2 out of 2 against a mean of 1850"),
        ("gain", [5, 6], "rating change +32.2"),
        ("upset", [5, 6], "300: rated 1600, beat P2 (1900)"),
    ],
)
def test_special_prizes(basis, winners, working):
    allotment = allotted(UPSETS, "", f"by = '{basis}'\nmoney = [3, 2, 1]")
    assert [player for _, player, _ in paid(allotment)] == winners
    assert str(prizes_table(allotment).rows[0][-1]) == working


def test_a_draw_is_half_an_upset_and_the_lower_rating_wins_a_tie():
    allotment = allotted(event("1-3:0 2-6:= 4-5:1"), "", "by = 'upset'\nmoney = [2, 1]")
    assert paid(allotment) == [("A", 6, 2), ("A", 3, 1)]
    assert reason(allotment, 6).startswith("200, half of the gap")


@pytest.mark.parametrize(
    ("rounds", "change", "why"),
    [
        ((), {"withdrawn": True}, "withdraw"),
        ((), {"rating": None, "seeding_rating": 1399}, "unrated"),
        (("1-5:+ 2-3:= 4-6:=",), {}, "forfeit"),
    ],
)
def test_who_is_out_of_the_prize_for_beating_one_s_rating(rounds, change, why):
    field = event("1-4:1 2-5:0 3-6:1", "1-6:= 5-3:1 2-4:1", *rounds, players={5: change})
    allotment = allotted(field, "", "by = 'expected'\nmoney = 9")
    assert paid(allotment) == [("A", 6, 9)] and why in reason(allotment, 5)


def test_a_performance_needs_half_of_the_rounds():
    field = event("1-4:0 2-3:=", "1-2:1 3H 4Z", "1-3:1 2H 4Z")
    assert paid(allotted(field, "", "by = 'performance'\nmoney = 9")) == [("A", 1, 9)]
    assert paid(allotted(field, "", "by = 'performance'\nmoney = 9\nminimum_games = 1"))[0][1] == 4


@pytest.mark.parametrize(
    ("special", "due"),
    [
        ("money = 20", [("A", 5, 50), ("B", 6, 20)]),
        ("money = 80", [("A", 1, 50), ("B", 5, 80)]),
        ("money = 20\ncumulative = true", [("A", 5, 50), ("B", 5, 20)]),
    ],
)
def test_a_special_prize_is_one_of_the_prizes_of_which_each_takes_the_best(special, due):
    assert paid(allotted(UPSETS, "", "money = 50", f"by = 'upset'\n{special}")) == due


@pytest.mark.parametrize("seed", range(25))
def test_nobody_is_left_wanting_a_prize_that_someone_behind_them_has(seed):
    random = Random(seed)
    bases = random.choices(("rank", "rank", "expected", "performance", "gain", "upset"), k=4)
    shares = [sorted(random.choices(range(1, 9), k=3), reverse=True) for _ in bases]
    lists = [f"by = '{basis}'\nshares = {some}" for basis, some in zip(bases, shares, strict=True)]
    top = f"takings = {random.randint(100, 999)}\nunclaimed = '{random.choice(('kept', 'shared'))}'"
    allotment = allotted(random_event(random), top, *lists, "rest = 'Medal'")
    won = {award.row.player.id: award.money - award.extra for award in allotment.awards}
    assert len(won) == len(allotment.awards) and sum(amounts(allotment)) <= allotment.rules.takings
    for award in (award for award in allotment.awards if award.place):
        order = [row.player.id for row in allotment.order(award.prizes)]
        ahead = {*order[: order.index(award.row.player.id)]}
        ahead -= allotment.obstacles[award.prizes.name].keys()
        assert all(won[id] >= award.money - award.extra for id in ahead)
    tables = [prizes_table(allotment), passed_over_table(allotment)]
    tables += [player_table(allotment, row.player.id) for row in allotment.standings.rows[::4]]
    assert all("{" not in render(table, "table", "it") for table in tables)


def test_a_diploma_says_all_that_one_player_won():
    field = event("1-4:1 2-5:0 3-6:1", "1-6:= 5-3:1 2-4:1", players={5: {"name": "Neri, Ida"}})
    upset = "by = 'upset'\nitems = 'Book'\ncumulative = true"
    allotment = allotted(field, "", "money = 9", upset, "rating_max = 1700\nmoney = [2, 1]")
    won = honours(allotment.standings, allotment)
    assert [(d.name, *map(str, d.honours)) for d in diplomas(allotment.standings, won)] == [
        ("Ida Neri", "1st place", "B prize"),
        ("P1", "2nd place"),
        ("P2", "3rd place"),
        ("P6", "1st prize, C"),
        ("P4", "2nd prize, C"),
    ]
    assert len(diplomas(allotment.standings, won, everyone=True)) == 6
    assert [d.honours for d in diplomas(allotment.standings, won, only=3)] == [[]]
    assert [str(ordinal(n)) for n in (11, 21, 112, 123)] == ["11th", "21st", "112th", "123rd"]


def test_diplomas_from_a_report_file(abbina, tmp_path):
    page = tmp_path / "diplomi.html"
    ran = abbina("prizes", ROOT / "samples" / "open.trf", "--diplomas", page, "--lang", "it")
    assert ran.code == 0 and page.read_text(encoding="utf-8").count("º posto") >= 3
