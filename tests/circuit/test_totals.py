"""Real circuits' rules, each with totals worked out by hand."""

import random
from fractions import Fraction

import openpyxl
import pytest

from abbina.event import EventFile
from tests.circuit.stages import known, placed, rows, stage
from tests.corpus import ROOT

LECCE = f"points = {[25, 20, 17, *range(15, 1, -1)]}\nrest = 1\npresence = 2\n"


@pytest.mark.parametrize("best", ["5", '"70%"'])
def test_lecce_drops_the_worst_of_six_and_adds_the_presences(season, best):
    for n, places in enumerate([(1, 0), (3, 1), (2, 1), (7, 1), (4, 1), (20, 0)]):
        season.add(placed(n, 20, Anna=places[0], Bruno=places[1]))
    bruno, anna, *_ = season.rows(rules=f"{LECCE}best = {best}")
    assert (bruno["rank"], bruno["name"], bruno["total"]) == ("1", "Bruno", "108")
    assert (anna["rank"], anna["total"], anna["dropped"], anna["presence"]) == (
        "2",
        "101",
        "6",
        "12",
    )
    assert [anna[f"stage_{n}"] for n in range(1, 7)] == ["25", "17", "20", "12", "15", "1"]
    assert bruno["stage_1"] == ""
    working = " ".join(season.run("--player", "anna").out.split())
    assert "6. s6 20 0 1 place 20 gives 1; dropped, since the best 5 count" in working
    assert "Presence points 12 6 stages × 2 Total 101 Overall: rank 2" in working


def test_a_share_is_taken_of_the_whole_season(season):
    for n in range(4):
        season.add(placed(n, 2, Anna=1))
    assert season.totals(rules='points = [10]\nbest = "70%"')["Anna"] == "30"
    assert season.totals(rules='points = [10]\nbest = "70%"\nstages = 6')["Anna"] == "40"


SOUTH_TYROL = f"""
points = {[20, 17, 14, *range(12, 1, -1)]}
places = "group"
by = "age"
overall = false
year = 2024
best = 4
bonus = {{ 2 = 2, 4 = 4 }}
ties = ["places"]
[[stage]]
number = 6
always = true
presence = false
"""


def test_south_tyrol_places_within_the_age_group_and_never_drops_the_championship(season):
    old, a, b, c = (known(n, birth=y) for n, y in zip("XABC", ["2008", *["2014"] * 3], strict=True))
    for order in ([old, a, b], [old, a, b], [old, a, c], [old, b, a], [old, b, a], [old, b, c, a]):
        season.add(order)
    listed = [
        (r["group"], r["rank"], r["name"], r["total"]) for r in season.rows(rules=SOUTH_TYROL)
    ]
    assert listed == [
        ("U10", "1", "B", str(17 + 17 + 20 + 20 + 20 + 6)),
        ("U10", "2", "A", str(20 + 20 + 20 + 17 + 14 + 6)),
        ("U10", "3", "C", str(17 + 17)),  # the championship isn't a second stage played
        ("U16", "1", "X", str(5 * 20 + 6)),
    ]
    assert "birth" in season.ran.err and "Last, s1" in season.ran.err


def test_equal_totals_go_to_the_lower_sum_of_places_and_are_then_shared(season):
    season.add(placed(1, 8, A=1, B=2, C=3, D=4, E=8))
    season.add(placed(2, 8, A=5, B=3, C=2, D=4, F=1))
    rules = "points = [10, 6, 4]\n"
    assert {season.column("rank", rules=rules)[name] for name in "ABCF"} == {"1"}
    ranks = season.column("rank", rules=rules + 'ties = ["places"]')
    assert [ranks[name] for name in "BCAF"] == ["1", "1", "3", "4"]  # F gains nothing by absence
    assert "by the lower sum of places (5), shared" in season.run("--player", "B").out


def test_palermo_adds_the_best_ten_scores_of_twelve(season):
    for n in range(12):
        season.add(placed(n, 2, Anna=1 if n < 11 else 2), draws=[1] if n < 3 else [])
    assert season.totals(rules="game_points = 1\nbest = 10")["Anna"] == "9"  # 8 wins, 2 draws


BERGAMO = """
points = [10, 6, 3, 1]
best = 3
minimum = 4
[[stage]]
number = 5
weight = 2
always = true
required = true
"""


def test_bergamo_doubles_the_final_and_requires_it_with_three_others(season):
    for order in ("ABCD", "ABCD", "ABDE", "ACEB"):
        season.add(list(order))
    assert season.column("rank", rules=BERGAMO)["A"] == "1"  # the final is yet to come
    season.add(list("DBCE"))
    found = {row["name"]: (row["rank"], row["total"]) for row in season.rows()}
    assert [found[name] for name in "BDC"] == [("1", "30"), ("2", "25"), ("3", "18")]
    assert (found["A"], found["E"]) == (("", "30"), ("", "6"))
    assert "missed s5, which is required" in season.run().out and "fewer than 4" in season.ran.out


