"""Country codes: the IOC's, and ISO 3166-1's for places that have no Olympic committee."""

import re
from functools import cache, lru_cache
from typing import NamedTuple

from abbina.model.names import words
from abbina.pgn.memo import memo
from abbina.pgn.tables import package_table

ITALY = "ITA"
ARGUABLE = ("GCI", "JCI", "IOM")  # the Crown dependencies could also be called GBR
HOME_NATIONS = ("ENG", "SCO", "WLS")
# States that are gone, with the last year in which their code was used.
VANISHED = {
    "URS": 1991,
    "FRG": 1990,
    "GDR": 1990,
    "TCH": 1992,
    "YUG": 2003,
    "SCG": 2006,
    "AHO": 2011,
}


class _Countries(NamedTuple):
    italian_names: dict[str, str]  # by valid code
    by_code: dict[str, str]  # also by the codes of ISO, FIDE and chess programs
    by_name: dict[str, str]


@memo
def letters(name: str) -> str:
    """A name without case, accents, spaces or punctuation."""
    return "".join(words(name))


@cache
def _countries() -> _Countries:
    countries = _Countries({}, {}, {})
    columns = "code", "Italian name", "other codes", "other names"
    for code, name, codes, others in package_table("abbina", "pgn/data/countries.tsv", *columns):
        countries.italian_names[code] = name
        countries.by_code.update(dict.fromkeys([code, *codes.split()], code))
        names = filter(None, [name, *others.split(";")])
        countries.by_name.update(dict.fromkeys(map(letters, names), code))
    return countries


def valid_code(code: str) -> str | None:
    """The code itself if it is valid, else the valid one that means the same, if any."""
    return _countries().by_code.get(code)


def italian_name(code: str) -> str:
    return _countries().italian_names.get(code, "")


def country_named(name: str) -> str | None:
    """The code for a country's name in Italian or English."""
    return _countries().by_name.get(letters(name))


@lru_cache(maxsize=2000)
def country_of_team(team: str) -> str | None:
    """The code for a team called `Italy`, `Italia B`, `Italy 2` or `ITA`."""
    name = re.sub(r"(?i) (?:[a-d1-4]|women|femminile)$", "", team.strip())
    return country_named(name) or valid_code(name)
