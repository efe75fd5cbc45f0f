"""Reads any list of entrants."""

import re
from dataclasses import dataclass, field, replace
from itertools import islice

from abbina import limits
from abbina.formats.files import FilePath
from abbina.formats.lists import tables, values
from abbina.formats.lists.entrants import ColumnGuess, Doubt, Entrant, EntryList, Skipped
from abbina.formats.lists.fide import FideList
from abbina.formats.lists.identity import without_duplicates
from abbina.formats.lists.rows import RowReader
from abbina.formats.lists.sheets import SheetRow, read_sheets
from abbina.formats.lists.source import Source, open_source
from abbina.formats.lists.tables import Choices
from abbina.messages import Message, located
from abbina.model.names import key

_CHESS_RESULTS = re.compile("(?i)chess-results")  # its downloads start and end with this


def read_entry_list(
    path: FilePath,
    *,
    columns: Choices | None = None,
    sheet: str | None = None,
    speed: str = "standard",
) -> EntryList:
    """The entrants in a CSV, XLSX, XLS or ODS file, or in a rating list, zipped or not.

    `columns` overrules the guesses: it maps a heading, a letter or a number from 1 to one of
    `FIELDS`, or to "" for a column to leave out. `sheet` names one sheet of a workbook. `speed`
    chooses the rating where the list has several: standard, rapid or blitz.
    """
    with open_source(path, limits.ENTRY_LIST_BYTES) as source:
        if source.container.startswith("fide"):
            found = _from_fide_list(source, speed)
        else:
            found = _from_sheets(source, columns or {}, sheet, speed)
    if not found.entrants:
        source.refuse(Message("lists.nobody"))
    entrants, duplicates = without_duplicates(_one_spelling_per_section(found.entrants))
    numbered = tuple(
        replace(entrant, player=replace(entrant.player, id=number, number=number))
        for number, entrant in enumerate(entrants, 1)
    )
    return EntryList(
        str(path),
        found.format,
        numbered,
        found.columns,
        tuple(duplicates),
        tuple(found.skipped),
        tuple(dict.fromkeys(found.warnings)),
        found.sheets,
    )


def entrants_in(source: Source, rows: list[SheetRow], speed: str) -> EntryList:
    """The entrants in some rows under their header, as they stand: namesakes aren't merged."""
    found = _Found()
    _SheetReader(source, found, speed, "").read(rows, {})
    entrants = tuple(_one_spelling_per_section(found.entrants))
    warnings = tuple(dict.fromkeys(found.warnings))
    return EntryList(
        str(source.path), "sheet", entrants, found.columns, (), (*found.skipped,), warnings
    )


@dataclass
class _Found:
    format: str = "sheet"
    sheets: tuple[str, ...] = ()
    columns: tuple[ColumnGuess, ...] = ()
    entrants: list[Entrant] = field(default_factory=list)
    skipped: list[Skipped] = field(default_factory=list)
    warnings: list[Message] = field(default_factory=list)


def _from_fide_list(source: Source, speed: str) -> _Found:
    listing = FideList(source)
    people = list(islice(listing.people(), limits.ENTRY_LIST_ROWS + 1))
    if len(people) > limits.ENTRY_LIST_ROWS:
        source.past_limit("lists.too_many_rows", limits.ENTRY_LIST_ROWS)
    entrants = [Entrant(person.player(speed), line) for line, person in people if key(person.name)]
    nameless = [Skipped(line, person.fide_id) for line, person in people if not key(person.name)]
    return _Found("fide", entrants=entrants, skipped=nameless, warnings=listing.warnings())


def _from_sheets(source: Source, choices: Choices, wanted: str | None, speed: str) -> _Found:
    sheets = read_sheets(source, wanted)
    found = _Found(sheets=tuple(sheets))
    chosen, others = _choose_sheets(sheets, choices)
    if others:
        message = Message("lists.other_sheets", read=chosen, others=others)
        found.warnings.append(located(message, source.path))
    found.warnings += source.warnings
    for name in chosen:
        section = values.section_name(name) if len(chosen) > 1 else ""
        _SheetReader(source, found, speed, section).read(sheets[name], choices)
    return found


