"""The settings' form, made from their declarations, and read back."""

import re
from fractions import Fraction
from typing import NamedTuple

from abbina.event import Section, settings
from abbina.event.fide import mode
from abbina.language import decimal_text
from abbina.messages import Message
from abbina.model.dates import day_first
from abbina.model.settings import Setting
from abbina.pairing.systems import ALL_SYSTEMS
from abbina.web.folder import removable_drives

GROUPS = ("system", "teams", "event", "ties", "points", "ratings")
COMMON = ("ties", "points", "ratings")  # an event's notice mostly gives these to all its sections
# What most events state. Any other setting is folded away until the section uses it.
_EVERYDAY = {
    *("name", "city", "federation", "start", "end", "round-dates", "arbiter", "time-control-code"),
    *("copies", "system", "rounds", "tiebreaks", "seeding", "unrated"),
    *("max-byes", "last-bye-round", "late-entry"),
    *("option-cycles", "option-stages", "option-final", "option-third-place"),
    *("option-boards", "option-match-points", "match-entry", "board-order", "reserves"),
}

_PERIOD = re.compile(r"(?<![\d+.,])\d{1,9}(?:[.,]\d{1,3})?(?![\d/])")  # its time, not its increment
_LONGEST_PERIOD = 600  # minutes; a larger number can only have been typed in seconds


class Control(NamedTuple):
    name: str
    label: Message
    value: str
    kind: str  # a `ValueType`'s control
    choices: list[tuple[str, object]]  # a menu's values, each with its words
    placeholder: str | None


def controls(section: Section, group: str) -> list[Control]:
    """The controls of those settings of a group that mean something in the section."""
    return [
        control(section, one)
        for one in settings.applicable(section)
        if one.group == group
        and section.format.schedule in one.schedules
        and (one.name in section.settings or not one.rare)
        and (one.name != "fide-lock" or not section.published or mode.is_on(section))
    ]


def in_sight(section: Section, name: str) -> bool:
    return name in _EVERYDAY or name in section.settings


def shown(section: Section, setting: Setting) -> str:
    """A setting's value as its control holds it."""
    text, kind = settings.typed(section, setting.name), setting.type.control
    if kind == "dates":
        return ", ".join(" ".join(map(day_first, day.split())) for day in text.split(","))
    if kind == "clock":
        return _PERIOD.sub(lambda time: decimal_text(Fraction(time[0]) / 60), text)
    return text.replace("/", "-") if kind == "date" else text


def as_typed(setting: Setting, text: str) -> str:
    """What a control holds, as a command would be given it. The desk counts a clock in minutes."""

    def seconds(time: re.Match[str]) -> str:
        minutes = Fraction(time[0].replace(",", "."))
        return str(round(minutes * 60)) if minutes < _LONGEST_PERIOD else time[0]

    return _PERIOD.sub(seconds, "".join(text.split())) if setting.type.control == "clock" else text


def drives(section: Section) -> list[str]:
    return list(dict.fromkeys(filter(None, [section.settings.get("copies"), *removable_drives()])))


def control(section: Section, setting: Setting) -> Control:
    kind, choices = setting.type.control, _choices(section, setting)
    label = setting.label if choices else setting.hint
    if kind in ("clock", "drive"):
        label = Message(f"setting.page.{kind}")
    usual = setting.default if setting.group == "system" and not choices else None
    return Control(setting.name, label, shown(section, setting), kind, choices, usual)


def _choices(section: Section, setting: Setting) -> list[tuple[str, object]]:
    def words(code: str) -> object:
        return code if code.isdigit() else Message(f"setting.choice.{code}")

    if setting.type.control == "system":
        alike = (one for one in ALL_SYSTEMS.values() if one.format.teams == section.format.teams)
        return [(system.name, system.title) for system in alike]
    if setting.type.control == "drive":
        return [("", Message("setting.page.no_drive")), *((one, one) for one in drives(section))]
    if not setting.type.choices:
        return []
    if setting.default and setting.name != "speed":  # which the time control decides first
        unset = Message("setting.unset.usual", value=words(setting.default))
    else:
        unset = Message(f"setting.unset.{setting.name}")
    return [("", unset), *((code, words(code)) for code in setting.type.choices)]
