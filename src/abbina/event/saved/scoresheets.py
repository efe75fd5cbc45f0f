"""The typed games: a second table, so that typing never adds a step to the arbiter's history.

Rows are only ever added, and each holds what one keystroke changed in one game. Reading raises
`ValueError` for an altered row.
"""

import json
import sqlite3
import time
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import Any, Literal, NamedTuple
from zlib import crc32

from abbina.model import Round

_SCHEMA = """CREATE TABLE IF NOT EXISTS scoresheets (
    id INTEGER PRIMARY KEY,
    time INTEGER NOT NULL,
    game TEXT NOT NULL,
    kind TEXT NOT NULL,
    edit TEXT NOT NULL,
    checksum INTEGER NOT NULL
)"""
# The stored name of each field of a scoresheet.
_LISTS = {"written": "w", "moves": "m", "opponent": "o"}
_MARKS = {"ending": "ending", "incomplete": "incomplete", "on_time": "time", "finished": "finished"}

# To `amend` is to go on with the last edit, so that one undo takes back both.
StrokeKind = Literal["edit", "amend", "undo", "redo"]


class TypedSheet(NamedTuple):
    """One game as it was typed."""

    written: tuple[str, ...] = ()  # the moves as the sheet has them
    moves: tuple[str, ...] = ()  # those that replay, in standard English notation
    opponent: tuple[str, ...] = ()  # the other player's sheet, as written
    ending: str = ""  # `mate` or `stalemate`, if the last of the moves gives it
    incomplete: bool = False
    on_time: bool = False
    finished: bool = False  # the typist has gone on to another game

    @property
    def unread(self) -> tuple[str, ...]:
        """The written moves from the first that makes no sense."""
        return self.written[len(self.moves) :]


class Stroke(NamedTuple):
    """One row of the table."""

    id: int
    time: int  # milliseconds since 1970
    game: str
    kind: str
    edit: str


class SheetEdit(NamedTuple):
    """What a typist asks for. An undo or a redo has no `sheet`."""

    game: str
    seen: int  # the `version` of the game that the typist was looking at
    sheet: TypedSheet | None
    kind: StrokeKind = "edit"


class Typing:
    """All that has been typed for one game."""

    def __init__(self, strokes: Sequence[Stroke] = ()) -> None:
        self.strokes = strokes
        self.version = strokes[-1].id if strokes else 0

    @property
    def sheet(self) -> TypedSheet:
        return self._standing[0]

    def can(self, turn: StrokeKind) -> bool:
        """Whether there is anything to `undo`, or to `redo`."""
        return self._standing[1] if turn == "undo" else self._standing[2]

    def at(self, version: int) -> "Typing":
        return Typing([stroke for stroke in self.strokes if stroke.id <= version])

    @cached_property
    def _standing(self) -> tuple[TypedSheet, bool, bool]:
        done, undone = [TypedSheet()], []
        for stroke in self.strokes:
            if stroke.kind == "undo":
                undone.append(done.pop())
            elif stroke.kind == "redo":
                done.append(undone.pop())
            else:
                last = done.pop() if stroke.kind == "amend" and done[1:] else done[-1]
                done.append(_edited(last, json.loads(stroke.edit)))
                undone.clear()
        return done[-1], len(done) > 1, bool(undone)


class Scoresheets:
    """Every typed game of a file at one moment, by `game_keys`. It never changes."""

    def __init__(self, games: Mapping[str, Typing] | None = None, last: Stroke | None = None):
        self.games = games or {}
        self.last = last

    def __getitem__(self, game: str) -> Typing:
        return self.games.get(game) or Typing()

    @cached_property
    def sections(self) -> frozenset[int]:
        """The ids of those that have a game with moves."""
        with_moves = (game for game, typing in self.games.items() if typing.sheet.moves)
        return frozenset(int(game.partition("/")[0]) for game in with_moves)

    def strokes(self) -> Iterator[Stroke]:
        return (stroke for typing in self.games.values() for stroke in typing.strokes)

    def with_strokes(self, new: Sequence[Stroke]) -> "Scoresheets":
        added: dict[str, list[Stroke]] = {}
        for stroke in new:
            if stroke.game not in added:
                added[stroke.game] = [*self[stroke.game].strokes]
            added[stroke.game].append(stroke)
        changed = {game: Typing(strokes) for game, strokes in added.items()}
        return Scoresheets({**self.games, **changed}, new[-1]) if new else self


def game_keys(section: int, number: int, round_: Round) -> list[str]:
    """The key of each board's game. It names the players, but neither their colours nor board."""
    keys: dict[str, None] = {}
    for game in round_.games:
        key = f"{section}/{number}/{min(game.players)}-{max(game.players)}"
        keys[f"{key}/2" if key in keys else key] = None
    return list(keys)


def exist(database: sqlite3.Connection) -> bool:
    """Whether the file has the table, which is made with the first typed move."""
    query = "SELECT 1 FROM sqlite_master WHERE name = 'scoresheets'"
    return database.execute(query).fetchone() is not None


def load(database: sqlite3.Connection, known: Scoresheets) -> Scoresheets:
    """The typed games. Only the rows after those of `known` are read, if it is the same file."""
    if not exist(database):
        return Scoresheets() if known.last else known
    first = known.last.id if known.last else 1
    query = "SELECT id, time, game, kind, edit, checksum FROM scoresheets WHERE id >= ? ORDER BY id"
    new = []
    for id, (*cells, checksum) in enumerate(database.execute(query, (first,)), first):
        new.append(stroke := Stroke(*cells))
        if (stroke.id, _checksum(stroke)) != (id, checksum):
            raise ValueError("a row has been altered or is missing")
    if known.last and new[:1] != [known.last]:  # a copy has taken the file's place
        return load(database, Scoresheets())
    return known.with_strokes(new[1:] if known.last else new)


def stroke_for(known: Scoresheets, asked: SheetEdit) -> Stroke:
    """The table's next row."""
    game, _, new, kind = asked
    edit = "" if new is None else json.dumps(_edit(known[game].sheet, new), separators=(",", ":"))
    id = known.last.id + 1 if known.last else 1
    return Stroke(id, time.time_ns() // 1_000_000, game, kind, edit)


def insert(database: sqlite3.Connection, strokes: Iterable[Stroke]) -> None:
    if rows := [(*stroke, _checksum(stroke)) for stroke in sorted(strokes)]:
        database.execute(_SCHEMA)
        database.executemany("INSERT INTO scoresheets VALUES (?, ?, ?, ?, ?, ?)", rows)


def _edit(old: TypedSheet, new: TypedSheet) -> dict[str, Any]:
    """What differs. A list gives how many items stay at its start and end, then those between."""
    edit: dict[str, Any] = {}
    for field, name in (_LISTS | _MARKS).items():
        was, now = getattr(old, field), getattr(new, field)
        if was != now and field in _MARKS:
            edit[name] = now
        elif was != now:
            start = _shared(was, now)
            end = _shared(was[start:][::-1], now[start:][::-1])
            edit[name] = [start, end, *now[start : len(now) - end]]
    return edit


def _edited(old: TypedSheet, edit: Mapping[str, Any]) -> TypedSheet:
    fields = {field: edit[name] for field, name in _MARKS.items() if name in edit}
    for field, name in _LISTS.items():
        if name in edit:
            was, (start, end, *between) = getattr(old, field), edit[name]
            fields[field] = (*was[:start], *between, *was[len(was) - end :])
    return old._replace(**fields)


def _shared(one: Sequence[str], other: Sequence[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


def _checksum(stroke: Stroke) -> int:
    return crc32("\n".join(map(str, stroke)).encode())
