"""A guess that could be wrong is never silent, and neither is a column that is left out."""

import csv
import io
import random
from datetime import date

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from abbina.formats.lists.team_list import read_team_list
from tests.lists.made import codes, ods, workbook

BANNER = "From the Tournament-Database of Chess-Results https://chess-results.com\n"


def names(entries):
    return [player.name for player in entries.players]


def warnings(entries):
    return [warning.fields["message"].code.removeprefix("lists.") for warning in entries.warnings]


@pytest.mark.parametrize(
    "header",
    [
        *("name_first,name_last", "Name (First),Name (Last)", "fname,lname", "Prénom,Nom"),
        *("Player name - first,Player name - last", "playerFirstName,playerLastName"),
        *("Vorname,Name", "Nombre,Apellidos", "Nome,Sobrenome"),
    ],
)
def test_both_halves_of_a_name_are_read(sheet, header):
    entries = sheet(f"{header},rating\nAda,Alberi,1900\nBruno,Borghi,1800")
    assert (names(entries), entries.all_warnings()) == (["Alberi, Ada", "Borghi, Bruno"], [])


def test_whole_names_beside_one_half_are_not_doubled(sheet):
    assert names(sheet("First name;Name\nMario;Mario Rossi")) == ["Rossi, Mario"]


@pytest.mark.parametrize("header", ["Name;Voornaam", "Cognome;Come ti chiami", "Nome;Famiglia"])
def test_names_of_one_word_are_a_warning(sheet, header):
    assert warnings(sheet(f"{header}\nAlberi;Ada\nBorghi;Bruno")) == ["one_word_names"]


def test_of_two_columns_for_one_field_both_are_named_and_either_can_be_chosen(sheet):
    text = "Buyer First Name,Buyer Last Name,Attendee First Name,Attendee Last Name\n"
    text += "Marco,Verdi,Ada,Alberi"
    entries = sheet(text)
    assert names(entries) == ["Alberi, Ada"]
    assert '"Attendee Last Name" was read, and "Buyer Last Name"' in str(entries.warnings[1])
    chosen = sheet(text, columns={"A": "given", "B": "surname"})
    assert (names(chosen), chosen.warnings) == (["Verdi, Marco"], ())
    assert "chosen_twice" in warnings(sheet(text, columns={"A": "given", "C": "given"}))


@pytest.mark.parametrize(
    "headings, cells, expected",
    [
        ("Elo 2025;Elo 2026", "1850;1900", ["two_columns"]),
        ("Elo;Rating", "1850;1850", []),
        ("Giocatore", "Verdi Ugo", ["two_columns"]),
        ("Giocatore", "Mario Rossi", []),
        ("Zahl", "1850", ["column_unread"]),
        ("Kennziffer", "2801234", ["column_unread"]),
        ("Compleanno", "13/04/1999", ["column_unread"]),
        ("Provenienza;Herkunft", "Roma;GER", ["column_unread"]),
        ("Squadra", "Leopardi", ["column_unread"]),
        ("Telefono;Iscritto il;Performance", f"333123456;{date.today():%d/%m/%Y};1850", []),
        ("Elo FIDE o FSI", "1850", ["mixed_ratings"]),
        ("ID", "2801234", ["mixed_ids"]),
    ],
)
def test_no_column_that_could_matter_is_passed_over_in_silence(sheet, headings, cells, expected):
    assert warnings(sheet(f"Cognome;Nome;{headings}\nRossi;Mario;{cells}")) == expected


@pytest.mark.parametrize(
    "headings, cells, club",
    [
        ("Scuola", "Leopardi", "Leopardi"),
        ("School", "Leopardi", "Leopardi"),
        ("Istituto di appartenenza", "Leopardi", "Leopardi"),
        ("Nome della scuola (per esteso)", "Leopardi", "Leopardi"),
        ("Circolo;Scuola", ";Leopardi", "Leopardi"),
        ("Scuola;Circolo", "Leopardi;Lupiae", "Lupiae"),
        ("Tipo di scuola", "Primaria", ""),
        ("Scuola", "no", ""),
    ],
)
def test_a_school_is_the_club_of_those_who_have_no_other(sheet, headings, cells, club):
    (entrant,) = sheet(f"Cognome;Nome;{headings}\nRossi;Mario;{cells}").entrants
    assert entrant.player.club == club


