"""Finds the table of players in a sheet, among titles, totals and footers."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from abbina.formats.lists import values, vocabulary
from abbina.formats.lists.column_doubts import FilledColumn, column_doubts
from abbina.formats.lists.columns import guess_fields
from abbina.formats.lists.headings import (
    FIELDS,
    NAME_FIELDS,
    exact_count,
    heading_count,
    repeats_headings,
)
from abbina.formats.lists.names import has_common_given
from abbina.formats.lists.rows import RowReader
from abbina.formats.lists.sheets import SheetRow
from abbina.formats.lists.source import Source
from abbina.messages import Message
from abbina.model.names import key, words

Choices = Mapping[str, str] | Mapping[int, str] | Mapping[str | int, str]

HEADER_WITHIN = 60  # rows that aren't empty

_NO_NAME = re.compile(
    r"((sub ?|grand )?total[ei]?s?|iscri(tti|zioni)|partecipanti|elenco|torneo|tournament|entries"
    r"|players|aggiorna\w+|updated|generat(ed|o)|printed|stampato|exported|esempio|example"
    r"|gesamt|summe|anzahl|teilnehmer|chess (results|tournament))\b"
    # These are surnames too, so nothing like a given name may follow.
    r"|(tot|somma|sum|media|average|count|bye|list|lista|entry)"
    r"( (\d+|elo|rating|quote|fees|iscritti|giocatori|players|list|of|dei|degli))*$"
)
_FILLERS = re.compile(
    r"((elo|rating|quote|fees|iscritti|giocatori|tesserati|generale|complessivo|players|entries"
    r"|rows|righe|records?|total|list|of|dei|degli)( |$))*"
)
SECTION_TITLE = re.compile(
    r"(?i)((open|torneo|sezione|sez\.|section|girone|gruppo|group) \W?\w{1,8}\W?( ?[(:–-].*)?"
    r"|\w+ section|(under|u) ?\d\d+|[a-f]|major|minor)$"
)
WAITING_TITLE = re.compile(r"(?i)lista d.attesa|riserve|ritirat|cancellat|waiting|reserves|withdr")


@dataclass
class Block:
    """A header and the rows under it. A sheet may hold one for each section."""

    header: SheetRow
    rows: list[SheetRow]


def find_header(rows: Sequence[SheetRow], choices: Choices) -> int | None:
    """The place of the header among rows that aren't empty."""
    named = {key(c) for c in choices if isinstance(c, str) and len(c) > 1} - {""}
    counts = [
        heading_count(row.cells) + sum(key(c) in named for c in row.cells if not c.isdigit())
        for row in rows[:HEADER_WITHIN]
    ]
    best = max(counts, default=0)
    if not best:
        return _unknown_header(rows[:HEADER_WITHIN])
    return next(at for at, count in enumerate(counts) if 2 * count > best)


def _unknown_header(rows: Sequence[SheetRow]) -> int | None:
    """The place of a header whose word for "Name" we don't know.

    It names two other fields, or it is the first row of several cells and has words where the rows
    below it have numbers.
    """
    wide = [at for at, row in enumerate(rows) if sum(map(bool, row.cells)) > 1]
    for at in wide:
        cells = rows[at].cells
        if any(cell[:1].isdigit() for cell in cells):
            continue
        below = zip(cells, *(row.cells for row in rows[at + 1 : at + 3]), strict=False)
        over_numbers = at < wide[-1] and any(
            not values.is_nothing(heading) and all(cell[:1].isdigit() for cell in column)
            for heading, *column in below
        )
        if exact_count(cells) > 1 or (at == wide[0] and over_numbers):
            return at
    return None


def blocks(rows: list[SheetRow], choices: Choices) -> tuple[list[SheetRow], list[Block]]:
    """The rows above the first header, and the tables. A sheet without a header is one table."""
    start = find_header(rows, choices)
    if start is None:
        return [], [Block(SheetRow(0, []), [_typed_line(row) for row in rows])]
    found = [Block(_with_upper_row(rows, start), [])]
    for row in rows[start + 1 :]:
        if row.cells == rows[start].cells:
            found.append(Block(found[0].header, []))
        elif repeats_headings(row.cells):
            found.append(Block(row, []))
        else:
            found[-1].rows.append(row)
    return rows[:start], found


def _typed_line(row: SheetRow) -> SheetRow:
    """A line such as "3. Rossi Mario 1850" as a name and a rating."""
    match = re.fullmatch(r"(?:\d+[.)]? |[-•] )?(\D+?)(?:[ (-]+(\d{3,4})\)?)?", row.cells[0])
    if len(row.cells) > 1 or not match or _NO_NAME.match(" ".join(words(match[1]))):
        return row
    return SheetRow(row.line, [part for part in match.groups() if part])


def _with_upper_row(rows: list[SheetRow], at: int) -> SheetRow:
    """A header of two rows, where "FIDE" spans "ID" and "Elo"."""
    header, group = rows[at], ""
    above = rows[at - 1].cells if at else []
    cells = list(header.cells)
    for column, heading in enumerate(cells):
        group = (above[column] if column < len(above) else "") or group
        if key(group) in ("fide", "fsi") and key(heading) in ("id", "elo", "rating"):
            cells[column] = f"{heading} {group}"
    return SheetRow(header.line, cells)


