"""One rating list as one SQLite file, which is written once and then only read."""

import sqlite3
from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager
from datetime import date
from itertools import islice
from pathlib import Path
from typing import NamedTuple

from abbina.errors import FileAccessError
from abbina.formats.databases import sqlite_address
from abbina.formats.files import access_error, drafting
from abbina.formats.lists.entrants import Listed
from abbina.formats.lists.rating_list import RatingList
from abbina.messages import Message, located
from abbina.model import names

Progress = Callable[[float], None]

_VERSION = 1
_BATCH = 4000
_EDGES = (" {} ", " {}", "{}")  # whole words, beginnings of words, any part of a word
_READING = 0.8  # its share of the time that a load takes
_COLUMNS = ", ".join(Listed._fields)
_SCHEMA = f"""
    PRAGMA page_size = 16384;
    PRAGMA journal_mode = OFF;
    PRAGMA synchronous = OFF;
    PRAGMA user_version = {_VERSION};
    CREATE TABLE about (date, players, skipped, file);
    CREATE TABLE people ({_COLUMNS}, letters);
    CREATE TABLE pages (text, people);
    CREATE TEMP TABLE lines (rank, text);
"""
_INDEXES = (
    "CREATE INDEX by_fide_id ON people (fide_id)",
    "CREATE INDEX by_national_id ON people (national_id) WHERE national_id != 0",
    "CREATE INDEX by_letters ON people (letters)",
)


class LoadedList(NamedTuple):
    kind: str  # fide, fide-standard, fide-rapid, fide-blitz, fsi or national
    date: date
    players: int
    skipped: int
    file: str
    warnings: tuple[Message, ...] = ()  # only just after loading


def write(path: Path, listing: RatingList, about: LoadedList, progress: Progress) -> LoadedList:
    """Build the file beside `path`, and put it in place only when it is whole."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise access_error(error.filename, error, writing=True) from error
    try:
        with drafting(path) as draft, closing(sqlite3.connect(draft)) as database:
            database.executescript(_SCHEMA)
            players = _insert(database, listing, progress)
            _index(database, progress)
            about = about._replace(players=players, skipped=listing.skipped)
            facts = about.date.isoformat(), about.players, about.skipped, about.file
            database.execute("INSERT INTO about VALUES (?, ?, ?, ?)", facts)
            database.commit()
    except sqlite3.Error as error:
        raise access_error(path, OSError(error), writing=True) from error
    progress(1)
    return about


def _insert(database: sqlite3.Connection, listing: RatingList, progress: Progress) -> int:
    insert = f"INSERT INTO people VALUES ({', '.join('?' * (len(Listed._fields) + 1))})"
    count, people = 0, iter(listing)
    while batch := list(islice(people, _BATCH)):
        rows, lines = [], []
        for person in batch:
            parts = names.words(person.name)
            # Every "none" is kept as 0, which sqlite3 takes much faster than None.
            rows.append([value or 0 for value in (*person, "".join(parts))])
            # Italians first, then by rating: the order in which a search offers people.
            rank = (person.federation == "ITA") * 10_000 + (person.standard or 0)
            lines.append((rank, _line(parts, person.birth[:4])))
        database.executemany(insert, rows)
        database.executemany("INSERT INTO lines VALUES (?, ?)", lines)
        count += len(batch)
        progress(_READING * listing.progress)
    return count


def _line(parts: list[str], year: str) -> str:
    """What a search looks through. A longer name is also there in one piece, for "dilucrezi"."""
    return f" {' '.join(parts)} {''.join(parts) if len(parts) > 2 else ''} {year} \n"


def _index(database: sqlite3.Connection, progress: Progress) -> None:
    """Lay the names out as pages of text: scanning those finds any part of a name at once."""
    lines = database.execute("SELECT rowid, text FROM lines ORDER BY rank DESC, rowid")
    while page := lines.fetchmany(_BATCH):
        rows, texts = zip(*page, strict=True)
        content = "".join(texts).encode(), array("I", rows).tobytes()
        database.execute("INSERT INTO pages VALUES (?, ?)", content)
    for done, statement in enumerate(_INDEXES, 1):
        progress(_READING + (1 - _READING) * done / (len(_INDEXES) + 1))
        database.execute(statement)


class StoredList:
    def __init__(self, kind: str, database: sqlite3.Connection) -> None:
        self._database = database
        if database.execute("PRAGMA user_version").fetchone() != (_VERSION,):
            raise sqlite3.DatabaseError
        day, *facts = database.execute("SELECT * FROM about").fetchone()
        self.about = LoadedList(kind, date.fromisoformat(day), *facts)

    def with_fide_id(self, number: str) -> list[Listed]:
        return self._select("fide_id = ?", [number])

    def with_national_id(self, number: str) -> list[Listed]:
        return self._select("national_id = ? AND national_id != 0", [number])

    def named(self, name: str) -> list[Listed]:
        spellings = list(names.spellings(name))
        return self._select(f"letters IN ({', '.join('?' * len(spellings))})", spellings)

    def containing(self, parts: Sequence[str], limit: int) -> list[tuple[int, Listed]]:
        """The best `limit` names that hold all these parts, each with its place in `_EDGES`."""
        parts = sorted(parts, key=len, reverse=True)
        grades = [[edges.format(part).encode() for part in parts] for edges in _EDGES]
        hits: list[tuple[int, int, int]] = []
        for page, text in self._database.execute("SELECT rowid, text FROM pages"):
            # Once there are enough, only better ones are worth looking for.
            worst = hits[-1][0] - 1 if len(hits) == limit else len(grades) - 1
            if worst < 0:
                break
            for number, line in _lines_with(text, grades[worst]):
                fits = (all(part in line for part in wanted) for wanted in grades)
                hits.append((list(fits).index(True), page, number))
            hits = sorted(hits)[:limit]
        return [(grade, self._on_page(page, number)) for grade, page, number in hits]

    def _on_page(self, page: int, number: int) -> Listed:
        query = "SELECT people FROM pages WHERE rowid = ?"
        (rows,) = self._database.execute(query, (page,)).fetchone()
        return self._select("rowid = ?", [array("I", rows)[number]])[0]

    def _select(self, condition: str, values: Sequence[object]) -> list[Listed]:
        query = f"SELECT {_COLUMNS} FROM people WHERE {condition} LIMIT 200"
        rows = self._database.execute(query, tuple(values))
        return [Listed._make(map(_restored, row, Listed())) for row in rows]


def _restored(value: object, default: object) -> object:
    return bool(value) if default is False else value or default


def _lines_with(text: bytes, parts: list[bytes]) -> Iterator[tuple[int, bytes]]:
    at, number, counted = text.find(parts[0]), 0, 0
    while at >= 0:
        start, end = text.rfind(b"\n", 0, at) + 1, text.index(b"\n", at)
        line = text[start:end]
        if all(map(line.__contains__, parts)):
            number, counted = number + text.count(b"\n", counted, start), start
            yield number, line
        at = text.find(parts[0], end)


@contextmanager
def opened(path: Path) -> Iterator[StoredList]:
    """Open only briefly: Windows can't replace a file that a running web app holds."""
    try:
        with closing(sqlite3.connect(sqlite_address(path, "ro"), uri=True)) as database:
            yield StoredList(path.stem, database)
    except sqlite3.Error as error:
        raise FileAccessError(located(Message("lists.bad_index"), path)) from error
