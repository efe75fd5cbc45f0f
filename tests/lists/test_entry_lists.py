import random
from dataclasses import replace
from datetime import date

import pytest

from abbina import limits
from abbina.errors import InputError
from abbina.formats.lists import read_entry_list, vega_players
from tests.corpus import ROOT
from tests.lists.binary_excel import xls
from tests.lists.made import codes, ods, workbook, zipped

SAMPLE = ROOT / "samples" / "iscrizioni.csv"


def names(entries):
    return [player.name for player in entries.players]


def test_the_sample_reads_without_a_doubt():
    entries = read_entry_list(SAMPLE)
    assert [e.section for e in entries.entrants] == ["A"] * 18 + ["B"] * 22
    assert [player.id for player in entries.players] == list(range(1, 41))
    assert entries.all_warnings() == []


@pytest.mark.parametrize("encoding", ["utf-8-sig", "cp1252", "utf-16", "utf-16-le"])
@pytest.mark.parametrize("separator, end", [(";", "\r\n"), ("\t", "\r"), (",", "\n"), ("|", "\n")])
def test_however_it_is_saved(sheet, encoding, separator, end):
    text = SAMPLE.read_text("utf-8").replace(";", separator).replace("\n", end)
    assert sheet(text.encode(encoding)).players == read_entry_list(SAMPLE).players


def test_columns_in_any_order(sheet):
    rows = [line.split(";") for line in SAMPLE.read_text("utf-8").splitlines()[2:]]
    expected = read_entry_list(SAMPLE).players
    for seed in range(5):
        order = random.Random(seed).sample(range(len(rows[0])), len(rows[0]))
        text = "\n".join(";".join(row[at] for at in order) for row in rows)
        assert sheet(text).players == expected


@pytest.mark.parametrize(
    "heading, text, field, value",
    [
        *(
            ("Elo", text, "rating", 1956)
            for text in ("1.956", "1,956", "1956.0", "１９５６", "1956*")
        ),
        *(("Elo", text, "rating", None) for text in ("s.e.", "-", "0", "n/a", "unrated", "1399")),
        ("Elo FIDE", "1399", "national_rating", 1399),
        ("ECF Rating", "1700P", "national_rating", 1700),
        ("Punti", "1850", "rating", 1850),
        ("Qual è il tuo ID FIDE?", "FIN 2801234", "fide_id", "2801234"),
        ("FIDE", "2801234.0", "fide_id", "2801234"),
        ("FIDE", "1850", "rating", 1850),
        ("Clubnumber", "99001", "national_id", ""),
        ("Ident", "58816rj2021", "national_id", "58816RJ2021"),
        ("FideIdent", "1300012", "fide_id", "1300012"),
        ("Geburt", "01.06.1992", "birth", "1992/06/01"),
        ("Titel", "WGM", "title", "WGM"),
        ("Tessera FSI", "123456", "national_id", "123456"),
        *(
            ("Nato il", text, "birth", "1995/12/06")
            for text in ("6/12/95", "1995-12-06T00:00", "6 dicembre 1995", "Dec 6, 1995", "35039")
        ),
        *(("Nascita", text, "birth", "1995/12/06") for text in ("06121995", "6121995", "19951206")),
        ("Nascita", "martedì 5 dicembre 1995, Roma", "birth", "1995/12/05"),
        ("DOB", "12/25/1980", "birth", "1980/12/25"),
        ("Birth", "1982/00/00", "birth", "1982"),
        ("Anno", "2014", "birth", "2014"),
        ("Nascita", "00.00.00", "birth", ""),
        ("Cat.", "MF", "title", "FM"),
        ("Cat.", "CM", "category", "CM"),
        ("Title", "CM", "title", "CM"),
        ("Categoria", "1ª naz.", "category", "1N"),
        ("Prov.", "Forlì-Cesena", "region", "FC"),
        ("Prov.", "NA", "region", "NA"),
        ("Prov.", "GER", "federation", "GER"),
        ("Country", "Spagna", "federation", "ESP"),
        ("Gender", "Female", "sex", "w"),
    ],
)
def test_cells(sheet, heading, text, field, value):
    (entrant,) = sheet(f"Cognome;Nome;{heading}\nRossi;Mario;{text}").entrants
    assert (getattr(entrant.player, field), entrant.doubts) == (value, ())


@pytest.mark.parametrize(
    "heading, text",
    [("Nascita", "31/09/2014"), ("ID FIDE", "9,99E+07"), ("Cat.", "boh")]
    + [("Elo", text) for text in ("18500", "1850 (FSI)", "1850 rapid")],
)
def test_a_bad_cell_is_left_out_and_named(sheet, heading, text):
    entries = sheet(f"Cognome;Nome;{heading}\nRossi;Mario;{text}")
    assert entries.players == sheet("Cognome;Nome\nRossi;Mario").players
    (warning,) = entries.all_warnings()
    assert "line 2" in str(warning) and text in str(warning) and heading in str(warning)


