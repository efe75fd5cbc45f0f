"""A rules file in TOML, read so that every fault names its line."""

import re
import tomllib
from collections.abc import Mapping, Sequence
from decimal import Decimal
from typing import Any, NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.formats.files import FilePath, too_large
from abbina.formats.toml_values import Readers, Unfit
from abbina.messages import Message, located


class KeySpot(NamedTuple):
    """A key at the top of the file, or in one of the tables that `[[table]]` begins."""

    key: str
    table: str = ""
    position: int = 0


class BadKey(InputError):
    """Beside the message, which names a line, it holds what a form needs to name a field."""

    def __init__(self, message: Message, spot: KeySpot, problem: Message) -> None:
        super().__init__(message)
        self.spot, self.problem = spot, problem


class TomlFile:
    # The codes of two messages whose advice gives examples, and so depends on the kind of file.
    NOT_TOML: str
    UNKNOWN_KEY: str

    def __init__(self, text: str, name: FilePath) -> None:
        if len(text) > limits.SETTINGS_BYTES:
            raise too_large(name, limits.SETTINGS_BYTES)
        plain = text.lstrip("\ufeff").rstrip("\x1a").replace("\xa0", " ")
        self._name, self._lines = name, re.split(r"\r\n|\r|\n", plain)
        try:
            self.document = tomllib.loads("\n".join(self._lines), parse_float=Decimal)
        except (ValueError, ArithmeticError, RecursionError) as error:
            found = re.search(r"at line (\d+)", str(error))
            number = min(int(found[1]), len(self._lines)) if found else len(self._lines)
            problem = Message(self.NOT_TOML, text=self._lines[number - 1].strip()[:60])
            raise InputError(located(problem, name, number)) from None

    def error(self, problem: Message, spot: KeySpot) -> BadKey:
        """At the line of the key or, failing that, at the start of its table."""
        lines = self._lines
        headings = [n for n, line in enumerate(lines) if re.match(r"\s*\[\[", line)]
        own = [n for n in headings if re.match(rf"\s*\[\[\s*{spot.table}\s*]]", lines[n])]
        start = own[spot.position] if spot.position < len(own) else 0
        end = next((n for n in headings if n > start and spot.table), len(lines))
        pattern = re.compile(rf"[\s\[\"']*{re.escape(spot.key)}[\"'\s]*[=\].]")
        line = next((n for n in range(start, end) if spot.key and pattern.match(lines[n])), start)
        return BadKey(located(problem, self._name, line + 1), spot, problem)

    def read(
        self, values: Mapping[str, Any], readers: Readers, table: str = "", position: int = 0
    ) -> dict[str, Any]:
        """Each value as its key's reader gives it."""
        read = {}
        for key, value in values.items():
            spot = KeySpot(key, table, position)
            if key not in readers:
                unknown = Message(self.UNKNOWN_KEY, key=key[:40], known=list(readers))
                raise self.error(unknown, spot)
            try:
                read[key] = readers[key](value)
            except Unfit as unfit:
                raise self.error(Message(unfit.code, key=key, **unfit.fields), spot) from None
        return read

    def take_tables(self, name: str, readers: Readers, most: int) -> list[dict[str, Any]]:
        """Read the tables of that name, and take them out of the document."""
        tables = self.document.pop(name, [])
        listed = isinstance(tables, list) and all(isinstance(table, dict) for table in tables)
        if not listed or len(tables) > most:
            raise self.error(Message("circuit.expected.tables", key=name, most=most), KeySpot(name))
        return [self.read(table, readers, name, at) for at, table in enumerate(tables)]


def toml_text(general: Mapping[str, object], **tables: Sequence[Mapping[str, object]]) -> str:
    """A file with these keys at the top, and a `[[name]]` for each of the tables."""
    from tomli_w import dumps

    parts = (f"\n[[{name}]]\n{dumps(one)}" for name, listed in tables.items() for one in listed)
    return dumps(general) + "".join(parts)
