"""An archivist's table of wrong values and their right ones, and the file that remembers it."""

import tomllib
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.formats.files import FilePath, access_error, too_large, write_bytes
from abbina.formats.text import read_settings
from abbina.messages import Message, located
from abbina.pgn.game import PLAYERS, shortened, unknown

NAMES = "Name"  # one table serves White and Black
LASTING = (NAMES, "Site", "Event")  # a date or a round means something else in the next file
TABLES = (*LASTING, "Date", "EventDate", "Round")
CORRECTED_TAGS = (*PLAYERS, *TABLES[1:])

Corrections = Mapping[str, Mapping[str, str]]  # by table, then by the wrong value


class Correction(NamedTuple):
    table: str
    wrong: str
    right: str  # empty to forget the correction

    @property
    def lasting(self) -> bool:
        """Whether it may hold for another file. A Site of `?` is somewhere else each time."""
        return self.table in LASTING and not unknown(self.wrong)


def table_of(tag: str) -> str:
    return NAMES if tag in PLAYERS else tag


def listed(corrections: Corrections) -> Iterator[Correction]:
    for table, values in corrections.items():
        yield from (Correction(table, wrong, right) for wrong, right in values.items())


def amended(corrections: Corrections, changes: Iterable[Correction]) -> Corrections:
    """The table with these changes. The latest word holds, so that no right value is also wrong."""
    tables = {table: dict(values) for table, values in corrections.items()}
    rights = {one.right for one in listed(corrections)}
    for table, wrong, right in map(_checked, changes):
        values = tables.setdefault(table, {})
        values.pop(wrong, None)
        if right and right != wrong:
            values.pop(right, None)
            if wrong in rights:
                values.update({old: right for old, new in values.items() if new == wrong})
            rights.add(right)
            values[wrong] = right
    return {table: values for table, values in tables.items() if values}


def read_corrections(path: FilePath) -> Corrections:
    text = read_settings(path)
    try:
        tables = tomllib.loads(text)
        for table, values in tables.items():
            if not isinstance(values, dict):
                raise InputError(Message("archive.bad_table", table=table, tables=TABLES))
            for wrong, right in values.items():
                _checked(Correction(table, wrong, right))
                if right != wrong and right in values:
                    raise InputError(Message("archive.chained", value=right))
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise InputError(located(Message("archive.bad_toml", why=str(error)), path)) from error
    except InputError as error:
        raise InputError(located(error.message, path)) from error
    return tables


def remembered_file() -> Path:
    from abbina.formats.lists.index import data_folder

    return data_folder() / "corrections.toml"


def remembered() -> Corrections:
    return read_corrections(path) if (path := remembered_file()).exists() else {}


def remember(changes: Iterable[Correction]) -> None:
    import tomli_w

    old, path = remembered(), remembered_file()
    if (new := amended(old, (change for change in changes if change.lasting))) == old:
        return
    data = tomli_w.dumps({table: dict(sorted(new[table].items())) for table in new}).encode()
    if len(data) > limits.SETTINGS_BYTES:
        raise too_large(path, limits.SETTINGS_BYTES)
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise access_error(path, error, writing=True) from error
    write_bytes(path, data)


def _checked(change: Correction) -> Correction:
    table, wrong, right = change
    if table not in TABLES:
        raise InputError(Message("archive.bad_table", table=table, tables=TABLES))
    if not (isinstance(right, str) and right.isprintable()) or right[limits.PGN_TAG_CHARACTERS :]:
        limit = limits.PGN_TAG_CHARACTERS
        raise InputError(Message("archive.bad_value", value=shortened(wrong), limit=limit))
    return change
