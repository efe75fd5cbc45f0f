"""Finds the table of players in a sheet, among titles, totals and footers."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from abbina.formats.lists import values, vocabulary
from abbina.formats.lists.columns import (
    FIELDS,
    NAME_FIELDS,
    guess_fields,
    heading_count,
    look_like_ratings,
    repeats_headings,
)
from abbina.formats.lists.names import has_common_given
from abbina.formats.lists.rows import RowReader
from abbina.formats.lists.sheets import Row
from abbina.formats.lists.source import Source
from abbina.messages import Message
from abbina.model.names import key, words

Choices = Mapping[str, str] | Mapping[int, str] | Mapping[str | int, str]

HEADER_WITHIN = 60  # rows that aren't empty

_NO_NAME = re.compile(
    r"((sub ?|grand )?total[ei]?s?|iscri(tti|zioni)|partecipanti|elenco|torneo|tournament|entries"
    r"|players|aggiorna\w+|updated|generat(ed|o)|printed|stampato|exported|esempio|example)\b"
    # These are surnames too, so nothing like a given name may follow.
    r"|(tot|somma|sum|media|average|count|bye|list|lista|entry)"
    r"( (\d+|elo|rating|quote|fees|iscritti|giocatori|players|list|of|dei|degli))*$"
)
SECTION_TITLE = re.compile(
    r"(?i)((open|torneo|sezione|sez\.|section|girone|gruppo|group) \W?\w{1,8}\W?( ?[(:–-].*)?"
    r"|\w+ section|(under|u) ?\d\d+|[a-f]|major|minor)$"
)
WAITING_TITLE = re.compile(r"(?i)lista d.attesa|riserve|ritirat|cancellat|waiting|reserves|withdr")


@dataclass
class Block:
    """A header and the rows under it. A sheet may hold one for each section."""

    header: Row
    rows: list[Row]


def find_header(rows: Sequence[Row], choices: Choices) -> int | None:
    """The place of the header among rows that aren't empty."""
    named = {key(c) for c in choices if isinstance(c, str) and len(c) > 1} - {""}
    counts = [
        heading_count(row.cells) + sum(key(c) in named for c in row.cells if not c.isdigit())
        for row in rows[:HEADER_WITHIN]
    ]
    best = max(counts, default=0)
    if not best and len(rows) > 2 and _all_words(rows[0]) and not any(map(_all_words, rows[1:3])):
        return 0  # its headings are unknown, but the rows below it hold numbers and it doesn't
    return next((at for at, count in enumerate(counts) if 2 * count > best), None)


def _all_words(row: Row) -> bool:
    full = len(row.cells) > 1 and all(row.cells)
    return full and not any(cell[0].isdigit() for cell in row.cells)


def blocks(rows: list[Row], choices: Choices) -> tuple[list[Row], list[Block]]:
    """The rows above the first header, and the tables. A sheet without a header is one table."""
    start = find_header(rows, choices)
    if start is None:
        return [], [Block(Row(0, []), [_typed_line(row) for row in rows])]
    found = [Block(_with_upper_row(rows, start), [])]
    for row in rows[start + 1 :]:
        if row.cells == rows[start].cells:
            found.append(Block(found[0].header, []))
        elif repeats_headings(row.cells):
            found.append(Block(row, []))
        else:
            found[-1].rows.append(row)
    return rows[:start], found


def _typed_line(row: Row) -> Row:
    """A line such as "3. Rossi Mario 1850" as a name and a rating."""
    match = re.fullmatch(r"(?:\d+[.)]? |[-•] )?(\D+?)(?:[ (-]+(\d{3,4})\)?)?", row.cells[0])
    if len(row.cells) > 1 or not match or _NO_NAME.match(" ".join(words(match[1]))):
        return row
    return Row(row.line, [part for part in match.groups() if part])


def _with_upper_row(rows: list[Row], at: int) -> Row:
    """A header of two rows, where "FIDE" spans "ID" and "Elo"."""
    header, group = rows[at], ""
    above = rows[at - 1].cells if at else []
    cells = list(header.cells)
    for column, heading in enumerate(cells):
        group = (above[column] if column < len(above) else "") or group
        if key(group) in ("fide", "fsi") and key(heading) in ("id", "elo", "rating"):
            cells[column] = f"{heading} {group}"
    return Row(header.line, cells)


def row_reader(source: Source, block: Block, choices: Choices) -> RowReader | None:
    """A reader for a table's rows, if one of its columns holds names."""
    width = max(len(row.cells) for row in (block.header, *block.rows))
    headings = block.header.cells + [""] * (width - len(block.header.cells))
    chosen = {_position(source, headings, column): field for column, field in choices.items()}
    for field in set(chosen.values()) - {"", *FIELDS}:
        source.refuse(Message("lists.no_such_field", field=field, fields=", ".join(FIELDS)))
    columns = [
        [row.cells[at] for row in block.rows if at < len(row.cells) and row.cells[at]]
        for at in range(width)
    ]
    fields = guess_fields(headings, columns, chosen)
    named = [len(columns[at]) for at, field in enumerate(fields) if field in NAME_FIELDS]
    if not named or not (block.header.cells or 2 * max(named) > len(block.rows)):
        return None
    while block.header.cells and not headings[-1] and not fields[-1]:
        del headings[-1], fields[-1]
    reader = RowReader(headings, fields, block.rows)
    for at, heading in enumerate(headings):
        if columns[at] and not fields[at] and at not in chosen:
            reader.warnings += _about_unread(reader, heading or str(at + 1), columns[at])
    return reader


def _about_unread(reader: RowReader, heading: str, cells: list[str]) -> Iterator[Message]:
    """What a column that wasn't read may be."""
    if look_like_ratings(cells) and not any(field.endswith("rating") for field in reader.fields):
        yield Message("lists.ratings_unread", column=heading)
    read_as = (
        f for f, other in zip(reader.fields, reader.headings, strict=True) if other == heading
    )
    if reader.layout == "sheet" and next(read_as, "") in NAME_FIELDS:
        yield Message("lists.second_table", column=heading)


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


def is_player(reader: RowReader, row: Row, *, set_apart: bool = False) -> bool:
    """Not a title, a total or a footer. A row `set_apart` follows an empty one, at the end."""
    cells = reader.cells(row)
    name = " ".join(cells.get(field, "") for field in ("name", "surname", "given")).strip()
    first = next(filter(None, row.cells))
    if not any(map(str.isalpha, key(name))) or first.startswith(("# ", "//")):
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


def is_full_entry(reader: RowReader, row: Row) -> bool:
    """Whether a row is a player beyond doubt, even where titles usually stand."""
    cells = reader.cells(row)
    if len(cells) < min(3, sum(map(bool, reader.fields))) or not is_player(reader, row):
        return False
    person, _ = reader.person(cells)
    facts = person.standard, person.national_rating, person.birth, person.fide_id
    return any(facts) or has_common_given(person.name)


def may_be_player(reader: RowReader, row: Row) -> bool:
    """Whether a row that `is_player` refuses is enough like one for the arbiter to be told."""
    cells = reader.cells(row)
    if any(field in cells for field in NAME_FIELDS):
        named = not vocabulary.GIVEN_NAMES.isdisjoint(words(cells.get("name", "")))
        return is_player(reader, row) or (named and len(cells) > 1)  # Torneo is a surname too
    if _NO_NAME.match(" ".join(words(" ".join(row.cells)))):
        return False
    return not cells.keys().isdisjoint(("fide_id", "national_id", "birth", "rating", "email"))
