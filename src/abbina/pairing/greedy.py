"""What the systems without criteria share: each player in turn takes the first on a list.

These are Lim, Italo-Swiss, Harkness and Burstein 1998, and here are the steps that they yield.
"""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from abbina.matching.maximum import Matching, Pair
from abbina.matching.optima import Optima
from abbina.matching.weighted import Solution
from abbina.pairing.cards import Card
from abbina.pairing.field import PairingField
from abbina.pairing.places import (
    ANYONE,
    NOBODY,
    Place,
    Places,
    first_few,
    has,
    highest,
    how_many,
    just,
    lowest,
    members,
    minus,
    span,
    without,
)


class Run(NamedTuple):
    places: Places
    backward: bool = False


class Candidates(NamedTuple):
    """A list of opponents. Each of `preferred`, the weightiest first, comes before its order."""

    runs: tuple[Run, ...]
    preferred: tuple[Places, ...] = ()

    @property
    def places(self) -> Places:
        return sum([run.places for run in self.runs])

    def first(self, among: Places) -> Place:
        among = narrowed(among, *self.preferred)
        for places, backward in self.runs:
            if places & among:
                return highest(places & among) if backward else lowest(places & among)
        raise ValueError("none of them is on the list")

    def before(self, place: Place) -> list[Place]:
        """Those ahead of a player on the list as the rules write it, before any preference."""
        ahead = []
        for places, backward in self.runs:
            if last := has(places, place):
                places = minus(places, span(0, place + 1)) if backward else places & span(0, place)
            ahead += members(places)[:: -1 if backward else 1]
            if last:
                break
        return ahead


class Imposed(NamedTuple):
    """A pair that the arbiter forced."""

    pair: Pair


class Scoregroup(NamedTuple):
    """A group's turn begins. The choices and departures that follow are its own."""

    residents: Places  # of several scores, if groups were merged
    from_above: Places = NOBODY
    from_below: Places = NOBODY
    upward: bool = False  # it is paired from the bottom, and whoever leaves it goes up
    median: bool = False
    relaxed: bool = False  # its colour limits are lifted (Lim, 6)
    may_leave: Places = ANYONE  # those whose leaving lets the other groups be paired

    @property
    def players(self) -> Places:
        return self.residents | self.from_above | self.from_below


class Leave(NamedTuple):
    """A player goes to another group: by a rule or, in their own turn, for want of an opponent."""

    chooser: Place
    group: Places  # those who were waiting with them, themselves included
    unpaired: Places = NOBODY  # as in a `Choice`, if it was their own turn
    grounds: Mapping[str, Places] = {}  # by name, the weightiest first: whom a rule would send

    @property
    def tried(self) -> Places:
        return without(self.group, self.chooser) if self.unpaired else NOBODY


class Choice(NamedTuple):
    """`partner` is the first candidate who may meet `chooser` and leaves `unpaired` pairable."""

    chooser: Place
    partner: Place
    candidates: Candidates
    unpaired: Places  # just before this choice: in the group, or in the whole field

    @property
    def pair(self) -> Pair:
        return self.chooser, self.partner


class Pool(Optima):
    """Players who can all be paired, and who stay so whatever is taken. No way is the better."""

    def __init__(self, perfect: Matching) -> None:
        super().__init__(Solution(perfect.pairs(), dict(perfect.edges), odd_sets=[]))

    def choose(self, chooser: Place, candidates: Candidates) -> Choice | None:
        """The choice of the first available candidate, if there is one. The pair is then final."""
        partner = self.first(chooser, candidates.places, candidates.first)
        if partner is None:
            return None
        choice = Choice(chooser, partner, candidates, self.unpaired)
        self.remove(chooser)
        return choice


def imposed(field: PairingField, unpaired: Matching) -> Iterator[Imposed]:
    """The arbiter's games, taken out. An imposed bye needs no step: nobody else can have it."""
    for a, b in field.forced:
        if b != field.bye:
            unpaired.remove(just(a, b))
            yield Imposed((a, b))


def lowest_ranked(card: Card) -> tuple[int, int]:
    """The usual order for the bye: the lowest score, then the highest pairing number."""
    return card.score, -card.tpn


def pairs_of(steps: Iterable[object]) -> Iterator[Pair]:
    return (step.pair for step in steps if isinstance(step, Choice | Imposed))


def narrowed(places: Places, *preferred: Places) -> Places:
    """Those who are in each preferred set in turn, unless that would leave nobody."""
    for wanted in preferred:
        places = places & wanted or places
    return places


def across_the_halves(group: Places, *, upward: bool = False) -> tuple[Place, tuple[Run, Run]]:
    """The first player of a group, and his list: the other half in order, then his own backward."""
    top = first_few(group, how_many(group) // 2)
    own, other = (minus(group, top), top) if upward else (top, minus(group, top))
    chooser = highest(group) if upward else lowest(group)
    return chooser, (Run(without(other, chooser), upward), Run(without(own, chooser), not upward))


def by_score(field: PairingField, among: Places) -> dict[int, Places]:
    """The scoregroups of these players, from the highest score down."""
    groups: dict[int, Places] = {}
    for place in members(among & field.everyone):
        score = field.cards[place].score
        groups[score] = groups.get(score, NOBODY) | just(place)
    return dict(sorted(groups.items(), reverse=True))
