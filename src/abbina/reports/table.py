"""A table as data, apart from how it is shown."""

from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple

from abbina.messages import Message
from abbina.model.frozen import Frozen

Cell = str | int | float | Fraction | Message | None


class Column(NamedTuple):
    key: str  # names the column in CSV and JSON, in every language
    heading: Message | str
    numeric: bool = False  # aligned to the right
    for_programs: bool = False  # only in CSV and JSON
    for_people: bool = False  # left out of CSV and JSON


@dataclass(frozen=True, eq=False, repr=False)
class Table(Frozen):
    """A title, columns and rows, with any notes below them."""

    title: Message | str
    columns: tuple[Column, ...]
    rows: tuple[tuple[Cell, ...], ...]
    notes: tuple[Message, ...] = ()
    players: tuple[int, ...] = ()  # where each row is about one player: that player's id
    label: Message | str = ""  # a word or two for a workbook's tab, in place of the title
    heads: frozenset[int] = frozenset()  # the rows that begin a group, as a match does its boards

    def without(self, *keys: str) -> "Table":
        """This table with those columns hidden from people."""
        columns = (c._replace(for_programs=True) if c.key in keys else c for c in self.columns)
        return replace(self, columns=tuple(columns))

    def without_blanks(self, *kept: str) -> "Table":
        """This table with the columns that hold nothing hidden from people, except those kept."""
        filled = {c.key for at, c in enumerate(self.columns) if any(row[at] for row in self.rows)}
        return self.without(*{column.key for column in self.columns} - filled - {*kept})
