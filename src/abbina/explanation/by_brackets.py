"""What the Dutch and Burstein systems share: a bracket is compared with its rival candidates."""

from collections.abc import Sequence

from abbina.explanation.by_criteria import ByCriteria
from abbina.explanation.crowds import Crowds, alike_below
from abbina.explanation.graphs import Mates
from abbina.explanation.reasons import Reason
from abbina.explanation.rivals import Rivals
from abbina.explanation.swiss import Premise, Terms
from abbina.matching.maximum import Matching, Pair
from abbina.matching.optima import Cut
from abbina.model import Tournament
from abbina.pairing.brackets import PairedBracket
from abbina.pairing.engine import Engine
from abbina.pairing.places import Place, Places
from abbina.pairing.systems import ForcedPair


class ByBrackets(ByCriteria[PairedBracket]):
    def __init__(
        self,
        before: Tournament,
        engine: Engine[PairedBracket],
        terms: Terms,
        imposed: Sequence[ForcedPair],
    ) -> None:
        super().__init__(before, engine, terms, imposed)
        self._rivals = Rivals(self)
        self._crowds = Crowds(self._rivals)

    def redo(
        self, step: PairedBracket, rest: Matching, cuts: Sequence[Cut]
    ) -> tuple[list[Pair], bool]:
        return self._rivals.redo(step, rest, cuts)

    def in_a_crowd(
        self, step: PairedBracket, a: Place, b: Place, premise: Premise
    ) -> Reason | None:
        return self._crowds.why_not(step, a, b, premise)

    def alike_below(self, step: PairedBracket) -> list[Places]:
        return alike_below(step)

    def by_criteria(self, step: PairedBracket, other: Mates, premise: Premise) -> Reason | None:
        return self._rivals.by_criteria(step, other, premise)

    def pairs_within(self, step: PairedBracket, other: Mates) -> list[Pair]:
        return self._rivals.changes(step, other).new
