"""Every setting of a saved event, declared once. Commands, forms and files follow from this."""

from collections.abc import Mapping
from fractions import Fraction
from typing import Any

from abbina import limits
from abbina.errors import InputError
from abbina.language import decimal_text
from abbina.messages import Message
from abbina.model import Details, values
from abbina.model.format import Schedule
from abbina.model.options import OPTIONS
from abbina.model.settings import SWITCH, TEXT, Scope, Setting, ValueType, menu
from abbina.pairing.systems import ALL_SYSTEMS
from abbina.rating.norms.articles import EventKind
from abbina.standings.group_rules import GROUP_SETTINGS


def _tiebreaks(typed: str) -> list[str]:
    from abbina.standings import ranking_order

    return list(ranking_order(values.text(typed)))


def _prizes(typed: str) -> str:
    from abbina.formats.prizes import parse_prize_rules

    if len(typed) > limits.SETTINGS_BYTES:
        raise values.BadValue(Message("action.expected.text", limit=limits.SETTINGS_BYTES))
    parse_prize_rules(typed)
    return typed + "\n"


def _lines(typed: str) -> str:
    """It ends with a line break, so the history says that it changed and not what it holds."""
    if len(typed) > limits.NOTES_CHARACTERS:
        raise values.BadValue(Message("action.expected.text", limit=limits.NOTES_CHARACTERS))
    return "".join(values.one_line(line) + "\n" for line in typed.splitlines())


_PERIODS = r"(\d+/)?\d+(\+\d+)?(:(\d+/)?\d+(\+\d+)?)*"  # TRF record 222
_CLOCK = ValueType(
    values.matching(f"{_PERIODS}|W{_PERIODS}-B{_PERIODS}", "5400+30"), control="clock"
)
_BOARD_PRIZE_ORDER = menu(
    "points", "points-performance", "percentage", "percentage-performance", "performance"
)
_DAY = ValueType(values.day, control="date")
_DAYS = ValueType(values.days_and_times, ",".join, control="dates")
_FEDERATION = ValueType(values.federation)
_NAMES = ValueType(values.several(values.text), "; ".join, control="long")
_POINTS = ValueType(values.points, lambda points: decimal_text(Fraction(points)))
_RATING = ValueType(values.rating)
_ROUND = ValueType(values.number(1, limits.ROUNDS))
_SEEDING = menu("FIDON", "FIDE", "NRO", "NIDOF", "HBFN", "LBFN", "OTHER")._replace(control="long")
_SWISS = (Schedule.SWISS,)
TEAMS = "teams"  # the group of the settings that only a team event has
NOT_FOR_TEAMS = ("points-pairing-bye", "min-rating", "max-rating", *GROUP_SETTINGS)


def _shared(name: str, type: ValueType, detail: str, *, yearly: bool = False) -> Setting:
    return Setting(name, type, "event", Scope.EVENT, yearly=yearly, detail=detail)


def _rule(name: str, type: ValueType, group: str, default: object = None, **more: Any) -> Setting:
    return Setting(name, type, group, default=default, announced=True, **more)


