"""Reads and writes an event's prize rules as TOML."""

import re
import tomllib
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest
from typing import Any

from abbina import limits
from abbina.errors import InputError
from abbina.formats.files import FilePath, read_bytes, too_large
from abbina.formats.text import decode
from abbina.messages import Message, located
from abbina.standings.prize_rules import PrizeList, PrizeRules, Sharing

_MOST_MONEY = 10**9
_SEXES = {"w": "w", "f": "w", "m": "m"}


class PrizeRulesError(InputError):
    """Beside the message, which names a line, it holds what a form needs to name a field.

    `index` is the list's, or None for the general rules. `kind` is what the key's value should
    have been, or "fault" if it contradicts another.
    """

    def __init__(self, message: Message, index: int | None, key: str, kind: str) -> None:
        super().__init__(message)
        self.index, self.key, self.kind = index, key, kind


class _Expected(Exception):
    """A value is not of the kind that the argument names."""


def read_prize_rules(path: FilePath) -> PrizeRules:
    """Raises `InputError`, naming the line, if the file can't be used."""
    return parse_prize_rules(decode(read_bytes(path, limits.SETTINGS_BYTES)), path)


def write_prize_rules(general: Mapping[str, object], lists: Sequence[Mapping[str, object]]) -> str:
    """The content of a file with these general rules and lists."""
    import tomli_w

    return "\n[[prize]]\n".join(map(tomli_w.dumps, (general, *lists)))


def parse_prize_rules(text: str, name: FilePath = "prizes") -> PrizeRules:
    """Read the content of a file. `name` stands for it in messages."""
    if len(text) > limits.SETTINGS_BYTES:
        raise too_large(name, limits.SETTINGS_BYTES)
    lines = re.split(r"\r\n|\r|\n", text.lstrip("\ufeff").rstrip("\x1a").replace("\xa0", " "))
    document = _document(lines, name)
    starts = [n for n, line in enumerate(lines) if re.match(r"\s*\[\[\s*prize\s*]]", line)]

    def error(problem: Message, index: int | None, key: str, kind: str) -> InputError:
        """At the line of that key, in the list with that index or at the top of the file."""
        start = starts[index] if index is not None and index < len(starts) else 0
        end = next((n for n in starts if n > start), len(lines))
        pattern = re.compile(rf"[\s\[\"']*{re.escape(key)}[\"'\s]*[=\].]")
        line = next((n for n in range(start, end) if key and pattern.match(lines[n])), start)
        return PrizeRulesError(located(problem, name, line + 1), index, key, kind)

    def fields(table: Mapping[str, Any], readers: _Readers, index: int | None) -> dict[str, Any]:
        values = {}
        for key, value in table.items():
            if key not in readers:
                problem = Message("prizes.unknown_key", key=key[:40], known=list(readers))
                raise error(problem, index, key, "unknown")
            try:
                values[key] = readers[key](value)
            except _Expected as kind:
                problem = Message(f"prizes.expected.{kind}", key=key, most=limits.PRIZE_PLACES)
                raise error(problem, index, key, str(kind)) from None
        return values

    tables = document.pop("prize", None)
    general = fields(document, _GENERAL, None)
    listed = isinstance(tables, list) and all(isinstance(table, dict) for table in tables)
    if not listed or not 0 < len(tables) <= limits.PRIZE_LISTS:
        problem = Message("prizes.no_lists", most=limits.PRIZE_LISTS)
        raise PrizeRulesError(located(problem, name), None, "", "lists")
    defaults = {"name": "", "sharing": general.pop("sharing", Sharing.TIEBREAK)}
    lists: list[PrizeList] = []
    for index, table in enumerate(tables):
        prizes = PrizeList(**defaults | fields(table, _OF_A_LIST, index))
        if fault := _fault(prizes, lists):
            raise error(Message(f"prizes.fault.{fault}", name=prizes.name), index, fault, "fault")
        lists.append(prizes)
    return PrizeRules(tuple(lists), **general)


