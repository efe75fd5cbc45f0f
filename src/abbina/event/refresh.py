"""Bringing the players up to date with the rating lists."""

from collections.abc import Collection
from datetime import date
from typing import NamedTuple

from abbina.event import players, rating_sources, roster, saved
from abbina.event.change import Change, Edit
from abbina.event.rating_sources import TYPED, speed
from abbina.event.saved import Record
from abbina.event.state import Section
from abbina.formats.lists import RatingIndex, last_membership
from abbina.formats.lists import refresh as updates_of
from abbina.messages import Message
from abbina.model import Player
from abbina.model.calendar import Month, MonthRating, month_text
from abbina.rating import periods
from abbina.standings.settings import event_year

_MONTHLY = ("rating", "title", "k_factor")


class News(NamedTuple):
    """What the lists say of a player that the event doesn't."""

    player: Player
    fields: dict[str, object]
    words: list[Message]
    typed: list[str]  # the fields among them that are ratings typed by the arbiter


def news(section: Section, index: RatingIndex) -> list[News]:
    """The news of everyone whom an id identifies, and who has any."""
    month, found = _later_month(section, index), []
    year = event_year(section.tournament) or date.today().year
    sources = {field: rating_sources.sources(section, field) for field in rating_sources.FIELDS}
    for player in section.players:
        listed = periods.as_listed(section.tournament, player.id, month)
        fields = {one.field: one.new for one in updates_of(listed, index, speed=speed(section))}
        # The FSI's list can be months old, so it never takes a mark away.
        if (last_membership(player, index) or 0) >= year:
            fields["member"] = True
        typed = {field for field, source in sources.items() if source.get(player.id) == TYPED}
        if month:
            own = section.get(saved.MONTH_RATING[month, player.id])
            typed = typed | {"rating"} if own and not own.source else typed - {"rating"}
        old = section.records[player.id].with_fields({f: getattr(listed, f) for f in _MONTHLY})
        if words := players.differences(old, old.with_fields(fields)):
            found.append(News(player, fields, words, sorted(typed & fields.keys())))
    return found


def refresh(
    section: Section,
    index: RatingIndex,
    only: Collection[int] | None = None,
    *,
    overwrite: bool = False,
) -> Change:
    """Take the news of everyone, or `only` of some. A typed rating stays, unless to `overwrite`.

    Once a long event has begun, a later list gives its month's ratings, and the first ones stay.
    """
    edit, month, changed, kept = Edit.of(section), _later_month(section, index), 0, []
    left = set()
    for player, fields, _, typed in news(section, index):
        if only is not None and player.id not in only:
            left.add(player.id)
            continue
        if typed and not overwrite:
            kept.append(player)
            spared = {*typed, *(["k_factor"] if "rating" in typed else [])}
            fields = {field: new for field, new in fields.items() if field not in spared}
        old = section.records[player.id]
        if month and (monthly := {f: fields.pop(f) for f in _MONTHLY if f in fields}):
            now = Record.of(periods.as_listed(section.tournament, player.id, month))
            now, own = now.with_fields(monthly), section.get(saved.MONTH_RATING[month, player.id])
            source = own.source if own and "rating" not in monthly else f"fide-{speed(section)}"
            rating = MonthRating(now.rating, now.title, now.k_factor, source)
            edit.put(saved.MONTH_RATING[month, player.id], rating)
            changed += old.with_fields(fields) == old
        edit.put(saved.PLAYER[player.id], old.with_fields(fields))
        changed += old.with_fields(fields) != old
    fresh = edit.section
    with index.open() as lists:
        for id in () if month else sorted(section.records.keys() - left):
            rating_sources.note(edit, fresh, id, lists, *rating_sources.FIELDS)
    if kept:
        edit.advise("rating.typed_kept", players=kept, count=len(kept))
    edit.notices += other_month(section, index)
    if section.published and changed and not month:
        edit.warn("action.ratings_after_start")
    roster.after_corrections(edit, section)
    summary = Message("action.did.refresh", count=changed)
    return edit.done("refresh", summary)


def other_month(section: Section, index: RatingIndex) -> list[Message]:
    """The warning, if FIDE's loaded list isn't the one that rates the event."""
    loaded, days = _list_month(section, index), periods.span(section.tournament)
    day = days[0] if days else date.today()
    if days and periods.is_long(section.tournament):
        day = min(max(date.today(), days[0]), days[1])
    if not loaded or loaded == (wanted := day.year * 100 + day.month):
        return []
    return [Message("rating.other_month", loaded=month_text(loaded), wanted=month_text(wanted))]


def _list_month(section: Section, index: RatingIndex) -> Month | None:
    kinds = "fide", f"fide-{speed(section)}"
    day = max((one.date for one in index.lists() if one.kind in kinds), default=None)
    return day.year * 100 + day.month if day else None


def _later_month(section: Section, index: RatingIndex) -> Month | None:
    """The month of FIDE's list, if a long event is under way and began before it."""
    days, month = periods.span(section.tournament), _list_month(section, index)
    if not (days and month and section.published and periods.is_long(section.tournament)):
        return None
    return month if month > days[0].year * 100 + days[0].month else None
