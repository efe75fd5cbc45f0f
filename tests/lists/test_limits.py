"""A limit bounds the work of reading a list, and the refusal names it."""

import pytest

from abbina import limits
from abbina.errors import InputError, LimitError
from tests.lists.binary_excel import xls
from tests.lists.made import altered, fide_text, fide_xml, ods, workbook

ROWS = {"A": [["Name"], ["Rossi, Mario"]]}
SHEET = "xl/worksheets/sheet1.xml"


def test_the_rows_are_limited_in_every_format(sheet, monkeypatch):
    monkeypatch.setattr(limits, "ENTRY_LIST_ROWS", 4)
    rows = [["Name"], *[["Rossi"]] * 4]
    books = (write({"A": rows[:3], "B": rows[:2]}) for write in (workbook, xls, ods))
    for content in ("\n".join(map(";".join, rows)), *books, fide_text(), fide_xml()):
        with pytest.raises(LimitError, match="more than 4 rows"):
            sheet(content)


def test_the_empty_rows_of_a_text_file_are_limited(sheet, monkeypatch):
    monkeypatch.setattr(limits, "LIST_EMPTY_ROWS", 4)
    for content in ("Name\nRossi", fide_text()):
        with pytest.raises(LimitError, match="more than 4 empty"):
            sheet(content + "\n" * 6)


@pytest.mark.parametrize(
    "part, old, filling, times, cause",
    [
        ("xl/styles.xml", b"</cellXfs>", b"<xf/>", 1_000_000, "styles .* 4 MB"),
        ("xl/workbook.xml", b"</workbook>", b"<a/>", 1_100_000, "named ranges .* 4 MB"),
        (SHEET, b"</row>", b"<c/>", 300_000, "rows takes more than 1 MB"),
        (SHEET, b"</sheetData>", b'<row><c r="XFD1048576"><v>1</v></c></row>', 1, "stray cell"),
    ],
    ids=["styles", "padding", "wide", "sparse"],
)
def test_a_workbook_made_to_swell_is_refused(sheet, part, old, filling, times, cause):
    with pytest.raises(LimitError, match=cause):
        sheet(altered(workbook(ROWS), part, old, filling * times + old))


def test_many_styles_and_distant_empty_cells_do_no_harm(sheet):
    data = altered(workbook(ROWS), "xl/styles.xml", b"</cellXfs>", b"<xf/>" * 10**5 + b"</cellXfs>")
    data = altered(data, SHEET, b"</sheetData>", b'<row><c r="XFD1048576"/></row></sheetData>')
    assert [player.name for player in sheet(data).players] == ["Rossi, Mario"]


def test_the_reading_of_a_workbook_is_stopped_in_time(sheet, monkeypatch):
    monkeypatch.setattr(limits, "WORKBOOK_SECONDS", 0.001)
    with pytest.raises(LimitError, match="seconds"):
        sheet(workbook(ROWS))


def test_a_workbooks_entities_are_never_expanded(sheet):
    data = altered(workbook(ROWS), SHEET, b"<works", b'<!DOCTYPE w [<!ENTITY a "aaaa">]><works')
    cell = b'<row r="3"><c r="A3" t="inlineStr"><is><t>&a;</t></is></c></row></sheetData>'
    with pytest.raises(InputError, match="damaged"):
        sheet(altered(data, SHEET, b"</sheetData>", cell))


def test_one_player_of_an_xml_list_is_limited(sheet):
    with pytest.raises(LimitError, match="1 MB"):
        sheet(fide_xml().replace("Jurgen", "x" * 2 * limits.LIST_ELEMENT_BYTES))