def _document(lines: list[str], name: FilePath) -> dict[str, Any]:
    try:
        return tomllib.loads("\n".join(lines), parse_float=Decimal)
    except (ValueError, ArithmeticError, RecursionError) as error:
        found = re.search(r"at line (\d+)", str(error))
        number = int(found[1]) if found else len(lines)
        problem = Message("prizes.not_toml", text=lines[number - 1].strip()[:60])
        raise InputError(located(problem, name, number)) from None


def _fault(prizes: PrizeList, earlier: list[PrizeList]) -> str | None:
    """The key that makes a list unusable."""
    if not prizes.name or any(prizes.name == other.name for other in earlier):
        return "name"
    if not prizes.places or not all(map(any, zip_longest(prizes.money, prizes.items))):
        return "items"
    # Also catches 1,000 and 1.000, which TOML reads as two prizes and as one of 1.
    if list(prizes.money) != sorted(prizes.money, reverse=True):
        return "money"
    if prizes.rating_min and prizes.rating_max and prizes.rating_min > prizes.rating_max:
        return "rating_max"
    if prizes.under and prizes.over and prizes.over > prizes.under:
        return "under"
    return None


def _text(value: object) -> str:
    if isinstance(value, bool) or not isinstance(value, str | int):  # a club may be a number
        raise _Expected("text")
    return str(_whole(value, 0, 10**9) if isinstance(value, int) else value).strip()


def _several(value: object) -> list[object]:
    values = value if isinstance(value, list) else [value]
    if len(values) > limits.PRIZE_PLACES:
        raise _Expected("fewer")
    return values


def _texts(value: object) -> tuple[str, ...]:
    return tuple(map(_text, _several(value)))


def _whole(value: object, least: int = 1, most: int = 9999) -> int:
    if isinstance(value, bool) or not isinstance(value, int) or not least <= value <= most:
        raise _Expected("whole")
    return value


def _count(value: object) -> int:
    return _whole(value, least=0)


def _flag(value: object) -> bool:
    if not isinstance(value, bool):
        raise _Expected("flag")
    return value


def _amount(value: object) -> Fraction:
    if isinstance(value, Decimal):
        # A third decimal is no cent: 1.000 is how an Italian writes a thousand.
        exponent = value.as_tuple().exponent
        if isinstance(exponent, int) and exponent >= -2 and 0 <= value <= _MOST_MONEY:
            return Fraction(value)
    elif isinstance(value, int) and not isinstance(value, bool) and 0 <= value <= _MOST_MONEY:
        return Fraction(value)
    raise _Expected("money")


def _choice(kind: str, choices: Mapping[str, object]) -> Callable[[object], object]:
    def read(value: object) -> object:
        word = str(value).strip().lower() if isinstance(value, str | bool) else ""
        if word not in choices:
            raise _Expected(kind)
        return choices[word]

    return read


_Readers = Mapping[str, Callable[[object], object]]
_sharing = _choice("sharing", {sharing.value: sharing for sharing in Sharing})
_GENERAL: _Readers = {
    "currency": _text,
    "sharing": _sharing,
    "year": _whole,
    "rating": _choice("rating", {kind: kind for kind in ("seeding", "fide", "national")}),
    "exclude_withdrawn": _flag,
}
_OF_A_LIST: _Readers = {
    "name": _text,
    "money": lambda value: tuple(map(_amount, _several(value))),
    "items": _texts,
    "sharing": _sharing,
    "cumulative": _flag,
    "minimum_entrants": _count,
    "rating_min": _count,
    "rating_max": _whole,
    "unrated": _choice("unrated", {"true": True, "false": False, "only": "only"}),
    "under": _whole,
    "over": _whole,
    "sex": _choice("sex", _SEXES),
    "category": _texts,
    "club": _texts,
    "region": _texts,
    "federation": _texts,
}
