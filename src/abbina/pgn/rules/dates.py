"""Date, EventDate and Round."""

import re
from datetime import date
from functools import lru_cache

from abbina.messages import Message
from abbina.model.dates import Order, readings
from abbina.pgn.evidence import Evidence
from abbina.pgn.game import SEVEN_TAGS, PgnGame, unknown
from abbina.pgn.numerals import roman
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
from abbina.pgn.values import agree, is_date, is_day, known_part, round_number

_PART = r"([0-9]{1,2}|\?{1,2})"
_YEAR_FIRST = re.compile(rf"([0-9]{{4}})(?:[-./ ]{_PART}(?:[-./ ]{_PART})?)?\.?")
_WITHOUT_DAY = re.compile(rf"(?:\?{{1,2}}|00?)[-./ ]{_PART}[-./ ]([0-9]{{4}})")
_ROMAN_ROUNDS = {roman(number): str(number) for number in range(1, 31)}


def _partial(year: str, month: str | None, day: str | None = None) -> str:
    parts = (part.zfill(2) if part and part.strip("0?") else "??" for part in (month, day))
    return ".".join([year, *parts])


@lru_cache(maxsize=4096)
def _days(text: str) -> dict[Order, date]:
    return readings(text, date.today().year)


def _date_fault(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    value, text = game[tag], game[tag].strip()
    if is_day(value):
        return None
    if text.startswith("0000"):
        return Fault(why=Message("pgn.no_year"))
    if is_date(value):
        zeros = value.replace(".00", ".??")  # some programs' way of saying "unknown"
        return None if zeros == value else guess(zeros)
    if parts := _YEAR_FIRST.fullmatch(text):
        return safe(_partial(*parts.groups()))
    if parts := _WITHOUT_DAY.fullmatch(text):
        return safe(_partial(parts[2], parts[1]))
    if not (found := _days(text)):
        why = Message("pgn.no_year") if unknown(text) else Message("pgn.no_date", date=value)
        return Fault(why=why)
    days = list(dict.fromkeys(found.values()))
    dates = tuple(f"{day:%Y.%m.%d}" for day in days)
    american = list(found) == [Order.MONTH_FIRST] and not re.search("[A-Za-z]{3}", text)
    if len(days) == 1 and str(days[0].year) in text and not american:
        return safe(dates[0])
    why = Message("pgn.date_in_doubt", dates=dates, count=len(dates))
    likely = _likeliest(days, game, tag, facts)
    return guess(f"{likely:%Y.%m.%d}", why) if likely else Fault(why=why)


def _likeliest(days: list[date], game: PgnGame, tag: str, facts: Evidence) -> date | None:
    """The reading that the game's other dates bear out. Without any, the day comes first."""
    others = [game["EventDate" if tag == "Date" else "Date"], game["UTCDate"]]
    if facts.match and facts.boards:
        others.append(facts.boards.day(facts.match.board.round if tag == "Date" else 1))
    known = [date.fromisoformat(other.replace(".", "-")) for other in others if is_day(other)]
    mentioned = " ".join([game["Event"], *filter(is_date, others)])

    def support(day: date) -> list[bool]:
        # A game comes on the event's first day, or within a month or a season of it.
        gaps = [(day - other if tag == "Date" else other - day).days for other in known]
        near = [any(-1 <= gap <= span for gap in gaps) for span in (1, 31, 366)]
        return [*near, str(day.year) in mentioned]

    best = max(days, key=support)
    return best if any(support(best)) or not known else None


@rule("Date", repairs="safe, guess", phase=Phase.EARLY)
def date_format(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    if is_day(game["UTCDate"]) and unknown(game[tag]):  # the day on which Lichess took the game in
        return guess(game["UTCDate"], Message("pgn.no_year"))
    return _date_fault(game, tag, facts)


@rule("EventDate", repairs="safe, guess", phase=Phase.EARLY)
def eventdate_format(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    return _date_fault(game, tag, facts) if tag in game.tags else None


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
    played, years = game["Date"], facts.event.years or {0}
    sure = (
        len(days) == 1
        and max(years) - min(years) <= 1
        and (played > days[0] or agree(played, days[0]))
    )
    return safe(days[0], severity=WARNING if unknown(value) else ERROR).if_sure(sure)


@rule("Date", "EventDate", repairs="none", fsi=False)
def date_valid(game: PgnGame, tag: str, facts: Evidence) -> Fault | None:
    played, start = game[tag], game["EventDate"]
    if not known_part(played):
        impossible = is_date(played) and ".00" not in played  # `date.format` has the zeros
        return Fault(why=Message("pgn.no_such_day", date=played)) if impossible else None
    if played < start and not agree(played, start):
        return Fault(why=Message("pgn.before_event", date=played, start=start))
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
