"""Prize rules as the desk's form holds them: one text for each field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from decimal import Decimal
from fractions import Fraction

from abbina import limits
from abbina.errors import InputError
from abbina.formats.prizes import PrizeRulesError, parse_prize_rules, write_prize_rules
from abbina.messages import Message
from abbina.standings.prize_rules import PrizeList

Typed = Mapping[str, str]

GENERAL = ("currency", "sharing", "rating", "year", "exclude_withdrawn")
OF_A_LIST = tuple(field.name for field in fields(PrizeList))
_SEVERAL = ("items", "category", "club", "region", "federation")
_NUMBERS = ("year", "minimum_entrants", "rating_min", "rating_max", "under", "over")
_FLAGS = ("exclude_withdrawn", "cumulative", "unrated")


def as_typed(text: str) -> tuple[Typed, list[Typed]]:
    """The form's general fields, and those of each list, for the rules in that text."""
    if not text:
        return dict.fromkeys(GENERAL, "") | {"currency": "EUR"}, [dict.fromkeys(OF_A_LIST, "")]
    rules = parse_prize_rules(text)
    sharings = [prizes.sharing for prizes in rules.lists]
    usual = max(sharings, key=sharings.count)
    general = {key: _text(key, getattr(rules, key, usual)) for key in GENERAL}
    lists = [{key: _text(key, getattr(one, key)) for key in OF_A_LIST} for one in rules.lists]
    return general, [one | {"sharing": ""} if one["sharing"] == usual else one for one in lists]


def as_rules(general: Typed, lists: Sequence[Typed]) -> str:
    """The text of the rules that a filled form means. Errors name the form's lists and fields."""
    tables = [table for typed in lists if (table := _table(typed))]
    if not tables:
        return ""
    text = write_prize_rules(_table(general), tables)
    try:
        parse_prize_rules(text)
    except PrizeRulesError as error:
        raise InputError(_in_the_form(error, tables)) from None
    return text


def _in_the_form(error: PrizeRulesError, tables: Sequence[Mapping[str, object]]) -> Message:
    if not error.key:
        return Message("prizes.form.too_many_lists", most=limits.PRIZE_LISTS)
    if error.kind == "fault":
        problem = Message(f"prizes.form.fault.{error.key}")
    else:
        kind = error.kind if error.kind in ("whole", "fewer") else "other"
        field = Message(f"prizes.field.{error.key}")
        problem = Message(f"prizes.form.{kind}", field=field, most=limits.PRIZE_PLACES)
    if error.index is None:
        return problem
    name = tables[error.index].get("name")
    code = "prizes.form.in_list" if name else "prizes.form.in_unnamed"
    return Message(code, name=name, number=error.index + 1, problem=problem)


def _text(key: str, value: object) -> str:
    if isinstance(value, tuple):
        return "; ".join(_text(key, part) for part in value)
    if isinstance(value, Fraction):
        return str(value) if value.denominator == 1 else f"{float(value):.2f}"
    if isinstance(value, bool):
        return "true" if value else "false" if key == "unrated" else ""
    return str(value or "")


def _table(typed: Typed) -> dict[str, object]:
    return {key: _value(key, text.strip()) for key, text in typed.items() if text.strip()}


def _value(key: str, text: str) -> object:
    if key == "money":
        return [_amount(amount.strip()) for amount in re.split("[,;] +|;", text.rstrip(";, "))]
    if key in _SEVERAL:
        return [part.strip() for part in text.rstrip("; ").split(";")]
    if key in _NUMBERS and re.fullmatch("[0-9]{1,9}", text):
        return int(text)
    return text == "true" if key in _FLAGS and text in ("true", "false") else text


def _amount(text: str) -> int | Decimal:
    """The amount that was typed. Not "1.000" or "300,200": either could be read in two ways."""
    if not re.fullmatch("(0|[1-9][0-9]{0,8})([.,][0-9]{1,2})?", text):
        raise InputError(Message("web.error.money", text=text[:40]))
    return int(text) if text.isdigit() else Decimal(text.replace(",", "."))
