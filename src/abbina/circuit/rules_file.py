"""Reads a circuit's rules from TOML. docs/circuits.md describes the keys."""

import re
from collections.abc import Callable
from datetime import date
from fractions import Fraction
from typing import Any

from abbina import limits
from abbina.circuit.rules import TIES, CircuitRules, StageRules
from abbina.formats.files import FilePath
from abbina.formats.membership import OF_MEMBERSHIP
from abbina.formats.toml_file import KeySpot, TomlFile
from abbina.formats.toml_values import (
    Readers,
    Unfit,
    as_amount,
    as_count,
    as_flag,
    as_several,
    as_text,
    as_texts,
    as_whole,
)
from abbina.messages import Message
from abbina.model import values
from abbina.standings.divisions import DIVISIONS, Bands, PlayerGroup
from abbina.standings.membership import Membership

_MOST_POINTS = 100_000
_BANDS = {"youth_ages": "youth", "senior_ages": "seniors", "rating_steps": "ratings"}


class CircuitToml(TomlFile):
    NOT_TOML, UNKNOWN_KEY = "circuit.not_toml", "circuit.unknown_key"


def parse_circuit_rules(text: str, name: FilePath = "circuit") -> CircuitRules:
    """Raises `InputError`, naming the line, if the text can't be used."""
    file = CircuitToml(text, name)
    stages = file.take_tables("stage", _OF_A_STAGE, limits.CIRCUIT_STAGES)
    groups = file.take_tables("group", _OF_A_GROUP, limits.CIRCUIT_GROUPS)
    general = file.read(file.document, _GENERAL)
    bands = Bands(**{field: general.pop(key) for key, field in _BANDS.items() if key in general})
    rules = CircuitRules(
        **general, bands=bands, groups=_groups(file, groups), special=_stages(file, stages)
    )
    if not (rules.points or rules.rest or rules.game_points or rules.presence):
        raise file.error(Message("circuit.fault.no_points"), KeySpot("points"))
    if not (rules.by or rules.groups) and (rules.places == "group" or not rules.overall):
        key = "places" if rules.overall else "overall"
        raise file.error(Message("circuit.fault.no_groups"), KeySpot(key))
    if rules.last_day and rules.last_day < rules.first_day:
        raise file.error(Message("circuit.fault.days"), KeySpot("last_day"))
    if rules.stages and rules.minimum > rules.stages:
        raise file.error(Message("circuit.fault.minimum"), KeySpot("minimum"))
    return rules


def _stages(file: TomlFile, tables: list[dict[str, Any]]) -> tuple[StageRules, ...]:
    stages: list[StageRules] = []
    for position, table in enumerate(tables):
        stage, spot = StageRules(**table), KeySpot("number", "stage", position)
        if not stage.number and not stage.file:
            raise file.error(Message("circuit.fault.which_stage"), spot)
        if stage.number and any(stage.number == other.number for other in stages):
            raise file.error(Message("circuit.fault.number", number=stage.number), spot)
        stages.append(stage)
    return tuple(stages)


def _groups(file: TomlFile, tables: list[dict[str, Any]]) -> tuple[PlayerGroup, ...]:
    groups: list[PlayerGroup] = []
    for position, table in enumerate(tables):
        name = table.pop("name", "")
        if not name or any(name == other.key for other in groups):
            raise file.error(Message("circuit.fault.name"), KeySpot("name", "group", position))
        who = Membership(**table)
        if key := who.contradiction:
            raise file.error(Message("circuit.fault.nobody"), KeySpot(key, "group", position))
        groups.append(PlayerGroup(name, name, who))
    return tuple(groups)


def _number(value: object) -> Fraction:
    return as_amount(value, _MOST_POINTS, Unfit("circuit.expected.number", most=_MOST_POINTS))


def _points(value: object) -> tuple[Fraction, ...]:
    if not isinstance(value, list) or len(value) > limits.PLAYERS:
        raise Unfit("circuit.expected.points", most=limits.PLAYERS)
    points = list(map(_number, value))
    if points != sorted(points, reverse=True):  # which also catches 12,5 meant as one number
        raise Unfit("circuit.expected.falling")
    return tuple(points)


def _stage_count(value: object) -> int:
    if type(value) is not int or not 1 <= value <= limits.CIRCUIT_STAGES:
        raise Unfit("circuit.expected.stages", most=limits.CIRCUIT_STAGES)
    return value


def _best(value: object) -> int | Fraction:
    share = isinstance(value, str) and re.fullmatch(r" *([1-9][0-9]?|100) *% *", value)
    if share:
        return Fraction(int(share[1]), 100)
    if type(value) is not int or value < 1:
        raise Unfit("circuit.expected.best")
    return as_whole(value)


def _bonus(value: object) -> dict[int, Fraction]:
    if not isinstance(value, dict) or not all(re.fullmatch("[1-9][0-9]?", key) for key in value):
        raise Unfit("circuit.expected.bonus")
    return dict(sorted((int(played), _number(points)) for played, points in value.items()))


def _word(*words: str) -> Callable[[object], str]:
    def read(value: object) -> str:
        if not isinstance(value, str) or value.strip().lower() not in words:
            raise Unfit("circuit.expected.word", words=", ".join(f'"{word}"' for word in words))
        return value.strip().lower()

    return read


def _divisions(value: object) -> tuple[tuple[str, ...], ...]:
    crossed = (re.split(r"[\s,+]+", text) for text in as_texts(value))
    divisions = [tuple(dict.fromkeys(map(_word(*DIVISIONS), ways))) for ways in crossed]
    if any(len(ways) > 2 for ways in divisions):
        raise Unfit("circuit.expected.crossed")
    return tuple(dict.fromkeys(divisions))


def _day(value: object) -> str:
    try:
        return values.day(str(value) if type(value) is date else as_text(value))
    except values.BadValue:
        raise Unfit("circuit.expected.day") from None


def _files(value: object) -> tuple[str, ...]:
    names = as_texts(value)
    if not all(name and name.isprintable() for name in names):  # "a\tappa.trf" holds a tab
        raise Unfit("circuit.expected.file")
    return names


def _wholes(value: object) -> tuple[int, ...]:
    return tuple(map(as_whole, as_several(value)))


_GENERAL: Readers = {
    "name": as_text,
    "points": _points,
    "rest": _number,
    "game_points": lambda value: _number(int(value) if isinstance(value, bool) else value),
    "best": _best,
    "presence": _number,
    "bonus": _bonus,
    "stages": _stage_count,
    "minimum": as_count,
    "places": _word("section", "group"),
    "level": _word("tiebreak", "average"),
    "ranks": _word("auto", "file", "tiebreaks"),
    "ties": lambda value: tuple(dict.fromkeys(map(_word(*TIES), as_several(value)))),
    "first_day": _day,
    "last_day": _day,
    "year": as_whole,
    "rating": _word("first", "last"),
    "overall": as_flag,
    "by": _divisions,
    **dict.fromkeys(_BANDS, _wholes),
}
_OF_A_STAGE: Readers = {
    "number": _stage_count,
    "file": _files,
    "name": as_text,
    "sections": as_texts,
    "weight": _number,
    **dict.fromkeys(("always", "required", "presence"), as_flag),
}
_OF_A_GROUP: Readers = {"name": as_text, **OF_MEMBERSHIP}
