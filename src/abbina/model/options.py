"""The settings that travel in `Tournament.options`: those of one system, and of the standings."""

import re
from collections.abc import Mapping
from fractions import Fraction

from abbina import limits
from abbina.messages import Message
from abbina.model import values
from abbina.model.calendar import month_in, month_text
from abbina.model.format import Schedule
from abbina.model.settings import SWITCH, TEXT, Scope, Setting, ValueType, menu

PREFIX = "option-"  # before the key, in the name of the setting


def _stages(typed: str) -> str:
    stages = re.sub(r"[\s,]+", ",", typed.lower()).replace("armageddon", "a").upper()
    if not re.fullmatch("([1-9][0-9]?,){0,19}([1-9][0-9]?|A)", stages):
        raise values.BadValue(Message("action.expected.stages"))
    return stages


def _finish(typed: str) -> str:
    numbers = re.sub(r"[\s,]+", ",", typed)
    if not re.fullmatch("[0-9]{1,4}(,[0-9]{1,4})*", numbers):
        raise values.BadValue(Message("action.expected.finish"))
    return numbers


def _positions(typed: str) -> str:
    return ",".join(str(values.number(0, 959)(part)) for part in re.findall(r"[^\s,]+", typed))


def _own_values(typed: str) -> str:
    listed = ",".join(re.findall(r"[^\s,;]+", typed))
    one = r"[0-9]{1,4}=-?[0-9]{1,6}(\.[0-9]{1,4})?"
    if not re.fullmatch(f"{one}(,{one})*", listed):
        raise values.BadValue(Message("action.expected.like", example="3=12.5,7=11"))
    return listed


def _digits(low: int, high: int) -> ValueType:
    return ValueType(lambda typed: str(values.number(low, high)(typed)))


def _points(example: str) -> ValueType:
    """As many numbers of points as the example has, with blanks between them."""

    def parse(typed: str) -> str:
        parts = re.split(r"[\s;/-]+", typed)
        if len(parts) == 1 or typed.count(",") > len(parts) or ", " in typed:
            parts = re.split(r"[\s,]+", typed)
        if len(parts) != len(example.split()):
            raise values.BadValue(Message("action.expected.like", example=example))
        return " ".join(f"{float(Fraction(values.points(part))):g}" for part in parts)

    return ValueType(parse)


def _which_rating(typed: str) -> str:
    if month := month_in(typed):
        return month_text(month)
    if typed.lower() not in ("first", "each"):
        raise values.BadValue(Message("long.expected_rating"))
    return typed.lower()


# Which of a long event's ratings the tie-breaks use.
_TIEBREAK_RATING = Setting(
    "option-tiebreak-rating", ValueType(_which_rating), "ties", default="first", announced=True
)._replace(yearly=True, rare=True)


def _of_a_system(key: str, type: ValueType, default: str | None) -> Setting:
    return Setting(PREFIX + key, type, "system", default=default, announced=True)


def _of_one_event(key: str, type: ValueType, group: str) -> Setting:
    return Setting(PREFIX + key, type, group, Scope.SECTION, yearly=True, rare=True)


OPTIONS = {
    setting.name.removeprefix(PREFIX): setting
    for setting in (
        _of_a_system("accelerated", SWITCH, "no"),
        _of_a_system("maxi", SWITCH, "no"),
        _of_a_system("cycles", _digits(1, 99), "1"),
        _of_a_system("swap", SWITCH, "yes"),
        _of_a_system("by-hand", SWITCH, None),
        _of_a_system("stages", ValueType(_stages), "2,2,2,2,A"),
        _of_a_system("final", ValueType(_stages), None),  # unset, it is like the other matches
        _of_a_system("third-place", SWITCH, "no"),
        _of_a_system("boards", _digits(1, limits.BOARDS), "4"),
        _of_a_system("board-colours", ValueType(values.matching("[WB]{1,99}", "WBWB")), "WB"),
        _of_a_system("match-points", _points("2 1 0"), "2 1 0"),
        _of_a_system("team-bye", _points("1 2"), None),  # unset, it is a drawn match
        _of_a_system("primary", menu("MP", "GP"), "MP"),
        _of_a_system("secondary", SWITCH, "yes"),
        _of_a_system("preferences", menu("A", "B", "none"), "A"),
        _of_a_system("clubmates-first", SWITCH, "no"),
        Setting("option-team-kind", menu("clubs", "nations"), "teams"),  # unset, the names tell
        _of_a_system("keep-leavers", SWITCH, "no")._replace(schedules=(Schedule.ROUND_ROBIN,)),
        Setting(
            "option-tiebreak-edition", menu("2024", "2026"), "ties", announced=True, yearly=True
        ),
        # A saved event's "unrated" serves the tie-breaks too, unless this says otherwise.
        Setting("option-unrated-rating", _digits(0, 9999), "ties", announced=True, rare=True),
        _TIEBREAK_RATING,
        Setting("option-skip-unrated", SWITCH, "ties", announced=True, rare=True),
        _of_one_event("tiebreak-values", ValueType(_own_values), "ties"),
        Setting("option-chess960", SWITCH, "system", announced=True),
        _of_one_event("positions", ValueType(_positions), "system"),
        Setting("option-play-off", ValueType(_finish), "", Scope.SECTION, yearly=True),
        Setting("option-lots", TEXT, "", Scope.SECTION, yearly=True),
    )
}


def read_option(options: Mapping[str, str], key: str) -> str:
    """An option in its one spelling, or else its default or a blank. A bad one is refused."""
    setting = OPTIONS[key]
    return values.parsed(key, setting.type.parse, options.get(key, "")) or setting.default or ""
