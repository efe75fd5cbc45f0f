"""Tables about lists: the preview of an import, search results and the lists that are loaded."""

from collections.abc import Container, Sequence
from itertools import zip_longest

from abbina.formats.lists import EntryList, Listed, LoadedList
from abbina.language import LANGUAGES
from abbina.messages import Message
from abbina.model import Player, names
from abbina.reports.table import Cell, Column, Table

_NUMERIC = ("rating", "national_rating", "standard", "rapid", "blitz", "line", "players", "skipped")
_OF_PLAYER = (
    *("name", "title", "rating", "national_rating", "category", "birth", "sex"),
    *("federation", "region", "club", "fide_id", "national_id"),
)
_OF_LISTED = (
    *("name", "title", "standard", "rapid", "blitz", "national_rating", "category", "birth", "sex"),
    *("federation", "region", "fide_id", "national_id", "membership"),
)


def _columns(*keys: str, hidden: Sequence[str] = ()) -> tuple[Column, ...]:
    return tuple(
        Column(key, Message(f"lists.field.{key}"), key in _NUMERIC, key in hidden) for key in keys
    )


def _unused(keys: Sequence[str], rows: Sequence[Sequence[Cell]]) -> list[str]:
    return [key for at, key in enumerate(keys) if rows and not any(row[at] for row in rows)]


def preview_table(
    entries: EntryList, entered: Sequence[Player | None] = (), left_out: Container[int] = ()
) -> Table:
    """What an import would enter. `entered` is what `find_entered` gave, where there is an event.

    `left_out` has the places of the rows that won't be entered. The notes say how the columns were
    read; the doubts are in `entries.all_warnings()`.
    """
    keys = ("line", "status", "section", *_OF_PLAYER, "notes")
    rows = tuple(
        (
            entrant.line,
            _status(bool(entrant.doubts), known is not None, row in left_out),
            entrant.section,
            *(getattr(entrant.player, key) for key in _OF_PLAYER),
            entrant.notes,
        )
        for row, (entrant, known) in enumerate(zip_longest(entries.entrants, entered))
    )
    title = Message("lists.preview", file=entries.file, count=len(rows))
    return Table(title, _columns(*keys, hidden=_unused(keys, rows)), rows, _reading(entries))


def _status(doubtful: bool, known: bool, left_out: bool) -> Message | None:
    if left_out:
        return Message("lists.status_left_out")
    if known:
        return Message("lists.status_entered")
    return Message("lists.status_check") if doubtful else None


def _reading(entries: EntryList) -> tuple[Message, ...]:
    read, ignored = [], []
    for position, heading, field in entries.columns:
        if field:
            label = Message(f"lists.field.{field}")
            plain = names.key(heading) in (
                names.key(label.text(language)) for language in LANGUAGES
            )
            renamed = Message("lists.column_as", column=heading or position, field=label)
            read.append(label if plain else renamed)
        elif heading:
            ignored.append(heading)
    notes = [Message("lists.columns_read", columns=read)] if read else []
    if ignored and entries.format in ("sheet", "swiss-manager"):
        notes.append(Message("lists.columns_ignored", columns=ignored))
    if lines := [row.line for row in entries.skipped]:
        shown = [*lines[:20], "…"] if len(lines) > 20 else lines
        notes.append(Message("lists.lines_skipped", count=len(lines), lines=shown))
    return tuple(notes)


def search_table(people: Sequence[Listed]) -> Table:
    keys = (*_OF_LISTED, "inactive")
    rows = tuple(
        (
            *(getattr(person, key) for key in _OF_LISTED),
            Message("lists.yes") if person.inactive else None,
        )
        for person in people
    )
    return Table("", _columns(*keys, hidden=_unused(keys, rows)), rows)


def loaded_table(lists: Sequence[LoadedList]) -> Table:
    rows = tuple(
        (one.kind, list_name(one), one.date.isoformat(), one.players, one.skipped, one.file)
        for one in lists
    )
    columns = _columns("list", "date", "players", "skipped", "file")
    return Table("", (Column("kind", "", for_programs=True), *columns), rows)


def list_name(loaded: LoadedList) -> Message:
    return Message(f"lists.kind.{loaded.kind}")
