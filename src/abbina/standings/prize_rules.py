"""An event's prizes as its regulations announce them, and who may compete for each."""

from dataclasses import dataclass, fields
from enum import StrEnum
from fractions import Fraction

from abbina.model import Player
from abbina.standings.membership import Membership


class Sharing(StrEnum):
    """How players with equal points divide the money."""

    TIEBREAK = "tiebreak"
    EQUAL = "equal"
    HORT = "hort"


class Basis(StrEnum):
    """What orders the players of a list."""

    RANK = "rank"
    EXPECTED = "expected"  # points less those that the rating expects
    PERFORMANCE = "performance"
    GAIN = "gain"  # of FIDE rating
    UPSET = "upset"
    BOARD = "board"  # in a team event: given once on each board, to the players of that board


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

    shares: tuple[Fraction, ...] = ()  # per cent of the fund, in place of `money`
    rest: str = ""  # an item, such as a medal, for all the others who have no prize
    by: Basis = Basis.RANK
    minimum_games: int = 0  # against rated opponents, where it goes by ratings

    @property
    def places(self) -> int:
        return max(len(self.money), len(self.shares), len(self.items))

    @property
    def is_overall(self) -> bool:
        """Whether it goes by the standings, and is open to everyone."""
        conditions = (getattr(self, one.name) == one.default for one in fields(Membership))
        return self.by is Basis.RANK and all(conditions)


@dataclass(frozen=True)
class PrizeRules:
    """Between prizes of equal worth, a player takes the one from the earlier list."""

    lists: tuple[PrizeList, ...]
    currency: str = ""
    year: int | None = None  # that ages are counted in; None for the event's own
    rating: str = "seeding"  # which one the bands and the merits use: seeding, fide or national
    exclude_withdrawn: bool = False
    takings: Fraction | None = None  # the entry fees, once they are known
    fund: Fraction = Fraction(100)  # per cent of the takings
    floor: Fraction = Fraction(0)  # no share comes to less
    round_to: Fraction = Fraction(1, 100)  # a share is rounded down to a multiple of it
    unclaimed: str = "kept"  # by the organiser, or "shared" among the winners of the other shares

    @property
    def by_shares(self) -> bool:
        return any(prizes.shares for prizes in self.lists)

    def rating_of(self, player: Player) -> int | None:
        ratings = {"fide": player.rating, "national": player.national_rating}
        return ratings.get(self.rating, player.strength)
