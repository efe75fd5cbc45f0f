"""The SQLite table that holds the steps. Reading raises `ValueError` for an altered one."""

import json
import sqlite3
from collections.abc import Sequence
from typing import Any
from zlib import crc32

from abbina.event.saved.keys import version_for
from abbina.event.saved.steps import Step, Words

FORMAT_VERSION = 2  # the newest; a file has the oldest one that can hold its steps
APPLICATION_ID = int.from_bytes(b"ABBN")

_SCHEMA = """CREATE TABLE steps (
    id INTEGER PRIMARY KEY,
    time TEXT NOT NULL,
    kind TEXT NOT NULL,
    section INTEGER NOT NULL,
    summary_en TEXT NOT NULL,
    summary_it TEXT NOT NULL,
    warnings TEXT NOT NULL,
    facts TEXT NOT NULL,
    target INTEGER,
    checksum INTEGER NOT NULL
)"""
_COLUMNS = "id, time, kind, section, summary_en, summary_it, warnings, facts, target, checksum"


def lay_out(database: sqlite3.Connection) -> None:
    database.execute(f"PRAGMA application_id = {APPLICATION_ID}")
    database.execute("PRAGMA user_version = 1")
    database.execute(_SCHEMA)


def is_blank(database: sqlite3.Connection) -> bool:
    return not database.execute("SELECT count(*) FROM sqlite_master").fetchone()[0]


def version(database: sqlite3.Connection) -> int | None:
    """The format's version, or None if the database isn't a saved event."""
    ours = database.execute("PRAGMA application_id").fetchone()[0] == APPLICATION_ID
    return int(database.execute("PRAGMA user_version").fetchone()[0]) if ours else None


def steps_from(database: sqlite3.Connection, first: int) -> list[Step]:
    rows = database.execute(f"SELECT {_COLUMNS} FROM steps WHERE id >= ? ORDER BY id", (first,))
    return [_step(row) for row in rows]


def insert(database: sqlite3.Connection, step: Step) -> None:
    """Add a step and, in the same transaction, raise the file's version if the step needs it."""
    needed = max(map(version_for, step.facts.values()), default=1)
    if needed > 1 and needed > (version(database) or 1):
        database.execute(f"PRAGMA user_version = {needed}")
    lines = step.summary, *step.effects
    row = (
        step.id,
        step.time,
        step.kind,
        step.section,
        "\n".join(words.en for words in lines),
        "\n".join(words.it for words in lines),
        json.dumps([{"en": words.en, "it": words.it} for words in step.warnings]),
        json.dumps(step.facts, separators=(",", ":")),
        step.target,
    )
    marks = ", ".join("?" * (len(row) + 1))
    database.execute(f"INSERT INTO steps ({_COLUMNS}) VALUES ({marks})", (*row, _checksum(row)))


def _step(row: Sequence[Any]) -> Step:
    id, time, kind, section, english, italian, warnings, facts, target, checksum = row
    if _checksum(row[:-1]) != checksum:  # SQLite itself wouldn't notice a changed byte
        raise ValueError("a step has been altered")
    words = () if warnings == "[]" else tuple(Words(w["en"], w["it"]) for w in json.loads(warnings))
    by_section = {int(key): value for key, value in json.loads(facts).items()}
    summary, *effects = map(Words, english.split("\n"), italian.split("\n"))
    return Step(id, time, kind, section, summary, words, by_section, target, tuple(effects))


def _checksum(cells: Sequence[object]) -> int:
    return crc32("\n".join("" if cell is None else str(cell) for cell in cells).encode())
