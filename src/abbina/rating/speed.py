"""Which of FIDE's lists an event's games go on, as its time control decides (B.02, 1.1)."""

import re
from enum import StrEnum
from fractions import Fraction
from typing import NamedTuple

from abbina.model import Details, Tournament

_MOVES = 60
_PERIOD = re.compile(r"(?:([0-9]{1,4})/)?([0-9]{1,6})(?:\+([0-9]{1,4}))?")  # TRF record 222
# Only the plainest wording, such as `3 min + 2 sec` or `90'+30"`, is read from free text.
_IN_WORDS = re.compile(
    r"(?P<minutes>[0-9]{1,3}) ?(?P<unit>['’′]|m(?:in[a-z]*)?\b\.?)? ?"
    r"(?:\+ ?(?P<seconds>[0-9]{1,2}) ?(?:[\"”″]|''|s(?:ec[a-z]*)?\b\.?|$)[^0-9]*)?"
)
_MOST_BARE_MINUTES = 150  # "180+2" is in seconds


class Speed(StrEnum):
    STANDARD = "standard"
    RAPID = "rapid"
    BLITZ = "blitz"


class Pace(NamedTuple):
    """An event's speed, which is None if no list takes its games."""

    speed: Speed | None
    minutes: Fraction | None = None  # each player's for 60 moves, where the time control is known


def pace_of(tournament: Tournament) -> Pace:
    """The pace by the time control. Without one, the event's own word counts, or standard."""
    return clock_pace(tournament.details) or Pace(Speed(tournament.speed or Speed.STANDARD))


def clock_pace(details: Details) -> Pace | None:
    """The pace of the event's time control; None if it has none that can be read."""
    times = _coded(details.time_control_code) or _worded(details.time_control)
    if not times:
        return None
    minutes = min(times)
    if minutes >= 60:
        return Pace(Speed.STANDARD, minutes)
    if minutes <= 3 or len(times) > 1:  # rapid and blitz need equal times
        return Pace(None, minutes)
    return Pace(Speed.BLITZ if minutes <= 10 else Speed.RAPID, minutes)


def too_strong(minutes: Fraction) -> int:
    """The rating from which a player's standard games need more time than this to be rated."""
    return 1800 if minutes < 90 else 2400 if minutes < 120 else 10_000


def _coded(code: str) -> set[Fraction]:
    """The minutes for 60 moves: one figure, or two where White's and Black's differ."""
    times = set()
    for side in code.removeprefix("W").split("-B"):
        seconds, played = 0, 0
        for text in side.split(":"):
            if not (period := _PERIOD.fullmatch(text)):
                return set()
            if played < _MOVES:
                moves = min(int(period[1] or _MOVES), _MOVES - played)
                seconds += int(period[2]) + moves * int(period[3] or 0)
                played += moves
        times.add(Fraction(seconds, 60))
    return times


def _worded(text: str) -> set[Fraction]:
    found = _IN_WORDS.fullmatch(text.strip().lower())
    if not found or (not found["unit"] and int(found["minutes"]) > _MOST_BARE_MINUTES):
        return set()
    return {Fraction(int(found["minutes"]) + int(found["seconds"] or 0))}


def rate_of_play(details: Details) -> str:
    """The arbiter's own words, or else the code's seconds as a notice has them: 90' + 30"."""

    def period(found: re.Match[str]) -> str:
        moves, time, added = found.groups()
        minutes, seconds = divmod(int(time), 60)
        text = (f"{moves}/" if moves else "") + f"{minutes}'" + (f'{seconds}"' if seconds else "")
        return f'{text} + {added}"' if added else text

    return details.time_control or _PERIOD.sub(period, details.time_control_code).replace(":", ", ")