def test_dates_that_could_be_american_are_flagged(sheet):
    entries = sheet("Name,DOB\nJohn Smith,3/4/1999")
    assert entries.players[0].birth == "1999/04/03"
    assert "day first" in str(entries.warnings[0])


def test_american_dates_under_an_italian_heading_are_flagged(sheet):
    entries = sheet("Nome;Nato il\nRossi Mario;3/4/1999\nVerdi Ugo;4/13/1999")
    assert entries.players[0].birth == "1999/03/04"
    assert "month first" in str(entries.warnings[0])


@pytest.mark.parametrize("encoding", ["cp850", "mac_roman", "ascii"])
def test_accents_spoilt_by_an_old_encoding_are_flagged(sheet, encoding):
    text = "Cognome;Nome\n" + "".join(f"Carr{a};Ugo{n}\n" for n, a in enumerate("àèéìòù"))
    entrants = sheet(text.encode(encoding, "replace")).entrants
    assert list(map(codes, entrants)) == [["lost_letters"]] * 6


@pytest.mark.parametrize(
    "text, expected",
    [
        ("Name\nJohn Smith\nKwame van Dijk", ["Smith, John", "van Dijk, Kwame"]),
        ("Name\nRossi, Mario\nWu, Zihan", ["Rossi, Mario", "Wu, Zihan"]),
        ("Nome;Elo\nSOMMA LUIGI;1\nDI LEO NICOLO';2", ["Somma, Luigi", "Di Leo, Nicolò"]),
        ("Giocatore\nGM Anna DE ROSSI\nMCKAY Ian (jr)", ["De Rossi, Anna", "McKay, Ian"]),
        ("Name\nʼ\n-\nRossi, Mario", ["Rossi, Mario"]),
        ("Surname;Name;Title;Club\nLast;Jo;FM;Leeds Club\nWu;Li", ["Last, Jo", "Wu, Li"]),
        ("Nome e cognome\nGaspare Verdi", ["Verdi, Gaspare"]),
        ("Name\nPlayer 1\nPlayer 10", ["Player 1", "Player 10"]),
        ("Cognome;Nome\nde' medici;NiccolÃ²", ["De' Medici, Niccolò"]),
        ("1. Rossi Mario 1850\n2. Verdi Ugo", ["Rossi, Mario", "Verdi, Ugo"]),
        ("Mario;Rossi;1850\nUgo;Verdi;1700", ["Rossi, Mario", "Verdi, Ugo"]),
    ],
)
def test_names(sheet, text, expected):
    assert names(sheet(text)) == expected


def test_a_likely_swap_is_offered_not_applied(sheet):
    (entrant,) = sheet("Cognome;Nome\nMario;Rossi").entrants
    assert (entrant.player.name, entrant.fixed().player.name) == ("Mario, Rossi", "Rossi, Mario")


def test_titles_totals_and_waiting_lists_among_the_rows(sheet):
    entries = sheet(
        "OPEN A\nN;Giocatore;Elo\n1;Rossi Mario;2000\n\n"
        "OPEN B\nN;Elo;Giocatore\n1;1500;Verdi Anna\n"
        "2;1600;\n3;;\nLista d'attesa\n1;1450;Neri Ugo\n;3;Totale iscritti"
    )
    assert [(e.player.rating, e.section, codes(e)) for e in entries.entrants] == [
        (2000, "A", []),
        (1500, "B", []),
        (1450, "B", ["under_title"]),
    ]
    assert ["line 8" in str(warning) for warning in entries.warnings] == [True]


def test_the_caller_overrules_the_guesses(sheet):
    text = "Wer;Elo;Zahl\nMeier Hans;1;1850"
    entries = sheet(text, columns={"wer": "name", "B": "", 3: "rating"})
    assert [(p.name, p.rating) for p in entries.players] == [("Meier, Hans", 1850)]
    with pytest.raises(InputError, match="Wer, Elo, Zahl"):
        sheet(text, columns={"Wer": "name", "Punkte": "rating"})
    with pytest.raises(InputError, match="Choose from"):
        sheet(text, columns={"Wer": "nickname"})


def test_unread_ratings_are_pointed_out(sheet):
    assert "Zahl" in str(sheet("Name;Zahl\nMeier Hans;1850").warnings[0])


def test_the_speed_chooses_the_rating(sheet):
    text = "Name;Elo;Elo Rapid\nRossi Mario;1850;1900\nVerdi Ugo;1700;"
    assert [player.rating for player in sheet(text, speed="rapid").players] == [1900, 1700]