def _choose_sheets(
    sheets: dict[str, list[SheetRow]], choices: Choices
) -> tuple[list[str], list[str]]:
    """Those named like sections, else the first with a header; and the lists passed over."""
    filled = [name for name, rows in sheets.items() if rows]
    headed = [name for name in filled if tables.find_header(sheets[name], choices) is not None]
    sections = [name for name in headed if tables.SECTION_TITLE.match(name)]
    chosen = sections if len(sections) > 1 else (headed or filled)[:1]
    return chosen, [name for name in headed if name not in chosen]


@dataclass
class _SheetReader:
    source: Source
    found: _Found
    speed: str
    section: str  # from the sheet's name, or from a title among the rows
    waiting: str = ""  # the title of a waiting list, once one has been passed

    def read(self, rows: list[SheetRow], choices: Choices) -> None:
        above, blocks = tables.blocks(rows, choices)
        for row in above:
            self._skip(row)
        self.waiting = ""
        downloaded = any(_CHESS_RESULTS.search(_shown(row)) for row in (*above, *rows[-3:]))
        for block in blocks:
            reader = tables.row_reader(self.source, block, choices, from_chess_results=downloaded)
            if reader is None:
                self.source.refuse(Message("lists.no_names"), block.header.line or None)
            if not block.header.cells:
                self._warn(Message("lists.no_header"))
            for warning in reader.warnings:
                self._warn(warning)
            if not self.found.columns:
                guesses = enumerate(zip(reader.headings, reader.shown_fields, strict=True), 1)
                self.found.columns = tuple(ColumnGuess(at, *guess) for at, guess in guesses)
                self.found.format = reader.layout
            for row in above if block is blocks[0] else ():
                if tables.is_full_entry(reader, row):  # as when the header was sorted with the rest
                    self._warn(Message("lists.above_header", text=_shown(row)), row.line)
            self._read_block(reader, block.rows)

    def _read_block(self, reader: RowReader, rows: list[SheetRow]) -> None:
        last_full = max((row.line for row in rows if sum(map(bool, row.cells)) > 1), default=None)
        entrants, previous, set_apart = [], 0, False
        for row in rows:
            set_apart |= last_full is not None and row.line > previous + 1 > last_full
            previous = row.line
            if tables.is_player(reader, row, set_apart=set_apart):
                order = reader.cells(row).get("start_number", "")
                entrants.append((order.zfill(6) if order else "x", self._entrant(reader, row)))
                continue
            self._skip(row)
            if tables.may_be_player(reader, row):
                self._warn(Message("lists.row_skipped", text=_shown(row)), row.line)
        entrants.sort(key=lambda pair: pair[0])
        self.found.entrants += [entrant for _, entrant in entrants]

    def _entrant(self, reader: RowReader, row: SheetRow) -> Entrant:
        entrant = reader.entrant(row, self.speed)
        if self.waiting:
            entrant = entrant.doubting(Doubt(Message("lists.under_title", title=self.waiting)))
        return entrant if entrant.section else replace(entrant, section=self.section)

    def _skip(self, row: SheetRow) -> None:
        text = _shown(row)
        self.found.skipped.append(Skipped(row.line, text))
        if tables.SECTION_TITLE.match(text):
            self.section, self.waiting = values.section_name(text), ""
        elif tables.WAITING_TITLE.match(text):
            self.waiting = text

    def _warn(self, message: Message, line: int | None = None) -> None:
        self.found.warnings.append(located(message, self.source.path, line))


def _shown(row: SheetRow) -> str:
    return " | ".join(filter(None, row.cells))


def _one_spelling_per_section(entrants: list[Entrant]) -> list[Entrant]:
    spellings: dict[str, str] = {}
    return [
        replace(entrant, section=spellings.setdefault(key(entrant.section), entrant.section))
        for entrant in entrants
    ]
