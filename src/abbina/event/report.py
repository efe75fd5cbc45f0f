"""The event as it is handed in, and what that still lacks."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import zip_longest

from abbina.errors import InputError
from abbina.event import players
from abbina.event.fide import log
from abbina.event.progress import OpenGame, all_paired, overview
from abbina.event.registry import SETTINGS
from abbina.event.state import Section
from abbina.formats.trf.counted import as_reported
from abbina.formats.trf.players import shared_ids
from abbina.messages import Message
from abbina.model import Tournament
from abbina.model.dates import is_day
from abbina.pairing import system_of
from abbina.rating.periods import is_rated_monthly

# TRF 2026 asks for these in a rating report: records 012 to 052, 102 and 222.
NEEDED_SETTINGS = ("name", "city", "federation", "start", "end", "arbiter", "time-control-code")
_LISTED = 8


def holding_up(section: Section) -> list[OpenGame]:
    """The adjourned games of an event that looks finished, but has no final results for them."""
    seen = overview(section)
    return seen.adjourned if not seen.missing and all_paired(section) else []


def require_no_adjourned(section: Section) -> None:
    if adjourned := holding_up(section):
        first = adjourned[0]
        raise InputError(
            Message("action.still_adjourned", round=first.round, board=first.place.label)
        )


def for_rating(section: Section) -> Tournament:
    """The tournament with the corrections that came too late, and FIDE mode's comments."""
    now = section.tournament
    records = *now.other_records, *log.comments(section)
    dated = replace(now, details=replace(now.details, round_dates=round_dates(section)))
    return replace(as_reported(dated), other_records=records)


def round_dates(section: Section) -> tuple[str, ...]:
    """The rounds of an event that starts and ends on one day need no dates of their own."""
    details = section.details
    if is_day(details.start_date) and details.start_date == details.end_date:
        stated = zip_longest(details.round_dates, range(section.published))
        return tuple(day or details.start_date for day, _ in stated)
    return details.round_dates


def gaps(section: Section, *, whole: bool = True, of_players: bool = True) -> list[Message]:
    """What the rating report still lacks. One month's doesn't need the `whole` event played."""
    now, seen, found = section.tournament, overview(section), []
    if unset := [name for name in NEEDED_SETTINGS if not section.settings.get(name)]:
        labels = [SETTINGS[name].mention for name in unset]
        found.append(Message("action.lacks.settings", settings=labels, names=unset))
    dated = sum(map(bool, round_dates(section)))
    if dated < section.published:
        found.append(Message("action.lacks.round_dates", dated=dated, rounds=section.published))
    if whole and is_rated_monthly(now):
        found.append(Message("long.is_long"))
    if whole and section.published < (now.planned_rounds or 0):
        found.append(Message("action.lacks.rounds", done=section.published, all=now.planned_rounds))
    open_boards = sorted(seen.missing + seen.adjourned, key=lambda one: (one.round, one.place))
    if whole and open_boards:
        boards = [f"{board.round}.{board.place.label}" for board in open_boards]
        found.append(Message("action.lacks.results", count=len(boards), boards=some(boards)))
    lacking: dict[Message, list[str]] = {}
    for player in now.players if of_players else ():
        for field in players.gaps(section, player):
            mention = Message("setting.mention", label=field)
            lacking.setdefault(mention, []).append(f"{player.number} {player}")
    found += of_fields("action.lacks.field", lacking)
    found += [warning for _, warning in shared_ids(now.players)]
    if not system_of(now).fide:
        found.append(Message("action.lacks.authorisation", system=system_of(now).title))
    return found


def of_fields(code: str, lacking: Mapping[Message, Sequence[str]]) -> Iterator[Message]:
    """One sentence for all the fields that the same players lack, given who lacks each."""
    alike: dict[tuple[str, ...], list[Message]] = {}
    for field, names in lacking.items():
        alike.setdefault(tuple(names), []).append(field)
    for who, fields in alike.items():
        yield Message(code, field=fields, count=len(who), players=some(who))


def some(items: Sequence[str]) -> str:
    """The first few, for a sentence."""
    return "; ".join([*items[:_LISTED], "…"] if len(items) > _LISTED else items)
