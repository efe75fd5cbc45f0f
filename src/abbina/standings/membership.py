"""Who belongs: the conditions that a group of the standings, a prize list and a circuit share."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from abbina.messages import Message
from abbina.model import Player
from abbina.model.names import key
from abbina.model.provinces import PROVINCES

YOUTH_AGES = (8, 10, 12, 14, 16, 18)  # the bands of Italy's youth championship
SENIOR_AGES = (50, 65)  # D.04.03


class Ages(NamedTuple):
    """The ages reached in the year, both included. None is no limit."""

    over: int | None
    under: int | None


def age_bands(
    youth: Sequence[int] = YOUTH_AGES, seniors: Sequence[int] = SENIOR_AGES
) -> Mapping[str, Ages]:
    """Bands that don't overlap, by name and from the youngest: U8, U10 ... S50, S65."""
    unders, overs = sorted(set(youth)), sorted(set(seniors))
    starts = [None, *(age + 1 for age in unders)]
    ends = [*(age - 1 for age in overs[1:]), None]
    return {f"U{age}": Ages(start, age) for start, age in zip(starts, unders, strict=False)} | {
        f"S{age}": Ages(age, end) for age, end in zip(overs, ends, strict=False)
    }


BANDS = age_bands()


class Obstacle(NamedTuple):
    reason: Message
    missing_data: bool = False  # the player might qualify, if the entry list said more


@dataclass(frozen=True)
class Membership:
    """A player belongs who meets all of the conditions. With none, everybody does."""

    rating_min: int | None = None
    rating_max: int | None = None
    unrated: bool | Literal["only"] | None = None  # None: admitted unless there is a `rating_min`
    under: int | None = None  # that age or any younger
    over: int | None = None
    sex: str = ""
    category: tuple[str, ...] = ()
    club: tuple[str, ...] = ()
    region: tuple[str, ...] = ()  # a province or a region, as the entry list has it
    federation: tuple[str, ...] = ()
    band: str = ""  # one of `BANDS`, and nobody from the next: U12 has no child of ten

    @property
    def ages(self) -> Ages:
        band = BANDS[self.band] if self.band else Ages(None, None)
        return Ages(
            max(filter(None, (self.over, band.over)), default=None),
            min(filter(None, (self.under, band.under)), default=None),
        )

    @property
    def by_age(self) -> bool:
        return any(self.ages)

    @property
    def contradiction(self) -> str | None:
        """The condition that, beside the others, leaves room for nobody."""
        if self.rating_min and self.rating_max and self.rating_min > self.rating_max:
            return "rating_max"
        over, under = self.ages
        return "under" if under and over and over > under else None

    def obstacle(self, player: Player, rating: int | None, year: int) -> Obstacle | None:
        """Why a player doesn't belong. A sure reason comes before a gap in the data."""
        found = [self._by_rating(player, rating), self._by_age(player, year)]
        for field in ("sex", "category", "club", "region", "federation"):
            wanted, own = getattr(self, field), getattr(player, field)
            names = [wanted] if field == "sex" else wanted
            if wanted and plain_name(own, field) not in (plain_name(one, field) for one in names):
                code = "other" if own else "missing"
                what = Message(f"prizes.field.{field}")
                found.append(Obstacle(Message(f"prizes.no.{code}", field=what, own=own), not own))
        return min(filter(None, found), key=lambda o: o.missing_data, default=None)

    def _by_rating(self, player: Player, rating: int | None) -> Obstacle | None:
        # A rating that the event gave to an unrated player counts for bands, but not for `unrated`.
        listed = player.rating or player.national_rating
        if not rating or (self.unrated is not None and not listed):
            admitted = self.rating_min is None if self.unrated is None else self.unrated
            return None if admitted else Obstacle(Message("prizes.no.unrated"))
        if self.unrated == "only":
            return Obstacle(Message("prizes.no.rated", rating=rating))
        in_band = (self.rating_min or 0) <= rating <= (self.rating_max or rating)
        return None if in_band else Obstacle(Message("prizes.no.rating", rating=rating))

    def _by_age(self, player: Player, year: int) -> Obstacle | None:
        """As in FIDE's championships, the year of birth decides."""
        born, (over, under) = player.birth_year, self.ages
        if under is None and over is None:
            return None
        if born is None:
            what = Message("prizes.field.birth")
            return Obstacle(Message("prizes.no.missing", field=what), missing_data=True)
        if under is not None and born < year - under:
            return Obstacle(Message("prizes.no.too_old", born=born, limit=year - under))
        if over is not None and born > year - over:
            return Obstacle(Message("prizes.no.too_young", born=born, limit=year - over))
        return None


def plain_name(name: str, field: str) -> str:
    """A player's field as it is compared: "I.C. Dante" is "IC Dante", and Lecce is LE."""
    letters = key(name) or name.strip()
    return PROVINCES.get(letters, letters).lower() if field == "region" else letters
