"""The prize list, and the form that writes its rules."""

import json
import re
import tomllib
from collections.abc import Mapping
from datetime import date
from typing import Any

from flask import request

from abbina.errors import InputError
from abbina.event import Section, settings
from abbina.formats.prizes import parse_prize_rules
from abbina.messages import Message
from abbina.reports.players import alphabetical
from abbina.reports.prizes import passed_over_table, player_table, prizes_table
from abbina.standings.prizes import Allotment, allot
from abbina.web.desk.form import number
from abbina.web.desk.page import SECTION, Reply, act, place, routes, show
from abbina.web.ranking import standings_of

_GENERAL = ("currency", "sharing", "rating", "year", "exclude_withdrawn")
_OF_A_LIST = (
    *("name", "money", "items", "sharing", "cumulative", "minimum_entrants", "rating_min"),
    *("rating_max", "unrated", "under", "over", "sex", "category", "club", "region", "federation"),
)
_SEVERAL = ("items", "category", "club", "region", "federation")
_NUMBERS = ("year", "minimum_entrants", "rating_min", "rating_max", "under", "over")
_FLAGS = ("exclude_withdrawn", "cumulative", "unrated")


def allotment(section: Section) -> Allotment:
    if not section.prize_rules:
        raise InputError(Message("prizes.page.none"))
    return allot(standings_of(section), parse_prize_rules(section.prize_rules), date.today().year)


@routes.get(f"{SECTION}/prizes")
def prizes_page() -> Reply:
    section, asked = place().section, number("player")
    if not section.prize_rules or not section.published:
        return show("prizes.html", allotted=None)
    allotted = allotment(section)
    return show(
        "prizes.html",
        allotted=allotted,
        prizes=prizes_table(allotted),
        passed_over=passed_over_table(allotted),
        everyone=alphabetical(row.player for row in allotted.standings.rows),
        asked=asked,
        answer=asked and player_table(allotted, section.player(asked).id),
    )


@routes.get(f"{SECTION}/prizes/rules")
def prize_rules_page() -> Reply:
    rules = tomllib.loads(place().section.prize_rules.lstrip("\ufeff")) or {"currency": "EUR"}
    lists = [_as_typed(prizes, _OF_A_LIST) for prizes in rules.get("prize", [{}])]
    return show("prize_rules.html", general=_as_typed(rules, _GENERAL), lists=lists)


@routes.post(f"{SECTION}/prizes/rules")
def change_prize_rules() -> Reply:
    form = request.form
    rows = zip(*(form.getlist(f"list-{key}") for key in _OF_A_LIST), strict=False)
    lists = [_toml(dict(zip(_OF_A_LIST, row, strict=True))) for row in rows]
    general = _toml({key: form.get(key, "") for key in _GENERAL})
    text = "\n\n[[prize]]\n".join([general, *filter(None, lists)]) if any(lists) else ""
    try:
        return act(lambda section: settings.change(section, {"prizes": text}), "prizes")
    except InputError as error:  # the arbiter has seen no file, and no line of it
        if error.message.code == "common.at_line":
            error.message = Message("saved.words", words=error.message.fields["message"])
        raise


def _as_typed(table: Mapping[str, Any], keys: tuple[str, ...]) -> dict[str, str]:
    def text(value: object) -> str:
        if isinstance(value, list):
            return "; ".join(map(str, value))
        return str(value).lower() if isinstance(value, bool) else str(value)

    return {key: text(table.get(key, "")) for key in keys}


def _toml(typed: Mapping[str, str]) -> str:
    filled = {key: text.strip() for key, text in typed.items() if text.strip()}
    return "\n".join(f"{key} = {_value(key, text)}" for key, text in filled.items())


def _value(key: str, text: str) -> str:
    if key == "money":
        amounts = re.split("[,;] +|;", text.rstrip(";, "))
        return f"[{', '.join(_amount(amount.strip()) for amount in amounts)}]"
    if key in _NUMBERS and re.fullmatch("[0-9]{1,9}", text):
        return str(int(text))
    if key in _FLAGS and text in ("true", "false"):
        return text
    value = [part.strip() for part in text.split(";")] if key in _SEVERAL else text
    return json.dumps(value, ensure_ascii=False)  # JSON's strings are TOML's too


def _amount(text: str) -> str:
    """Not "1.000" or "300,200": either could be read in two ways."""
    if not re.fullmatch("(0|[1-9][0-9]{0,8})([.,][0-9]{1,2})?", text):
        raise InputError(Message("web.error.money", text=text[:40]))
    return text.replace(",", ".")
