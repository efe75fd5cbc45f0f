"""The games of a repaired file, kept on disk until all are known and can be sorted."""

import os
import pickle
from collections.abc import Iterator
from typing import IO, NamedTuple

from abbina.pgn.events import PgnEvent
from abbina.pgn.game import PgnGame
from abbina.pgn.inspector import Ruling
from abbina.pgn.rules.file import sort_key


class Spooled(NamedTuple):
    game: PgnGame  # it still knows its file, its lines and its text as they were read
    left: list[Ruling]  # what is still wrong with it


class Spool:
    """Events come in the order of their first games, and the games of each in the archive's.

    Several spools may share a file, so that one is read while the next is written.
    """

    def __init__(self, file: IO[bytes]) -> None:
        self._file = file
        self._events: dict[PgnEvent, int] = {}
        self._index: list[tuple[int, tuple[int, str, str], int]] = []

    def add(self, entry: Spooled, event: PgnEvent, judged: PgnGame) -> None:
        """`judged` has the repairs that an unreadable game isn't given, and decides its place."""
        rank = self._events.setdefault(event, len(self._events))
        self._index.append((rank, sort_key(judged), self._file.seek(0, os.SEEK_END)))
        pickle.dump(entry, self._file)

    def __iter__(self) -> Iterator[Spooled]:
        for _, _, start in sorted(self._index):
            self._file.seek(start)
            yield pickle.load(self._file)

    def games(self) -> Iterator[PgnGame]:
        return (entry.game for entry in self)
