"""Reads one row of a table as a person, by what the table as a whole shows."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeVar

from abbina.formats.lists import names, values, vocabulary
from abbina.formats.lists.columns import layout
from abbina.formats.lists.entrants import Doubt, Entrant, Listed
from abbina.formats.lists.sheets import Row
from abbina.messages import Message
from abbina.model.names import key

T = TypeVar("T")

ENTRY_VALUES = (999, 1399)  # what the FSI gives a newcomer: one point under FIDE's floor
_LOWEST_FIDE_RATING = 1000  # that there has ever been
_AGE_GROUP = re.compile(r"(u|under|o|over|s)\d\d?\w?|senior\w*|junior\w*|adult\w*|veteran\w*|open")
_ASIDE = re.compile(r"\(([^()]*)\)")  # "Rossi Mario (junior)"
_NOT_COMING = re.compile(r"(?i)\b(ritirat|annullat|disdett|cancell|withdr[ae]w|waiting list)")
# Also what becomes of à, è, é, ì, ò and ù in Excel's "CSV (MS-DOS)" and "CSV (Macintosh)".
_LOST_LETTER = re.compile("[?\ufffd\x80-\x9f…‚•—ˆ˜]|[a-z][ŠŽ“]")
_TITLE_IN_NAME = re.compile(r"(W?[GIFC]M) (?=.*[a-z].* )")


class RowReader:
    """Holds a table's columns, and the habits of its author that a single row can't show."""

    def __init__(self, headings: Sequence[str], fields: Sequence[str], sample: list[Row]) -> None:
        self.headings, self.fields = headings, fields
        self.layout = layout(headings)
        self.warnings: list[Message] = []
        rows = [self.cells(row) for row in sample]

        def column(field: str) -> list[str]:
            return [row[field] for row in rows if field in row]

        self.given_first = self._name_order(column("name"))
        month_first = values.month_comes_first(column("birth"))
        italian = re.search("nasc|nat|ddn", self._heading("birth"))
        if month_first is None and self.layout == "sheet" and not italian:
            self.warnings.append(Message("lists.day_first"))
        elif month_first and italian:
            self.warnings.append(Message("lists.month_first"))
        self.read_birth = partial(values.birth, month_first=bool(month_first))
        self.titles_are_mixed = self.layout == "vega" or any(
            vocabulary.CATEGORIES.get(key(text), "CM") != "CM" for text in column("title")
        )
        short_ids = [len(text) <= 6 for text in column("national_id")]
        self.ids_are_short = "fsi" in self._heading("national_id") or (
            sum(short_ids) > 0.7 * len(short_ids)
        )

    def _heading(self, field: str) -> str:
        return key(self.headings[self.fields.index(field)]) if field in self.fields else ""

    def _name_order(self, whole_names: list[str]) -> bool:
        if self.layout != "sheet":
            return False
        if (shown := names.given_names_lead(whole_names)) is not None:
            return shown
        return bool(re.match("(nome|name|first).*(cognome|surname|last)", self._heading("name")))

    def cells(self, row: Row) -> dict[str, str]:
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
        return cells | {"notes": "; ".join(notes)} if notes else cells

    def entrant(self, row: Row, speed: str) -> Entrant:
        cells = self.cells(row)
        person, doubts = self.person(cells)
        if self.layout == "sheet" and (other := self._other_order(cells, person.name)):
            doubts.append(Doubt(Message("lists.maybe_swapped", name=other), {"name": other}))
        notes = [cells.get("notes", "")]
        if _NOT_COMING.search(notes[0]):
            doubts.append(Doubt(Message("lists.not_coming", text=notes[0])))
        if key(cells.get("membership", "")) in vocabulary.NO:
            doubts.append(Doubt(Message("lists.no_member")))
        if _AGE_GROUP.fullmatch(key(cells.get("category", ""))):
            notes.append(cells["category"])
        if any(self.headings) and len(row.cells) > len(self.headings):
            extra = " ".join(row.cells[len(self.headings) :]).strip()
            doubts.append(Doubt(Message("lists.extra_cells", text=extra)))
        return Entrant(
            person.player(speed),
            row.line,
            section=values.section(cells.get("section", "")),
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

        name, guessed = self._name(cells)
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
        title, category = read("category", _title_and_category, ("", ""))
        marks = read("title", _title_and_category, ("", ""))
        if marks == ("", "CM"):
            marks = self._candidate_master(federation, doubts)
        unsaid = "m" if self.layout in ("swiss-manager", "national") else ""  # they mark women only
        person = Listed(
            name=name,
            name_guessed=guessed,
            fide_id=read("fide_id", values.fide_id, ""),
            national_id=read("national_id", values.national_id, ""),
            federation=federation,
            sex=read("sex", values.sex, "") or (unsaid if "sex" in self.fields else ""),
            title=marks[0] or title or _title_before(cells.get("name", "")),
            category=category or marks[1],
            birth=read("birth", self.read_birth, "") or read("birth_year", self.read_birth, ""),
            standard=standard,
            rapid=read("rapid", values.rating, None),
            blitz=read("blitz", values.rating, None),
            standard_k=read("k_factor", values.k_factor, None),
            national_rating=national,
            region=region,
            club=read("club", values.club, ""),
            membership=read("membership", values.membership, None),
        )
        like_fide_id = len(person.national_id) > 6 and person.national_id.isdigit()
        if self.ids_are_short and like_fide_id and not person.fide_id:
            doubts.append(misplaced_id(person.national_id))
        if _LOST_LETTER.search(name):
            doubts.append(Doubt(Message("lists.lost_letters")))
        return person, doubts

    def _name(self, cells: dict[str, str]) -> tuple[str, bool]:
        if "surname" in cells and "given" in cells:
            return names.joined(cells["surname"], cells["given"]), False
        whole = cells.get("name") or cells.get("surname") or cells.get("given", "")
        if "name" not in cells and "given" in self.fields:
            return names.tidy(whole), False
        whole = whole.removeprefix(_title_before(whole)).strip()
        surname = cells.get("short_name", "").partition(".")[2].strip()  # "A. De Rossi"
        if surname and whole.startswith(surname + " "):
            return names.joined(surname, whole.removeprefix(surname)), False
        return names.split(whole, given_first=self.given_first)

    def _other_order(self, cells: dict[str, str], name: str) -> str:
        """The name the other way round, if a common given name stands in the wrong place."""
        surname, _, given = name.partition(", ")
        if "name" in cells:
            other, _ = names.split(cells["name"], given_first=not self.given_first)
        else:
            other = f"{given}, {surname}"
        return (
            other if given and names.has_common_given(other) > names.has_common_given(name) else ""
        )

    def _candidate_master(self, federation: str, doubts: list[Doubt]) -> tuple[str, str]:
        """Under "Title", CM is FIDE's, unless that column holds Italian categories too."""
        if not self.titles_are_mixed:
            return "CM", ""
        if federation in ("", "ITA"):
            doubts.append(Doubt(Message("lists.cm_category"), {"title": "CM", "category": ""}))
            return "", "CM"
        doubts.append(Doubt(Message("lists.cm_title"), {"title": "", "category": "CM"}))
        return "CM", ""


