"""A report file with a result that was corrected for the rating only."""

import pytest

from abbina import read_trf
from abbina.event import exports, line_ups, matches, results
from tests.event.test_fide_mode_matches import league, play  # noqa: F401 (a fixture)


def report(hall):
    path = hall.path.with_suffix(".trf")
    path.write_bytes(exports.export(hall.section, "trf", provisional=True).data)
    return path


@pytest.fixture(params=["dutch", "double-swiss", "team-swiss"])
def corrected(request, make, league):  # noqa: F811
    if request.param == "dutch":
        hall = make()
        hall.play(2)
        hall.do(results.enter, {1: "0-1"}, 1)
    else:
        hall = league() if request.param == "team-swiss" else make(system=request.param)
        play(hall, 2)
        hall.do(matches.enter, {"1.1": "0-1"}, 1)
    return hall


def test_the_commands_go_by_the_results_that_counted(abbina, corrected, tmp_path):
    path, following = report(corrected), tmp_path / "next.trf"
    assert read_trf(path).warnings == ()
    ran = abbina("standings", path)
    assert ran.out == abbina("standings", corrected.path).out
    assert "0-1 is a correction for the rating only" in ran.err
    assert abbina("check", path).code == 0
    abbina("pair", path, "-o", following)
    assert abbina("check", following).code == 0
    was, now = (read_trf(one).tournament for one in (path, following))
    assert (now.rounds[:2], now.remarks) == (was.rounds, was.remarks)


def test_the_teams_records_hold_the_standings(league):  # noqa: F811
    def totals():
        return [
            line for line in report(hall).read_text().splitlines() if line[:3] in ("310", "802")
        ]

    hall = league()
    play(hall, 2)
    before = totals()
    hall.do(matches.enter, {"1.1": "0-1"}, 1)
    assert totals() == before


def test_a_win_against_an_empty_board_is_no_older_spelling(abbina, league, tmp_path):  # noqa: F811
    hall = league()
    hall.pair()
    team = hall.section.teams[0]
    hall.do(line_ups.change, 1, {team.id: team.roster[:1]})
    assert "0000 - +" in report(hall).read_text()
    ran = abbina("new", tmp_path / "z.abbina", "--from", report(hall))
    assert ran.code == 0 and "spelling" not in ran.out + ran.err
