"""What kind of event a tournament is. Code asks a `Format`, and never compares a system's name."""

from enum import StrEnum
from typing import NamedTuple

DEFAULT_SYSTEM = "dutch"


class Schedule(StrEnum):
    """How the games of the next round come about."""

    SWISS = "swiss"  # from the scores so far
    ROUND_ROBIN = "round-robin"  # from a table in which everyone meets everyone
    KNOCKOUT = "knockout"  # from a bracket of matches


class Format(NamedTuple):
    system: str  # the key in `abbina.SYSTEMS`, and in any other table of systems
    schedule: Schedule

    @property
    def swiss(self) -> bool:
        return self.schedule is Schedule.SWISS

    @property
    def round_robin(self) -> bool:
        return self.schedule is Schedule.ROUND_ROBIN

    @property
    def knockout(self) -> bool:
        return self.schedule is Schedule.KNOCKOUT


ROUND_ROBIN = Format("round-robin", Schedule.ROUND_ROBIN)
KNOCKOUT = Format("knockout", Schedule.KNOCKOUT)
_NOT_SWISS = {format.system: format for format in (ROUND_ROBIN, KNOCKOUT)}


def format_of(system: str | None) -> Format:
    """The format of an event under that system. Only pairing refuses a name that it lacks."""
    system = system or DEFAULT_SYSTEM
    return _NOT_SWISS.get(system) or Format(system, Schedule.SWISS)
