"""A circuit's rules as the desk's form holds them: one text for each field."""

import re
from collections.abc import Mapping, Sequence
from decimal import Decimal
from fractions import Fraction
from typing import Any

from abbina.circuit.rules import CircuitRules
from abbina.errors import InputError
from abbina.formats.membership import OF_MEMBERSHIP
from abbina.formats.toml_file import BadKey
from abbina.language import decimal_text
from abbina.messages import Message
from abbina.reports.groups import division_title
from abbina.standings.divisions import DIVISIONS
from abbina.web.membership_form import condition

Typed = Mapping[str, str]

_NUMBERS = ("rest", "game_points", "presence", "best", "stages", "minimum", "year")
_LISTS = ("points", "youth_ages", "senior_ages", "rating_steps")
_WORDS = ("name", "places", "level", "ranks", "rating", "first_day", "last_day")
GENERAL = (*_NUMBERS, *_LISTS, *_WORDS, "bonus", "overall")
OF_A_GROUP = ("name", *OF_MEMBERSHIP)
_OFFERED = ("age", "age sex", *DIVISIONS[1:])


def as_typed(rules: CircuitRules) -> tuple[Typed, Sequence[Typed]]:
    """The form's general fields, and those of each of the circuit's own groups."""
    bands, share = rules.bands, isinstance(rules.best, Fraction)
    held = vars(rules) | {
        "best": f"{rules.best * 100}%" if rules.best and share else rules.best,
        "bonus": [f"{played}={_text(points)}" for played, points in rules.bonus.items()],
        "first_day": rules.first_day.replace("/", "-"),
        "last_day": rules.last_day.replace("/", "-"),
        "youth_ages": bands.youth,
        "senior_ages": bands.seniors,
        "rating_steps": bands.ratings,
    }
    groups = [{"name": group.key, **vars(group.who)} for group in rules.groups]
    listed = [{key: _text(one.get(key)) for key in OF_A_GROUP} for one in groups or [{}]]
    return {key: _text(held[key]) for key in GENERAL}, listed


def divisions(rules: CircuitRules) -> list[tuple[str, Message, bool]]:
    """Each division on offer: its value, its title, and whether it is chosen."""
    chosen = [" ".join(ways) for ways in rules.by]
    return [
        (one, division_title(tuple(one.split())), one in chosen)
        for one in dict.fromkeys((*_OFFERED, *chosen))
    ]


def _text(value: object) -> str:
    if isinstance(value, tuple | list):
        return "; ".join(map(_text, value))
    if isinstance(value, bool):
        return str(value).lower()
    return (decimal_text(value) if isinstance(value, Fraction) else str(value)) if value else ""


def as_document(
    general: Typed, by: Sequence[str], ties: Sequence[str], groups: Sequence[Typed]
) -> dict[str, Any]:
    """The keys of the rules file that a filled form means. The file's reader judges them."""
    document = {
        key: _value(key, text.strip())
        for key, text in general.items()
        if text.strip() or key in _LISTS  # no senior ages, rather than the usual ones
    }
    tables = [
        {key: condition(key, text.strip()) for key, text in typed.items() if text.strip()}
        for typed in groups
    ]
    listed = {"by": list(by), "ties": [*filter(None, ties)], "group": [*filter(None, tables)]}
    return document | {key: value for key, value in listed.items() if value}


def _value(key: str, text: str) -> object:
    if key in _LISTS:
        # "25,20,17" is three numbers; beside any other separator, a comma is a decimal sign.
        parts = re.split(r"[;,]?\s+|[;–-]", text.strip(";, "))
        return [number(part) for part in (parts if parts[1:] else parts[0].split(",")) if part]
    if key == "bonus":
        pairs = [part.partition("=") for part in re.split(r";|,\s", text.strip("; "))]
        return {played.strip(): number(points.strip()) for played, _, points in pairs}
    if key == "overall":
        return text == "true"
    return number(text) if key in _NUMBERS else text


def number(text: str) -> int | Decimal | str:
    """The number that was typed, or else the text as it is."""
    plain = re.sub("^([0-9]*)½$", r"0\1.5", text).replace(",", ".")
    if not re.fullmatch(r"[0-9]{1,9}(\.[0-9]{1,9})?", plain):
        return text
    return int(plain) if plain.isdigit() else Decimal(plain)


def in_the_form(error: BadKey) -> InputError:
    """The reader's complaint, naming a field rather than a line."""
    key, table, position = error.spot
    problem = error.problem
    if not problem.code.startswith("circuit.fault."):
        of_who = table == "group" and key in OF_MEMBERSHIP
        field = Message(f"prizes.field.{key}" if of_who else f"circuit.field.{key}")
        falling = problem.code == "circuit.expected.falling"
        problem = Message("circuit.form.falling" if falling else "circuit.form.bad", field=field)
    if table == "group":
        problem = Message("circuit.form.in_group", number=position + 1, problem=problem)
    return InputError(problem)