def test_a_list_from_chess_results_has_the_surname_first(sheet):
    rows = "No.;;Name;FideID;FED;Rtg\n1;;Adam Zulkarnain;;MAS;0\n2;;Ali Hakimi;;MAS;0\n"
    entries = sheet(BANNER + rows)
    assert (names(entries), entries.all_warnings()) == (["Adam, Zulkarnain", "Ali, Hakimi"], [])
    pasted = sheet(rows)
    assert names(pasted) == names(entries)
    assert list(map(codes, pasted.entrants)) == [["maybe_swapped"]] * 2


def test_an_order_that_few_names_show_is_a_warning_and_a_choice(sheet):
    text = "Name\nAli Hakimi\nTanabe Hiroto\nMuhammad Haziq"
    assert warnings(sheet(text)) == ["given_first_guessed"]
    chosen = sheet(text, columns={"Name": "surname_given"})
    assert (names(chosen)[1], chosen.all_warnings()) == ("Tanabe, Hiroto", [])
    assert names(sheet(text, columns={"Name": "given_surname"}))[1] == "Hiroto, Tanabe"


@pytest.mark.parametrize(
    "typed, name, doubts",
    [
        ("Alderton Neville R", "Alderton, Neville R", ["split_guessed"]),
        ("Catterall M Rupert", "Catterall, M Rupert", ["split_guessed"]),
        ("Karthik P R", "Karthik, P R", ["split_guessed"]),
        ("Li Wei Ming", "Li Wei, Ming", ["split_guessed"]),
        ("Li  Wei Ming", "Li, Wei Ming", []),
        ("Garcia Paz  J", "Garcia Paz, J", []),
        ("Bright John\xa0 Adaeze", "Bright John, Adaeze", []),
    ],
)
def test_where_the_surname_ends(sheet, typed, name, doubts):
    (entrant,) = sheet(f"No.;;Name;Rtg;FED\n1;;{typed};2100;ENG").entrants
    assert entrant.player.name == name
    assert [code for code in codes(entrant) if code != "maybe_swapped"] == doubts


@pytest.mark.parametrize(
    "header",
    [
        "No.;;Nombre;FIDE-ID;FED;Elo;sexo;Club/Ciudad",
        "Nr.;;Name;FideID;Land;EloI;sex;Verein/Ort",
        "Nº.;;Nome;ID FIDE;FED;Elo;sexo;Clube/Cidade",
        "No.;;Nom;Code FIDE;Féd;Elo;sexe;Club/Ville",
        "Nr.;;Nome;FideID;FED;Elo;sesso;Club/Città",
        "Ном.;;Имя;FideID;ФЕД.;Рейт.;Пол;Клуб/Город",
    ],
)
def test_the_languages_of_chess_results(sheet, header):
    entries = sheet(f"{BANNER}{header}\n1;WFM;Alberola Ruiz, Ana;98800101;ESP;2200;w;Vigo")
    (p,) = entries.players
    assert (p.name, p.title, p.fide_id) == ("Alberola Ruiz, Ana", "WFM", "98800101")
    assert (p.federation, p.rating, p.sex, p.club) == ("ESP", 2200, "w", "Vigo")
    assert entries.all_warnings() == []


@pytest.mark.parametrize("header", ["Nr;;Vārds;FED;Elo", "Nr;;Vārds;Valsts;Reitings"])
def test_a_header_in_an_unknown_language_is_no_player(sheet, header):
    entries = sheet(f"Turnīrs\n{header}\n1;;Ozols, Jānis;LAT;2100\n2;;Liepa, Ilze;LAT;1900")
    assert names(entries) == ["Ozols, Jānis", "Liepa, Ilze"]
    assert "column_guessed" in warnings(entries)


def test_a_first_player_without_a_rating_is_no_header(sheet):
    assert len(sheet("Rossi;Mario;s.e.\nVerdi;Ugo;1700\nNeri;Anna;1600").players) == 3


@pytest.mark.parametrize("heading", ["Elo", "Elo FIDE", "Elo Rapid"])
def test_a_rating_under_fides_floor_is_national(sheet, heading):
    entries = sheet(f"Name;{heading}\nA, Ada;1400\nB, Ugo;1398\nC, Eva;1000", speed="rapid")
    ratings = [(player.rating, player.national_rating) for player in entries.players]
    assert ratings == [(1400, None), (None, 1398), (None, 1000)]
    assert warnings(entries) == ["under_floor"] * (heading == "Elo FIDE")