@pytest.mark.parametrize("step", [1, -1])
def test_swiss_managers_ranking(sheet, step):
    rows = (
        ["SNo.", "", "Name", "Name", "IRtg"],
        [3, "AFM", "Verdi Ugo", "U. Verdi", 1500],
        [1, "IM", "Neri Rosa Anna", "A. Neri Rosa", 2400],
        [2, "AIM", "Rossi Mario", "M. Rossi", 1700],
    )
    players = sheet(xls({"Sheet1": [row[::step] for row in rows]})).players
    expected = [("Neri Rosa, Anna", "IM"), ("Rossi, Mario", ""), ("Verdi, Ugo", "")]
    assert [(player.name, player.title) for player in players] == expected


@pytest.mark.parametrize(
    "text, warning",
    [
        ("Open;2026\nBianchi;Ugo;1500\nCognome;Nome;Elo\nRossi;Mario;", "line 2: this row stands"),
        ("Giocatore;Elo;;Giocatore;Elo\nRossi Mario;1850;;Verdi Ugo;1500", "side by side"),
        ("Giocatore;Elo\nRossi Mario;1850\nTorneo Ugo;1500", "line 3: this row wasn't"),
    ],
)
def test_no_player_is_left_out_in_silence(sheet, text, warning):
    entries = sheet(text)
    assert names(entries) == ["Rossi, Mario"]
    assert warning in str(entries.warnings[0])


@pytest.mark.parametrize("write", [workbook, xls])
def test_a_workbooks_errors_and_truth_values(sheet, write):
    rows = ["Name", "Elo", "Tesserato"], ["Rossi, Mario", "#REF!", True], ["Wu, Li", "#N/A", False]
    entrants = sheet(write({"A": rows})).entrants
    # The library gives an error in the old binary format as an empty cell.
    assert list(map(codes, entrants)) == [["unreadable"] * (write is workbook), ["no_member"]]
    assert entrants[0].membership == date.today().year


@pytest.mark.parametrize("write", [workbook, xls, ods])
def test_a_workbook_with_a_sheet_for_each_section(sheet, write):
    header = ["Cognome", "Nome", "Nato il", "ID FIDE"]
    data = write(
        {
            "Open A": [header, ["Rossi", "Mario", date(1980, 4, 3), 812345.0]],
            "Open B": [[], header, ["Verdi", "Ugo", date(1905, 6, 1)]],
            "Ritirati": [header, ["Neri", "Anna"]],
        }
    )
    entries = sheet(data)
    assert [(e.section, e.line, e.player.birth, e.player.fide_id) for e in entries.entrants] == [
        ("A", 2, "1980/04/03", "812345"),
        ("B", 3, "1979", ""),  # 1979 typed in a date cell
    ]
    assert "Ritirati" in str(entries.warnings[0])
    assert names(sheet(data, sheet="ritirati")) == ["Neri, Anna"]


def test_a_long_sheet_beside_the_one_named_does_no_harm(sheet, monkeypatch):
    monkeypatch.setattr(limits, "ENTRY_LIST_ROWS", 4)
    data = workbook({"FSI": [["Verdi"]] * 5, "Iscritti": [["Name"], ["Rossi"]]})
    assert names(sheet(data, sheet="Iscritti")) == ["Rossi"]
    with pytest.raises(InputError, match="FSI, Iscritti"):
        sheet(data, sheet="Open")


def test_vega_export_reads_back(sheet):
    players = read_entry_list(SAMPLE).players
    again = sheet(vega_players(players))
    assert again.format == "vega"
    assert again.players == tuple(replace(player, region="", club="") for player in players)


def test_vega_export_keeps_its_columns():
    player = replace(read_entry_list(SAMPLE).players[0], name='=A1;"x"\r\ny', birth="1979")
    _, line = vega_players([player]).decode().splitlines()
    assert [cell.strip() for cell in line.split(";")[:3]] == ["A1 x y", "ITA", "00001979"]


@pytest.mark.parametrize(
    "content, cause",
    [
        ("", "no players"),
        ("Cognome;Nome\n", "no players"),
        ("Elo;Quota\n1850;20\n1700;20", "names"),
        ('Cognome;Nome;Note\nRossi;Mario;"tardi\nVerdi;Ugo;\n', "line 2: a quotation"),
        ("Name\n" + "x" * 20_000, "line 2: this line is longer"),
        ("%PDF-1.7", "save it as XLSX"),
        (b"\xd0\xcf\x11\xe0 broken", "damaged"),
        (workbook({"A": [["Name"]]})[:-40], "damaged"),
        (xls({"A": [["Name"], ["Rossi"]]}, looped=True), "damaged"),
        (zipped({"a.csv": "Name\nA", "b.csv": "Name\nB"}), "Unpack"),
    ],
    ids=range(10),
)
def test_refusals_name_the_file_and_the_cause(sheet, content, cause):
    with pytest.raises(InputError, match=f"list.csv.*{cause}"):
        sheet(content)
