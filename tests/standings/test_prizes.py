from fractions import Fraction
from random import Random

import pytest

from abbina.errors import InputError
from abbina.formats.prizes import parse_prize_rules, read_prize_rules
from abbina.reports.prizes import passed_over_table, player_table, prizes_table, receipts_table
from abbina.reports.render import render
from abbina.standings import rank
from abbina.standings.prizes import allot
from tests.corpus import ROOT
from tests.standings.events import event, random_event

SAMPLE = ROOT / "samples" / "prizes.toml"
PEOPLE = {
    1: {"birth": "1966", "category": "CM"},
    2: {"sex": "w", "birth": "2009", "club": "Città di Cuneo"},
    4: {"sex": "w", "birth": "2010"},
    5: {"birth": "1967", "category": "2N"},
    6: {"rating": None, "withdrawn": True},
}
FIELD = event("1-6:1 2-5:1 3-4:1", players=PEOPLE)  # 1, 2 and 3 tie; so do 4, 5 and 6


def allotted(*lists, top="", order="TPN"):
    text = "".join(
        f"\n[[prize]]\nname = '{n}'\n{keys}" for n, keys in zip("ABC", lists, strict=False)
    )
    return allot(rank(FIELD, order), parse_prize_rules(f"year = 2026\n{top}{text}"))


def paid(allotment):
    return [(a.prizes.name, a.row.player.id, a.item or float(a.money)) for a in allotment.awards]


@pytest.mark.parametrize(
    ("sharing", "amounts"),
    [("tiebreak", [300, 150]), ("equal", [150, 150, 150]), ("hort", [225, 150, 75])],
)
def test_three_ways_to_share(sharing, amounts):
    allotment = allotted("money = [300, 150]", top=f"sharing = '{sharing}'")
    assert [money for *_, money in paid(allotment)] == amounts


def test_players_whom_nothing_separates_share_to_the_cent():
    assert [m for *_, m in paid(allotted("money = [100]", order="PTS"))] == [33.34, 33.33, 33.33]


def test_an_item_is_never_shared_and_a_tie_for_it_is_reported():
    allotment = allotted("items = ['Cup']", order="PTS")
    assert paid(allotment) == [("A", 1, "Cup")]
    assert "--play-off" in str(allotment.warnings[0])


def test_each_player_takes_the_best_prize_and_the_other_passes_down():
    allotment = allotted("money = [100, 40]", "sex = 'f'\nmoney = [50]")
    assert paid(allotment) == [("A", 1, 100), ("A", 3, 40), ("B", 2, 50)]
    ((name, _, number, _, why),) = passed_over_table(allotment).rows
    assert (name, number) == ("A", 2)
    assert 'takes place 1 of "B" (50.00)' in str(why)


def test_the_best_prize_is_judged_by_the_share():
    allotment = allotted("money = [90]\nsharing = 'equal'", "sex = 'w'\nmoney = [50]")
    assert paid(allotment) == [("A", 1, 45), ("A", 3, 45), ("B", 2, 50)]


def test_a_cumulative_prize_comes_on_top():
    allotment = allotted("money = [100]", "items = ['Title']\ncumulative = true")
    assert paid(allotment) == [("A", 1, 100), ("B", 1, "Title")]


@pytest.mark.parametrize(
    ("condition", "winners"),
    [
        ("rating_min = 1700\nrating_max = 1800", [3, 4]),
        ("rating_max = 1600", [5, 6]),
        ("rating_max = 1600\nunrated = false", [5]),
        ("unrated = 'only'", [6]),
        ("under = 16", [4]),
        ("over = 60", [1]),
        ("category = ['2n', '3N']", [5]),
        ("club = 'citta di  cuneo'", [2]),
        ("sex = 'w'\nminimum_entrants = 2", [2, 4]),
        ("sex = 'w'\nminimum_entrants = 3", []),
    ],
)
def test_who_may_compete(condition, winners):
    assert [player for _, player, _ in paid(allotted(f"{condition}\nmoney = [2, 1]"))] == winners


def test_one_player_learns_the_reason_for_every_list():
    lists = "money = [9]", "under = 16\nmoney = [5]", "money = [1]\nminimum_entrants = 6"
    allotment = allotted(*lists, top="exclude_withdrawn = true")
    assert [str(row[-1]) for row in player_table(allotment, 2).rows] == [
        "the last prize went to P1, who has rank 1",
        "born in 2009: it is for those born in 2010 or later",
        "not awarded: it needs 6 entrants",
    ]
    assert 'P3 might win "B"' in str(allotment.warnings[0])


def test_another_prize_is_the_reason_only_for_those_who_stood_high_enough():
    def why_not_the_first_list(sharing):
        allotment = allotted(
            f"money = [60]\nsharing = '{sharing}'", "rating_max = 1800\nmoney = 50"
        )
        assert paid(allotment)[-1] == ("B", 3, 50)
        passed_over = [number for _, _, number, *_ in passed_over_table(allotment).rows]
        return str(player_table(allotment, 3).rows[0][-1]), passed_over

    assert why_not_the_first_list("tiebreak") == ("the last prize went to P1, who has rank 1", [])
    reason, passed_over = why_not_the_first_list("equal")
    assert reason.startswith("one prize each") and passed_over == [3]


