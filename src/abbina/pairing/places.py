"""Places, and sets of them.

A player's *place* is their position in the line-up of one round. A set of places is an integer
(see `abbina.matching.bits`), so `a | b` is the union of two sets, `a & b` is what they share,
and an empty set is false. Every other operation has a name here.
"""

from collections.abc import Iterable

from abbina.matching.bits import highest, lowest, members, span
from abbina.matching.bits import mask_of as set_of

__all__ = [
    "ANYONE",
    "NOBODY",
    "Place",
    "Places",
    "all_but",
    "first_few",
    "has",
    "highest",
    "how_many",
    "in_just_one",
    "just",
    "lowest",
    "members",
    "minus",
    "players_of",
    "position",
    "set_of",
    "span",
    "without",
]

Place = int
Places = int

NOBODY: Places = 0
ANYONE: Places = -1

how_many = int.bit_count


def just(*places: Place) -> Places:
    """The set of these places."""
    return 1 << places[0] if len(places) == 1 else set_of(places)


def players_of(pairs: Iterable[tuple[Place, Place]]) -> Places:
    return set_of([place for pair in pairs for place in pair])


def has(places: Places, place: Place) -> bool:
    return places >> place & 1 == 1


def without(places: Places, place: Place) -> Places:
    return minus(places, 1 << place)


def minus(places: Places, others: Places) -> Places:
    return places ^ places & others  # quicker than with `~`, on a large field


def all_but(places: Places) -> Places:
    return ~places


def in_just_one(first: Places, second: Places) -> Places:
    """Those who are in one of the two sets but not in both."""
    return first ^ second


def position(places: Places, place: Place) -> int:
    """A member's position in a set, counted from 1."""
    return how_many(places & span(0, place)) + 1


def first_few(places: Places, count: int) -> Places:
    """The first `count` members of a set, found by halving."""
    kept = shift = 0
    while count:
        width = (places.bit_length() + 1) // 2
        low = places & (1 << width) - 1
        if (found := low.bit_count()) > count:
            places = low
        else:
            kept, count = kept | low << shift, count - found
            places, shift = places >> width, shift + width
    return kept
