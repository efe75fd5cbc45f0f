"""Data files inside packages, read without running any of a package's code."""

import csv
from collections.abc import Iterator
from importlib.util import find_spec
from operator import itemgetter
from pathlib import Path

from abbina.errors import FileAccessError
from abbina.messages import Message


def package_table(
    package: str, name: str, *columns: str, delimiter: str = "\t", encoding: str = "utf-8"
) -> Iterator[tuple[str, ...]]:
    """Each row's cells under two or more of the headings."""
    spec = find_spec(package)
    path = Path(spec.origin).parent / name if spec and spec.origin else None
    if path is None or not path.is_file():
        raise FileAccessError(Message("pgn.no_table", package=package))
    with path.open(encoding=encoding, newline="") as file:
        rows = filter(None, csv.reader(file, delimiter=delimiter))
        yield from map(itemgetter(*map(next(rows).index, columns)), rows)
