"""What each system must be able to say about a round."""

from abc import ABC, abstractmethod
from collections.abc import Sequence

from abbina.explanation.names import Names
from abbina.explanation.pictures import Pictures
from abbina.explanation.reasons import Group, Reason
from abbina.explanation.summaries import Summary
from abbina.model import Game, Round, Tournament
from abbina.pairing import Pairing


class Explainer(ABC):
    """One system's view of the next round. Players are given by id."""

    swiss = True  # else the games are fixed in advance, whoever turns up
    by_hand = False  # the arbiter chooses the games, so any round without a breach is right

    def __init__(self, before: Tournament) -> None:
        self.before = before
        self.number = before.next_round
        names = Names(before)
        self.name, self.names = names.one, names.some

    @property
    @abstractmethod
    def pairing(self) -> Pairing:
        """The rules' own round. Raises `NoLegalPairing` if there is none."""

    @abstractmethod
    def breaches(self, round_: Round) -> list[Reason]:
        """The absolute rules that a round breaks."""

    @abstractmethod
    def worse(self, round_: Round) -> Reason:
        """The first rule on which a legal round with other pairs loses to the rules' own."""

    @abstractmethod
    def why_colours(self, game: Game) -> Reason:
        """Why a game of the rules' round has its colours."""

    @abstractmethod
    def why(self, player: int) -> list[Reason]:
        """Why someone who takes part has this opponent, or none."""

    @abstractmethod
    def why_not(self, player: int, other: int | None) -> list[Reason]:
        """Why not that opponent or, for None, the bye. The last reason is the one that decides."""

    @abstractmethod
    def method(self) -> list[Reason]:
        """How the system works, and whatever it settles before the groups."""

    @abstractmethod
    def groups(self) -> list[Group]:
        """The groups in the order in which they were paired."""

    def pictures(self, round_: Round) -> Pictures | None:
        """The pictures of a round's score groups, in a system that has them."""
        return None

    def sum_up(self, player: int, reasons: Sequence[Reason]) -> Summary:
        """The summary of what `why` gave."""
        return _last_in_short(reasons)

    def sum_up_against(self, player: int, other: int | None, reasons: Sequence[Reason]) -> Summary:
        """The summary of what `why_not` gave."""
        return _last_in_short(reasons)

    def sum_up_round(self, reasons: Sequence[Reason]) -> Summary:
        """The summary of what `method` gave."""
        return _last_in_short(reasons[:1])


def _last_in_short(reasons: Sequence[Reason]) -> Summary:
    last = next((r for r in reversed(reasons) if r.gist.sentences), reasons[-1])
    return Summary([sentence] for sentence in last.briefly)
