"""Reads one row of a table as a person, by what the table as a whole shows."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from abbina.formats.lists import values, vocabulary
from abbina.formats.lists.entrants import Doubt, Entrant, Listed
from abbina.formats.lists.headings import WHOLE_NAMES, has_chess_results_shape, layout
from abbina.formats.lists.name_column import NameColumn, title_before
from abbina.formats.lists.sheets import SheetRow
from abbina.formats.lists.title_column import AGE_GROUP, Marks, TitleColumn, read_category
from abbina.messages import Message
from abbina.model.dates import month_comes_first
from abbina.model.names import has_lost_letters, key
from abbina.model.provinces import PROVINCES

T = TypeVar("T")

FIDE_FLOOR = 1400  # since March 2024, FIDE publishes no lower rating
_ENTRY_VALUES = (999, 1399)  # what the FSI gives a newcomer: one point under FIDE's floor
_FSI_ID_DIGITS = 6
_ASIDE = re.compile(r"\(([^()]*)\)")  # "Rossi Mario (junior)"
_NOT_COMING = re.compile(r"(?i)\b(ritirat|annullat|disdett|cancell|withdr[ae]w|waiting list)")


class RowReader:
    """Holds a table's columns, and the habits of its author that a single row can't show."""

    def __init__(
        self,
        headings: Sequence[str],
        fields: Sequence[str],
        sample: list[SheetRow],
        *,
        from_chess_results: bool = False,
    ) -> None:
        self.headings, self.shown_fields = headings, fields
        self.fields = ["name" if field in WHOLE_NAMES else field for field in fields]
        self.layout = layout(headings)
        rows = [self.cells(row) for row in sample]

        def column(field: str) -> list[str]:
            return [row[field] for row in rows if field in row]

        by_program = from_chess_results or self.layout != "sheet"
        orders = (WHOLE_NAMES[field] for field in fields if field in WHOLE_NAMES)
        known = next(orders, False if by_program else None)
        likely = False if has_chess_results_shape(headings) else None
        self._names = NameColumn(self._heading("name"), rows, known, likely)
        self._titles = TitleColumn(column("title"), mixed=self.layout == "vega")
        self._marks_women_only = from_chess_results or self.layout in ("swiss-manager", "national")
        self.warnings = list(self._names.warnings())
        month_first = month_comes_first(column("birth"))
        european = re.search("nasc|nat|ddn|naci|naiss|geb", self._heading("birth"))
        if month_first is None and self.layout == "sheet" and not european:
            self.warnings.append(Message("lists.day_first"))
        elif month_first and european:
            self.warnings.append(Message("lists.month_first"))
        self._read_birth = partial(values.birth, month_first=bool(month_first))
        if low := sum(map(_was_fide_rating, column("fide_rating"))):
            self.warnings.append(Message("lists.under_floor", count=low, floor=FIDE_FLOOR))
        short_ids = [len(text) <= _FSI_ID_DIGITS for text in column("national_id")]
        self._ids_are_short = "fsi" in self._heading("national_id") or (
            sum(short_ids) > 0.7 * len(short_ids)
        )

    def _heading(self, field: str) -> str:
        return key(self.headings[self.fields.index(field)]) if field in self.fields else ""

    def cells(self, row: SheetRow) -> dict[str, str]:
        """The row's text by field, without the empty cells."""
        cells: dict[str, str] = {}
        notes = []
        for field, heading, text in zip(self.fields, self.headings, row.cells, strict=False):
            if field == "notes" and text:
                plain = re.match(r"(?i)(not[ae]s?|comment[is]?|remarks?)?\W*$", heading)
                notes.append(text if plain else f"{heading}: {text}")
            elif field in ("name", "surname", "given") and (aside := _ASIDE.search(text)):
                cells[field] = " ".join(_ASIDE.sub(" ", text).split())
                notes.append(aside[1])
            elif field and text:
                cells[field] = text
        if "name" in cells and row.typed:
            before, *after = re.split("[ \xa0]{2,}", row.typed[self.fields.index("name")].strip())
            cells |= {"before_gap": before} if len(after) == 1 else {}
        return cells | {"notes": "; ".join(notes)} if notes else cells

    def entrant(self, row: SheetRow, speed: str) -> Entrant:
        cells = self.cells(row)
        person, doubts = self.person(cells)
        doubts += self._names.swapped(cells, person.name)
        if "surname" in self.fields and "given" in cells and not cells.keys() & {"surname", "name"}:
            doubts.append(Doubt(Message("lists.no_surname")))
        if not person.national_rating and not getattr(person, speed):
            person = person._replace(national_rating=_rating_or_none(cells.get(speed, "")))
        notes = [cells.get("notes", "")]
        if _NOT_COMING.search(notes[0]):
            doubts.append(Doubt(Message("lists.not_coming", text=notes[0])))
        if key(cells.get("membership", "")) in vocabulary.NO:
            doubts.append(Doubt(Message("lists.no_member")))
        if AGE_GROUP.fullmatch(key(cells.get("category", ""))):
            notes.append(cells["category"])
        if any(self.headings) and len(row.cells) > len(self.headings):
            extra = " ".join(row.cells[len(self.headings) :]).strip()
            doubts.append(Doubt(Message("lists.extra_cells", text=extra)))
        return Entrant(
            person.player(speed),
            row.line,
            section=values.section_name(cells.get("section", "")),
            notes="; ".join(filter(None, notes)),
            email=cells.get("email", ""),
            fee=cells.get("fee", ""),
            membership=person.membership,
            doubts=tuple(doubts),
        )

    def person(self, cells: dict[str, str]) -> tuple[Listed, list[Doubt]]:
        doubts: list[Doubt] = []

        def read(field: str, reader: Callable[[str], T], nothing: T) -> T:
            try:
                return reader(cells[field]) if field in cells else nothing
            except ValueError:
                column = self.headings[self.fields.index(field)] or Message(f"lists.field.{field}")
                doubts.append(Doubt(Message("lists.unreadable", text=cells[field], column=column)))
                return nothing

        name, guessed = self._names.read(cells, halves="given" in self.fields)
        if guessed:
            doubts.append(Doubt(Message("lists.split_guessed")))
        region, country = _place(cells.get("region", ""))
        federation = read("federation", values.federation, "") or country
        standard, national = _ratings(
            read("fide_rating", values.rating, None),
            read("national_rating", values.rating, None),
            read("rating", values.rating, None),
            has_fide_column="fide_rating" in self.fields,
        )
        unsaid = "m" if self._marks_women_only and "sex" in self.fields else ""
        sex = read("sex", values.sex, "") or unsaid
        classed = read("category", read_category, Marks())
        titled = read("title", partial(self._titles.read, sex=sex, federation=federation), Marks())
        doubts += titled.doubts
        person = Listed(
            name=name,
            name_guessed=guessed,
            fide_id=read("fide_id", values.fide_id, ""),
            national_id=read("national_id", values.national_id, ""),
            federation=federation,
            sex=sex,
            title=titled.title or classed.title or title_before(cells.get("name", "")),
            category=classed.category or titled.category,
            birth=read("birth", self._read_birth, "") or read("birth_year", self._read_birth, ""),
            standard=standard,
            rapid=_if_fide(read("rapid", values.rating, None)),
            blitz=_if_fide(read("blitz", values.rating, None)),
            standard_k=read("k_factor", values.k_factor, None),
            national_rating=national,
            region=region,
            club=read("club", values.club, ""),
            membership=read("membership", values.membership, None),
        )
        if number := read("id", values.national_id, ""):
            person = _with_either_id(person, number, doubts)
        like_fide_id = len(person.national_id) > _FSI_ID_DIGITS and person.national_id.isdigit()
        if self._ids_are_short and like_fide_id and not person.fide_id:
            doubts.append(misplaced_id(person.national_id))
        if has_lost_letters(name):
            doubts.append(Doubt(Message("lists.lost_letters")))
        elif not name.isascii() and not re.search("[a-z]", key(name)):
            doubts.append(Doubt(Message("lists.not_latin")))
        return person, doubts