SETTINGS = {
    setting.name: setting
    for setting in (
        _shared("name", TEXT._replace(control="long"), "name"),
        _shared("city", TEXT, "city"),
        _shared("federation", _FEDERATION, "federation"),
        _shared("start", _DAY, "start_date", yearly=True),
        _shared("end", _DAY, "end_date", yearly=True),
        _shared("round-dates", _DAYS, "round_dates", yearly=True),
        _shared("arbiter", TEXT, "chief_arbiter"),
        _shared("deputies", _NAMES, "deputy_arbiters"),
        _shared("time-control", TEXT, "time_control"),
        _shared("time-control-code", _CLOCK, "time_control_code"),
        _shared("national-federation", _FEDERATION, "national_federation"),
        _shared("copies", ValueType(values.folder, control="drive"), ""),
        _rule("system", menu(*ALL_SYSTEMS)._replace(control="system"), "system"),
        _rule("rounds", _ROUND, "system", schedules=_SWISS),
        _rule("acceleration", menu("none", "baku"), "system", "none", schedules=_SWISS),
        _rule(
            "first-colour",
            menu("white", "black"),
            "system",
            yearly=True,
            schedules=(Schedule.SWISS, Schedule.KNOCKOUT),
        ),
        _rule("points-win", _POINTS, "points", "1"),
        _rule("points-draw", _POINTS, "points", "1/2"),
        _rule("points-loss", _POINTS, "points", "0"),
        _rule("points-pairing-bye", _POINTS, "points", "win", schedules=_SWISS),
        _rule(
            "max-byes", ValueType(values.number(0, limits.ROUNDS)), "points", 1, schedules=_SWISS
        ),
        _rule("last-bye-round", _ROUND, "points", schedules=_SWISS),
        _rule("late-entry", menu("zero", "half"), "points", "zero", schedules=_SWISS),
        _rule("tiebreaks", ValueType(_tiebreaks, ",".join, control="tiebreaks"), "ties"),
        _rule("seeding", _SEEDING, "ratings", "FIDON", detail="seeding"),
        _rule("equal-ratings", menu("entry"), "ratings"),
        _rule("unrated", _RATING, "ratings"),
        Setting("speed", menu("standard", "rapid", "blitz"), "ratings", default="standard"),
        *OPTIONS.values(),
        _rule("match-entry", menu("boards", "scores"), TEAMS, "boards")._replace(announced=False),
        _rule("board-order", menu("roster", "category", "rating", "free"), TEAMS, "roster"),
        _rule("rating-margin", ValueType(values.number(0, 4000)), TEAMS, 0),
        _rule("reserves", ValueType(values.number(0, limits.BOARDS)), TEAMS),
        _rule("forfeit-penalty", _POINTS, TEAMS),
        _rule("board-penalty", _POINTS, TEAMS),
        _rule("board-prize-games", ValueType(values.number(1, limits.ROUNDS)), TEAMS, 1),
        _rule("board-prize-order", _BOARD_PRIZE_ORDER, TEAMS, "points"),
        Setting("min-rating", _RATING, "system", Scope.SECTION),
        Setting("max-rating", _RATING, "system", Scope.SECTION),
        Setting("fide-lock", SWITCH, "system"),
        Setting("description", TEXT, "system", detail="description"),
        Setting("norm-event", menu(*(kind.value for kind in EventKind)), "", Scope.SECTION),
        Setting("organiser", TEXT, "", Scope.EVENT),
        Setting("venue", TEXT, "", Scope.EVENT),
        Setting("event-code", TEXT, "", Scope.SECTION, yearly=True),
        Setting("report-notes", ValueType(_lines, control="lines"), "", Scope.SECTION, yearly=True),
        Setting("prizes", ValueType(_prizes), "", Scope.SECTION),
        *GROUP_SETTINGS.values(),
    )
}


def setting(name: str) -> Setting:
    if name not in SETTINGS:
        known = ", ".join(SETTINGS)
        raise InputError(Message("action.no_setting", name=values.one_line(name), known=known))
    return SETTINGS[name]


def details_from(settings: Mapping[str, Any]) -> Details:
    """What the report says about an event with these settings."""
    given = ((s.detail, settings[name]) for name, s in SETTINGS.items() if name in settings)
    fields: dict[str, Any] = {f: tuple(v) if isinstance(v, list) else v for f, v in given if f}
    rounds = [when.partition(" ") for when in fields.get("round_dates", ())]
    if any(values.is_time(time) for _, _, time in rounds):
        fields["round_dates"], _, fields["round_times"] = zip(*rounds, strict=True)
    return Details(**fields)


def settings_from(details: Details) -> dict[str, Any]:
    """The reverse of `details_from`."""
    given = ((name, getattr(details, s.detail)) for name, s in SETTINGS.items() if s.detail)
    settings = {name: list(value) if isinstance(value, tuple) else value for name, value in given}
    for index, time in enumerate(details.round_times[: len(details.round_dates)]):
        settings["round-dates"][index] = f"{details.round_dates[index]} {time}".rstrip()
    return settings
