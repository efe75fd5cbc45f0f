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
    teams: bool = False  # the competitors are teams, not players
    games: int = 1  # that two paired players have in a round
    boards: int = 1  # of a match; only `Tournament.format` knows a team event's
    upfloaters: bool = False  # a Swiss in which nobody floats down (C.04.5 and C.04.6)

    @property
    def by_matches(self) -> bool:
        """Whether a pair of the pairing stands for several games."""
        return self.teams or self.games > 1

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
TEAM_SWISS = Format("team-swiss", Schedule.SWISS, teams=True, upfloaters=True)
TEAM_ROUND_ROBIN = Format("team-round-robin", Schedule.ROUND_ROBIN, teams=True)
DOUBLE_SWISS = Format("double-swiss", Schedule.SWISS, games=2, upfloaters=True)
DOUBLE_DUTCH = Format("double-dutch", Schedule.SWISS, games=2)
_NOT_PLAIN_SWISS = {
    format.system: format
    for format in (ROUND_ROBIN, KNOCKOUT, TEAM_SWISS, TEAM_ROUND_ROBIN, DOUBLE_SWISS, DOUBLE_DUTCH)
}


def format_of(system: str | None) -> Format:
    """The format of an event under that system. Only pairing refuses a name that it lacks."""
    system = system or DEFAULT_SYSTEM
    return _NOT_PLAIN_SWISS.get(system) or Format(system, Schedule.SWISS)
