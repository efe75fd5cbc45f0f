"""The rating periods of a long event: each month's ratings, and its report of the games.

A report keeps the list of its games, so that no later correction can send one twice or never.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from datetime import date
from typing import NamedTuple

from abbina.errors import InputError
from abbina.event import players, report, saved
from abbina.event.change import Change, Edit
from abbina.event.exports import Export
from abbina.event.game_days import Fixture, fixtures
from abbina.event.saved import Record
from abbina.event.state import Section
from abbina.formats.trf import trf_text
from abbina.messages import Message
from abbina.model import Game
from abbina.model.calendar import GameKey, Month, MonthRating, month_after, month_of, month_text
from abbina.model.dates import stored
from abbina.model.results import result_text
from abbina.rating import periods
from abbina.rating.period_files import of_period, on_its_own


class Period(NamedTuple):
    month: Month
    sent: bool  # its report has been made
    games: list[Fixture]  # those in its report or, until that is made, those ready for it
    waiting: list[Fixture]  # those without a result


def all_periods(section: Section) -> list[Period]:
    """Each month that has games. One that missed its month's report waits for the next."""
    sent = section.all(saved.SENT)
    games, waiting = (defaultdict[Month, list[Fixture]](list) for _ in range(2))
    sent_in = {key: month for month, some in sent.items() for key in some}
    for one in fixtures(section):
        if one.key in sent_in:
            games[sent_in[one.key]].append(one)
        elif one.day:
            month = month_of(one.day)
            while month in sent:
                month = month_after(month)
            ready = one.game.finished and one.round <= section.published
            (games if ready else waiting)[month].append(one)
    months = sorted({*sent, *games, *waiting})
    return [Period(month, month in sent, games[month], waiting[month]) for month in months]


def send(section: Section, month: Month, today: date) -> Change:
    """Fix which games the month's report holds. A report that has been made stays as it is."""
    edit, name = Edit.of(section), month_text(month)
    if undated := _undated(section):
        raise InputError(undated[0])
    period = _period(section, month)
    if not period.sent:
        if not period.games:
            raise InputError(Message("long.no_games", month=name))
        edit.put(saved.SENT[month], _as_rated(section, period), said=True)
        if period.waiting:
            edit.advise("long.left_for_later", count=len(period.waiting))
        if late := [one.words for one in period.games if month_of(one.day or "") < month]:
            edit.advise("long.from_earlier", games=late, count=len(late))
        if month > month_of(stored(today)):
            edit.advise("long.not_yet", month=name)
        edit.keep_copy = True
    return edit.done("send", Message("long.did.send", month=name, count=len(period.games)))


def take_back(section: Section, month: Month) -> Change:
    """Forget a report that never reached the federation, so that its games are due again."""
    edit = Edit.of(section)
    _require_sent(section, month)
    edit.put(saved.SENT[month], None, said=True)
    edit.warn("long.sent_twice")
    return edit.done("unsend", Message("long.did.take_back", month=month_text(month)))


def report_file(section: Section, month: Month, *, separate: bool = False) -> Export:
    """The TRF of a report that has been made. `separate` is for a month registered on its own."""
    _require_sent(section, month)
    whole, period = report.for_rating(section), _period(section, month)
    games = {key for key, game in _as_rated(section, period).items() if game.finished}
    if not games:
        raise InputError(Message("long.no_games", month=month_text(month)))
    part = of_period(whole, month, games)
    note = Message("long.file_note", month=month_text(month)).text()
    if separate:
        named = replace(part.details, name=_own_name(part.details.name, games))
        part = on_its_own(replace(part, details=named), month)
    part = replace(part, remarks=(note,))
    warnings = [*_changed(section, period), *gaps(section, month)]
    return Export(trf_text(part).encode(), warnings, tags=[month_text(month)])


def gaps(section: Section, *months: Month) -> Iterator[Message]:
    """What the reports of these months would lack."""
    yield from without_ratings(section, *months)
    yield from report.gaps(section, whole=False)


def without_ratings(section: Section, *months: Month) -> Iterator[Message]:
    known = {month for month, _ in section.all(saved.MONTH_RATING)}
    for month in months if any(player.rating for player in section.players) else ():
        if month in periods.months(section.tournament)[1:] and month not in known:
            yield Message("long.no_ratings", month=month_text(month))


def cautions(section: Section) -> Iterator[Message]:
    """What keeps a game out of the reports, or makes one that was sent untrue."""
    yield from _undated(section)
    for period in all_periods(section):
        yield from _changed(section, period)


def set_rating(section: Section, player: int, month: Month, typed: Mapping[str, str]) -> Change:
    """A player's `rating`, `title` or `k_factor` from a month on. Nothing typed removes them."""
    edit, who, name = Edit.of(section), section.player(player), month_text(month)
    if month not in periods.months(section.tournament)[1:]:
        raise InputError(Message("long.not_a_later_month", month=name))
    rating = None
    if given := {field: text for field, text in typed.items() if text.strip()}:
        was = Record.of(periods.as_listed(section.tournament, player, month))
        now = players.typed_record(section, was, given)
        rating = MonthRating(now.rating, now.title, now.k_factor)
    edit.put(saved.MONTH_RATING[month, player], rating, said=True)
    if month in section.all(saved.SENT):
        edit.advise("long.rating_after_report", month=name)
    listed = periods.as_listed(edit.section.tournament, player, month)
    what = " ".join(filter(None, (listed.title, str(listed.rating or "–"))))
    return edit.done(
        "month-rating", Message("long.effect.rating", player=who, month=name, what=what)
    )


def _own_name(event: str, games: Iterable[GameKey]) -> str:
    """Like "Club - Rounds 5-6", or "Club - Rounds 2, 5-6" with a game that was put off."""
    numbers = {key[0] for key in games}
    firsts = sorted(number for number in numbers if number - 1 not in numbers)
    lasts = sorted(number for number in numbers if number + 1 not in numbers)
    runs = (f"{a}-{b}" if a < b else str(a) for a, b in zip(firsts, lasts, strict=True))
    rounds = Message("long.file_rounds", rounds=", ".join(runs), count=len(numbers)).text()
    return f"{event} - {rounds}" if event else rounds


def _period(section: Section, month: Month) -> Period:
    found = (period for period in all_periods(section) if period.month == month)
    return next(found, Period(month, False, [], []))


def _require_sent(section: Section, month: Month) -> None:
    if month not in section.all(saved.SENT):
        raise InputError(Message("long.not_sent", month=month_text(month)))


def _as_rated(section: Section, period: Period) -> dict[GameKey, Game]:
    """The period's games with their late corrections."""
    late = section.tournament.rated_as
    return {one.key: late.get((one.round, *one.game.players), one.game) for one in period.games}


def _undated(section: Section) -> list[Message]:
    numbers = sorted({one.round for one in fixtures(section) if one.game.finished and not one.day})
    numbers = [number for number in numbers if number <= section.published]
    return [Message("long.undated", rounds=numbers, count=len(numbers))] if numbers else []


def _changed(section: Section, period: Period) -> Iterator[Message]:
    now, names = _as_rated(section, period), section.tournament.by_id
    for key, was in (section.get(saved.SENT[period.month]) or {}).items():
        if key not in now or (now[key].players, now[key].results) != (was.players, was.results):
            white, black = (names.get(id, "?") for id in was.players)
            game = Message("long.game", round=key[0], white=white, black=black)
            month, result = month_text(period.month), result_text(was.results)
            yield Message("long.changed_since", game=game, month=month, result=result)
