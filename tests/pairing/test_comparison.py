"""`abbina compare` gives each system's own round, measures it rightly, and changes nothing."""

import csv
import json
import shutil
from dataclasses import replace
from fractions import Fraction
from statistics import fmean, variance

import pytest

from abbina.errors import AbbinaError
from abbina.formats.trf import read_trf, write_trf
from abbina.pairing import SYSTEMS, pair
from abbina.pairing.checking import boards
from abbina.pairing.comparison import compare_systems
from tests.corpus import ROOT
from tests.explanation.test_every_system import paired, swapped
from tests.pairing.events import written
from tests.pairing.naive.common import Field
from tests.web.arbiter import Arbiter

SAMPLE = ROOT / "samples" / "open.trf"
SWISS = [name for name, system in SYSTEMS.items() if system.swiss]


def rows(ran, system):
    found = csv.DictReader(ran.out.splitlines())
    return [(row["white"], row["black"]) for row in found if row["system"] == system]


def test_the_csv_has_the_round_that_pair_gives_under_each_system(abbina):
    ran, (event, _) = abbina("compare", SAMPLE, "--format", "csv"), read_trf(SAMPLE)
    assert ran.code == 0 and ran.out.startswith("system,board,white,black\ndutch,1,2,1\n")
    for system in SWISS:
        expected = boards(pair(event, system).round)
        assert rows(ran, system) == [(str(white), str(black or 0)) for white, black in expected]


@pytest.mark.parametrize("own", ["dutch", "lim", "round-robin"])
def test_marks_and_figures_agree_with_a_plain_count(own):
    for before, _ in paired(own, range(3)):
        compared, cards = compare_systems(before), Field(before).cards
        assert {*(t.system.name for t in compared.trials)} >= {own}
        for system, _ in compared.failures:
            with pytest.raises(AbbinaError):
                pair(replace(before, system=system.name))
        first = compared.trials[0].boards
        for trial in compared.trials:
            for board, mark in trial.boards.items():
                assert (not mark) == (board in first)
                assert (mark == "opponents") == (set(board) not in map(set, first))
            games = [(cards[a], cards[b]) for a, b in trial.boards if b]
            gaps = [abs(white.score - black.score) for white, black in games]
            denied = sum((white.due == "B") + (black.due == "W") for white, black in games)
            assert trial.costs[:3] == (denied, len(gaps) - gaps.count(0), sum(gaps))


def test_the_spread_is_that_of_the_opponents_average_rating_among_equal_scores():
    event, _ = read_trf(SAMPLE)
    (trial,) = compare_systems(event, ["dubov"]).trials
    after, groups = event.with_round(pair(event, "dubov").round), {}
    for player in {p for game in after.rounds[-1].games for p in game.players}:
        met = [e.opponent for e in after.card(player)[:-1] if e.played]
        met.append(after.card(player)[-1].opponent)
        ratings = [event.by_id[other].strength for other in met if event.by_id[other].strength]
        groups.setdefault(event.score(player), []).append(fmean(ratings))
    sizes = [(len(group) - 1, variance(group)) for group in groups.values() if len(group) > 1]
    pooled = sum(size * spread for size, spread in sizes) / sum(size for size, _ in sizes)
    assert trial.costs.rating_spread == round(pooled**0.5)


def test_it_says_what_a_system_gains_and_pays(abbina):
    asked = "compare", SAMPLE, "--systems", "dutch,dubov,harkness"
    assert "Dubov: 9 boards differ from Dutch. It gains on the spread of opp" in abbina(*asked).out
    dutch, _, harkness = json.loads(abbina(*asked, "--format", "json").out)["systems"]
    assert (dutch["colours_denied"], dutch["score_gaps"]) == (4, Fraction(3, 2))
    assert "It pays on colours denied (8 against 4)" in harkness["text"]


def test_a_past_round_is_compared_among_those_who_played_it(abbina, tmp_path):
    before = written(8)
    write_trf(before.with_round(swapped(pair(before).round, 1, 2)), tmp_path / "odd.trf")
    assert "real round differs on 2 boards" in abbina("compare", tmp_path / "odd.trf").out
    event, _ = read_trf(SAMPLE)
    for number in (1, 2, 3):
        ran = abbina("compare", SAMPLE, "--round", number, "--format", "csv")
        real = [(str(white), str(black or 0)) for white, black in boards(event.round(number))]
        assert rows(ran, "dutch") == real


def test_a_system_that_cannot_pair_does_not_stop_the_others(abbina):
    ran = abbina("compare", SAMPLE, "--systems", "knockout,lim", "--format", "csv")
    assert ran.code == 0 and rows(ran, "lim") and "Knockout can't pair this round" in ran.err
    for wrong, told in (("--systems=lim,limm", '"limm"'), ("--round=9", "ound 9")):
        ran = abbina("compare", SAMPLE, wrong)
        assert ran.code == 2 and told in ran.err and not ran.out


def test_on_the_desk_a_board_opens_its_why_under_that_system(abbina, tmp_path):
    saved = tmp_path / "open.abbina"
    abbina("new", saved, "--from", shutil.copy(SAMPLE, tmp_path))
    abbina("pair", saved)
    kept, desk, here = saved.read_bytes(), Arbiter(tmp_path).client, "/event/open/1/round/4"
    assert f"{here}/compare" in desk.get(here).text
    page = desk.get(f"{here}/compare?system=dutch&system=dubov").text
    assert 'class="opponents"><a href="/event/open/1/round/4/why?player=6&amp;system=dubov"' in page
    why = desk.get(f"{here}/why?player=6&system=dubov").text
    told = abbina("explain", SAMPLE, "--system", "dubov", "--player", 6, "--format", "json")
    assert json.loads(told.out)["summary"] in why.replace("&#39;", "'")
    assert 'name="system" value="dubov"' in why
    assert desk.get(f"{here}/why?player=6&system=nothing").status_code == 400
    assert abbina("compare", saved).code == 0 and saved.read_bytes() == kept


def test_a_warning_names_its_system(abbina):
    assert "Italo-Swiss: the order of" in abbina("compare", SAMPLE).err
