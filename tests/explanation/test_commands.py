"""`abbina explain` and `abbina check`."""

import csv
import json
from dataclasses import replace

import pytest

from abbina.formats.trf import read_trf, write_trf
from abbina.model import Game, Result
from tests.corpus import CORPUS, ROOT, needs_corpus

SAMPLE = ROOT / "samples" / "open.trf"


@pytest.fixture
def altered(tmp_path):
    """The sample with two players of round 3 in each other's places."""
    event, _ = read_trf(SAMPLE)
    *earlier, last = event.rounds
    first, second, *others = last.games
    games = first._replace(black=second.black), second._replace(black=first.black), *others
    write_trf(replace(event, rounds=(*earlier, replace(last, games=games))), tmp_path / "a.trf")
    return tmp_path / "a.trf"


def test_the_next_round_group_by_group(abbina):
    ran = abbina("explain", SAMPLE)
    assert ran.code == 0 and ran.out.startswith("Round 4 – Dutch")
    assert "The group on 3 points" in ran.out and "an exchange between" in ran.out


@pytest.mark.parametrize("name", ["3", "pietrangeli", "NICCOLO", "Niccolò Pietr"])
def test_a_player_by_number_or_name_with_their_card(abbina, name):
    ran = abbina("explain", SAMPLE, "--player", name, "--lang", "it")
    assert "Nel turno 4 Pietrangeli ha il Nero contro Zanfrognini." in ran.out
    assert "Pietrangeli, Niccolò (n. 3), prima del turno 4" in ran.out


def test_json_has_the_rule_the_article_and_the_text(abbina):
    ran = abbina("explain", SAMPLE, "--player", 6, "--against", 17, "--format", "json")
    data = json.loads(ran.out)
    assert (data["rule"], data["article"], data["players"]) == ("C1", "C.04.3, 2.1.1", [6, 17])
    assert "already played in round 1" in data["text"] and not data["differs"]
    whole = json.loads(abbina("explain", SAMPLE, "--format", "json", "--system", "dubov").out)
    assert whole["groups"][0]["players"][0].keys() >= {"number", "aro"}
    one = json.loads(abbina("explain", SAMPLE, "--format", "json", "--player", 6).out)
    assert [row["round"] for row in one["card"]] == [1, 2, 3]


def test_a_past_round_is_explained_as_things_stood(abbina):
    ran = abbina("explain", SAMPLE, "--round", 1, "--player", 6, "--against", 17, "--format=json")
    assert json.loads(ran.out)["rule"] == "paired"


def test_why_not_the_bye(abbina):
    assert "criterion C5" in abbina("explain", SAMPLE, "--player", 1, "--against", "bye").out


def test_the_round_being_played_is_the_default(abbina, tmp_path):
    abbina("pair", SAMPLE, "-o", tmp_path / "next.trf")
    assert abbina("explain", tmp_path / "next.trf").out == abbina("explain", SAMPLE).out


@pytest.mark.parametrize("system", ["dutch", "round-robin", "knockout"])
def test_a_finished_event_defaults_to_its_last_round(abbina, tmp_path, system):
    path = tmp_path / "over.trf"
    rounds = [] if system != "dutch" else ["--rounds", 3]
    abbina("generate", "--players", 6, *rounds, "--seed", 1, "--system", system, "-o", path)
    assert abbina("explain", path).out.startswith(f"Round {len(read_trf(path)[0].rounds)} ")
    assert abbina("check", path).code == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--against", 2], "needs --player"),
        (["--player", 99], "no player"),
        (["--player", "ni"], "more than one"),
        (["--player", 1, "--against", 1], "named twice"),
        (["--round", 5], "round 4 or an earlier"),
    ],
)
def test_a_bad_question_is_refused(abbina, options, cause):
    ran = abbina("explain", SAMPLE, *options)
    assert (ran.code, ran.out) == (2, "") and cause in ran.err


