"""One way to run an event: a system, a number of rounds, and acceleration or none."""

from collections.abc import Sequence
from typing import NamedTuple

from abbina.messages import Message
from abbina.model import Format, Player, Tournament
from abbina.model.matches import bracket_rounds
from abbina.pairing import SYSTEMS


class Plan(NamedTuple):
    system: str  # a name in `abbina.pairing.SYSTEMS`
    rounds: int  # those available: a round robin or a knockout takes what it needs
    accelerated: bool = False  # by the Baku method

    @property
    def title(self) -> Message:
        title = SYSTEMS[self.system].title
        return Message("advice.accelerated", system=title) if self.accelerated else title

    @property
    def format(self) -> Format:
        return SYSTEMS[self.system].format

    @property
    def swiss(self) -> bool:
        return self.format.swiss

    def cycles(self, players: int) -> int:
        """A round robin is double where the rounds allow."""
        return 2 if self.rounds >= 2 * round_robin_rounds(players) else 1

    def rounds_played(self, players: int) -> int:
        """Without a knockout's tie-break games."""
        if self.format.round_robin:
            return self.cycles(players) * round_robin_rounds(players)
        return knockout_rounds(players) if self.format.knockout else self.rounds

    def tournament(self, players: Sequence[Player]) -> Tournament:
        """The event before its first round."""
        cycles = {"cycles": str(self.cycles(len(players)))}
        return Tournament(
            tuple(players),
            planned_rounds=None if self.format.knockout else self.rounds_played(len(players)),
            system=self.system,
            options=cycles if self.format.round_robin else {},
            baku=self.accelerated,
        )


def round_robin_rounds(players: int) -> int:
    return players if players % 2 else players - 1


def knockout_rounds(players: int) -> int:
    """Each match has two games, so that the colours are fair."""
    return 2 * bracket_rounds(players)
