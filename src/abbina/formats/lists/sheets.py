"""A CSV file or a workbook as rows of text."""

import csv
import re
import sys
import unicodedata
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from itertools import chain, islice
from typing import NamedTuple

from abbina import limits
from abbina.formats.lists.headings import heading_count
from abbina.formats.lists.source import Source
from abbina.formats.lists.workbooks import read_workbook
from abbina.messages import Message

# Full-width letters become plain ones. A spoilt à (0x85) must not pass for a space.
_PLAIN = {code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)} | {0x85: 0xFFFD}
_INVISIBLE = re.compile(
    r"ï»¿|\x1b\[[\d;]*m|[\0-\x08\x0e-\x1f\x7f\xad\u200b\u200e\u200f\u202a-\u202e\u2060\ufeff]"
)
_MISREAD_UTF8 = re.compile("[ÃÄÅ][\x80-\xbf\u0152-\u2122]|â€")
# An apostrophe keeps a spreadsheet from rounding an id.
_QUOTED_NUMBER = re.compile(r"""['‘’`"]+([A-Za-z]{0,3}\d[\w./-]*)['‘’`"]*""")


class SheetRow(NamedTuple):
    line: int
    cells: list[str]  # without the empty ones at the end
    typed: Sequence[str] = ()  # the cells before their spaces were tidied


def read_sheets(source: Source, wanted: str | None = None) -> dict[str, list[SheetRow]]:
    """The rows of an entry list that aren't empty, by sheet; with `wanted`, only that one's."""
    most = limits.ENTRY_LIST_ROWS
    if source.container == "csv":
        sheets = {"": list(islice(_csv_rows(source), most + 1))}
    else:
        sheets = read_workbook(source, wanted, most + 1)
    if wanted is not None and wanted.casefold() not in map(str.casefold, sheets):
        if source.container == "csv":
            source.refuse(Message("lists.no_sheets", sheet=wanted))
        source.refuse(Message("lists.no_such_sheet", sheet=wanted, sheets=", ".join(sheets)))
    if sum(map(len, sheets.values())) > most:
        source.past_limit("lists.too_many_rows", most)
    return {name: list(_tidied(source, rows)) for name, rows in sheets.items()}


def stream_rows(source: Source) -> Iterator[SheetRow]:
    """The rows of a rating list, which may be any number: those of the first sheet."""
    if source.container == "csv":
        return _tidied(source, _csv_rows(source))
    sheets = read_workbook(source, None, sys.maxsize)
    return _tidied(source, next(iter(sheets.values()), ()))


def _tidied(source: Source, rows: Iterable[tuple[int, list[str]]]) -> Iterator[SheetRow]:
    for line, typed in rows:
        cells = list(map(_text, typed[: limits.LIST_COLUMNS]))
        while cells and not cells[-1]:
            cells.pop()
        if cells:
            yield SheetRow(line, cells, typed)
        else:
            source.count_empty_row()


def _text(typed: str) -> str:
    text = typed[: limits.LIST_CELL_CHARACTERS]
    if not (text.isascii() and text.isprintable()):
        if _MISREAD_UTF8.search(text):  # a UTF-8 file that Excel opened as Windows-1252
            with suppress(UnicodeError):
                text = text.encode("cp1252").decode()
        text = unicodedata.normalize("NFC", _INVISIBLE.sub("", text)).translate(_PLAIN)
    text = " ".join(text.split())
    if text.startswith('="') and text.endswith('"'):  # keeps leading zeros in Excel
        text = text[2:-1].strip()
    return quoted[1] if (quoted := _QUOTED_NUMBER.fullmatch(text)) else text


def _csv_rows(source: Source) -> Iterator[tuple[int, list[str]]]:
    lines = source.lines()
    start = list(islice(lines, 100))
    if start and (declared := re.fullmatch(r'"?sep=([;,\t|])"?\W*', start[0])):
        separator, start[0] = declared[1], ""
    else:
        separator = max(";\t,|", key=lambda separator: _fit(start, separator))
    reader = csv.reader(
        (line + "\n" for line in chain(start, lines)), delimiter=separator, skipinitialspace=True
    )
    line = 1
    try:
        for cells in reader:
            # A quote that is never closed would swallow the players below it.
            if reader.line_num > line and _holds_rows(cells, separator):
                source.refuse(Message("lists.open_quote"), line)
            if any(cells):
                yield line, cells
            else:
                source.count_empty_row()
            line = reader.line_num + 1
    except csv.Error:
        source.refuse(Message("lists.open_quote"), line)


def _holds_rows(cells: list[str], separator: str) -> bool:
    below = [line for cell in cells for line in cell.split("\n")[1:]]
    unclosed = cells[-1].endswith("\n") and len(below) > 1
    return unclosed or any(line.count(separator) >= max(2, len(cells) - 1) for line in below)


def _fit(lines: list[str], separator: str) -> tuple[int, int]:
    """How well a separator suits: by the headings that it reveals, then by rows of one width."""
    rows = [next(csv.reader([line], delimiter=separator), []) for line in lines]
    headings = max((heading_count(row[: limits.LIST_COLUMNS]) for row in rows[:40]), default=0)
    if headings == 1 and separator == ",":  # under a lone heading, "Rossi, Mario" is one cell
        widest = max(len(row) for row in rows if heading_count(row[: limits.LIST_COLUMNS]))
        headings = headings if widest > 1 else 0
    widths = Counter(len(row) for row in rows if len(row) > 1)
    return headings, max(widths.values(), default=0)
