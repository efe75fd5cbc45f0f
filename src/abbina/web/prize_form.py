"""Prize rules as the desk's form holds them: one text for each field."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import fields
from fractions import Fraction

from abbina import limits
from abbina.errors import InputError
from abbina.formats.prizes import parse_prize_rules, typed_amount, write_prize_rules
from abbina.formats.toml_file import BadKey
from abbina.messages import Message
from abbina.standings.prize_rules import Basis, PrizeList, PrizeRules
from abbina.web.membership_form import condition, several, whole

Typed = Mapping[str, str]

_AMOUNTS = ("takings", "fund", "floor", "round_to")
_OF_THE_FUND = (*_AMOUNTS, "unclaimed")
GENERAL = ("currency", "sharing", "rating", "year", "exclude_withdrawn", *_OF_THE_FUND)
# Shares are typed where the money is, each with its per cent sign.
OF_A_LIST = tuple(field.name for field in fields(PrizeList) if field.name != "shares")
_NUMBERS = ("year", "minimum_entrants", "minimum_games")
_FLAGS = ("exclude_withdrawn", "cumulative")


def as_typed(text: str) -> tuple[Typed, list[Typed]]:
    """The form's general fields, and those of each list, for the rules in that text."""
    if not text:
        return dict.fromkeys(GENERAL, "") | {"currency": "EUR"}, [dict.fromkeys(OF_A_LIST, "")]
    rules = parse_prize_rules(text)
    sharings = [prizes.sharing for prizes in rules.lists]
    usual = max(sharings, key=sharings.count)
    general = {key: _text(key, getattr(rules, key, usual)) for key in GENERAL}
    general |= {key: "" for key in _OF_THE_FUND if getattr(rules, key) == getattr(PrizeRules, key)}
    lists = [{key: _text(key, getattr(one, key)) for key in OF_A_LIST} for one in rules.lists]
    for typed, one in zip(lists, rules.lists, strict=True):
        typed["money"] += "; ".join(f"{_text('shares', share)}%" for share in one.shares)
        typed["by"] = "" if one.by is Basis.RANK else typed["by"]
    return general, [one | {"sharing": ""} if one["sharing"] == usual else one for one in lists]


def as_rules(general: Typed, lists: Sequence[Typed]) -> str:
    """The text of the rules that a filled form means. Errors name the form's lists and fields."""
    tables = [table for typed in lists if (table := _table(typed))]
    if not tables:
        return ""
    text = write_prize_rules(_table(general), tables)
    try:
        parse_prize_rules(text)
    except BadKey as error:
        raise InputError(_in_the_form(error, tables)) from None
    return text


def with_usual_name(lists: Sequence[Typed], name: str) -> list[Typed]:
    """A first list that has only its prizes takes the name that its empty box shows."""
    filled = {key for typed in lists[:1] for key, text in typed.items() if text.strip()}
    if filled and filled <= {"money", "items"}:
        return [{**lists[0], "name": name}, *lists[1:]]
    return [*lists]


def with_takings(text: str, takings: str) -> str:
    """The same rules, with the takings as they were typed."""
    general, lists = as_typed(text)
    return as_rules({**general, "takings": takings}, lists)


def _in_the_form(error: BadKey, tables: Sequence[Mapping[str, object]]) -> Message:
    key, table, position = error.spot
    if not key:
        return Message("prizes.form.too_many_lists", most=limits.PRIZE_LISTS)
    kind = error.problem.code.rpartition(".")[2]
    if ".fault." in error.problem.code:
        problem = Message(f"prizes.form.fault.{key}")
    else:
        kind = kind if kind in ("whole", "fewer", "percentage") else "other"
        field = Message(f"prizes.field.{key}")
        problem = Message(f"prizes.form.{kind}", field=field, most=limits.PRIZE_PLACES)
    if not table:
        return problem
    name = tables[position].get("name")
    code = "prizes.form.in_list" if name else "prizes.form.in_unnamed"
    return Message(code, name=name, number=position + 1, problem=problem)


def _text(key: str, value: object) -> str:
    if isinstance(value, tuple):
        return "; ".join(_text(key, part) for part in value)
    if isinstance(value, Fraction):
        return str(value) if value.denominator == 1 else f"{float(value):.2f}"
    if isinstance(value, bool):
        return "true" if value else "false" if key == "unrated" else ""
    return str(value or "")


def _table(typed: Typed) -> dict[str, object]:
    filled = {key: text.strip() for key, text in typed.items() if text.strip()}
    if "%" in filled.get("money", ""):
        filled = {"shares" if key == "money" else key: text for key, text in filled.items()}
    return {key: _value(key, text) for key, text in filled.items()}


def _value(key: str, text: str) -> object:
    if key in ("money", "shares"):
        parts = [part.strip() for part in re.split("[,;] +|;", text.rstrip(";, "))]
        if key == "shares" and not all(part.endswith("%") for part in parts):
            raise InputError(Message("prizes.form.mixed", text=text[:40]))
        return [typed_amount(part.removesuffix("%").strip()) for part in parts]
    if key in _AMOUNTS:
        return typed_amount(text.removesuffix("%").strip() if key == "fund" else text)
    if key in _FLAGS and text in ("true", "false"):
        return text == "true"
    if key == "items":
        return several(text)
    return whole(text) if key in _NUMBERS else condition(key, text)
