"""The shape of every Swiss engine: it lines the players up, yields its steps, and gives colours.

Pairing keeps only the round. An explanation runs the same three parts and reads the steps too.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Generic, TypeVar

from abbina.model import Tournament
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.systems import ForcedPair, Pairing

AnyStep = TypeVar("AnyStep")


@dataclass(eq=False, repr=False)
class Engine(Generic[AnyStep]):
    """A Swiss system in three parts: who is to be paired, the steps, and the round they make."""

    field_of: Callable[[Tournament, Sequence[ForcedPair]], PairingField]
    steps: Callable[[PairingField], Iterable[AnyStep]]
    round_of: Callable[[PairingField, Iterable[AnyStep]], FinishedRound]

    def pair(self, tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> Pairing:
        field = self.field_of(tournament, forced)
        return self.round_of(field, self.steps(field)).pairing
