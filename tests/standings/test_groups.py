"""Standings by group, clubs, and a youth qualifier's merges, titles and places."""

import csv
import io
from dataclasses import replace
from fractions import Fraction
from random import Random

import pytest

from abbina import rank
from abbina.formats.trf import trf_text
from abbina.model import Details, Player
from abbina.standings.clubs import rank_clubs
from abbina.standings.group_rules import group_rules
from abbina.standings.groups import by_group
from abbina.standings.youth import age_groups, merges
from tests.standings.events import event, random_event

SPRING = Details(name="CIG", start_date="2026/03/08")


@pytest.fixture
def run(abbina, tmp_path):
    """Runs a command on the event's TRF. Gives the rows of its CSV, and its notes."""

    def rows(tournament, command, *options):
        (path := tmp_path / "event.trf").write_text(trf_text(tournament), encoding="utf-8")
        ran = abbina(command, path, "--format", "csv", *options)
        assert ran.code == 0, ran.err
        return list(csv.DictReader(io.StringIO(ran.out))), ran.err

    return rows


def field(count, details=None, *, born=2014, rounds=5, tiebreaks=("PTS", "TPN")):
    """Boys who finish in the order of their numbers: those of the first half win every game."""
    half = count // 2
    games = (
        " ".join(f"{n + 1}-{half + (n + turn) % half + 1}:1" for n in range(half))
        for turn in range(rounds)
    )
    usual = {"birth": str(born), "sex": "m", "rating": None}
    players = {n: usual | (details or {}).get(n, {}) for n in range(1, count + 1)}
    return event(
        *games, players=players, details=SPRING, tiebreaks=tiebreaks, planned_rounds=rounds
    )


def answers(rows, group="U12"):
    return {int(row["id"]): row["qualifies"] for row in rows if row["group"] == group}


def through(rows, group="U12"):
    return [player for player, answer in answers(rows, group).items() if answer == "yes"]


def test_each_year_of_birth_has_the_smallest_band_that_takes_it(run):
    years = [2020, 2018, 2017, 2016, 2015, 2014, 2013, 2010, 2008, 2007, 1977, 1976, 1962, 1961]
    births = {n: {"birth": f"{year}/12/31"} for n, year in enumerate(years, 1)}
    tournament = field(16, births | {15: {"birth": ""}, 16: {"birth": "2019"}})
    rows, notes = run(tournament, "standings", "--by", "age")
    assert " ".join(f"{row['group']}:{row['rank']}:{row['id']}" for row in rows) == (
        "U8:1:1 U8:2:2 U8:3:16 U10:1:3 U10:2:4 U12:1:5 U12:2:6 U14:1:7 U16:1:8 U18:1:9"
        " adults:1:10 adults:2:11 S50:1:12 S50:2:13 S65:1:14 unknown:1:15"
    )
    assert "no year of birth for P15" in notes
    rows, _ = run(tournament, "standings", "--by", "age", "--year", "2027", "--titles")
    assert [(row["group"], row["id"]) for row in rows[:2]] == [("U8", "1"), ("U10", "2")]


def test_seniors_have_open_and_women_s_titles_from_one_event(run):
    people = {
        2: {"sex": "w"},
        3: {"sex": ""},
        4: {"birth": "1950"},
        5: {"birth": "1961", "sex": "w"},
    }
    rows, _ = run(field(10, people, born=1970), "standings", "--by", "age; age,women", "--titles")
    titles = {row["group"]: row["id"] for row in rows}
    assert titles == {"S50": "1", "S65": "4", "S50 w": "2", "S65 w": "5"}


@pytest.mark.parametrize("seed", range(15))
def test_groups_keep_the_joint_order_its_ties_and_its_values(seed):
    random = Random(seed)
    tournament = random_event(random)
    players = (
        replace(p, sex=random.choice(["m", "w", ""]), birth=random.choice(["", "2015", "1990"]))
        for p in tournament.players
    )
    standings = rank(replace(tournament, players=tuple(players)), "PTS,BH")
    joint = {row.player.id: row for row in standings.rows}
    groups = by_group(standings, ("age", "sex"), group_rules({}, tournament, 2026))
    assert sorted(row.player.id for g in groups for row in g.standings.rows) == sorted(joint)
    for group in groups:
        own = [joint[row.player.id] for row in group.standings.rows]
        for row, same in zip(group.standings.rows, own, strict=True):
            assert row.values == same.values
            assert row.rank == 1 + sum(other.rank < same.rank for other in own)


