"""Team events and rounds of two games, by commands."""

import re

import pytest

from abbina.event import EventFile
from abbina.pgn import Context, Kind, PgnData, check_pgn
from tests.event.terminal import rows, section

LONG = """Squadra;Cognome;Nome;Elo;Categoria
Torre;Amati;Ada;2100;CM
;Berti;Ugo;2000;1N
;Conti;Noè;1900;1N
Alfiere;Donati;Eva;1800;2N
Alfiere;Este;Leo;1700;2N
Cavallo;Fabbri;Pia;1600;3N
Cavallo;Galli;Max;1550;3N
Donna;Iori;Lia;1500;NC
Donna;Leoni;Teo;;NC
"""
WIDE = """Elenco delle squadre
Team,Player 1,Player 2,Reserve 1
Torre,"Amati, Ada","Berti, Ugo","Conti, Noè"
Alfiere,"Donati, Eva","Este, Leo",
Cavallo,"Fabbri, Pia","Galli, Max",
Donna,"Iori, Lia","Leoni, Teo",
"""
ROSTERS = {
    "Torre": "Amati, Ada; Berti, Ugo; Conti, Noè",
    "Alfiere": "Donati, Eva; Este, Leo",
    "Cavallo": "Fabbri, Pia; Galli, Max",
    "Donna": "Iori, Lia; Leoni, Teo",
}


