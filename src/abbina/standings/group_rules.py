"""The settings for groups, clubs and youth championships, and the rules that they add up to."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from abbina.messages import Message
from abbina.model import Tournament, values
from abbina.model.settings import SWITCH, Scope, Setting, ValueType, menu
from abbina.standings.divisions import DIVISIONS, RATING_STEPS, Bands
from abbina.standings.membership import SENIOR_AGES, YOUTH_AGES, Membership
from abbina.standings.settings import event_year

Division = tuple[str, ...]  # ways of dividing, crossed: ("age", "sex")

GROUPS, CLUBS, YOUTH = "groups", "clubs", "youth"  # the parts of the form, and the views
NONE = "none"  # an empty list, since a blank means the usual one
_NOTHING = (NONE, "no", "nessuna", "nessuno", "-")
_AUTUMN = "09"  # from this month on, a qualifier may be for next year's final


def division(typed: str) -> Division:
    way = values.choice(*DIVISIONS, region="province", school="club")
    ways = tuple(dict.fromkeys(map(way, re.split(r"\s*[,+]\s*|\s+", typed.strip()))))
    if {"sex", "women"} <= set(ways):
        raise values.BadValue(Message("action.expected.like", example="age,sex"))
    return ways


def _divisions(typed: str) -> str:
    return "; ".join(dict.fromkeys(map(",".join, values.several(division)(values.text(typed)))))


def _steps(low: int, high: int) -> ValueType:
    def parse(typed: str) -> str:
        parts = [] if typed.lower() in _NOTHING else re.findall(r"[^\s,;]+", values.text(typed))
        numbers = {values.number(low, high)(part.strip("UuSs+")) for part in parts}
        return ",".join(map(str, sorted(numbers))) or NONE

    return ValueType(parse)


def _codes(typed: str) -> str:
    parts = [] if typed.lower() in _NOTHING else re.findall(r"[^\s,;]+", values.text(typed))
    return ",".join(parts).upper() or NONE


def _listed(numbers: tuple[int, ...]) -> str:
    return ",".join(map(str, numbers))


def _number(low: int, high: int) -> ValueType:
    return ValueType(values.number(low, high))


_CODES = ValueType(_codes)
_NAMES = ValueType(values.several(values.text), "; ".join, control="long")
_PERCENT = ValueType(lambda typed: values.number(0, 100)(typed.rstrip("% ")))

GROUP_SETTINGS = {
    setting.name: setting
    for setting in (
        Setting("groups", ValueType(_divisions, control="divisions"), GROUPS),
        Setting("age-year", _number(1900, 2999), GROUPS, yearly=True),
        Setting("age-bands", _steps(4, 29), GROUPS, default=_listed(YOUTH_AGES)),
        Setting("senior-bands", _steps(31, 99), GROUPS, default=_listed(SENIOR_AGES)),
        Setting("rating-bands", _steps(2, 4000), GROUPS, default=_listed(RATING_STEPS)),
        Setting("title-region", _NAMES, GROUPS),
        Setting("title-clubs", _NAMES, GROUPS),
        Setting("club-best", _number(1, 100), CLUBS),
        Setting("club-by", menu("club", "province", "federation"), CLUBS, default="club"),
        Setting("club-sections", SWITCH, CLUBS, default="no"),
        Setting("youth", menu("local", "provincial", "regional"), YOUTH),
        Setting("youth-quota", _PERCENT, YOUTH),
        Setting("youth-minimum", _PERCENT, YOUTH, default=25),
        Setting("youth-group-size", _number(1, 100), YOUTH, default=6),
        Setting("youth-event-size", _number(1, 1000), YOUTH),
        Setting("youth-outside", _CODES, YOUTH),
        Setting("youth-must-score", _CODES, YOUTH),
        Setting("youth-federation", _CODES, YOUTH, default="ITA"),
        Setting("youth-earlier", SWITCH, YOUTH, default="yes"),
        Setting("youth-byes", SWITCH, YOUTH, default="no"),
        Setting("youth-girls", SWITCH, YOUTH, default="no"),
        Setting("youth-bands", _CODES, "", Scope.SECTION),
    )
}

# Italy's usual numbers. No quota is known for a provincial championship.
_BY_LEVEL: Mapping[str, Mapping[str, int]] = {
    "local": {"youth-quota": 10, "youth-event-size": 14},
    "provincial": {"youth-event-size": 6},
    "regional": {"youth-quota": 30, "youth-event-size": 6},
}
_UNTIL_2025 = {"youth-outside": "3N,2N,1N,CM,M", "youth-must-score": NONE}
_FROM_2026 = {"youth-outside": "2N,1N,CM,M", "youth-must-score": "2N"}


@dataclass(frozen=True)
class YouthRules:
    quota: int | None  # per cent of each list
    minimum: int  # per cent of the points
    group_size: int
    event_size: int
    outside: tuple[str, ...]  # the categories that stand outside the quota
    must_score: tuple[str, ...]  # those of them that must finish the event with the minimum
    federations: tuple[str, ...]  # whose FIDE ids are admitted; with none, all are
    earlier_pass_on: bool  # one who had qualified before leaves the place to the next
    byes_lower_minimum: bool
    girls_in_open: bool  # in a mixed event, girls compete for the open places too


@dataclass(frozen=True)
class GroupRules:
    year: int  # that ages are counted in
    year_doubt: Message | None
    divisions: tuple[Division, ...]
    bands: Bands
    hosts: Membership  # who may take a title
    club_best: int | None
    club_by: str
    club_sections: bool  # all the event's sections are added up
    youth: YouthRules | None


def usual(settings: Mapping[str, Any], year: int) -> dict[str, Any]:
    """What each of these settings is when it is left blank."""
    declared = {name: setting.default for name, setting in GROUP_SETTINGS.items()}
    by_level = _BY_LEVEL[settings.get("youth", "local")]
    return {**declared, **by_level, **(_UNTIL_2025 if year < 2026 else _FROM_2026)}


def group_rules(settings: Mapping[str, Any], tournament: Tournament, this_year: int) -> GroupRules:
    """Ages are counted in `this_year` if neither the settings nor the event has a year."""
    year = settings.get("age-year") or event_year(tournament) or this_year
    rule = {**usual(settings, year), **settings}
    steps = (_items(rule[f"{kind}-bands"]) for kind in ("age", "senior", "rating"))
    clubs, regions = (tuple(rule[f"title-{kind}"] or ()) for kind in ("clubs", "region"))
    return GroupRules(
        year,
        None if "age-year" in settings else _year_doubt(tournament, year, bool(rule["youth"])),
        tuple(values.several(division)(rule["groups"] or "")),
        Bands(*(tuple(map(int, items)) for items in steps)),
        Membership(club=clubs) if clubs else Membership(region=regions),
        rule["club-best"],
        rule["club-by"],
        rule["club-sections"] == "yes",
        _youth_rules(rule) if rule["youth"] else None,
    )


def _youth_rules(rule: Mapping[str, Any]) -> YouthRules:
    return YouthRules(
        quota=rule["youth-quota"],
        minimum=rule["youth-minimum"],
        group_size=rule["youth-group-size"],
        event_size=rule["youth-event-size"],
        outside=_items(rule["youth-outside"]),
        must_score=_items(rule["youth-must-score"]),
        federations=_items(rule["youth-federation"]),
        earlier_pass_on=rule["youth-earlier"] == "yes",
        byes_lower_minimum=rule["youth-byes"] == "yes",
        girls_in_open=rule["youth-girls"] == "yes",
    )


def _items(text: str) -> tuple[str, ...]:
    return () if text == NONE else tuple(text.split(","))


def _year_doubt(tournament: Tournament, year: int, youth: bool) -> Message | None:
    day = tournament.details.first_day
    if not day:
        return Message("groups.year.assumed", year=year)
    autumn = youth and day[5:7] >= _AUTUMN
    return Message("groups.year.autumn", year=year, next=year + 1) if autumn else None
