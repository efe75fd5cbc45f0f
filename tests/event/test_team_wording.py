"""What a team event says of a changed line-up, a late correction, a withdrawal and a name."""

from abbina.event import attendance, line_ups, matches, players, settings
from tests.event.test_fide_mode_matches import league, play  # noqa: F401 (a fixture)

# ruff: noqa: F811


def test_a_result_stays_with_its_board(league):
    hall = league()
    play(hall, 1)
    team = hall.section.teams[0]
    change = hall.do(line_ups.change, 1, {team.id: team.roster[1:]})
    assert change.needs_confirming
    assert [effect.text() for effect in change.effects] == [
        f"round 1, board 1.{board}: the result 1-0 stays with the board, and passes from "
        f"A{a}, Ugo – D{a}, Ugo to A{a}a, Ugo – D{a}, Ugo."
        for board, a in ((1, "a"), (2, "aa"))
    ]


def test_a_round_s_results_name_a_late_correction(abbina, league):
    hall = league()
    play(hall, 2)
    hall.do(matches.enter, {"1.2": "0-1"}, 1)
    said = " ".join(abbina("result", hall.path, "--round", 1).out.split())
    assert "the rating report has Aaa, Ugo – Daa, Ugo as 0-1" in said


def test_a_team_withdraws_in_the_feminine(abbina, league):
    hall = league()
    play(hall, 1)
    hall.do(attendance.withdraw, hall.section.numbers[0])
    assert "ritirata" in abbina("--lang", "it", "standings", hall.path).out


def test_only_an_italian_accent_is_exported_as_an_apostrophe(abbina, league, tmp_path):
    hall, games = league(), tmp_path / "games.pgn"
    hall.do(players.edit, hall.section.players[0].id, {"name": "Šarić, Nicolò"})
    hall.do(settings.change, {"name": "Coppa", "city": "Arco", "federation": "ITA"})
    play(hall, 1)
    abbina("export", hall.path, "-o", games)
    assert "Šarić, Nicolo'" in games.read_text("utf-8")
    for event in ((), ("--event", hall.path)):
        ran = abbina("pgn", "check", games, *event)
        assert ran.out and "name.official" not in ran.out
