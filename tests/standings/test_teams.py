"""Team tie-breaks on events small enough to work out by hand."""

from fractions import Fraction

import pytest

from abbina import Game, InputError, Player, Result, Round, Tournament, rank, write_trf
from abbina.model import Team, TeamMatch
from abbina.reports.crosstable import crosstable
from abbina.reports.working import working_tables
from abbina.standings import TEAM_CODES, ranking_order

RESULTS = {
    "1": (Result.WIN, Result.LOSS),
    "=": (Result.DRAW, Result.DRAW),
    "0": (Result.LOSS, Result.WIN),
    "+": (Result.FORFEIT_WIN, Result.FORFEIT_LOSS),
    "x": (Result.FORFEIT_LOSS, Result.FORFEIT_LOSS),
}


def league(*rounds):
    """Each match is two teams, and the first one's result on every board."""
    ids = sorted({team for matches in rounds for match in matches for team in match[:2]})
    width = len(rounds[0][0][2])
    rosters = {id: tuple(range(10 * id, 10 * id + width)) for id in ids}

    def round_of(matches):
        games = (
            Game(ours, theirs, *RESULTS[mark])
            for a, b, marks in matches
            for ours, theirs, mark in zip(rosters[a], rosters[b], marks, strict=True)
        )
        met = (TeamMatch(a, b, rosters[a], rosters[b]) for a, b, _ in matches)
        return Round(tuple(games), matches=tuple(met))

    return Tournament(
        tuple(Player(p, p, f"P{p}") for roster in rosters.values() for p in roster),
        tuple(map(round_of, rounds)),
        planned_rounds=len(rounds),
        system="team-swiss",
        options={"boards": str(width), "board-colours": "W"},
        teams=tuple(Team(id, id, f"T{id}", rosters[id]) for id in ids),
    )


FOUR = league([(1, 2, "111="), (3, 4, "1=1=")], [(1, 3, "=0=="), (2, 4, "====")])


@pytest.mark.parametrize(
    ("marks", "code", "ranks"),
    [
        ("1001", "EDE", [1, 1]),
        ("1001", "EDEBT", [1, 2]),  # the board count is 5 each, and board 1 decides
        ("1001", "EDEBB", [2, 1]),  # without board 4 it is 1-2
        ("100=1", "BC", [2, 1]),  # 8 against 7
        ("100=1", "EDET", [1, 2]),
        ("100=1", "TBR", [1, 2]),
        ("0110", "BBE", [1, 2]),
    ],
)
def test_the_boards_of_a_drawn_match(marks, code, ranks):
    assert rank(league([(1, 2, marks)]), code).ranks == dict(enumerate(ranks, 1))


def test_the_values_of_one_team():
    # Team 1 beat team 2 (1 MP, 2½ GP) by 3½, and took 1½ from team 3 (4 MP, 5½ GP).
    wanted = {"PTS": 2, "MPvGP": 5, "EMMSB": 2, "EMGSB": 9.5, "EGMSB": 5, "EGGSB": 17, "BH:GP": 8}
    wanted |= {"EMGSB/C1": 6, "SSSC": 10, "SSSC/K2": 7.5, "BC": 12}
    (row,) = (row for row in rank(FOUR, wanted).rows if row.player.id == 1)
    assert dict(zip(wanted, row.values, strict=True)) == wanted


def test_the_board_count_leaves_unequal_game_points_alone():
    standings = rank(league([(1, 2, "111="), (3, 4, "1=1=")]), "BC")
    assert standings.ranks == {1: 1, 3: 1, 2: 3, 4: 3}
    assert "Put GPTS before it" in str(standings.warnings[0])


def test_a_forfeit_pays_no_board_that_both_teams_left_empty():
    event = league([(1, 2, "++x+")])
    assert event.pairings[0].entry(1).result is Result.FORFEIT_WIN
    assert rank(event, "GPTS,BC").rows[0].values == (2, Fraction(3), 7)


def test_naming_both_scores_places_them():
    assert ranking_order("gpts mpts mpvgp bh:gp-c1") == ("GPTS", "MPTS", "MPvGP", "BH:GP/C1")
    assert ranking_order("MPTS") == ("PTS", "MPTS")


@pytest.mark.parametrize("code", ["BH:XP", "EDE:GP", "SSSC/K0", "BC/C1"])
def test_bad_codes(code):
    with pytest.raises(InputError, match=code):
        rank(FOUR, code)


def test_every_code_has_its_working_in_both_languages():
    standings = rank(league([(1, 2, "1001"), (3, 4, "====")]), ["PTS", *TEAM_CODES[::-1]])
    for table in (*working_tables(standings, 1), crosstable(standings)):
        assert all(note.text("en") != note.text("it") for note in table.notes)
    assert str(working_tables(standings, 1)[2].notes[-1]).endswith("and T1 (1 / 1 / 1).")


def test_the_command_gives_a_row_for_each_team(abbina, tmp_path):
    write_trf(FOUR, path := tmp_path / "teams.trf")
    done = abbina("standings", path, "--tiebreaks", "PTS,MPvGP", "--format", "csv")
    assert done.out.split()[:3] == ["rank,id,name,PTS,MPvGP", "1,3,T3,4,5.5", "2,1,T1,2,5"]
    assert abbina("explain", path, "--player", "T3").code == 0
