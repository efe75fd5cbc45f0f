"""The players of an event as the organiser knows them, and as they might truly be."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from random import Random
from typing import NamedTuple

from abbina import limits
from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Player, initial_order

RATINGS = ("settled", "unsettled", "none")

# How far a true strength is from the rating, as a standard deviation. These are assumptions.
SETTLED_ERROR = 50.0
UNSETTLED_ERROR = 150.0
JUNIOR_ERROR = 120.0  # on top of either
JUNIOR_GAIN = 50.0  # a junior's rating lags behind their progress
JUNIOR_AGE = 18  # reached in the year of the event, at most

USUAL_FIELD = (1800.0, 220.0)  # mean and deviation of the ratings, where there is no list
LOWEST_RATING, HIGHEST_RATING = 1400, 2700
UNRATED_STRENGTH = (1450.0, 220.0)
NEWCOMERS_K = 40


class Profile(NamedTuple):
    rating: int | None
    junior: bool = False
    unsettled: bool = False


class Hidden(NamedTuple):
    """One simulated player."""

    rating: int | None
    strength: float


@dataclass(frozen=True)
class Field:
    """So many players of an ordinary open or, from `Field.of`, a real list.

    `ratings` is one of `RATINGS`, and `juniors` a share from 0 to 1. Left out, each is as the
    list shows; without a list, ratings are settled and there are no juniors.
    """

    size: int
    ratings: str | None = None
    juniors: float | None = None
    entrants: tuple[Profile, ...] = ()

    def __post_init__(self) -> None:
        if not 2 <= self.size <= limits.PLAYERS:
            raise InputError(Message("advice.bad_size", size=self.size, most=limits.PLAYERS))
        if self.ratings not in (None, *RATINGS):
            raise InputError(Message("advice.unknown", value=self.ratings, known=RATINGS))
        if not 0 <= (self.juniors or 0) <= 1:
            raise InputError(Message("advice.bad_share"))

    @classmethod
    def of(
        cls,
        players: Iterable[Player],
        ratings: str | None = None,
        juniors: float | None = None,
        year: int | None = None,
    ) -> "Field":
        """A real list. Ages are as in `year`, by default the present one."""
        born_since = (year or date.today().year) - JUNIOR_AGE
        entrants = tuple(
            Profile(_earned_rating(p), (p.birth_year or 0) >= born_since, p.k_factor == NEWCOMERS_K)
            for p in initial_order(players)
        )
        return cls(len(entrants), ratings, juniors, entrants)

    @property
    def unrated_share(self) -> float:
        if self.ratings == "none":
            return 1.0
        return sum(entrant.rating is None for entrant in self.entrants) / self.size

    @property
    def junior_share(self) -> float:
        if self.juniors is not None:
            return self.juniors
        return sum(entrant.junior for entrant in self.entrants) / self.size

    @property
    def reliability(self) -> str:
        """One of `RATINGS`. A field is unsettled if over a third of it has no firm rating."""
        if self.unrated_share == 1:
            return "none"
        doubtful = sum(not e.rating or e.unsettled or e.junior for e in self.entrants) / self.size
        return self.ratings or (
            "unsettled" if max(doubtful, self.junior_share) > 1 / 3 else "settled"
        )

    def draw(self, random: Random) -> list[Hidden]:
        """One way that the field might be, in the order of seeding."""
        entrants = self.entrants or [Profile(_usual_rating(random)) for _ in range(self.size)]
        if self.juniors is not None:
            young = set(random.sample(range(self.size), round(self.juniors * self.size)))
            entrants = [e._replace(junior=place in young) for place, e in enumerate(entrants)]
        players = [self._hidden(entrant, random) for entrant in entrants]
        random.shuffle(players)  # among equals, the order says nothing of strength
        return sorted(players, key=lambda player: -(player.rating or 0))

    def _hidden(self, entrant: Profile, random: Random) -> Hidden:
        if entrant.rating is None:
            return Hidden(None, random.gauss(*UNRATED_STRENGTH))
        unsettled = self.ratings == "unsettled" if self.ratings else entrant.unsettled
        error = random.gauss(0, UNSETTLED_ERROR if unsettled else SETTLED_ERROR)
        progress = random.gauss(JUNIOR_GAIN, JUNIOR_ERROR) if entrant.junior else 0
        rating = None if self.ratings == "none" else entrant.rating
        return Hidden(rating, entrant.rating + error + progress)


def _earned_rating(player: Player) -> int | None:
    """The figure that an event gives to its unrated players says nothing of their strength."""
    return (player.strength or None) if player.rating or player.national_rating else None


def _usual_rating(random: Random) -> int:
    while True:
        rating = round(random.gauss(*USUAL_FIELD))
        if LOWEST_RATING <= rating <= HIGHEST_RATING:
            return rating
