"""A table as aligned text, CSV or JSON."""

import io
import unicodedata
from fractions import Fraction

from abbina.language import decimal_text, say
from abbina.messages import Message
from abbina.reports.table import Cell, Table

FORMATS = ("table", "csv", "json")


def render(table: Table, format: str, language: str) -> str:
    if format not in FORMATS:
        raise ValueError(f"the format is one of {FORMATS}, not {format!r}")
    return {"table": as_text, "csv": as_csv, "json": as_json}[format](table, language)


def as_text(table: Table, language: str) -> str:
    """The title, the columns and the notes.

    Aligned here: a table library takes longer over 500 boards than it takes to pair them.
    """
    columns = []
    for index, column in enumerate(table.columns):
        if column.for_programs:
            continue
        texts = [say(row[index], language) for row in table.rows]
        heading, *cells = _aligned([say(column.heading, language), *texts], column.numeric)
        columns.append([heading, "-" * _width(heading), *cells])
    lines = ["  ".join(cells).rstrip() for cells in zip(*columns, strict=True)]
    title = [printable(say(table.title, language)), ""] if table.title else []
    notes = ["", *(printable(say(note, language)) for note in table.notes)] if table.notes else []
    return "\n".join([*title, *lines, *notes]) + "\n"


def _aligned(texts: list[str], to_the_right: bool) -> list[str]:
    """The texts of one column, filled up with blanks to the same width."""
    fill = str.rjust if to_the_right else str.ljust
    whole = "".join(texts)
    if whole.isprintable() and (whole.isascii() or all(_width(c) == 1 for c in set(whole))):
        widest = max(map(len, texts))
        return [fill(text, widest) for text in texts]
    texts = list(map(printable, texts))
    widest = max(map(_width, texts))
    return [fill(text, len(text) + widest - _width(text)) for text in texts]


def as_csv(table: Table, language: str) -> str:
    import csv

    def text(cell: Cell) -> str:
        if isinstance(cell, Fraction):
            return decimal_text(cell)
        words = say(cell, language)
        return words if isinstance(cell, int | float) else inert(words)

    output = io.StringIO()
    writer = csv.writer(output, lineterminator="\n")
    keys, rows = _for_programs(table)
    writer.writerow(map(inert, keys))
    writer.writerows(map(text, row) for row in rows)
    return output.getvalue()


def as_json(table: Table, language: str) -> str:
    """A list with one object for each row. An object can't repeat a key: `DE`, `DE#2`."""
    keys, rows = _for_programs(table)
    seen: dict[str, int] = {}
    for index, key in enumerate(keys):
        seen[key] = seen.get(key, 0) + 1
        if seen[key] > 1:
            keys[index] = f"{key}#{seen[key]}"
    return json_text([dict(zip(keys, row, strict=True)) for row in rows], language)


def _for_programs(table: Table) -> tuple[list[str], list[list[Cell]]]:
    kept = [index for index, column in enumerate(table.columns) if not column.for_people]
    return [table.columns[i].key for i in kept], [[row[i] for i in kept] for row in table.rows]


def json_text(data: object, language: str) -> str:
    """JSON in which points are numbers and messages are sentences."""
    import json

    def convert(value: object) -> object:
        return plain(value, language) if isinstance(value, Fraction | Message) else str(value)

    return json.dumps(data, ensure_ascii=False, indent=2, default=convert) + "\n"


def plain(cell: Cell, language: str) -> str | int | float | None:
    """A cell as a number or text that other programs understand."""
    if isinstance(cell, Fraction):
        return cell.numerator if cell.denominator == 1 else float(cell)
    return cell.text(language) if isinstance(cell, Message) else cell


def inert(text: str) -> str:
    """Text that a spreadsheet won't take for a formula. A lone sign, such as `=`, is none."""
    start = text.lstrip()
    return f"'{text}" if len(start) > 1 and start[0] in "=+-@" else text


def printable(text: str) -> str:
    """Text without the control characters that would steer a terminal."""
    return text if text.isprintable() else "".join(c if c.isprintable() else " " for c in text)


def _width(text: str) -> int:
    if text.isascii():
        return len(text)
    return sum(
        0 if unicodedata.combining(c) else 2 if unicodedata.east_asian_width(c) in "WF" else 1
        for c in text
    )
