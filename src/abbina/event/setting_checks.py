"""Whether a section's settings agree with each other, and with the rounds that it has played."""

import re
from collections.abc import Iterator

from abbina import limits, standings
from abbina.errors import InputError
from abbina.event.registry import NOT_FOR_TEAMS, SETTINGS, TEAMS
from abbina.event.state import Section
from abbina.messages import Message
from abbina.model import Result, Scoring
from abbina.model.dates import day_first, is_day
from abbina.model.options import PREFIX
from abbina.model.rounds import REQUESTED_BYES
from abbina.model.teams import TeamRules
from abbina.pairing import SYSTEMS, system_of
from abbina.pairing.systems import ALL_SYSTEMS
from abbina.rating.periods import is_long

_DATES = {"start", "end", "round-dates"}
_SHORTEST_CLOCK = 180  # seconds, as in 3+2 blitz


def check(old: Section | None, new: Section) -> Iterator[Message]:
    """The doubts about what has changed. A contradiction is refused, unless a file brought it."""
    if old is None and new.records:
        yield from _contradictions(new, new, set(new.settings))
    else:
        require_consistent(old, new)
    changed = _changed(old, new)
    yield from _doubts(new, changed)
    if changed & _DATES and is_long(new.tournament) and not (old and is_long(old.tournament)):
        yield Message("long.now_long")
    kept = "tiebreaks" in new.settings and "tiebreaks" not in changed
    if old and old.format.schedule is not new.format.schedule and kept:
        yield Message("action.other_tiebreaks", order=",".join(new.settings["tiebreaks"]))


def require_consistent(old: Section | None, new: Section) -> None:
    if changed := _changed(old, new):
        for fault in _contradictions(old or new, new, changed):
            raise InputError(fault)
        if "option-play-off" in changed:
            standings.settled(new.tournament)


def require_same_kind(old: Section, new: Section) -> None:
    """Players can't become teams, nor can the games of a published round become other games."""
    was, now = old.format, new.format
    if was.teams != now.teams and (old.records or old.entrants):
        raise InputError(Message("matches.kind_fixed"))
    if old.published and was.games != now.games:
        titles = {"old": ALL_SYSTEMS[was.system].title, "new": ALL_SYSTEMS[now.system].title}
        raise InputError(Message("action.system_fixed", **titles))
    if old.published and was.teams:
        before, after = (TeamRules.of(one.options, Scoring()).colours for one in (old, new))
        if before != after:
            raise InputError(Message("matches.boards_fixed"))


def swiss_leftovers(section: Section) -> Iterator[Message]:
    """A fixed schedule can't honour a requested bye or a ban, and mustn't drop one unseen."""
    now = section.tournament
    asked = any(bye in REQUESTED_BYES for out in now.booked.values() for bye in out.values())
    if not section.format.swiss and (asked or now.forbidden):
        yield Message("action.swiss_leftovers", system=system_of(now).title)


def foreign_options(section: Section) -> set[str]:
    """The names of the settings that belong to other systems than the section's."""
    own = system_of(section.tournament).options
    options = {
        PREFIX + key for one in ALL_SYSTEMS.values() for key in one.options if key not in own
    }
    if section.format.teams:
        return options.union(NOT_FOR_TEAMS)
    return options | {name for name, setting in SETTINGS.items() if setting.group == TEAMS}


def _changed(old: Section | None, new: Section) -> set[str]:
    was, now = old.settings if old else {}, new.settings
    return {name for name in {*was, *now} if was.get(name) != now.get(name)}


def _contradictions(old: Section, new: Section, changed: set[str]) -> Iterator[Message]:
    setting = new.settings.get
    if "name" in changed and not setting("name"):
        yield Message("action.name_needed")
    start, end = setting("start", ""), setting("end", "")
    if changed & {"start", "end"} and is_day(start) and is_day(end) and end < start:
        yield Message("action.days_backwards", start=day_first(start), end=day_first(end))
    low, high = setting("min-rating", 0), setting("max-rating", 9999)
    if changed & {"min-rating", "max-rating"} and high < low:
        yield Message("action.band_backwards", low=low, high=high)
    yield from _of_the_system(old, new, changed)
    yield from _of_the_points(new, changed)


def _of_the_system(old: Section, new: Section, changed: set[str]) -> Iterator[Message]:
    system, former = system_of(new.tournament), system_of(old.tournament)
    length = new.settings.get("rounds") if "rounds" in changed else new.planned
    if changed & {"rounds", "option-cycles"} and (length or limits.ROUNDS) < old.published:
        yield Message("action.rounds_published", count=old.published)
    if "rounds" in changed and old.published and system.swiss and not new.planned:
        yield Message("action.rounds_needed")
    if "system" in changed:
        if "system" not in new.settings:
            yield Message("action.system_needed", systems=", ".join(SYSTEMS))
        if old.published and former != system and not (former.swiss and system.swiss):
            yield Message("action.system_fixed", old=former.title, new=system.title)
        yield from swiss_leftovers(new)
    for name in sorted(changed & foreign_options(new) & new.settings.keys()):
        yield Message("action.foreign_option", name=name, system=system.title)


def _of_the_points(section: Section, changed: set[str]) -> Iterator[Message]:
    scoring = section.tournament.scoring
    points = any(name.startswith("points-") for name in changed)
    if points and not (scoring.loss <= scoring.draw <= scoring.win > scoring.loss):
        yield Message("action.points_order")
    if points and scoring.points(Result.PAIRING_BYE) > scoring.win * section.format.games:
        yield Message("action.bye_above_win")
    if section.format.teams and "option-match-points" in changed:
        win, draw, loss = section.tournament.contest.rules.match_scale
        if not loss <= draw <= win > loss:
            yield Message("action.points_order")
    classic = scoring.win == 2 * scoring.draw and not scoring.loss
    if section.tournament.baku and (points or "acceleration" in changed) and not classic:
        yield Message("action.baku_scoring")  # C.04.7, 1.1


def _doubts(section: Section, changed: set[str]) -> Iterator[Message]:
    if changed & _DATES:
        details = section.details
        first, last = (day if is_day(day) else "" for day in (details.start_date, details.end_date))
        dated = [(number, day) for number, day in enumerate(details.round_dates, 1) if is_day(day)]
        for (number, day), (_, before) in zip(dated, [(0, ""), *dated], strict=False):
            if not first <= day <= (last or day):
                yield Message("action.round_outside", round=number, day=day_first(day))
            elif day < before <= (last or before):
                yield Message("action.round_too_early", round=number, day=day_first(day))
    if "time-control-code" in changed:
        clock = re.match(r"W?(?:\d+/)?(\d+)", section.settings.get("time-control-code", ""))
        if clock and (seconds := int(clock[1])) < _SHORTEST_CLOCK:
            yield Message("action.clock_in_seconds", seconds=seconds, minutes=seconds * 60)
