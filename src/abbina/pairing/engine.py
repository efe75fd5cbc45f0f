"""The shape of every Swiss engine: it lines the players up, yields its steps, and gives colours.

Pairing keeps only the round. An explanation runs the same three parts and reads the steps too.
"""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from abbina.model import Tournament
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.systems import ForcedPair, Pairing

AnyStep = TypeVar("AnyStep")

# Each passes the steps on as they are taken. The desk shows a long round's progress with one.
onlookers: list[Callable[[PairingField, Iterable[Any]], Iterable[Any]]] = []


@dataclass(eq=False, repr=False)
class Engine(Generic[AnyStep]):
    """A Swiss system in three parts: who is to be paired, the steps, and the round they make."""

    field_of: Callable[[Tournament, Sequence[ForcedPair]], PairingField]
    steps: Callable[[PairingField], Iterable[AnyStep]]
    round_of: Callable[[PairingField, Iterable[AnyStep]], FinishedRound]

    def pair(self, tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> Pairing:
        field = self.field_of(tournament, forced)
        return self.round_of(field, self.watched(field)).pairing

    def watched(self, field: PairingField) -> Iterable[AnyStep]:
        """The steps, in sight of the onlookers."""
        steps = self.steps(field)
        for onlooker in tuple(onlookers):
            steps = onlooker(field, steps)
        return steps