def test_verona_needs_five_stages_and_keeps_the_first_rating_band(season):
    for n in range(9):
        rising = known("Anna", rating=1580 + 10 * n)
        season.add([rising, known("Bruno" if n < 5 else "Carla", rating=1500)])
    rules = 'points = [10, 6]\nbest = 6\nstages = 9\nminimum = 5\nby = "rating"\n'
    band = [(r["rank"], r["name"], r["total"]) for r in season.rows("--group=0-1599", rules=rules)]
    assert band == [("1", "Anna", "60"), ("2", "Bruno", "30"), ("", "Carla", "24")]
    assert "Anna" in season.totals("--group=1600-1799", rules=rules + 'rating = "last"')
    who = f"Anna | FIDE {rising.fide_id}"  # her rating on 1 October was another
    (season.folder / "rules.answers.toml").write_text(f'[[player]]\nwho = "{who}"\nrating = 1810')
    assert season.totals("--group=1800-1999", rules=rules) == {"Anna": "60"}


def test_lombardy_takes_ten_results_of_the_calendar_year_by_age(season):
    young, older = known("Anna", birth="2016"), known("Bruno", birth="2013")
    season.add([older, young], day="2025/12/28")
    for month in range(1, 12):
        season.add([young, older], day=f"2026/{month:02}/05")
    rules = 'points = [10, 6]\nbest = 10\nby = "age"\noverall = false\n'
    found = season.rows(rules=rules + "first_day = 2026-01-01\nlast_day = 2026-12-31")
    assert [(row["group"], row["total"]) for row in found] == [("U10", "100"), ("U14", "60")]
    assert "s1 is left out" in season.ran.err


def test_piedmont_has_twelve_lists_by_age_and_sex(season):
    field = [known(f"{s}{y}", birth=str(y), sex=s) for y in range(2018, 2007, -2) for s in "mw"]
    for _ in range(6):
        season.add(field)
    rules = (
        'points = [10, 6]\nbest = 5\nby = "age sex"\nplaces = "group"\noverall = false\nyear = 2026'
    )
    found = season.rows(rules=rules)
    assert [row["group"] for row in found] == [f"U{n} {s}" for n in range(8, 19, 2) for s in "mw"]
    assert {(row["rank"], row["total"]) for row in found} == {("1", "50")}


def test_players_level_on_score_can_share_the_points_of_their_places(season):
    season.add(list("ABCDEF"), draws=[2, 3])
    totals = season.totals(rules='points = [10, 8, 5, 3]\nrest = 1\nlevel = "average"')
    assert totals == {"A": "10", **dict.fromkeys("BCDE", "4.25"), "F": "1"}
    assert "the mean of places 2 to 5 is 4.25" in season.run("--player", "E").out


@pytest.mark.parametrize("seed", range(4))
def test_a_total_is_the_best_results_and_the_presences(season, seed):
    chance = random.Random(seed)
    points, best = sorted(chance.sample(range(2, 40), 4), reverse=True), chance.randint(1, 4)
    orders = [chance.sample("ABCDEFGHI", 6) for _ in range(5)]
    for order in orders:
        season.add(order)
    rules = f"points = {points}\nrest = 1\nbest = {best}\npresence = 0.5"
    for name, total in season.totals(rules=rules).items():
        own = sorted([*points, 1, 1][order.index(name)] for order in orders if name in order)
        assert Fraction(total) == sum(own[-best:]) + Fraction(len(own), 2)


def test_each_section_of_a_saved_event_gives_its_own_places(season, abbina):
    saved = season.folder / "open.abbina"
    for name, order in (("A", "PQ"), ("B", "RS")):
        source = stage(season.folder / f"{name}.trf", list(order))
        assert abbina("new", saved, "--section", name, "--from", source, "--yes").code == 0
    assert len(EventFile(saved).read().sections) == 2
    season.files.append(saved)
    season.add(list("SP"))
    assert season.totals() == {"P": "16", "S": "16", "R": "10", "Q": "6"}
    only_a = 'points = [10, 6]\n[[stage]]\nfile = "open.abbina"\nsections = "A"'
    assert season.totals(rules=only_a) == {"P": "16", "S": "10", "Q": "6"}
    season.files.clear()  # the rules may name the files, and several may be one stage
    found = season.rows(rules='points = [10, 6]\n[[stage]]\nfile = ["A.trf", "B.trf"]')
    assert [row["stage_1"] for row in found] == ["10", "10", "6", "6"]


