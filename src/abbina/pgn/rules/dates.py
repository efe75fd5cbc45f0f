"""Date, EventDate and Round."""

import datetime
import re
from functools import lru_cache

from abbina.messages import Message
from abbina.pgn.evidence import Evidence
from abbina.pgn.game import SEVEN_TAGS, PgnGame, unknown
from abbina.pgn.rules.unit import (
    ERROR,
    NOTE,
    WARNING,
    Fault,
    Phase,
    guess,
    rule,
    safe,
    unless_equal,
    value_rule,
)
from abbina.pgn.values import agree, is_date, is_day, known_part, roman, round_number

_PART = r"([0-9]{1,2}|\?{1,2})"
_TIME = r"(?:[ T][0-9]{1,2}:[0-9:]+Z?)?"
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})(?:[-./ ]{_PART}(?:[-./ ]{_PART}{_TIME})?)?\.?")
_COMPACT = re.compile(r"([0-9]{4})(0[1-9]|1[0-2])([0-3][0-9])")
_YEAR_LAST = re.compile(rf"{_PART}[-./ ]{_PART}[-./ ]([0-9]{{4}}|[0-9]{{2}})")
_ROMAN_ROUNDS = {roman(number): str(number) for number in range(1, 31)}


def _date(year: str, month: str | None, day: str | None) -> str:
    parts = (part.zfill(2) if part and part.strip("0?") else "??" for part in (month, day))
    return ".".join([year, *parts])


@lru_cache(maxsize=4096)
def _date_fault(value: str) -> Fault | None:
    text = value.strip()
    if text.startswith("0000"):
        return Fault(why=Message("pgn.no_year"))
    if is_date(value):
        zeros = value.replace(".00", ".??")  # some programs' way of saying "unknown"
        return None if zeros == value else guess(zeros)
    if parts := _YEAR_FIRST.fullmatch(text) or _COMPACT.fullmatch(text):
        return safe(_date(*parts.groups()))
    if not (parts := _YEAR_LAST.fullmatch(text)):
        why = Message("pgn.no_year") if unknown(text) else Message("pgn.no_date", date=value)
        return Fault(why=why)
    day, month, year = parts.groups()
    first, second = (int(part) if part.isdigit() else 0 for part in (day, month))
    sure = len(year) == 4 and second <= 12 and (first > 12 or first in (0, second))
    if len(year) == 2:
        year = ("20" if int(year) <= datetime.date.today().year % 100 else "19") + year
    # Italians put the day first, unless what follows can be no month.
    date = _date(year, day, month) if second > 12 else _date(year, month, day)
    if not known_part(date):
        return Fault(why=Message("pgn.no_date", date=value))
    return safe(date) if sure else guess(date)


@rule("Date", repairs="safe, guess", phase=Phase.EARLY)
def date_format(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if is_day(game["UTCDate"]) and unknown(game[tag]):  # the day on which Lichess took the game in
        return guess(game["UTCDate"], Message("pgn.no_year"))
    return _date_fault(game[tag])


@value_rule("EventDate", repairs="safe, guess", phase=Phase.EARLY)
def eventdate_format(value: str) -> Fault | None:
    return _date_fault(value)


@rule("EventDate", repairs="safe, guess")
def eventdate_first(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    value, days = game[tag], facts.event.round_days.get(1, [])
    if facts.match and facts.boards and is_day(facts.boards.day(1)):
        days = [facts.boards.day(1)]
    if not days:
        return None if tag in game.tags else Fault(WARNING)
    if value in days:
        return None
    if not unknown(value) and (not is_date(value) or any(agree(value, day) for day in days)):
        return None
    if tag in facts.settings:
        return Fault(WARNING)
    # The file may hold several editions of one event, and the first round of only one.
    date, years = game["Date"], facts.event.years or {0}
    sure = (
        len(days) == 1 and max(years) - min(years) <= 1 and (date > days[0] or agree(date, days[0]))
    )
    return safe(days[0], severity=WARNING if unknown(value) else ERROR).if_sure(sure)


@rule("Date", "EventDate", repairs="none", fsi=False)
def date_valid(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    date, start = game[tag], game["EventDate"]
    if not known_part(date):
        impossible = is_date(date) and ".00" not in date  # `date.format` has the zeros
        return Fault(why=Message("pgn.no_such_day", date=date)) if impossible else None
    if date < start and not agree(date, start):
        return Fault(why=Message("pgn.before_event", date=date, start=start))
    return None


@rule("Date", repairs="none", phase=Phase.SEQUENCE)
def date_rescheduled(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    number = round_number(game["Round"])
    if not number or not is_day(game[tag]):
        return None
    scheduled = facts.boards.day(facts.match.board.round) if facts.match and facts.boards else ""
    usual = scheduled or facts.event.round_days.get(number, [game[tag]])[0]
    if usual == game[tag]:
        return None
    players = {"white": game["White"], "black": game["Black"]}
    return Fault(
        NOTE, Message("pgn.rescheduled", round=number, date=game[tag], usual=usual, **players)
    )


@value_rule("Round", repairs="safe, guess", phase=Phase.EARLY)
def round_format(value: str) -> Fault | None:
    text = value.strip()
    if not text.strip("?"):
        return unless_equal(value, SEVEN_TAGS["Round"])
    numbers = [number.lstrip("0") or "0" for number in re.findall("[0-9]+", text)]
    numbers = numbers or [_ROMAN_ROUNDS[word] for word in text.split() if word in _ROMAN_ROUNDS]
    if not numbers or numbers[0] == "0" or text[0] == "?":
        return guess("?")
    if re.fullmatch(r"[0-9]+(?:\.[0-9]+)*(?:\.\??)?", text):
        return unless_equal(value, ".".join(numbers))
    return guess(".".join(numbers))