def row_reader(
    source: Source, block: Block, choices: Choices, *, from_chess_results: bool = False
) -> RowReader | None:
    """A reader for a table's rows, if one of its columns holds names."""
    width = max(len(row.cells) for row in (block.header, *block.rows))
    headings = block.header.cells + [""] * (width - len(block.header.cells))
    chosen = {_position(source, headings, column): field for column, field in choices.items()}
    for field in set(chosen.values()) - {"", *FIELDS}:
        source.refuse(Message("lists.no_such_field", field=field, fields=", ".join(FIELDS)))
    rows = [row for row in block.rows if not _is_total(row)] or block.rows
    columns = [
        [row.cells[at] for row in rows if at < len(row.cells) and row.cells[at]]
        for at in range(width)
    ]
    fields = guess_fields(headings, columns, chosen)
    named = [len(columns[at]) for at, field in enumerate(fields) if field in NAME_FIELDS]
    if not named or not (block.header.cells or 2 * max(named) > len(rows)):
        return None
    while block.header.cells and not headings[-1] and not fields[-1]:
        del headings[-1], fields[-1]
    reader = RowReader(headings, fields, rows, from_chess_results=from_chess_results)
    if reader.layout in ("sheet", "swiss-manager"):  # the others' columns are known, and many
        filled = [
            FilledColumn(at + 1, *column)
            for at, column in enumerate(zip(headings, fields, columns, strict=False))
        ]
        reader.warnings[:0] = column_doubts(filled, {at + 1 for at in chosen})
    return reader


def _is_total(row: SheetRow) -> bool:
    """Whether a row has words, but only those of a total. It says nothing of its columns."""
    text = " ".join(row.cells)
    return any(map(str.isalpha, text)) and not is_name(text)


def _position(source: Source, headings: list[str], column: str | int) -> int:
    """A column given by its heading, its letter or its number."""
    text = str(column).strip()
    keys = list(map(key, headings))
    if isinstance(column, str) and key(text) and key(text) in keys:
        return keys.index(key(text))
    number = ord(text.upper()) - ord("A") + 1 if re.fullmatch("[A-Za-z]", text) else 0
    number = int(text) if re.fullmatch("[0-9]{1,3}", text) else number
    if not 1 <= number <= len(headings):
        known = ", ".join(heading or str(at) for at, heading in enumerate(headings, 1))
        source.refuse(Message("lists.no_such_column", column=text, columns=known))
    return number - 1


def is_name(text: str) -> bool:
    """Whether a name's cell can be a person's, and not a total's. Torneo is a surname too."""
    parts = [word for word in words(text) if not word.isdigit()]
    total = _NO_NAME.match(" ".join(parts[:1])) and _FILLERS.fullmatch(" ".join(parts[1:]))
    return any(map(str.isalpha, "".join(parts))) and not total


def is_player(reader: RowReader, row: SheetRow, *, set_apart: bool = False) -> bool:
    """Not a title, a total or a footer. A row `set_apart` follows an empty one, at the end."""
    cells = reader.cells(row)
    name = " ".join(cells.get(field, "") for field in ("name", "surname", "given")).strip()
    first = next(filter(None, row.cells))
    if not is_name(name) or _is_total(row) or first.startswith(("# ", "//")):
        return False
    if _NO_NAME.match(" ".join(words(name))) and not ("surname" in cells and "given" in cells):
        return False
    if reader.layout == "fsi":
        return not values.is_nothing(cells.get("national_id", ""))  # a placeholder has id 0
    if sum(map(bool, row.cells)) > 1:
        return not name.endswith(":")
    wide = len(reader.fields) > 2
    prose = re.search(r"[:@#=]|\d{4}|\d/\d", name) or len(name.split()) > 6
    title = SECTION_TITLE.match(name) or WAITING_TITLE.match(name)
    return not (prose or title or (wide and set_apart))


def is_full_entry(reader: RowReader, row: SheetRow) -> bool:
    """Whether a row is a player beyond doubt, even where titles usually stand."""
    cells = reader.cells(row)
    if len(cells) < min(3, sum(map(bool, reader.fields))) or not is_player(reader, row):
        return False
    person, _ = reader.person(cells)
    facts = person.standard, person.national_rating, person.birth, person.fide_id
    return any(facts) or has_common_given(person.name)


def may_be_player(reader: RowReader, row: SheetRow) -> bool:
    """Whether a row that `is_player` refuses is enough like one for the arbiter to be told."""
    cells = reader.cells(row)
    if any(field in cells for field in NAME_FIELDS):
        named = not vocabulary.GIVEN_NAMES.isdisjoint(words(cells.get("name", "")))
        return is_player(reader, row) or (named and len(cells) > 1)  # Torneo is a surname too
    if _NO_NAME.match(" ".join(words(" ".join(row.cells)))):
        return False
    return not cells.keys().isdisjoint(("fide_id", "national_id", "birth", "rating", "email"))
