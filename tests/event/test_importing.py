"""An import never turns one person into another, and asks what only the arbiter can tell."""

import io
import sys
from pathlib import Path

import pytest

from abbina.cli.event import desk
from abbina.event import EventFile
from tests.lists.made import FSI, fide_text

HEADER = "Cognome;Nome;Elo;Circolo"
FOUR = (
    *("Bianchi;Anna;2000;Alfa", "Conti;Bruno;1950;Alfa"),
    *("Dini;Carlo;1500;Beta", "Esposito;Dario;1450;Beta"),
)
NEAR = "Rossi;Mario;;Beta", "Ferrari;Paola;1520;Beta", "Russo;Luigi;1650;Gamma"
WALK_INS = "Rossi, Marco", "Ferrari, Paolo", "Rosso, Luigi"


@pytest.fixture
def take(do):
    """Import rows into the new event `open`."""

    def run(*rows, header=HEADER, options=()):
        Path("list.csv").write_text("\n".join([header, *rows]), encoding="utf-8")
        return do("players import open list.csv", *options)

    do("new open --rounds 5")
    return run


@pytest.fixture
def walk_ins(do, take):
    take(*FOUR)
    for name in WALK_INS:
        do("players add open", name)


def entered():
    return {s.name: sorted(map(str, s.players)) for s in EventFile("open").read().sections}


def player(name):
    sections = EventFile("open").read().sections
    return next(p for section in sections for p in section.players if p.name == name)


def test_off_a_terminal_a_near_match_is_a_new_person_and_a_warning(take, walk_ins):
    ran = take(*FOUR, *NEAR)
    assert "3 entered, 0 updated" in ran.out and set(WALK_INS) < set(entered()["A"])
    assert "is Rossi, Mario (Beta) the same person as Rossi, Marco" in ran.err
    assert ran.err.count("--accept") == 3
    again = take(*FOUR, *NEAR)
    assert "Nothing to change" in again.out and "--accept" not in again.err


def test_near_matches_are_answered_row_by_row(take, walk_ins, abbina, monkeypatch):
    assert "2 entered, 1 updated" in take(*FOUR, *NEAR, options=["--accept", "3", "--preview"]).out
    assert "no question 4" in abbina("players", "import", "open", "list.csv", "--accept", "4").err
    monkeypatch.setattr(desk, "may_ask", lambda _: True)
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\ny\nn\ny\n"))
    take(*FOUR, *NEAR)
    assert set(WALK_INS) - set(entered()["A"]) == {"Ferrari, Paolo"}
    assert player("Ferrari, Paola").rating == 1520


@pytest.mark.parametrize("row", ["Conti;Bruno;1410;Alfa", "Conti;Bruno;1800;Zeta"])
def test_a_namesake_of_another_strength_is_a_question(take, row):
    take(*FOUR)
    assert "the same person as Conti, Bruno (1950, Alfa)" in take(row).err
    assert entered()["A"].count("Conti, Bruno") == 2


def test_a_slip_in_a_name_is_put_right_where_an_id_vouches_for_it(take):
    header = "Cognome;Nome;ID FIDE"
    take("Bianhci;Anna;2800001", "Zanfre;Ugo;", header=header)
    take("Bianchi;Anna;2800001", "Zanfrè;Ugo;", header=header)
    assert entered() == {"A": ["Bianchi, Anna", "Zanfrè, Ugo"]}


def test_a_row_never_turns_a_walk_ins_name_round(do, take):
    do("players add open", "Bruno, Marco")
    take("Marco;Bruno;1700;")
    assert player("Bruno, Marco").rating == 1700


def test_a_lists_sections_are_the_events_own(do, take, abbina):
    do("set open --rename", "Open A")
    do("new open --section", "Open B")
    header = "Cognome;Nome;Torneo"
    take("Bianchi;Anna;Open A", "Dini;Carlo;open b", "Neri;Ugo;B", header=header)
    assert entered() == {"Open A": ["Bianchi, Anna"], "Open B": ["Dini, Carlo", "Neri, Ugo"]}
    take("Re;Eva;Under 12", "Po;Leo;A", header=header, options=["--map", "under 12=Open B"])
    assert [len(names) for names in entered().values()] == [2, 3]
    assert "Under 12" in abbina("players", "import", "open", "list.csv", "--map", "C=Open B").err
    take("Lai;Ida;A", "Wu;Li;B", header=header, options=["--section", "Open B"])
    assert [len(names) for names in entered().values()] == [2, 4]


def test_accepted_corrections_outlast_a_newer_copy(do, take):
    Path("fide.txt").write_text(fide_text())
    do("ratings load fide.txt")
    header = "Cognome;Nome;Elo;ID FIDE"
    rows = "Mario;Rossi;1700;", "Eberlinger;Jurgen;2000;7700005"
    rows += ("De Carolesi Neri;Ada;1600;7700004",)
    assert "--fix" in take(*rows, header=header).err
    take(*rows, header=header, options=["--fix"])
    ran = take(*rows, "Verdi;Ugo;1500;", header=header)
    assert "1 entered, 0 updated, 3 unchanged" in ran.out and "--fix" not in ran.err
    assert (player("Eberlinger, Jurgen").rating, player("Rossi, Mario").rating) == (2096, 1700)
    assert player("De Carolesi Neri, Ada").rating is None


def test_a_cancelled_entry_comes_back_only_on_a_yes(do, take):
    take(*FOUR)
    do("players remove open Dini")
    assert "Dini, Carlo, whose entry was cancelled" in take(*FOUR).err
    assert "Dini, Carlo" not in entered()["A"]
    assert "resembles Dini, Carlo" in take("Dini;Carla;;", options=["--preview"]).err
    take(*FOUR, options=["--accept", "1"])
    assert "Dini, Carlo" in entered()["A"]


def test_a_deleted_row_is_a_question_but_a_list_of_latecomers_asks_none(do, take):
    take(*FOUR)
    assert "no longer has" not in take("Verdi;Ugo;1500;", options=["--preview"]).err
    assert "no longer has Bianchi, Anna" in take(*FOUR[1:]).err
    assert len(entered()["A"]) == 4
    take(*FOUR[1:], options=["--accept", "1"])
    assert "Bianchi, Anna" not in entered()["A"]
    do("pair open")
    assert "withdraw them" in take(*FOUR[2:]).err


def test_someone_in_another_section_or_outside_the_band_is_a_warning(do, take):
    header = "Cognome;Nome;Elo;ID FIDE"
    take("Bianchi;Anna;2000;2800001", header=header)
    do("new open --section B min-rating=1600")
    rows = "Bianchi;Anna;2000;2800001", "Verdi;Ugo;1800;2800001", "Dini;Carlo;1420;"
    said = take(*rows, header=header, options=["--section", "B"]).err
    assert "puts Bianchi, Anna in section B, but they are entered already" in said
    assert "2800001 belongs to both" in said and "Dini, Carlo is outside the band" in said


def test_a_refresh_marks_the_members(do):
    do("new open start=2026-10-03")
    do("players add open Wu, Zihan --national-id 880006")
    do("players add open Malagambi, Elio --national-id 880002")
    Path("allin.csv").write_text(FSI, encoding="utf-8")
    do("ratings load allin.csv")
    do("players refresh open")
    records = EventFile("open").read().section().records.values()
    assert [record.member for record in records] == [True, False]


def test_a_list_tells_which_word_of_a_walk_ins_name_is_the_surname(do, take):
    do("players add open", "Irene Pace")
    take("Pace;Irene;1520;Alfa")
    assert [p.name for p in EventFile("open").read().section().tournament.players] == [
        "Pace, Irene"
    ]
