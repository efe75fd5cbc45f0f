"""The process that reads one workbook: from standard input, to JSON on standard output.

The library lays a sheet out as a full grid, so a file of a few kilobytes can ask for gigabytes, and
it ends the whole process when it can't have them. That must not be the process of the desk.
This file imports nothing of abbina, so that it starts at once.
"""

import io
import json
import sys
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from itertools import islice
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

DAMAGED = 65  # the exit code for a file that the library refuses
NO_LIBRARY = 69


def main(wanted: str | None, rows: int, columns: int, characters: int, memory: int) -> int:
    """The exit code. Every visible sheet is named, but only the wanted one has its rows."""
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # macOS doesn't allow it
            resource.setrlimit(resource.RLIMIT_AS, (memory, memory))
    try:
        from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum
    except ImportError:  # a virus scanner may have taken it away
        return NO_LIBRARY

    sheets = {}
    try:
        book = CalamineWorkbook.from_filelike(io.BytesIO(sys.stdin.buffer.read()))
        for at, sheet in enumerate(book.sheets_metadata):
            if sheet.visible == SheetVisibleEnum.Visible and sheet.typ == SheetTypeEnum.WorkSheet:
                needed = wanted is None or sheet.name.casefold() == wanted.casefold()
                found = _rows(book.get_sheet_by_index(at), columns, characters) if needed else ()
                sheets[sheet.name] = list(islice(found, rows))
                rows -= len(sheets[sheet.name])
    except BaseException as error:  # a fault inside the library is no `Exception`
        return 1 if isinstance(error, MemoryError) or "Cell limit" in str(error) else DAMAGED
    sys.stdout.write(json.dumps(sheets))
    return 0


def _rows(sheet: "CalamineSheet", columns: int, characters: int) -> Iterator[tuple[int, list[str]]]:
    """The rows that aren't empty, each with its number."""
    margin = [""] * (sheet.start[1] if sheet.start else 0)
    for line, values in enumerate(sheet.iter_rows(), 1):
        if values.count("") < len(values):
            yield line, [_text(value)[:characters] for value in [*margin, *values][:columns]]


def _text(value: object) -> str:
    if isinstance(value, date):
        return value.isoformat()[:10]
    return str(int(value) if isinstance(value, float) and value.is_integer() else value)


if __name__ == "__main__":
    sys.exit(main(**json.loads(sys.argv[1])))