@pytest.fixture
def do(abbina, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(line, *more, code=0):
        ran = abbina(*line.split(), *more)
        assert ran.code == code, ran.err
        return ran

    return run


@pytest.fixture
def paired(do, tmp_path):
    """Round 1 on two boards: Torre meets Cavallo, and Donna meets Alfiere."""
    (tmp_path / "teams.csv").write_text(LONG, "utf-8")
    do("new e --system team-swiss --rounds 3 option-boards=2 first-colour=white name=Coppa")
    do("set e city=Arco federation=ITA start=2026-03-01 end=2026-03-01")
    do("teams import e teams.csv")
    do("pair e")
    return do


def table(do, command, key, *columns):
    return {row[key]: [row[c] for c in columns] for row in rows(do(f"{command} --format csv"))}


def scores(do):
    return table(do, "standings e --tiebreaks MPTS,GPTS", "name", "MPTS", "GPTS")


@pytest.mark.parametrize(
    ("sheet", "encoding"), [(LONG, "cp1252"), (WIDE, "utf-16")], ids=["long", "wide"]
)
def test_a_sheet_gives_the_rosters_and_a_second_import_nothing(do, tmp_path, sheet, encoding):
    (tmp_path / "teams.csv").write_text(sheet, encoding)
    do("new e --preset scuola")
    do("teams import e teams.csv")
    assert {t: p for t, (p,) in table(do, "teams list e", "name", "players").items()} == ROSTERS
    revision = section().event.revision
    do("teams import e teams.csv")
    assert section().event.revision == revision


def test_a_total_is_no_team_and_a_team_without_players_is_pointed_out(do, tmp_path):
    (tmp_path / "teams.csv").write_text(f"{LONG}Pedone;;;;\nTotale;;;;\n", "utf-8")
    do("new e --preset scuola")
    assert 'line 11: "Pedone" is taken for a team' in do("teams import e teams.csv").err
    assert {team.name for team in section().teams} == {*ROSTERS, "Pedone"}


def test_a_sheet_without_teams_is_refused(do, tmp_path):
    (tmp_path / "list.csv").write_text("Cognome;Nome\nAmati;Ada\n")
    do("new e --preset cis")
    assert "no column is headed" in do("teams import e list.csv", code=2).err


def test_an_unrated_player_counts_in_the_team_s_rating(paired):
    assert [team.rating for team in section().teams] == [2050, 1750, 1575, 1450]


def test_a_result_names_the_first_team_s_side_first(paired):
    paired("teams lineup e Torre --without Amati")
    paired("result e 1.1=1-0 1.2=1-0 2.1=1/2-1/2 2.2=0-1")
    assert scores(paired) == {
        "Torre": ["2", "2"],
        "Alfiere": ["2", "1.5"],
        "Donna": ["0", "0.5"],
        "Cavallo": ["0", "0"],
    }
    pgn = paired("export e --format pgn").out
    assert '[White "Galli, Max"]\n[Black "Conti, Noe\'"]\n[Result "0-1"]' in pgn
    own = table(paired, "teams results e", "name", "board", "games", "points")
    assert own["Conti, Noè"] == ["2", "1", "1"] and own["Amati, Ada"] == ["", "0", "0"]


def test_a_line_up_out_of_order_is_irregular_and_an_impossible_one_refused(paired):
    assert "against the order of the roster" in paired("teams lineup e Torre 2 1").err
    assert "two boards" in paired("teams lineup e Torre 1 1", code=2).err
    paired("teams lineup e Torre 1 -")
    assert "is empty" in paired("result e 1.2=1-0", code=2).err


def test_a_forfeit_and_a_score_and_their_undoing(paired):
    paired("set e forfeit-penalty=1")
    paired("result e 1=0F-1F 2=0.5")
    assert scores(paired) == {
        "Cavallo": ["2", "2"],
        "Alfiere": ["2", "1.5"],
        "Donna": ["0", "0.5"],
        "Torre": ["-1", "0"],
    }
    assert not section().round(1).games
    paired("result e 1=none")
    assert len(section().round(1).games) == 2
    paired("undo e")
    assert not section().round(1).games


def test_board_prizes_leave_out_forfeits_and_follow_the_settings(paired):
    paired("result e 1.1=1-0 1.2=1F-0F 2.1=0-1 2.2=1/2-1/2")
    paired("pair e")
    paired("result e 1.1=1/2-1/2 1.2=1/2-1/2 2.1=1/2-1/2 2.2=1/2-1/2")

    def second_board():
        listed = rows(paired("teams boards e --format csv"))
        return [(row["name"].split(",")[0], row["points"]) for row in listed if row["board"] == "2"]

    assert second_board() == [("Este", "1"), ("Leoni", "1"), ("Berti", "0.5"), ("Galli", "0.5")]
    paired("set e board-prize-games=2")
    assert second_board() == [("Este", "1"), ("Leoni", "1")]


@pytest.mark.parametrize("order", ["points", "percentage"])
def test_performance_breaks_ties_for_a_board_prize_when_asked_to(paired, order):
    def ranks(order):
        paired(f"set e board-prize-order={order}")
        listed = rows(paired("teams boards e --format csv"))
        return [(row["rank"], row["name"].split(",")[0]) for row in listed if row["board"] == "1"]

    paired("result e 1.1=1/2-1/2 1.2=1-0 2.1=1/2-1/2 2.2=1-0")
    assert {rank for rank, _ in ranks(order)} == {"1"}
    by_opponent = [("1", "Fabbri"), ("2", "Iori"), ("3", "Amati"), ("4", "Donati")]
    assert ranks(f"{order}-performance") == by_opponent


def test_the_report_file_opens_as_the_same_event(paired):
    paired("teams lineup e Torre --without 1")
    paired("result e 1.1=1-0 1.2=1/2-1/2 2=1F-0F")
    paired("teams add e Pedone", "Neri, Ivo", "Orsi, Mia")
    paired("pair e")
    paired("result e 1.1=1-0 1.2=0-1 2=2-0")
    paired("export e -o e.trf")
    paired("new copy --from e.trf")
    for command in ("standings {}", "teams results {}", "pair {}"):
        first, second = (paired(f"{command.format(name)} --format csv") for name in ("e", "copy"))
        assert first.out == second.out, command


@pytest.mark.parametrize("kind", [Kind.CLUB_TEAMS, Kind.NATIONAL_TEAMS])
def test_the_pgn_meets_the_standard_for_its_kind_of_teams(paired, kind):
    nations = kind is Kind.NATIONAL_TEAMS
    for team, country in zip(ROSTERS, ("France", "Spain", "Italia", "Cuba"), strict=True):
        if nations:
            paired(f"teams edit e {team} --name {country}")
    paired("result e 1.1=1-0 1.2=1-0 2.1=1-0 2.2=1-0")
    pgn = paired("export e --format pgn").out
    assert '[Event "Coppa a squadre"]' in pgn
    assert set(re.findall(r'Round "(.*)"', pgn)) == ({"1.1", "1.2"} if nations else {"1"})
    assert pgn.count('[Annotator "ITA-FRA"]') == (2 if nations else 0)
    context = Context(tournament=section().tournament)
    checked = check_pgn([PgnData("e.pgn", pgn.encode())], context)
    found = {finding.rule for finding in checked.findings}
    assert not {rule for rule in found if rule.startswith(("round", "annot", "event", "board"))}


@pytest.mark.parametrize("system", ["double-swiss", "double-dutch"])
def test_two_games_a_round(do, system):
    do(f"new e --system {system} --rounds 3 first-colour=white")
    for number, name in enumerate("ABCD"):
        do(f"players add e {name * 3} --rating {2000 - number}")
    do("pair e")
    do("result e 1.1=1-0 1.2=1-0 2.1=1-0")
    do("pair e", code=2)
    do("result e 2.2=0-1")
    points = table(do, "standings e", "name", "PTS")
    assert points == {"DDD": ["2"], "AAA": ["1"], "CCC": ["1"], "BBB": ["0"]}
    do("pair e")
    first, second = EventFile("e").read().section().round(2).games[:2]
    assert first.players == second.players[::-1]
    assert do("export e --format pgn").out.count("[Event ") == 8