def test_missing_data_is_reported_for_someone_who_would_share_the_money():
    allotment = allotted("over = 60\nmoney = [60]\nsharing = 'hort'")
    assert 'P3 might win "A"' in str(allotment.warnings[0])
    assert not allotted("over = 60\nmoney = [60]").warnings


@pytest.mark.parametrize(
    ("condition", "winners"),
    [("unrated = 'only'", [2]), ("rating_min = 1300", [1, 2]), ("unrated = false", [1])],
)
def test_a_rating_given_by_the_event_counts_only_for_bands(condition, winners):
    standings = rank(event("1-2:1", players={2: {"rating": None, "seeding_rating": 1399}}))
    rules = parse_prize_rules(f"[[prize]]\nname = 'A'\nmoney = [2, 1]\n{condition}")
    assert [player for _, player, _ in paid(allot(standings, rules))] == winners


def test_a_second_prize_with_a_minimum_of_its_own_is_a_second_list():
    first, second = "sex = 'w'\nmoney = 70", "sex = 'w'\nmoney = 50\nminimum_entrants = "
    assert paid(allotted(first, second + "2")) == [("A", 2, 70), ("B", 4, 50)]
    assert paid(allotted(first, second + "3")) == [("A", 2, 70)]


@pytest.mark.parametrize("seed", range(20))
def test_no_prize_is_lost_or_doubled_and_every_table_has_words(seed):
    random = Random(seed)
    standings = rank(random_event(random), random.choice(("PTS", "BH", "TPN")))
    allotment = allot(standings, read_prize_rules(SAMPLE))
    winners = [a.row.player.id for a in allotment.awards if not a.prizes.cumulative]
    assert len(winners) == len(set(winners))
    for prizes in allotment.rules.lists:
        awards = allotment.winners(prizes)
        assert sum(a.money for a in awards) == sum(prizes.money[: len(awards)])
        assert [a.money for a in awards] == sorted((a.money for a in awards), reverse=True)
    tables = [table(allotment) for table in (prizes_table, receipts_table, passed_over_table)]
    tables += [player_table(allotment, row.player.id) for row in standings.rows]
    assert all("{" not in render(table, "table", "it") for table in tables)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("money = [1.000, 500]", "thousands separators"),
        ("money = [1,500]", "lower place pays more"),
        ("money = [-5]", "must list amounts"),
        ("money = [nan]", "must list amounts"),
        ("money = [1e999999]", "must list amounts"),
        ("money = € 50", "TOML"),
        ("monney = [5]", "means nothing here"),
        ("under = '16'", "whole number"),
        ("sharing = 'fair'", '"hort"'),
        ("items = ['', 'Cup']", "a place with none"),
    ],
)
def test_bad_rules_name_the_line_and_the_cause(line, words):
    with pytest.raises(InputError, match=f"premi.toml, line 6: (?s:.*){words}"):
        parse_prize_rules(
            f"[[prize]]\nname='A'\nmoney=[1]\n[[prize]]\nname='B'\n{line}", "premi.toml"
        )


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_rules_as_notepad_saves_them(tmp_path, encoding):
    path = tmp_path / "premi.toml"
    path.write_bytes('[[prize]]\r\nname = "Città"\r\nmoney = 62.50\r\n'.encode(encoding))
    (prizes,) = read_prize_rules(path).lists
    assert (prizes.name, prizes.money) == ("Città", (Fraction(125, 2),))


def test_of_two_lists_that_all_fit_the_best_share_goes_to_the_best_placed():
    allotment = allotted("money = [45]", "money = [40]", top="sharing = 'hort'")
    assert paid(allotment) == [("A", 2, 33.75), ("A", 3, 11.25), ("B", 1, 40)]


@pytest.mark.parametrize("seed", range(2))
def test_nobody_would_gain_by_changing_places_with_someone_below(seed):
    random = Random(seed)
    conditions = ("", "", "", "sex = 'w'", "under = 18", "rating_max = 1900")
    for _ in range(150):
        people = {
            n: {"sex": random.choice("mw"), "birth": random.choice(("1980", "2012"))}
            for n in range(1, 13)
        }
        results = " ".join(f"{n}-{n + 6}:{random.choice('1==0')}" for n in range(1, 7))
        standings = rank(event(results, players=people), random.choice(("TPN", "TPN", "BPG")))
        text = f"year = 2026\nsharing = '{random.choice(('hort', 'hort', 'equal', 'tiebreak'))}'"
        for name in "ABCD"[: random.randint(2, 4)]:
            money = sorted(random.choices(range(20, 105, 5), k=random.randint(1, 3)), reverse=True)
            text += f"\n[[prize]]\nname = '{name}'\nmoney = {money}\n{random.choice(conditions)}"
        allotment = allot(standings, parse_prize_rules(text))
        won = {award.row.player.id: award for award in allotment.awards}

        def fits(row, award, barred=allotment.obstacles):
            return award is None or row.player.id not in barred[award.prizes.name]

        for above in standings.rows:
            own = won.get(above.player.id)
            for below in allotment.awards:
                level = below.row.values[0] == above.values[0]
                could = fits(above, below) and fits(below.row, own)
                if level and could and below.row.rank > above.rank:
                    assert (own.money if own else 0) >= below.money - Fraction(1, 100), text