def test_the_worked_example_of_a_local_under_12(run):
    """Of 23, two are 2N: 10% of 21 makes 3 places. A bye and a draw miss the minimum of 1½."""
    tournament = field(22, {1: {"category": "2N"}, 4: {"category": "2N"}})
    extra = event("23U", "22-23:= 11U", "23Z", "23Z", "23Z").rounds
    rounds = [
        replace(
            own,
            games=(*(g for g in own.games if not more.games or 22 not in g.players), *more.games),
            byes={10: more.byes[11]} if more.games else more.byes,
        )
        for own, more in zip(tournament.rounds, extra, strict=True)
    ]
    last = Player(23, 23, "P23", sex="m", birth="2015")
    tournament = replace(tournament, players=(*tournament.players, last), rounds=tuple(rounds))
    rows, notes = run(tournament, "youth", "--level", "local")
    assert "10% of 21, rounded up, makes 3 places" in notes
    assert through(rows) == [2, 3, 5]
    assert answers(rows)[1] == answers(rows)[4] == "otherwise"
    reasons = {row["id"]: (row["points"], row["reason"]) for row in rows}
    assert reasons["6"][1] == (
        "number 4 in line, for 3 places; 2 players ranked higher don't count for the places; "
        "level on points with P5, who is ahead on tie-breaks"
    )
    assert reasons["23"] == ("1.5", "scored ½ at the board, and the minimum is 1½")
    lowered, _ = run(tournament, "youth", "--level", "local", "--set", "youth-byes=yes")
    assert next(row for row in lowered if row["id"] == "23")["reason"].endswith("minimum is 1")


@pytest.mark.parametrize(
    ("details", "options", "qualified"),
    [
        ({}, "--level regional", [1, 2, 3, 4, 5, 6]),
        ({}, "--level provincial", []),
        ({}, "--level provincial --set youth-quota=20%", [1, 2, 3, 4]),
        ({}, "--set youth-quota=100", list(range(1, 11))),  # the rest miss the minimum
        ({1: {"category": "3N"}}, "", [1, 2]),
        ({1: {"category": "3N"}}, "--year 2025", [2, 3]),
        ({1: {"title": "FM"}}, "", [2, 3]),
        ({1: {"federation": "GER", "fide_id": "123"}, 2: {"federation": "GER"}}, "", [2, 3]),
        ({1: {"federation": "GER", "fide_id": "123"}}, "--set youth-federation=none", [1, 2]),
        ({}, "--mark 1=earlier --mark 2=barred --mark 3=guest", [3, 4]),
        ({}, "--mark 1=earlier --set youth-earlier=no", [2]),
        ({1: {"sex": "w"}}, "", [2, 3]),
        ({1: {"sex": "w"}}, "--mark 1=open", [1, 2]),
        ({1: {"sex": "w"}}, "--set youth-girls=yes", [1, 2]),
        ({1: {"sex": ""}, 2: {"birth": ""}}, "", [1, 3]),
        ({}, "--tiebreaks PTS", []),  # ten are level for two places
    ],
)
def test_who_takes_the_open_places(run, details, options, qualified):
    rows, _ = run(field(20, details), "youth", "--level", "local", *options.split())
    assert through(rows) == qualified
    assert all(row["reason"] for row in rows)


def test_tie_breaks_are_not_blamed_where_the_points_decide(run):
    players = {n: {"birth": "2014", "sex": "m"} for n in (1, 2, 3, 4)}
    tournament = event("1-3:1 2-4:1", "1-4:1 2-3:1", "1-2:1 3-4:=", players=players, details=SPRING)
    rows, _ = run(tournament, "youth", "--level", "local")
    assert rows[1]["reason"] == "number 2 in line, for 1 place"


def test_a_girl_who_takes_an_open_place_frees_a_girls_one(run):
    tournament = field(20, {1: {"sex": "w"}, 5: {"sex": "w"}})
    assert through(run(tournament, "youth", "--level", "local")[0], "U12F") == [1]
    rows, _ = run(tournament, "youth", "--level", "local", "--set", "youth-girls=yes")
    assert answers(rows, "U12F") == {1: "otherwise", 5: "yes"}


def test_a_second_national_must_finish_with_the_minimum_and_a_first_need_not(run):
    marked = {n: {"category": "2N" if n < 4 else "1N"} for n in (1, 2, 3, 4)}
    players = {n: {"birth": "2014", "sex": "m"} | extra for n, extra in marked.items()}
    tournament = event("1-3:1 2-4:1", "1-4:1 2-3:1", "1-2:+ 3-4:=", players=players, details=SPRING)
    rows, _ = run(tournament, "youth", "--level", "local")
    assert answers(rows) == {1: "otherwise", 2: "no", 3: "no", 4: "otherwise"}
    assert ["must finish" in row["reason"] for row in rows] == [False, True, False, False]