def test_a_changed_round_is_said_to_differ_first(abbina, altered):
    paragraphs = abbina("explain", altered, "--round", 3, "--player", 1).out.split("\n\n")
    assert paragraphs[1].startswith("This round is not the one that the rules give. As the round")
    assert paragraphs[3] == "This round, as it stands, is not the pairing that the rules give."


def test_check_passes_the_sample(abbina):
    assert abbina("check", SAMPLE) == (
        0,
        f"{SAMPLE}: all 3 rounds are paired by the rules: Dutch.\n",
        f"{SAMPLE}: the ranks follow the file's tie-breaks (PTS, BH/C1, BH, SB).\n",
    )


def test_check_names_the_round_the_rule_and_the_boards(abbina, altered):
    ran = abbina("check", altered, SAMPLE)
    assert ran.code == 1
    assert "round 3 of 3 differs" in ran.out and "C.04.3" in ran.out and "By the rules" in ran.out
    (row,) = csv.DictReader(abbina("check", altered, "--format", "csv").out.splitlines())
    assert row["round"] == "3" and len(row["recorded"].split()) == len(row["expected"].split()) == 2
    assert json.loads(abbina("check", SAMPLE, "--format", "json").out) == []


def test_check_goes_on_past_a_bad_file(abbina, tmp_path):
    ran = abbina("check", tmp_path / "none.trf", SAMPLE)
    assert ran.code == 2 and "none.trf" in ran.err and "all 3 rounds" in ran.out


def test_a_game_without_a_result_was_paired_over_as_a_draw(abbina, tmp_path):
    event, _ = read_trf(SAMPLE)
    first, *later = event.rounds
    drawn = next(game for game in first.games if game.white_result is Result.DRAW)
    games = tuple(Game(*game[:2]) if game is drawn else game for game in first.games)
    write_trf(replace(event, rounds=(replace(first, games=games), *later)), tmp_path / "a.trf")
    assert abbina("check", tmp_path / "a.trf").code == 0


def test_a_saved_event_is_checked_on_the_data_of_each_day(abbina, tmp_path):
    path = tmp_path / "open.abbina"
    abbina("new", path, "--rounds", 5)
    for name in ("Rossi", "Bianchi", "Neri", "Verdi"):
        abbina("players", "add", path, name)
    abbina("pair", path, "--yes")
    abbina("players", "add", path, "Abate", "--rating", 2400)
    assert abbina("check", path).code == 0
    ran = abbina("explain", path, "--round", 1, "--player", 1)
    assert "Abate is not in the pairing of round 1" in ran.out
    ran = abbina("explain", path, "--round", 1, "--player", "Rossi", "--format", "json")
    assert "The pairing numbers have changed" in ran.err and json.loads(ran.out)["round"] == 1


def test_a_draft_is_explained_and_checked_before_it_is_published(abbina, tmp_path):
    path = tmp_path / "open.abbina"
    abbina("new", path, "--rounds", 3)
    for name in ("Bianchi", "Neri", "Rossi", "Verdi"):
        abbina("players", "add", path, name)
    abbina("pair", path, "--draft")
    assert abbina("explain", path).out.startswith("Round 1 – Dutch (draft, not yet published)")
    assert abbina("check", path).code == 0

    abbina("adjust", path, "--pair", "Bianchi", "Neri")
    data = json.loads(abbina("explain", path, "--player", "Neri", "--format", "json").out)
    assert data["differs"] and [reason["rule"] for reason in data["departures"]] == ["order"]
    ran = abbina("check", path)
    assert ran.code == 1 and "Round 1 is a draft" in ran.out

    abbina("players", "add", path, "Gialli")
    ran = abbina("explain", path)
    assert "draft of round 1 is left out" in ran.err and "draft" not in ran.out


@needs_corpus
@pytest.mark.parametrize("system", ["dutch", "dutch-2017", "dubov", "burstein"])
def test_other_engines_events_pass_the_check(abbina, system):
    files = sorted((CORPUS / "pairings" / system).glob("*.trf"))[::10]
    assert files and abbina("check", "--system", system, *files).code == 0
