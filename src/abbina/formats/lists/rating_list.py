"""Streams a rating list: FIDE's, the FSI's, or a national one made for Swiss-Manager."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import date
from itertools import chain, islice

from abbina import limits
from abbina.formats.files import FilePath
from abbina.formats.lists import tables
from abbina.formats.lists.entrants import SPEEDS, Listed
from abbina.formats.lists.fide import FideList
from abbina.formats.lists.sheets import stream_rows
from abbina.formats.lists.source import Source, open_source
from abbina.messages import Message


class RatingList:
    """Iterate once for its people. `kind` is fide, fide-SPEED, fsi or national."""

    kind: str
    date: date  # the month that the list names, else the day when its file was saved

    def __init__(self, source: Source) -> None:
        self._source = source
        self._fide = FideList(source) if source.container.startswith("fide") else None
        self._placeholders = 0
        people = (person for _, person in self._fide.people()) if self._fide else self._national()
        first = next(people, None)
        if first is None:
            source.refuse(Message("lists.nobody"))
        self._people = chain([first], people)
        self.date = self._fide.date if self._fide else source.saved
        if self._fide:
            self.kind = "fide" if self._fide.speeds == SPEEDS else f"fide-{self._fide.speeds[0]}"

    def __iter__(self) -> Iterator[Listed]:
        return self._people

    @property
    def progress(self) -> float:
        """The share of the file read so far."""
        return min(1, self._source.position / max(1, self._source.size))

    @property
    def skipped(self) -> int:
        """How many rows so far were no person."""
        return self._fide.skipped if self._fide else self._placeholders

    def warnings(self) -> list[Message]:
        return self._fide.warnings() if self._fide else []

    def _national(self) -> Iterator[Listed]:
        rows = stream_rows(self._source)
        _, blocks = tables.blocks(list(islice(rows, 200)), {})
        reader = tables.row_reader(self._source, blocks[0], {})
        if reader is None or reader.layout not in ("fsi", "national"):
            self._source.refuse(Message("lists.not_ratings"))
        self.kind = reader.layout
        for row in chain(*(block.rows for block in blocks), rows):
            person, _ = reader.person(reader.cells(row))
            has_id = person.national_id or (person.fide_id and self.kind != "fsi")
            if has_id and tables.is_name(person.name):
                yield person
            else:
                self._placeholders += 1


@contextmanager
def open_rating_list(path: FilePath) -> Iterator[RatingList]:
    """A rating list, zipped or not, to be read without holding it in memory."""
    with open_source(path, limits.RATING_LIST_BYTES) as source:
        yield RatingList(source)
