"""Who is who across the stages, and the questions about it."""

import io
import random
import re

import pytest

from tests.circuit.stages import known, player

ROSSI = "Rossi, Mario"


def winners(season, *people):
    """A stage won by each. Gives the totals of the winners, and the codes of the questions."""
    for person in people:
        season.add([person])
    return result(season)


def result(season, *options):
    totals = [int(r["total"]) for r in season.rows(*options) if not r["name"].startswith("Last")]
    return totals, re.findall(r"question (\w{8}):", season.ran.err)


@pytest.mark.parametrize(
    ("first", "second", "totals", "asked"),
    [
        (player(ROSSI, fide_id="1"), player("ROSSI M.", fide_id="1"), [20], 0),
        (player(ROSSI, national_id="7"), player("Rossi Mario", national_id="7"), [20], 0),
        (player(ROSSI, birth="1980"), player("Mario ROSSI", birth="1980/05/02"), [20], 0),
        (player("Foà, Nicolò", birth="1980"), known("Foa', Nicolo", birth="1980"), [20], 0),
        (
            player(ROSSI, fide_id="1", birth="1980"),
            player(ROSSI, fide_id="2", birth="1980"),
            [10, 10],
            0,
        ),
        (player(ROSSI, national_id="1"), player(ROSSI, national_id="2"), [10, 10], 0),
        (player(ROSSI, birth="1980"), player(ROSSI, birth="2010"), [10, 10], 0),
        (
            player(ROSSI, birth="1980", sex="m"),
            player("Rossi, Maria", birth="1980", sex="w"),
            [10, 10],
            0,
        ),
        (player(ROSSI), player(ROSSI), [20], 1),
        (player(ROSSI), known(ROSSI, birth="1980"), [20], 1),
        (player(ROSSI, rating=1400), known(ROSSI, rating=2200), [10, 10], 1),
        (player(ROSSI, birth="1980/01/01"), player(ROSSI, birth="1980/05/02"), [20], 1),
        (player(ROSSI, birth="1980"), player("Rosi, Mario", birth="1980"), [10, 10], 1),
        (player(ROSSI, fide_id="1"), player("Bianchi, Ugo", fide_id="1"), [20], 1),
        (
            player(ROSSI, fide_id="1", birth="1980"),
            player("Rossi, Marco", fide_id="1", birth="2012"),
            [10, 10],
            1,
        ),
    ],
)
def test_two_entries_are_one_person_or_two_or_a_question(season, first, second, totals, asked):
    found, codes = winners(season, first, second)
    assert (found, len(codes)) == (totals, asked)
    assert ("Provisional" in season.run().out) == bool(asked)
    for code in codes:  # either answer is kept, and can be changed
        assert result(season, "--different", code) == result(season) == ([10, 10], [])
        assert result(season, "--same", code) == result(season) == ([20], [])


def test_somebody_without_an_id_never_bridges_two_ids(season):
    born = {"birth": "1980"}
    people = [player(ROSSI, fide_id=id, **born) for id in ("1", "", "2")]
    totals, codes = winners(season, *people)
    assert (totals, len(codes)) == ([10, 10, 10], 2)
    assert result(season, "--same", codes[0], "--same", codes[1]) == ([20, 10], [])
    assert "despite the answer" in season.ran.err


def test_an_answer_serves_later_stages(season):
    right, slip = player(ROSSI, birth="1980"), player("Rosi, Mario", birth="1980")
    _, (code,) = winners(season, right, slip)
    result(season, "--same", code)
    assert winners(season, slip, right, right) == ([50], [])
    assert season.totals()[ROSSI] == "50"
    assert code in season.run("--answers").out
    assert season.run("--same", "nothing").code == 2


def test_namesakes_in_one_section_stay_two(season):
    season.add([player(ROSSI), player(ROSSI)])
    totals, codes = winners(season, player(ROSSI))
    assert (totals, len(codes)) == ([10, 10, 6], 2)
    assert result(season, "--same", codes[1]) == ([16, 10], [])


def test_questions_can_be_asked_one_by_one_or_all_accepted(season, monkeypatch):
    _, codes = winners(season, *map(player, ["Neri, Ada", "Blu, Ugo", "Verdi, Leo"] * 2))
    monkeypatch.setattr("sys.stdin", io.StringIO("no\n\n"))
    assert result(season, "--ask") == ([20, 20, 10, 10], codes[1:])
    assert result(season, "--accept") == result(season) == ([20, 20, 10, 10], [])


def test_a_damaged_file_of_answers_is_refused_and_left_alone(season):
    winners(season, player(ROSSI), player(ROSSI))
    (answers := season.folder / "rules.answers.toml").write_text('[[answer]]\nfirst = "x"')
    assert "rules.answers.toml, line 1: second is missing" in season.run("--accept").err
    assert answers.read_text() == '[[answer]]\nfirst = "x"'


@pytest.mark.parametrize("seed", range(5))
def test_whatever_is_left_out_no_total_mixes_two_people_unasked(season, seed):
    """Each person always takes the same place, so a mixed total has unlike points."""
    chance = random.Random(seed)
    people = [(chance.choice([ROSSI, "Neri, Ada"]), str(n), str(1980 + n)) for n in range(1, 5)]
    for _ in range(5):
        season.add(
            [
                player(n, fide_id=chance.choice([i, ""]), birth=chance.choice([b, ""]))
                for n, i, b in people
            ]
        )
    found = season.rows()
    mixed = [r for r in found if len({r[f"stage_{n}"] for n in range(1, 6)} - {""}) > 1]
    assert sum(int(row["total"]) for row in found) == 5 * 20
    assert "question" in season.ran.err or (not mixed and len(found) == 4)
    assert len({row["fide_id"] for row in found} - {""}) == sum(bool(r["fide_id"]) for r in found)
