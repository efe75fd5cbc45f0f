"""Norms as the arbiter meets them: the command, the desk and the certificate."""

import json
import random
from io import BytesIO
from itertools import combinations
from zipfile import ZipFile

import pytest

from abbina import write_trf
from abbina.model import Result
from abbina.rating.norms.articles import TITLES, judge
from abbina.rating.norms.candidates import Norms
from tests.rating.norm_events import FIELD, short
from tests.web.arbiter import Arbiter

# The nine of FIELD total 21,780: an average of 2420, with three GMs.
NORM = "11=11=1=1"  # 7½ of 9
LONGER = FIELD + ", 1700 - AUT, 2600 GM USA"


@pytest.fixture
def norms(abbina, tmp_path):
    def run(tournament, *options):
        write_trf(tournament, tmp_path / "event.trf")
        return abbina("norms", tmp_path / "event.trf", *options)

    return run


@pytest.fixture
def verdict(norms):
    def of_gm(tournament, *options):
        return json.loads(norms(tournament, "--player", 1, "--format", "json", *options).out)[0]

    return of_gm


def test_a_player_has_a_verdict_for_all_four_titles(norms):
    ran = norms(short(NORM), "--player", "Candidate", "--format", "json")
    gm, im, *womens = json.loads(ran.out)
    assert gm == {
        "id": 1,
        "name": "Candidate",
        "title": "GM",
        "norm": True,
        "games": 9,
        "score": 7.5,
        "average": 2420,
        "performance": 2693,
        "required": 7,
        "failing": [],
        "counts_as": 9,
    }
    assert (im["required"], im["counts_as"]) == (5, 11)
    assert [one["failing"] for one in womens] == [["0.3"], ["0.3"]]
    assert "Only FIDE confirms" in ran.err


@pytest.mark.parametrize(
    ("results", "field", "failing"),
    [
        ("11=11=1==", FIELD, []),
        ("11=11====", FIELD, ["1.4.8"]),
        (NORM, FIELD.replace("2480 GM", "2480 IM"), ["1.4.5b"]),
        (NORM, FIELD.replace("GER", "ITA").replace("FRA", "ITA"), ["1.4.4"]),
        ("11111H111", FIELD, ["1.4.1"]),
        ("11111U111", FIELD, []),
    ],
)
def test_the_article_that_fails_is_named(verdict, results, field, failing):
    assert verdict(short(results, field))["failing"] == failing


def test_a_championship_waives_the_limits_on_federations(verdict):
    event = short(NORM, ", ".join(one[:-3] + "ITA" for one in FIELD.split(", ")))
    assert verdict(event)["failing"] == ["1.4.3", "1.4.4"]
    assert verdict(event, "--kind", "national-final")["exemption"] == "1.4.3a"


@pytest.mark.parametrize(
    ("results", "needs", "words"),
    [
        ("11=11=11*", "play", "must play against P9"),
        ("11=11=1=*", "draw", "needs a draw against P9"),
        ("11=11===*", "win", "needs a win against P9"),
        ("11=1====*", "impossible", "even a win against P9 fails 1.4.8"),
    ],
)
def test_what_a_candidate_needs_in_the_last_game(norms, verdict, results, needs, words):
    assert verdict(short(results))["needs"] == needs
    said = norms(short(results), "--player", 1).out
    assert words in said and "not counted" not in said


def test_before_the_last_pairing_it_says_which_opponent_would_do(norms, verdict):
    # 6 of 8 against 19,390. A draw needs an average of 2434, so a total of 21,902.
    wanted = verdict(short("11=11===", rounds=9))["wanted"]
    assert [(one["needs"], one["rating"]) for one in wanted] == [("draw", 2512), ("win", None)]
    assert (
        "anyone in the last round still fails 1.4.8\n"
        in norms(short("1=======", rounds=9), "--player", 1).out
    )


def test_the_search_finds_a_norm_whenever_any_allowed_set_has_one():
    dice, made = random.Random(1), 0
    for _ in range(60):
        field = ",".join(dice.sample(LONGER.split(","), 11))
        norms = Norms(short("".join(dice.choices("1=0", (5, 3, 1), k=11)), field))
        player, card = norms.tournament.players[0], norms.cards[1]
        sets = [
            kept
            for end in (9, 10, 11)
            for size in range(9, end + 1)
            for kept in combinations(card[:end], size)
            if all(game in kept or game.result is Result.WIN for game in card[:end])
        ]
        expected = any(judge(TITLES[0], player, kept, norms.event, 9).norm for kept in sets)
        assert norms.assess(player, TITLES[0]).verdict.norm == expected
        made += expected
    assert 10 < made < 50


def test_only_a_norm_gets_a_certificate(norms):
    made = norms(short(NORM), "--player", 1, "--certificate", "gm").out
    assert all(text in made for text in ("3 GM, 3 IM, 2 FM", "2420", "Only FIDE confirms"))
    refused = norms(short("11=11===="), "--player", 1, "--certificate", "GM")
    assert (refused.code, refused.out) == (2, "") and "fails 1.4.8" in refused.err
    assert norms(short(NORM), "--certificate", "GM").code == 2


def test_the_report_s_counts(norms):
    rows = json.loads(norms(short(NORM), "--counts", "--format", "json").out)
    assert [tuple(row.values()) for row in rows[:3]] == [
        ("Rated", 10, 6, 4),
        ("Unrated", 0, 0, 0),
        ("GM", 3, 3, 1),
    ]


def test_the_desk_offers_norms_only_where_one_is_possible(abbina, tmp_path):
    for name, results in (("open", NORM), ("weekend", NORM[:5])):
        write_trf(short(results), trf := tmp_path / f"{name}.trf")
        assert abbina("new", tmp_path / f"{name}.abbina", "--from", trf).code == 0
    arbiter = Arbiter(tmp_path)
    assert "Title norms" not in arbiter.read("/event/weekend/1/standings")
    arbiter.base = "/event/open/1/"
    assert "Title norms" in arbiter.read("standings")
    assert "Candidate GM 9 7½ 2420 2693 7 meets the requirements" in arbiter.read("norms")
    assert "Print the certificate" in arbiter.read("norms", player=1)
    assert "Score achieved 7½" in arbiter.read("norms/1/GM")
    for name in ("open", "weekend"):
        packet = ZipFile(BytesIO(arbiter.get(f"/event/{name}/1/packet/zip").data))
        assert ("norms.xlsx" in packet.namelist()) == (name == "open")
    arbiter.do("norms", kind="zonal")
    assert arbiter.section.settings["norm-event"] == "zonal"
