"""Entry lists, rating lists and events of several sections, from the command line."""

import io
import sys

import pytest

from abbina.cli.event import desk
from abbina.event import EventFile
from tests.corpus import CORPUS, ROOT, needs_corpus
from tests.event.terminal import SHEET, rows, section


def test_a_newer_sheet_doubles_nobody_and_keeps_the_arbiters_corrections(do, tmp_path):
    do("players edit e Amati --rating 2150 --name", "Amati Rossi, Ada Maria")
    newer = SHEET.replace("Ugo;2000", "Ugo;2020") + "Manni;Gea;;;\n"
    (tmp_path / "sheet.csv").write_text(newer, encoding="utf-8")
    assert "Not saved yet" in do("players import e sheet.csv --preview").out
    assert "1 entered, 1 updated, 8 unchanged" in do("players import e sheet.csv").out
    assert [(p.name, p.rating) for p in section().players[:2]] == [
        ("Amati Rossi, Ada Maria", 2150),
        ("Berti, Ugo", 2020),
    ]
    assert "Nothing to change" in do("players import e sheet.csv").out


def test_a_sheet_with_sections(do, abbina):
    sample = ROOT / "samples" / "iscrizioni.csv"
    for name, options in (("two", ""), ("one", "--ignore-sections"), ("only", "--section A")):
        do(f"new {name} --rounds 5")
        do(f"players import {name} {options}", sample)
    two, one, only = (
        [len(s.players) for s in EventFile(n).read().sections] for n in ("two", "one", "only")
    )
    assert len(two) == 2 and one == [sum(two)] and only == two[:1]
    assert "--section" in abbina("result", "two", "1=1-0").err
    do("pair two --section b")
    assert [s.published for s in EventFile("two").read().sections] == [0, 1]
    assert "(section B)" in do("undo two").out


def test_pair_takes_every_section_and_one_that_waits_holds_up_no_other(do, abbina, monkeypatch):
    do("set e --split 1750 B")
    do("new e --section Empty")
    boards = rows(do("pair e --format csv"))
    assert [row["section"] for row in boards] == ["A", "A", "B", "B", "B"]
    assert rows(do("pair e --format csv")) == boards
    do("result e --section A 1=1-0")
    do("result e --section B 1=1-0 2=1-0")
    ran = abbina("pair", "e")
    assert ran.code == 2 and "without a result" in ran.err and "e - B: round 2" in ran.out
    do("result e --section A 2=1-0")
    do("result e --section B 1=1-0 2=1-0")
    monkeypatch.setattr(desk, "may_ask", lambda _: True)
    monkeypatch.setattr(sys, "stdin", io.StringIO("n\n"))
    assert "sections A and B?" in abbina("pair", "e").err
    assert (section("A").published, section("B").published) == (1, 2)


def test_rules_are_set_for_every_section_only_before_play(do, abbina):
    do("set e --split 1750 B")
    do("set e rounds=3 city=Bari")
    assert [(section(n).planned, section(n).details.city) for n in "AB"] == [(3, "Bari")] * 2
    assert "--section" in abbina("set", "e", "max-rating=1800").err
    do("pair e --section A")
    assert "--section" in abbina("set", "e", "rounds=2").err


def test_a_newer_sheet_follows_the_sections_as_the_arbiter_left_them(do, tmp_path):
    def take(*lines):
        (tmp_path / "list.csv").write_text("\n".join(["Cognome;Nome;Torneo", *lines]))
        said = do("players import two list.csv").err
        return {s.name: len(s.players) for s in EventFile("two").read().sections}, said

    do("new two")
    listed = ["Amati;Ada;A", "Berti;Ugo;B", "Conti;Eva;C"]
    sizes, said = take(*listed)
    assert sizes == {"A": 1, "B": 1, "C": 1} and "--ignore-sections" in said
    do("set two --section C --merge-into B")
    do("set two --section B --rename Minor")
    assert take(*listed, "Donati;Leo;C", "Este;Pia;B")[0] == {"A": 1, "Minor": 4}
    sizes, said = take("Amati;Ada;A", "Berti;Ugo;A")
    assert sizes == {"A": 1, "Minor": 4} and "stay in Minor" in said


@needs_corpus
@pytest.mark.parametrize(
    ("sheet", "sizes"),
    [
        ("iscrizioni-circolo.csv", [10, 15]),
        ("vega-players.csv", [25]),
        ("vega5-players.csv", [25]),
        ("swiss-manager-ranking.xls", [25]),
        ("swiss-manager-list.csv", [23]),
    ],
)
def test_a_script_goes_from_any_sheet_to_round_1(do, sheet, sizes):
    do("new open --rounds 5")
    do("players import open --yes", CORPUS / "lists" / sheet)
    assert len(rows(do("pair open --format csv"))) == sum((size + 1) // 2 for size in sizes)
    assert [len(s.round(1).paired) for s in EventFile("open").read().sections] == sizes


def test_a_section_like_another_event_s(do):
    do("new next --rounds 9 city=Bari")
    do("new next --section Minor --from e")
    minor = EventFile("next").read().section("Minor")
    assert (minor.planned, minor.details.city, minor.players) == (4, "Bari", ())


def test_looking_up_and_refreshing_from_a_rating_list(do, tmp_path):
    def load(rating):
        person = f"<fideid>800123</fideid><name>Zeta, Ivo</name><rating>{rating}</rating>"
        (tmp_path / "list.xml").write_text(f"<playerslist><player>{person}</player></playerslist>")
        do("ratings load list.xml")

    load(2200)
    do("players add e --lookup zeta")
    load(2240)
    assert "2200 → 2240" in do("players refresh e").err
    assert (section().players[0].fide_id, section().players[0].rating) == ("800123", 2240)


def test_a_name_tells_the_section_unless_two_have_it(do, abbina):
    do("set e --split 1750 B")
    do("players add e --section B Contini, Ada")
    do("players checkin e conti")
    do("bye e este --half")
    assert len(section("A").present) == len(section("B").tournament.booked) == 1
    listed = do("players list e --only missing").out
    assert "Amati" in listed and "Leoni" in listed and "Conti," not in listed
    assert "A 1 Amati, Ada; B 6 Contini, Ada" in abbina("players", "checkin", "e", "ada").err
    assert "--section" in abbina("players", "checkin", "e", "1").err
    assert "another section (A)" in abbina("forbid", "e", "leoni", "conti").err


def test_a_move_neither_doubles_a_player_nor_drops_a_bye(do, abbina):
    do("new e --section B --system round-robin")
    do("players edit e Amati --fide-id 800001")
    do("players add e --section B Amati, A. --fide-id 800001")
    assert "already entered" in abbina("set", "e", "--section", "B", "--merge-into", "A").err
    do("bye e Berti --round 2 --half")
    assert "fixed schedule" in abbina("players", "move", "e", "Berti", "--to", "B").err
    assert "fixed schedule" in abbina("set", "e", "--section", "A", "system=knockout").err
    assert len(section("A").players) == 9