def misplaced_id(number: str, national_id: str = "") -> Doubt:
    fix = {"fide_id": number, "national_id": national_id}
    return Doubt(Message("lists.misplaced_id", id=number), fix)


def _title_before(name: str) -> str:
    match = _TITLE_IN_NAME.match(name)
    return match[1] if match else ""


def _title_and_category(text: str) -> tuple[str, str]:
    letters = key(text)
    if letters in vocabulary.TITLES:
        return vocabulary.TITLES[letters], ""
    if letters in vocabulary.CATEGORIES:
        return "", vocabulary.CATEGORIES[letters]
    if (
        values.is_nothing(text)
        or letters in vocabulary.OTHER_TITLES
        or _AGE_GROUP.fullmatch(letters)
    ):
        return "", ""
    if len(parts := re.split("[/,]", text)) == 2:  # "WFM/CM"
        first, second = map(_title_and_category, parts)
        return first[0] or second[0], first[1] or second[1]
    raise ValueError(text)


def _place(text: str) -> tuple[str, str]:
    """The province and the federation. Italian forms put a foreigner's country here."""
    letters = key(text)
    if letters in vocabulary.PROVINCES:
        return vocabulary.PROVINCES[letters], "ITA"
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
    if fide and (fide in ENTRY_VALUES or fide < _LOWEST_FIDE_RATING):
        return None, national or fide
    return fide, national
