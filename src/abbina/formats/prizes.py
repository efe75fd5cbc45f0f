"""Reads and writes an event's prize rules as TOML."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from itertools import zip_longest

from abbina import limits
from abbina.errors import InputError
from abbina.formats.files import FilePath
from abbina.formats.membership import OF_MEMBERSHIP
from abbina.formats.text import read_settings
from abbina.formats.toml_file import BadKey, KeySpot, TomlFile, toml_text
from abbina.formats.toml_values import (
    Expected,
    Readers,
    as_amount,
    as_choice,
    as_count,
    as_flag,
    as_several,
    as_text,
    as_texts,
    as_whole,
)
from abbina.messages import Message, located
from abbina.standings.prize_rules import Basis, PrizeList, PrizeRules, Sharing

_MOST_MONEY = 10**9


class _PrizeToml(TomlFile):
    NOT_TOML, UNKNOWN_KEY = "prizes.not_toml", "prizes.unknown_key"


def read_prize_rules(path: FilePath) -> PrizeRules:
    """Raises `InputError`, naming the line, if the file can't be used."""
    return parse_prize_rules(read_settings(path), path)


def write_prize_rules(general: Mapping[str, object], lists: Sequence[Mapping[str, object]]) -> str:
    """The content of a file with these general rules and lists."""
    return toml_text(general, prize=lists)


def parse_prize_rules(text: str, name: FilePath = "prizes") -> PrizeRules:
    """Read the content of a file. `name` stands for it in messages."""
    file = _PrizeToml(text, name)
    tables = file.document.pop("prize", None)
    general = file.read(file.document, _GENERAL)
    listed = isinstance(tables, list) and all(isinstance(table, dict) for table in tables)
    if not listed or not 0 < len(tables) <= limits.PRIZE_LISTS:
        problem = Message("prizes.no_lists", most=limits.PRIZE_LISTS)
        raise BadKey(located(problem, name), KeySpot(""), problem)
    defaults = {"name": "", "sharing": general.pop("sharing", Sharing.TIEBREAK)}
    lists: list[PrizeList] = []
    for index, table in enumerate(tables):
        prizes = PrizeList(**defaults | file.read(table, _OF_A_LIST, "prize", index))
        if fault := _fault(prizes, lists):
            problem = Message(f"prizes.fault.{fault}", name=prizes.name)
            raise file.error(problem, KeySpot(fault, "prize", index))
        lists.append(prizes)
    return PrizeRules(tuple(lists), **general)


def for_another_year(text: str) -> str:
    """The rules without this year's takings, or the year that ages were counted in."""
    return re.sub(r"""(?m)^[ \t]*["']?(takings|year)["']?[ \t]*=.*\n?""", "", text)


def typed_amount(text: str) -> int | Decimal:
    """The amount that was typed. Not "1.000" or "300,200": either could be read in two ways."""
    if not re.fullmatch("(0|[1-9][0-9]{0,8})([.,][0-9]{1,2})?", text):
        raise InputError(Message("web.error.money", text=text[:40]))
    return int(text) if text.isdigit() else Decimal(text.replace(",", "."))


def _fault(prizes: PrizeList, earlier: list[PrizeList]) -> str | None:
    """The key that makes a list unusable."""
    if not prizes.name or any(prizes.name == other.name for other in earlier):
        return "name"
    if prizes.money and prizes.shares:
        return "shares"
    if prizes.shares and prizes.by is Basis.BOARD:  # the file doesn't know how many boards to add
        return "by"
    by_place = zip_longest(prizes.money, prizes.shares, prizes.items)
    if not (prizes.places or prizes.rest) or not all(map(any, by_place)):
        return "items"
    # Also catches 1,000 and 1.000, which TOML reads as two prizes and as one of 1.
    if list(amounts := prizes.money or prizes.shares) != sorted(amounts, reverse=True):
        return "money"
    if sum(share for one in (*earlier, prizes) for share in one.shares) > 100:
        return "fund"
    return prizes.contradiction


def _prize(value: object) -> Fraction:
    return as_amount(value, _MOST_MONEY, Expected("money"))


def _percentage(value: object) -> Fraction:
    if share := as_amount(value, 100, Expected("percentage")):
        return share
    raise Expected("percentage")


def _sum(value: object) -> Fraction:
    return as_amount(value, _MOST_MONEY, Expected("amount"))


_sharing = as_choice("sharing", {sharing.value: sharing for sharing in Sharing})
_GENERAL: Readers = {
    "currency": as_text,
    "sharing": _sharing,
    "year": as_whole,
    "rating": as_choice("rating", {kind: kind for kind in ("seeding", "fide", "national")}),
    "exclude_withdrawn": as_flag,
    "takings": _sum,
    "fund": _percentage,
    "floor": _sum,
    "round_to": lambda value: _sum(value) or PrizeRules.round_to,
    "unclaimed": as_choice("unclaimed", {kind: kind for kind in ("kept", "shared")}),
}
_OF_A_LIST: Readers = {
    "name": as_text,
    "money": lambda value: tuple(map(_prize, as_several(value))),
    "shares": lambda value: tuple(map(_percentage, as_several(value))),
    "items": as_texts,
    "rest": as_text,
    "by": as_choice("by", {basis.value: basis for basis in Basis}),
    "minimum_games": as_count,
    "sharing": _sharing,
    "cumulative": as_flag,
    "minimum_entrants": as_count,
    **OF_MEMBERSHIP,
}
