import io
from fractions import Fraction

from openpyxl import load_workbook

from abbina.formats.lists import find_entered
from abbina.messages import Message
from abbina.reports.lists import preview_table
from abbina.reports.render import as_text
from abbina.reports.table import Column, Table
from abbina.reports.xlsx import as_xlsx


def test_the_preview_shows_who_is_new_and_how_it_was_read(sheet):
    entries = sheet("Iscritti\nNome;Elo;Telefono\nRossi Mario;1850;1\nVerdi Ugo;boh;2")
    text = as_text(preview_table(entries, find_entered(entries.players, entries.players[:1])), "en")
    assert [line.split()[:3] for line in text.splitlines()[4:6]] == [
        ["3", "entered", "Rossi,"],
        ["4", "check", "Verdi,"],
    ]
    assert "left out: Telefono" in text and "Line 1 holds no player" in text


def test_text_stays_text_in_a_workbook():
    texts = ["=1+1", "+39 333", "@A1", "#N/A", "007"]
    columns = (Column("name", Message("lists.field.name")), Column("points", "=Pts"))
    rows = tuple((text, Fraction(7, 2)) for text in [*texts, "a\0b"])
    table = Table("Open [A]: " + "x" * 40, columns, rows)
    book = load_workbook(io.BytesIO(as_xlsx([table, table], "it")))
    assert [len(name) for name in book.sheetnames] == [31, 31]
    names, points = book.worksheets[1].iter_cols(min_row=2)
    assert [(cell.value, cell.data_type) for cell in names] == [
        (text, "s") for text in ["Nominativo", *texts, "a b"]
    ]
    assert (points[0].data_type, points[1].value) == ("s", 3.5)
