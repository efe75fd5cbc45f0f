"""Tables as an Excel workbook."""

import io
import re
from collections.abc import Iterable
from typing import TYPE_CHECKING

from abbina.language import say
from abbina.reports.cells import from_decimal
from abbina.reports.render import plain
from abbina.reports.table import Cell, Table

if TYPE_CHECKING:
    from openpyxl.cell import Cell as SheetCell
    from openpyxl.worksheet.worksheet import Worksheet

_NOT_IN_XML = re.compile("[\0-\x08\x0b\x0c\x0e-\x1f\ud800-\udfff\ufffe\uffff]")
_NOT_IN_SHEET_NAME = re.compile(r"[\\/*?:\[\]\s]+")
_SHEET_NAME_LENGTH = 31
_WIDEST_COLUMN = 60
_HEADINGS_ROW = 2  # under the title


def as_xlsx(tables: Iterable[Table], language: str) -> bytes:
    """One sheet for each table: its title, headings, rows and notes. No cell is a formula."""
    from openpyxl import Workbook

    book = Workbook()
    blank = book.worksheets[0]
    for table in tables:
        label = _NOT_IN_XML.sub(" ", say(table.label or table.title, language))
        sheet = book.create_sheet(_sheet_name(label, book.sheetnames))
        _fill(sheet, table, language)
        _set_up_printing(sheet)
    if len(book.worksheets) > 1:
        book.remove(blank)
    output = io.BytesIO()
    book.save(output)
    return output.getvalue()


def _sheet_name(title: str, taken: list[str]) -> str:
    title = _NOT_IN_SHEET_NAME.sub(" ", title).strip(" '") or "abbina"
    name, copy = title[:_SHEET_NAME_LENGTH].strip(" '"), 1
    while name.casefold() in ("history", *map(str.casefold, taken)):  # Excel reserves "History"
        copy += 1
        name = f"{title[: _SHEET_NAME_LENGTH - len(str(copy)) - 1]} {copy}"
    return name


def _fill(sheet: "Worksheet", table: Table, language: str) -> None:
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    def write(row: int, column: int, content: Cell) -> "SheetCell":
        number = from_decimal(content)
        value = number[0] if number else plain(content, language)
        if isinstance(value, str):
            cell = sheet.cell(row, column, _NOT_IN_XML.sub(" ", value) or None)
            cell.data_type = "s"  # whatever it starts with
            cell.number_format = "@"  # and still so after someone edits it
        else:
            cell = sheet.cell(row, column, value)
        if number:
            cell.number_format = "0." + "0" * number[1]
        return cell

    write(1, 1, table.title).font = Font("Calibri", 13, bold=True)
    shown = [(at, column) for at, column in enumerate(table.columns) if not column.for_programs]
    right, left = Alignment("right"), Alignment("left", indent=1)  # clear of the number before it
    for place, (at, column) in enumerate(shown, 1):
        contents = enumerate([column.heading, *(row[at] for row in table.rows)], _HEADINGS_ROW)
        cells = [write(row, place, content) for row, content in contents]
        cells[0].font = Font("Calibri", 11, bold=True)
        for cell in cells:
            cell.alignment = right if column.numeric else left
        width = max(len(str(cell.value or "")) for cell in cells) + 3
        sheet.column_dimensions[get_column_letter(place)].width = min(width, _WIDEST_COLUMN)
    for row, note in enumerate(table.notes, _HEADINGS_ROW + len(table.rows) + 2):
        write(row, 1, note)


def _set_up_printing(sheet: "Worksheet") -> None:
    """A4 and one page wide, with the title and the headings always in view."""
    from openpyxl.worksheet.properties import PageSetupProperties

    sheet.freeze_panes = f"A{_HEADINGS_ROW + 1}"
    sheet.print_title_rows = f"1:{_HEADINGS_ROW}"
    sheet.sheet_properties.pageSetUpPr = PageSetupProperties(fitToPage=True)
    sheet.page_setup.fitToHeight = 0
    sheet.set_printer_settings(int(sheet.PAPERSIZE_A4), sheet.ORIENTATION_LANDSCAPE)
