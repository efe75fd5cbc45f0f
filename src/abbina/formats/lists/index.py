"""The rating lists that the user has loaded, searched offline."""

import os
import sys
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import date
from itertools import islice
from operator import itemgetter
from pathlib import Path

from abbina.formats.files import FilePath
from abbina.formats.lists import names, store
from abbina.formats.lists.entrants import SPEEDS, Listed
from abbina.formats.lists.rating_list import open_rating_list
from abbina.formats.lists.store import LoadedList, Progress, StoredList
from abbina.model.names import words

KINDS = ("fsi", "national", "fide", *(f"fide-{speed}" for speed in SPEEDS))


def data_folder() -> Path:
    """Where this user's lists are kept. `ABBINA_DATA` overrides the system's usual place."""
    if chosen := os.environ.get("ABBINA_DATA"):
        return Path(chosen)
    if sys.platform == "win32":
        base = os.environ.get("LOCALAPPDATA") or Path.home() / "AppData" / "Local"
    elif sys.platform == "darwin":
        base = Path.home() / "Library" / "Application Support"
    else:
        base = os.environ.get("XDG_DATA_HOME") or Path.home() / ".local" / "share"
    return Path(base) / "abbina"


class RatingIndex:
    """Holds no file open between calls, so threads may share one. Without lists it finds nobody."""

    def __init__(self, folder: FilePath | None = None) -> None:
        self.folder = data_folder() if folder is None else Path(folder)

    def load(
        self, path: FilePath, *, day: date | None = None, progress: Progress | None = None
    ) -> LoadedList:
        """Index a list in place of the last one of its kind, whole or not at all.

        `day` is the list's date, where the file doesn't tell it. `progress` gets shares up to 1.
        """
        with open_rating_list(path) as listing:
            name = Path(path).name.encode(errors="replace").decode()
            about = LoadedList(listing.kind, day or listing.date, 0, 0, name)
            about = store.write(self._file(listing.kind), listing, about, progress or _silent)
            return about._replace(warnings=tuple(listing.warnings()))

    def lists(self) -> list[LoadedList]:
        with self.open() as lists:
            return lists.about

    def search(self, text: str, limit: int = 20) -> list[Listed]:
        """By id, or by parts of a name in any order, with a year of birth if wanted."""
        with self.open() as lists:
            return lists.search(text, limit)

    @contextmanager
    def open(self) -> Iterator["OpenLists"]:
        """For many look-ups in a row."""
        with ExitStack() as stack:
            files = filter(os.path.isfile, map(self._file, KINDS))
            yield OpenLists([stack.enter_context(store.opened(file)) for file in files])

    def _file(self, kind: str) -> Path:
        return self.folder / "ratings" / f"{kind}.sqlite"


def _silent(share: float) -> None:
    pass


class OpenLists:
    """All lists as one: each person comes with what every list says of them."""

    def __init__(self, lists: list[StoredList]) -> None:
        self._lists = lists
        self.about = [stored.about for stored in lists]
        self._national = [stored for stored in lists if not stored.about.kind.startswith("fide")]
        fide = [stored for stored in lists if stored not in self._national]
        self._fide = sorted(fide, key=lambda stored: stored.about.date)

    def has(self, kind: str) -> bool:
        return any(about.kind == kind for about in self.about)

    def with_fide_id(self, number: str) -> Listed | None:
        national = next((p for stored in self._national for p in stored.with_fide_id(number)), None)
        return self._with_fide_data(national, number)

    def with_national_id(self, number: str) -> Listed | None:
        found = next(
            (p for stored in self._national for p in stored.with_national_id(number)), None
        )
        return found and self._with_fide_data(found, found.fide_id)

    def named(self, name: str) -> list[Listed]:
        return list(self._whole(p for stored in self._lists for p in stored.named(name)))

    def search(self, text: str, limit: int) -> list[Listed]:
        parts = words(text[:200])
        if not parts or limit < 1:
            return []
        hits: list[Listed] = []
        if len(parts) == 1:
            number = parts[0].lstrip("0").upper()
            for stored in self._lists:
                hits += stored.with_fide_id(number) + stored.with_national_id(number)
        if not all(map(str.isdigit, parts)):
            graded = [hit for stored in self._lists for hit in stored.containing(parts, limit)]
            hits += [person for _, person in sorted(graded, key=itemgetter(0))]
        return list(islice(self._whole(hits), limit))

    def _whole(self, hits: Iterable[Listed]) -> Iterator[Listed]:
        seen = set()
        for hit in hits:
            if hit.from_fide:
                person = self.with_fide_id(hit.fide_id) or hit
            else:
                person = self._with_fide_data(hit, hit.fide_id) or hit
            if (key := person.fide_id or f"national {person.national_id}") not in seen:
                seen.add(key)
                yield person

    def _with_fide_data(self, person: Listed | None, number: str) -> Listed | None:
        """The FSI's copy of FIDE's ratings can be months old, so FIDE's own lists win."""
        for stored in self._fide:
            for entry in stored.with_fide_id(number)[:1]:
                person = _updated(person, entry, stored.about.kind) if person else entry
        if person and person.standard:  # Elo Italia ends with the first FIDE rating
            return person._replace(national_rating=None)
        return person


def _updated(person: Listed, entry: Listed, kind: str) -> Listed:
    speeds = [speed for speed in SPEEDS if kind in ("fide", f"fide-{speed}")]
    fields = ["title", "inactive", "from_fide", *speeds, *(f"{speed}_k" for speed in speeds)]
    name = names.split_like(person.name, entry.name) or entry.name or person.name
    return person._replace(
        name=name,
        name_guessed=False,
        federation=entry.federation or person.federation,
        sex=entry.sex or person.sex,
        birth=person.birth or entry.birth,
        **{field: getattr(entry, field) for field in fields},
    )
