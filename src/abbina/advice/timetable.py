"""How many rounds fit in the time that an organiser has."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.messages import Message

MOVES = 60  # a game's length, as FIDE reckons it (B.02, 1.1)
_PAUSES = {"blitz": 5, "rapid": 10, "standard": 30}  # minutes between two rounds
_MOST_ROUNDS_A_DAY = {"blitz": 30, "rapid": 15}  # in a rated event, as is the next
_MOST_STANDARD_HOURS = 12

_NUMBER = r"[0-9]{1,3}(?:[.,][0-9]{1,2})?"
_PERIOD = re.compile(rf"(?:([0-9]{{1,3}})/)?({_NUMBER})(?:\+([0-9]{{1,3}}))?")
_MARKS = re.compile(r"""[\s'"′″’”]""")


class Period(NamedTuple):
    moves: int | None  # None for the rest of the game
    seconds: int
    increment: int


class Clock(NamedTuple):
    """A time control."""

    periods: tuple[Period, ...]

    @classmethod
    def read(cls, text: str) -> "Clock":
        """The control typed in minutes and seconds a move: `90+30` or `40/90+30:30+30`."""
        periods = []
        for part in _MARKS.sub("", text).split(":"):
            if not (found := _PERIOD.fullmatch(part)) or not _number(found[2]):
                raise InputError(Message("advice.time.bad_clock", text=text))
            moves, seconds = int(found[1] or 0), round(60 * _number(found[2]))
            periods.append(Period(moves or None, seconds, int(found[3] or 0)))
        if not all(period.moves for period in periods[:-1]):  # "1:30" is no two periods
            raise InputError(Message("advice.time.bad_clock", text=text))
        return cls(tuple(periods))

    @property
    def code(self) -> str:
        """The control as a report file has it, in seconds."""
        return ":".join(
            f"{moves}/" * bool(moves) + str(seconds) + f"+{increment}" * bool(increment)
            for moves, seconds, increment in self.periods
        )

    @property
    def seconds(self) -> int:
        """One player's time for a game of `MOVES` moves."""
        total, left = 0, MOVES
        for moves, seconds, increment in self.periods:
            if left:
                made = min(moves or left, left)
                total, left = total + seconds + made * increment, left - made
        return total

    @property
    def speed(self) -> str:
        minutes = self.seconds / 60
        return "blitz" if minutes <= 10 else "rapid" if minutes < 60 else "standard"


@dataclass(frozen=True)
class Timetable:
    """The hours of each day, and the time control. No round is split between two days."""

    hours: tuple[float, ...]
    clock: Clock

    @classmethod
    def read(cls, hours: str, clock: str, days: int | None = None) -> "Timetable":
        """The timetable as typed. `hours` is each day's, or a sum such as `4+9+9`."""
        if not (hours.strip() and clock.strip()):
            raise InputError(Message("advice.time.incomplete"))
        parts = [part.strip() for part in hours.split("+")]
        if not all(re.fullmatch(_NUMBER, part) and 0 < _number(part) <= 24 for part in parts):
            raise InputError(Message("advice.time.bad_hours", text=hours))
        days = len(parts) if days is None else days
        if not 1 <= days <= limits.ROUNDS:
            raise InputError(Message("advice.time.bad_days", most=limits.ROUNDS))
        if len(parts) not in (1, days):
            raise InputError(Message("advice.time.other_days", listed=len(parts), days=days))
        return cls(tuple(map(_number, parts)) * (days // len(parts)), Clock.read(clock))

    @property
    def game(self) -> int:
        """The minutes that a game can take, rounded up."""
        return -(-2 * self.clock.seconds // 60)

    @property
    def pause(self) -> int:
        return _PAUSES[self.clock.speed]

    def rounds(self, *, rated: bool = False) -> int:
        """The rounds that fit. A rated event also keeps to FIDE's limits for one day."""
        total = 0
        for hours in self.hours:
            fit = (round(60 * hours) + self.pause) // (self.game + self.pause)
            most = _MOST_ROUNDS_A_DAY.get(self.clock.speed, 60 * _MOST_STANDARD_HOURS // self.game)
            total += min(fit, most) if rated else fit
        return total


def _number(text: str) -> float:
    return float(text.replace(",", "."))
