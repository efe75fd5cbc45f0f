"""An event's prizes as its regulations announce them, and who may compete for each."""

from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction

from abbina.model import Player
from abbina.standings.membership import Membership


class Sharing(StrEnum):
    """How players with equal points divide the money."""

    TIEBREAK = "tiebreak"
    EQUAL = "equal"
    HORT = "hort"


@dataclass(frozen=True)
class _Prizes:
    """Apart from `PrizeList` only so that these come before the conditions in its constructor."""

    name: str
    money: tuple[Fraction, ...] = ()
    items: tuple[str, ...] = ()  # cups, books: these can't be shared
    sharing: Sharing = Sharing.TIEBREAK
    cumulative: bool = False  # may be won on top of another prize
    minimum_entrants: int = 0


@dataclass(frozen=True)
class PrizeList(Membership, _Prizes):
    """The prizes, by place, for the players who meet all of its conditions."""

    @property
    def places(self) -> int:
        return max(len(self.money), len(self.items))


@dataclass(frozen=True)
class PrizeRules:
    """Between prizes of equal worth, a player takes the one from the earlier list."""

    lists: tuple[PrizeList, ...]
    currency: str = ""
    year: int | None = None  # that ages are counted in; None for the event's own
    rating: str = "seeding"  # which one the bands use: seeding, fide or national
    exclude_withdrawn: bool = False

    def rating_of(self, player: Player) -> int | None:
        ratings = {"fide": player.rating, "national": player.national_rating}
        return ratings.get(self.rating, player.strength)