@pytest.mark.parametrize("heading", ["ID FIDE o FSI", "Codice FSI/FIDE", "FIDE / FSI"])
def test_a_column_of_both_kinds_of_id(sheet, heading):
    short, long = sheet(f"Name;{heading}\nAlberi, Ada;980201\nBorghi, Ugo;98800102").entrants
    assert (short.player.fide_id, short.player.national_id) == ("", "980201")
    assert (codes(short), short.fixed().player.fide_id) == (["either_id"], "980201")
    assert (long.player.fide_id, codes(long)) == ("98800102", [])


@pytest.mark.parametrize("typed", ["'98800101'", "'98800101", "‘98800101’", '"""98800101"""'])
def test_an_id_between_apostrophes(sheet, typed):
    assert sheet(f"Name;ID FIDE\nAlberi, Ada;{typed}").players[0].fide_id == "98800101"


@pytest.mark.parametrize(
    "cells, marks, doubts",
    [
        ("gf mf ff cf g m f c", "WGM WIM WFM WCM GM IM FM CM", []),
        ("m", "IM", ["as_title"]),
        ("M", "M", ["as_category"]),
        ("M 1N MF MI", "M 1N FM IM", []),
        ("mf", "WIM", ["mf_title"]),
        ("XY GM", "- GM", ["unreadable"]),
    ],
)
def test_titles(sheet, cells, marks, doubts):
    rows = [f"Player {number};{cell}" for number, cell in enumerate(cells.split())]
    entrants = sheet("\n".join(["Name;Title", *rows])).entrants
    assert [e.player.title or e.player.category or "-" for e in entrants] == marks.split()
    assert [code for entrant in entrants for code in codes(entrant)] == doubts


SURNAMES = "Rossi|De Luca|D'Amico|Müller|Li|Le|Garcia Paz|Tanabe|Bruno|Van Dijk|Somma|Ali|Zanfrè"
GIVEN = "Mario|Anna Maria|Niccolò|Wei Ming|Hiroto|Neville R|Ada|Gian Luca|Zulkarnain|Eva|Jörg"
NAME_LAYOUTS = [
    {"Cognome": "{s}", "Nome": "{g}"},
    {"name_first": "{g}", "name_last": "{s}"},
    {"Buyer name": "Ugo Verdi", "Attendee first name": "{g}", "Attendee last name": "{s}"},
    {"Name": "{s}, {g}"},
    {"Name": "{s} {g}"},
    {"Player": "{g} {s}"},
    {"Nome e cognome": "{g} {s}"},
    {"Cognome e nome": "{s} {g}"},
    {"Nombre": "{s}  {g}"},
    {"Giocatore": "{S} {g}"},
    {"Vārds": "{s}, {g}"},
]
HEADINGS = {
    "rating": ("Elo", "Rating", "Rtg", "Elo FIDE", "Wertung"),
    "fide_id": ("ID FIDE", "FideID", "FIN", "ID", "ID FIDE o FSI", "Kennziffer"),
    "birth": ("Data di nascita", "DOB", "Geburtsdatum", "Compleanno"),
    "federation": ("Fed.", "Land", "Country", "Valsts"),
}


