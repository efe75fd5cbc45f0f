"""Warnings about a table's columns: those that were guessed, and those that were left out."""

import re
from collections import Counter
from collections.abc import Container, Iterator, Sequence
from typing import NamedTuple

from abbina.formats.lists.columns import looks_like
from abbina.formats.lists.headings import (
    NAME_FIELDS,
    WHOLE_NAMES,
    by_heading,
    is_about_something_else,
)
from abbina.messages import Message
from abbina.model.names import key, words

_NAME_PARTS = (*NAME_FIELDS, "given")
# The fields that can stand in for one another.
_KINDS = (
    _NAME_PARTS,
    ("rating", "fide_rating", "national_rating"),
    ("fide_id", "national_id", "id"),
    ("birth", "birth_year"),
    ("title", "category"),
)
_TEAM = re.compile("scuola|istituto|school|schule|squadra|team|mannschaft|equip")


class FilledColumn(NamedTuple):
    position: int  # from 1
    heading: str
    field: str
    cells: Sequence[str]  # without the empty ones

    @property
    def label(self) -> str:
        return self.heading or str(self.position)


def column_doubts(columns: Sequence[FilledColumn], chosen: Container[int]) -> Iterator[Message]:
    """What the arbiter should know of the columns. Those at the `chosen` positions are settled."""
    for field, count in Counter(column.field for column in columns).items():
        if count > 1 and field not in ("", "notes"):
            yield Message("lists.chosen_twice", field=Message(f"lists.field.{field}"))
    for column in columns:
        if column.field:
            yield from _about_read(column, column.position in chosen)
        elif column.cells and column.position not in chosen:
            yield from _about_unread(column, columns, chosen)


def _about_read(column: FilledColumn, is_chosen: bool) -> Iterator[Message]:
    if is_chosen or not column.heading:
        return
    named = by_heading(column.heading)[0]
    if column.field in _NAME_PARTS and not named:
        label = Message(f"lists.field.{column.field}")
        yield Message("lists.column_guessed", column=column.heading, field=label)
    elif column.field == "rating" and re.search("fide", key(column.heading)):
        yield Message("lists.mixed_ratings", column=column.heading)
    elif column.field == "id" and not named and any(len(cell) > 6 for cell in column.cells):
        yield Message("lists.mixed_ids", column=column.heading)


def _about_unread(
    column: FilledColumn, columns: Sequence[FilledColumn], chosen: Container[int]
) -> Iterator[Message]:
    named = by_heading(column.heading)[0]
    if rivals := _read_as(named, columns):
        same = [rival for rival in rivals if rival.field == named] or rivals
        known = {word for rival in rivals for cell in rival.cells for word in words(cell)}
        adds_nothing = all(known.issuperset(words(cell)) for cell in column.cells)
        has_codes = named == "federation" and all(len(word) == 3 for word in known)
        if adds_nothing or (has_codes and not all(len(cell) == 3 for cell in column.cells)):
            return  # such as the countries' names beside their codes
        if same[0].position in chosen:
            return
        if same[0].heading == column.heading and named in NAME_FIELDS:
            yield Message("lists.second_table", column=column.heading)
        else:
            label = Message(f"lists.field.{'name' if named in WHOLE_NAMES else named}")
            yield Message("lists.two_columns", field=label, read=same[0].label, other=column.label)
    elif field := _might_be(column, columns):
        label = Message(f"lists.field.{field}")
        yield Message("lists.column_unread", column=column.label, field=label)


def _might_be(column: FilledColumn, columns: Sequence[FilledColumn]) -> str:
    """The field that an unknown column may hold, if the table lacks it."""
    if _TEAM.search(key(column.heading)):
        field = "club"
    elif re.search("middle|secondonome", key(column.heading)):
        return "given"
    else:
        field = "" if is_about_something_else(column.heading) else looks_like(column.cells)
    return "" if _read_as(field, columns) else field


def _read_as(field: str, columns: Sequence[FilledColumn]) -> list[FilledColumn]:
    """The columns that were read as this field or as one of its kind."""
    kind = next((kind for kind in _KINDS if field in kind), (field,))
    return [column for column in columns if column.field and column.field in kind]