def test_a_report_file_s_ranks_count_only_if_they_broke_the_ties(season, abbina):
    season.add(list("ABCD"))
    assert list(season.totals().values()) == ["10", "6", "3", "1"]
    assert season.totals(rules='points = [10, 6, 3, 1]\nranks = "tiebreaks"')["B"] == "10"
    season.files[:] = [season.folder / "plain.trf"]  # ranked by points and pairing numbers
    abbina("generate", "--players", "12", "--rounds", "4", "--seed", "3", "-o", *season.files)
    standings = rows(abbina("standings", *season.files, "--format", "csv").out)
    totals = season.totals(rules=f"points = {list(range(12, 0, -1))}")
    assert totals == {row["name"]: str(13 - int(row["rank"])) for row in standings}


def test_a_warning_names_its_stage_and_no_folder(season):
    season.add(list("ABCD"))
    file = season.files[0]
    file.write_bytes(file.read_bytes().replace(b"062 4", b"062 5"))
    said = season.run().err
    assert "stage 1, s1: s1.trf: " in said and str(season.folder) not in said


def test_an_unfinished_stage_and_a_repeated_one_are_pointed_out(season):
    season.add(list("AB"))
    season.add(list("AB"))
    season.files.append(ROOT / "samples" / "open.trf")
    ran = season.run()
    assert "s1 and s2 have the same players" in ran.err
    assert "stage 3, Open di Primavera: the event isn't over" in ran.err
    assert "Provisional" in ran.out
    assert "given twice" in season.abbina("circuit", season.rules, *season.files[:1] * 2).err


def test_names_stay_text_in_every_file(season):
    season.add([known("=1+1"), known("<script>x</script>")])
    rules = 'name = "<b>GP</b>"\npoints = [10, 6.25]\n[[group]]\nname = "@all"'
    assert [(row["group"], row["name"]) for row in season.rows(rules=rules)][2] == (
        "'@all",
        "'=1+1",
    )
    for ending in ("xlsx", "html"):
        assert season.run("-o", season.folder / f"out.{ending}").code == 0
    sheet = openpyxl.load_workbook(season.folder / "out.xlsx").worksheets[0]
    assert (sheet["B3"].value, sheet["B3"].data_type, sheet["C4"].value) == ("=1+1", "s", 6.25)
    page = (season.folder / "out.html").read_text(encoding="utf-8")
    assert "<script" not in page and "<b>GP" not in page and "place 2 gives 6.25" in page


@pytest.mark.parametrize(
    ("rules", "said"),
    [
        ("", "line 1: the rules give no points"),
        ("rest = 1\npoints = [12,5, 10]", "line 2: in points a later place"),
        ("points = [1.000]", "two decimals"),
        ("points = [9]\nbset = 3", 'line 2: "bset"'),
        ("points = [9]\nbest = 0.7", '"70%"'),
        ("points = [9]\nbest = 70%", "line 2: this can't be read as TOML"),
        ('points = [9]\nplaces = "group"', "needs groups"),
        ("points = [9]\n[[stage]]\nnumber = 1\n[[stage]]\nweight = 2", "line 4: say which stage"),
        ("points = [9]\n[[stage]]\nnumber = 1\n[[group]]\nname = 'x'\nsex = 1", "line 6: sex"),
        ('points = [9]\n[[stage]]\nfile = "c:\\tappa.trf"', "single quotes"),
        ("points = [9]\nstages = 101", "from 1 to 100"),
        ("points = [9]\n" + "[[stage]]\n" * 101, "100 at most"),
        (f"points = {[1] * 10_000}", "up to 9999 places"),
    ],
    ids=lambda text: text[-20:],
)
def test_bad_rules_are_refused_with_their_line(season, rules, said):
    ran = season.run(rules=rules)
    assert (ran.code, ran.out) == (2, "") and said in ran.err and "rules.toml" in ran.err


@pytest.mark.parametrize("limit", ["FILES", "STAGES", "RESULTS", "GROUPS"])
def test_a_circuit_past_a_limit_is_refused(season, monkeypatch, limit):
    monkeypatch.setattr(f"abbina.limits.CIRCUIT_{limit}", 1)
    season.add(list("AB"))
    season.add(list("BA"))
    assert season.run(rules='points = [9]\nby = "sex"').code == 2 and " 1 " in season.ran.err


def test_early_in_a_season_of_unknown_length_nobody_is_short_of_stages(season):
    season.add(list("AB"))
    season.add(list("AC"))
    rules = 'points = [9, 5]\nminimum = 5\n[[group]]\nname = "overall"\nunrated = "only"'
    assert season.column("rank", "--group=overall #2", rules=rules) == {
        "A": "1",
        "B": "2",
        "C": "2",
    }
    assert season.abbina("circuit", season.rules, "--format", "csv", *season.files).code == 0