def generated_list(chance):
    """A file's content, and the people in it."""
    count = chance.randint(3, 9)
    halves = zip(*(chance.sample(t.split("|"), count) for t in (SURNAMES, GIVEN)), strict=True)
    layout = chance.choice(NAME_LAYOUTS)
    fields = chance.sample(list(HEADINGS), chance.randint(1, len(HEADINGS)))
    fields += ["rating"] * ("Vārds" in layout and "rating" not in fields)
    style = chance.choice(["%d/%m/%Y", "%Y-%m-%d", "%d.%m.%y", "%d %B %Y"])
    rows, people = [[*layout, *(chance.choice(HEADINGS[field]) for field in fields)]], []
    for surname, given in halves:
        born = date(chance.randint(1940, 2018), chance.randint(1, 12), chance.randint(1, 28))
        facts = {
            "rating": chance.randint(2030, 2600),
            "fide_id": str(chance.randint(2_000_000, 99_000_000)),
            "birth": f"{born:%Y/%m/%d}",
            "federation": chance.choice(["ITA", "GER", "ESP"]),
        }
        people.append({"name": f"{surname}, {given}"} | {field: facts[field] for field in fields})
        typed = facts | {"birth": born.strftime(style)}
        name = [form.format(s=surname, S=surname.upper(), g=given) for form in layout.values()]
        rows.append([*name, *(typed[field] for field in fields)])
    order = chance.sample(range(len(rows[0])), len(rows[0]))
    rows = [[row[at] for at in order] for row in rows]
    rows = chance.choice([[], [["Torneo di Natale"], []]]) + rows
    rows += chance.choice([[], [[], ["Totale iscritti", count]]])
    if chance.random() < 0.05:
        return chance.choice([workbook, ods])({"Foglio1": rows}), people
    text = io.StringIO()
    csv.writer(text, delimiter=chance.choice(";,\t")).writerows(rows)
    return text.getvalue().encode(chance.choice(["utf-8", "utf-8-sig", "utf-16"])), people


def test_the_people_read_are_those_written_or_a_warning_names_the_doubt(sheet):
    about_names = {"surname_first_guessed", "given_first_guessed", "one_word_names"}
    without_doubt = 0
    for seed in range(250):
        content, people = generated_list(random.Random(seed))
        entries = sheet(content)
        assert len(entries.entrants) == len(people), seed
        for entrant, person in zip(entries.entrants, people, strict=True):
            for field in (f for f in person if getattr(entrant.player, f) != person[f]):
                if field == "name":
                    assert entrant.doubts or about_names & set(warnings(entries)), seed
                else:
                    said = [w.fields["message"].fields.get("field") for w in entries.warnings]
                    assert f"lists.field.{field}" in [m.code for m in said if m], seed
        without_doubt += not entries.all_warnings()
    assert without_doubt > 20  # to doubt everything would be no way to pass


def test_what_a_workbook_shows_only_to_the_eye_is_not_passed_over(sheet):
    book, output = Workbook(), io.BytesIO()
    for row in ("Cognome Nome Elo", "Rossi Mario 1800", "Neri Ugo 1500", "Neri Pia 1450"):
        book.active.append(row.split())
    book.save(plain := io.BytesIO())
    assert warnings(sheet(plain.getvalue())) == []
    book.active["A2"].font = Font(strike=True)
    book.active.row_dimensions[3].hidden = True
    book.active.merge_cells("A3:A4")
    book.save(output)
    entries = sheet(output.getvalue())
    assert warnings(entries) == ["unseen.hidden", "unseen.struck"]
    assert [doubt.message.code for doubt in entries.entrants[2].doubts] == ["lists.no_surname"]


@pytest.mark.parametrize("heading", ["Squadra Cognome Nome", "Squadra"])
def test_hidden_rows_are_warned_of_in_a_sheet_of_teams_too(tmp_path, heading):
    book = Workbook()
    for row in (heading, "Arco Rossi Mario", "Arco Neri Ugo", "Riva Neri Pia"):
        book.active.append(row.split()[: len(heading.split())])
    book.active.row_dimensions[3].hidden = True
    book.save(tmp_path / "teams.xlsx")
    assert warnings(read_team_list(tmp_path / "teams.xlsx").entries) == ["unseen.hidden"]


@pytest.mark.parametrize("rows", [1, 2, 3, 20])
def test_a_list_saved_in_an_encoding_that_is_not_read_says_so(sheet, rows):
    text = (
        "Cognome;Nome;Elo\r\nCantù;Nicolò;1800\r\n"
        + "Zanè;Noè;1700\r\n" * rows
        + "Rossi;Mario;1600\r\n"
    )
    for padding in ("", " "):  # an even number of bytes can pass for UTF-16
        doubts = sheet((text + padding).encode("mac_roman")).entrants[0].doubts
        assert {doubt.message.code for doubt in doubts} & {"lists.lost_letters", "lists.not_latin"}


def test_every_italian_accent_survives_a_utf_8_file_that_excel_opened_as_ansi(sheet):
    text = "Cognome;Nome\nSantarcà;Mosè\nCantù;Nicolò\nAlì;René\n"
    misread = text.encode().decode("cp1252")
    assert names(sheet(misread)) == ["Santarcà, Mosè", "Cantù, Nicolò", "Alì, René"]