def test_a_title_goes_to_the_province_and_a_guest_still_qualifies(run):
    people = {1: {"region": "RM"}, 2: {"region": "lt", "sex": "w"}, 3: {"region": "LT"}}
    options = "--level", "local", "--set", "title-region=LT"
    rows, notes = run(field(10, people), "youth", "--champions", *options)
    assert [(row["group"], row["id"]) for row in rows] == [("U12", "2"), ("U12F", "2")]
    assert "P1 is ahead, but doesn't take the title" in notes
    assert through(run(field(10, people), "youth", *options)[0]) == [1]


def test_an_autumn_qualifier_is_reminded_of_the_final_s_year(run):
    tournament = replace(field(10), details=Details(start_date="2025/11/09"))
    assert "If that is 2026" in run(tournament, "youth", "--level", "local")[1]
    assert "If that" not in run(tournament, "youth", "--level", "local", "--year", "2026")[1]


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("standings --by height", "age, sex"),
        ("standings --titles", "--by"),
        ("standings --by age --player 1", "--player"),
        ("standings --best 0", "1 to 100"),
        ("standings --by age --set age-bands=8,x", "Youth bands"),
        ("standings --by age --set bands=8", "age-bands"),
        ("youth", "--level"),
        ("youth --level local --mark 1=tall", "earlier"),
    ],
)
def test_a_wrong_option_says_what_would_do(abbina, tmp_path, options, said):
    (path := tmp_path / "event.trf").write_text(trf_text(field(10)), encoding="utf-8")
    command, *rest = options.split()
    ran = abbina(command, path, *rest)
    assert (ran.code, ran.out) == (2, "") and said.lower() in ran.err.lower()


def test_clubs_add_up_their_best_and_a_short_one_stays_in():
    clubs = dict(zip(range(1, 7), ["Bari", "Lecce", "Lecce", "bari", "Lecce", "Noci"], strict=True))
    players = {n: {"club": club} for n, club in clubs.items()}
    rounds = "1-2:1 3-4:1 5-6:0 7-8:1", "1-3:1 2-4:1 6-7:1 5-8:0"
    ranking = rank_clubs([rank(event(*rounds, players=players), "PTS,DE,BH")], 2)
    found = [(club.rank, club.name, club.score, club.entered) for club in ranking.clubs]
    assert found == [(1, "Bari", (2, 4), 2), (1, "Lecce", (2, 4), 3), (3, "Noci", (2, 1), 1)]
    assert [player.id for player in ranking.without] == [7, 8]


def test_the_command_ranks_provinces_too(run):
    people = {n: {"region": "LE" if n in (1, 9) else "BA"} for n in range(1, 11)}
    rows, _ = run(field(10, people), "standings", "--best", "4", "--by", "province")
    assert [(row["name"], Fraction(row["PTS"])) for row in rows] == [("BA", 20), ("LE", 5)]


def proposed(sizes):
    """Sizes are like "U8:3 U10F:2"."""
    sizes = dict(item.split(":") for item in sizes.split())
    players = [
        Player(n, n, "", sex="w" if "F" in key else "m", birth=str(2026 - int(key.strip("UF"))))
        for n, key in enumerate(sizes)
    ]
    groups = age_groups(players, group_rules({}, event(), 2026), {}).values()
    plan = merges({group: int(sizes[group.key]) for group in groups}, 6)
    return " ".join("+".join(group.key for group in together) for together in plan)


@pytest.mark.parametrize(
    ("sizes", "plan"),
    [
        ("U8:6 U8F:6 U10:9", "U8 U8F U10"),
        ("U10:9 U10F:2 U12:7 U12F:6", "U10+U10F U12 U12F"),
        ("U8:4 U10:2 U12:2 U14:4", "U8+U10 U12+U14"),
        ("U8:2 U10:10 U10F:7", "U8+U10 U10F"),
        ("U8F:2 U10:7 U10F:10", "U8F+U10F U10"),
        ("U8:7 U14:8 U18:1", "U8 U14+U18"),
        ("U8:2 U18:1", "U8+U18"),
    ],
)
def test_a_small_group_joins_the_closest_in_age(sizes, plan):
    assert proposed(sizes) == plan
