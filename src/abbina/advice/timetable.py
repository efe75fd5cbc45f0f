"""How many rounds fit in the time that an organiser has."""

import re
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Details
from abbina.rating.speed import Pace, Speed, clock_pace

_PAUSES = {Speed.BLITZ: 5, Speed.RAPID: 10, Speed.STANDARD: 30}  # minutes between two rounds
_MOST_ROUNDS_A_DAY = {Speed.BLITZ: 30, Speed.RAPID: 15}  # in a rated event, as is the next
_MOST_STANDARD_HOURS = 12

_NUMBER = r"[0-9]{1,3}(?:[.,][0-9]{1,2})?"
_PERIOD = re.compile(rf"([1-9][0-9]?/)?({_NUMBER})(\+[0-9]{{1,3}})?")
_MARKS = re.compile(r"""[\s'"′″’”]""")


class Clock(NamedTuple):
    """A time control."""

    code: str  # as a report file has it, in seconds
    pace: Pace

    @classmethod
    def read(cls, text: str) -> "Clock":
        """The control typed in minutes and seconds a move: `90+30` or `40/90+30:30+30`."""
        periods = [_PERIOD.fullmatch(part) for part in _MARKS.sub("", text).split(":")]
        found = [period for period in periods if period and _number(period[2])]
        code = ":".join(
            f"{one[1] or ''}{round(60 * _number(one[2]))}{one[3] or ''}" for one in found
        )
        pace = clock_pace(Details(time_control_code=code))
        # Every period but the last has its number of moves: "1:30" is no two periods.
        if not pace or found != periods or not all(one[1] for one in found[:-1]):
            raise InputError(Message("advice.time.bad_clock", text=text))
        return cls(code, pace)

    @property
    def speed(self) -> Speed:
        """The speed of play. What is too fast for any rating list is played like blitz."""
        return self.pace.speed or Speed.BLITZ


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
        """The minutes that a game of 60 moves can take, rounded up."""
        return ceil(2 * (self.clock.pace.minutes or 0))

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