def misplaced_id(number: str, national_id: str = "") -> Doubt:
    fix = {"fide_id": number, "national_id": national_id}
    return Doubt(Message("lists.misplaced_id", id=number), fix)


def _with_either_id(person: Listed, number: str, doubts: list[Doubt]) -> Listed:
    """The person with an id from a column that holds both kinds. A long one can only be FIDE's."""
    short = len(number) <= _FSI_ID_DIGITS
    if number in (person.fide_id, person.national_id):
        return person
    if person.fide_id or not number.isdigit():
        return person._replace(national_id=person.national_id or number)
    if short and not person.national_id:
        fix = {"fide_id": number, "national_id": ""}
        doubts.append(Doubt(Message("lists.either_id", id=number), fix))
        return person._replace(national_id=number)
    return person._replace(fide_id=number)


def _place(text: str) -> tuple[str, str]:
    """The province and the federation. Italian forms put a foreigner's country here."""
    letters = key(text)
    if letters in PROVINCES:
        return PROVINCES[letters], "ITA"
    try:
        return "", values.federation(text)
    except ValueError:
        return text, ""


def _ratings(
    fide: int | None, national: int | None, either: int | None, *, has_fide_column: bool
) -> tuple[int | None, int | None]:
    """The FIDE and the national rating. `either` is from a column that doesn't say which."""
    if has_fide_column:
        national = national or (None if fide else either)
    elif either != national:
        fide = either
    return (fide, national) if _if_fide(fide) else (None, national or fide)


def _if_fide(rating: int | None) -> int | None:
    return rating if rating and rating >= FIDE_FLOOR else None


def _rating_or_none(text: str) -> int | None:
    try:
        return values.rating(text)
    except ValueError:
        return None


def _was_fide_rating(text: str) -> bool:
    """Whether FIDE could have published this rating before it raised its floor from 1000."""
    rating = _rating_or_none(text) or 0
    return 1000 <= rating < FIDE_FLOOR and rating not in _ENTRY_VALUES
