"""The ready-made ways of dividing a field into groups that don't overlap."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import pairwise, product
from typing import Any, NamedTuple

from abbina.messages import Message
from abbina.model import Player
from abbina.standings.membership import (
    BANDS,
    SENIOR_AGES,
    YOUTH_AGES,
    Membership,
    age_bands,
    plain_name,
)

DIVISIONS = ("age", "sex", "women", "rating", "category", "club", "province", "federation")
RATING_STEPS = (1600, 1800, 2000, 2200)
ADULTS = "adults"

_CATEGORIES = ("gm", "mi", "im", "mf", "fm", "m", "cm", "1n", "2n", "3n", "nc")
_ANYBODY = Membership()


class PlayerGroup(NamedTuple):
    key: str  # names the group in CSV and JSON, in every language: U12, "U12 w", 1600-1799
    title: Message | str
    who: Membership


@dataclass(frozen=True)
class Bands:
    """Where the bands of age and of rating part."""

    youth: Sequence[int] = YOUTH_AGES  # the oldest age of each
    seniors: Sequence[int] = SENIOR_AGES  # the youngest age of each
    ratings: Sequence[int] = RATING_STEPS  # the lowest rating of each but the last


def divide(
    by: Sequence[str], players: Iterable[Player] = (), bands: Bands | None = None
) -> list[PlayerGroup]:
    """The groups of one of `DIVISIONS`, or of several crossed, as ("age", "sex").

    The players say which categories, clubs, provinces and federations there are. Groups by age,
    sex and rating come whole, even if nobody is in them.
    """
    field, bands = list(players), bands or Bands()
    ways = (_groups(_parts(way, field, bands)) for way in dict.fromkeys(by))
    return [*map(crossed, product(*ways))]


def crossed(groups: Sequence[PlayerGroup]) -> PlayerGroup:
    """The group of those who are in all of these, which go by different conditions."""
    key, title, who = groups[0] if groups else ("", "", _ANYBODY)
    for other in groups[1:]:
        key, title = f"{key} {other.key}", Message("groups.both", first=title, second=other.title)
        own = {
            name: value for name, value in vars(other.who).items() if value != vars(_ANYBODY)[name]
        }
        who = replace(who, **own)
    return PlayerGroup(key, title, who)


def youth_groups(bands: Bands) -> list[PlayerGroup]:
    return _groups(_by_age(bands))[: len(set(bands.youth))]


def field_of(way: str) -> str:
    """The player's attribute that a division goes by."""
    return {"age": "birth_year", "women": "sex", "province": "region"}.get(way, way)


_Part = tuple[str, Message | str, dict[str, Any]]


def _groups(parts: Iterable[_Part]) -> list[PlayerGroup]:
    return [PlayerGroup(key, title, Membership(**conditions)) for key, title, conditions in parts]


def _parts(way: str, players: Sequence[Player], bands: Bands) -> Iterable[_Part]:
    if way == "age":
        return _by_age(bands)
    if way in ("sex", "women"):
        sexes = "mw" if way == "sex" else "w"
        return [(sex, Message(f"groups.sex.{sex}"), {"sex": sex}) for sex in sexes]
    if way == "rating":
        return _by_rating(sorted(set(bands.ratings), reverse=True))
    return _by_name(field_of(way), players)


def _by_age(bands: Bands) -> Iterator[_Part]:
    for name, ages in age_bands(bands.youth, ()).items():
        named = ages == BANDS.get(name)  # the championship's own have names in Italian
        title = Message(f"groups.band.{name}" if named else "groups.under", age=ages.under)
        yield name, title, ages._asdict()
    over = max(bands.youth) + 1 if bands.youth else None
    under = min(bands.seniors) - 1 if bands.seniors else None
    yield ADULTS, Message("groups.adults"), {"over": over, "under": under}
    for name, ages in age_bands((), bands.seniors).items():
        yield name, Message("groups.over", age=ages.over), ages._asdict()


def _by_rating(steps: Sequence[int]) -> Iterator[_Part]:
    for above, least in pairwise([None, *steps, 0]):
        most = above - 1 if above else None
        code = "between" if least and most else "up_to" if most else "from"
        title = Message(f"groups.rating.{code}", least=least, most=most)
        key = f"{least}-{most}" if most else f"{least}+"
        yield key, title, {"rating_min": least, "rating_max": most, "unrated": False}
    yield "unrated", Message("groups.rating.none"), {"unrated": "only"}


def _by_name(field: str, players: Sequence[Player]) -> Iterator[_Part]:
    """One group for each name, under its commonest spelling."""
    names: dict[str, str] = {}
    for name, _ in Counter(getattr(player, field) for player in players).most_common():
        names.setdefault(plain_name(name, field), name)
    names.pop("", None)
    order = _CATEGORIES if field == "category" else ()
    for plain in sorted(names, key=lambda n: (order.index(n) if n in order else len(order), n)):
        yield names[plain], names[plain], {field: (names[plain],)}
