"""Criteria as named things, so that the search and the explanations use the same definitions.

A criterion looks at one pair, or at one player who floats, and gives the size of the fault: 0
for none, 1 (or True) where faults are only counted. Of two candidates, the better has fewer
faults of the largest size, then of the next, and so on.
"""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache, cached_property, lru_cache
from typing import NamedTuple, TypeVar

from abbina.matching.counting import Costs
from abbina.matching.maximum import Edges, Pair
from abbina.matching.optima import Optima
from abbina.matching.weighted import cheapest
from abbina.pairing.cards import Preference
from abbina.pairing.places import NOBODY, Place, Places, has, how_many, members, minus, set_of, span


class Seat(NamedTuple):
    """All that the criteria can see of a player. Players in equal seats are interchangeable."""

    preference: Preference = Preference()
    gap: int = 0  # how far the score is from the bracket's own
    floats: str = "--"  # the last round's, then that of the round before
    unplayed: int = 0  # rounds without a game, where the bye is at stake
    upfloats: int = 0  # so far, for a player who has had the most that the rules allow


class Seats(Mapping[Place, Seat]):
    """A bracket's seats, each worked out when asked for: thousands may be only passing through."""

    def __init__(self, players: Places, seat_of: Callable[[Place], Seat]) -> None:
        self._players, self._seat_of = players, cache(seat_of)

    def __getitem__(self, place: Place) -> Seat:
        return self._seat_of(place)

    def __iter__(self) -> Iterator[Place]:
        return iter(members(self._players))

    def __len__(self) -> int:
        return how_many(self._players)

    def __contains__(self, place: object) -> bool:
        return isinstance(place, int) and has(self._players, place)


class Criterion(NamedTuple):
    name: str
    article: str
    pair: Callable[[Seat, Seat], int] | None = None  # the higher score comes first
    floater: Callable[[Seat], int] | None = None  # someone who leaves the bracket unpaired
    next_floater: Callable[[Seat], int] | None = None  # someone who leaves the next one unpaired
    summed: bool = False  # the sizes of a pair's faults add up, as so many faults of size 1


Fault = tuple[int, int]  # the criterion's position in its list, and minus the size: worst first
Faults = tuple[Fault, ...]
Table = tuple[list[Places], list[list[Faults]]]  # sets of players, and the faults of each two

_Kind = TypeVar("_Kind")
_FEW_SEATS = 24  # no more than these are solved for at once


View = Callable[[Seat], Seat]  # a seat without what some criteria don't look at


def scores(seat: Seat) -> Seat:
    return Seat(gap=seat.gap, unplayed=seat.unplayed)


def preferences(seat: Seat) -> Seat:
    return Seat(seat.preference)


def past_floats(seat: Seat) -> Seat:
    return Seat(gap=seat.gap, floats=seat.floats)


class Criteria:
    """A system's criteria, the most important first.

    Where there are many different seats, the criteria can be met in `stages`, each of which tells
    few apart. A stage is named by its first criterion, and has the view that all of its own need.
    """

    def __init__(self, *criteria: Criterion, stages: Mapping[str, View] | None = None) -> None:
        self.all, self._views = criteria, stages or {}
        self.of_pair = lru_cache(maxsize=1 << 15)(self._of_pair)
        self.of_floater = lru_cache(maxsize=1 << 12)(self._of_floater)
        self.of_next_floater = lru_cache(maxsize=1 << 12)(self._of_next_floater)
        self._pair_tests = [(n, c.pair) for n, c in enumerate(criteria) if c.pair]

    @cached_property
    def stages(self) -> list[tuple["Criteria", View, "Criteria"]]:
        """Each one's criteria, its view, and all the criteria from there on."""
        starts = [[criterion.name for criterion in self.all].index(name) for name in self._views]
        bounds = zip(starts, [*starts[1:], None], self._views.values(), strict=False)
        return [(Criteria(*self.all[a:b]), view, Criteria(*self.all[a:])) for a, b, view in bounds]

    def _of_pair(self, a: Seat, b: Seat) -> Faults:
        if a.gap < b.gap:
            a, b = b, a
        faults: list[Fault] = []
        for n, test in self._pair_tests:
            if size := test(a, b):
                faults += [(n, -1)] * size if self.all[n].summed else [(n, -size)]
        return tuple(faults)

    def _of_floater(self, seat: Seat) -> Faults:
        tests = enumerate(criterion.floater for criterion in self.all)
        return tuple((n, -size) for n, test in tests if test and (size := test(seat)))

    def _of_next_floater(self, seat: Seat) -> Faults:
        tests = enumerate(criterion.next_floater for criterion in self.all)
        return tuple((n, -size) for n, test in tests if test and (size := test(seat)))


def colour_denied(a: Seat, b: Seat) -> bool:
    """Whether both are due the same colour, so that one of them won't get it."""
    return a.preference.colour is b.preference.colour is not None


def by_kind(seats: Mapping[Place, _Kind]) -> dict[_Kind, Places]:
    """The places in each seat, or of any other kind."""
    kinds: dict[_Kind, list[Place]] = {}
    for place, seat in seats.items():
        kinds.setdefault(seat, []).append(place)
    return {seat: set_of(places) for seat, places in kinds.items()}


def by_score(seats: Mapping[Place, Seat], players: Places) -> list[Places]:
    """Their scoregroups from the top. Places follow the scores, so few seats need be looked at."""
    listed, groups = members(players), []
    while listed:
        size = bisect_right(listed, -seats[listed[0]].gap, key=lambda place: -seats[place].gap)
        groups.append(players & span(listed[0], listed[size - 1] + 1))
        del listed[:size]
    return groups


def _as_seen(kinds: Mapping[Seat, Places], view: View) -> dict[Seat, Places]:
    """The same players, in the fewer seats that a view tells apart."""
    merged: dict[Seat, Places] = {}
    for seat, places in kinds.items():
        merged[view(seat)] = merged.get(view(seat), NOBODY) | places
    return merged


def fewest_faults(
    edges: Edges,
    kinds: Sequence[Places],
    faults: Sequence[Sequence[Faults]],
    start: Iterable[Pair] = (),
) -> Optima | None:
    """The best ways to match all of `kinds`, given the faults of a pair from each two of them."""
    solution = cheapest(edges, kinds, _costs_of(kinds, faults), start)
    return Optima(solution) if solution else None


def best_by(
    criteria: Criteria,
    edges: Edges,
    kinds: Mapping[Seat, Places],
    table: Callable[[Criteria, Mapping[Seat, Places]], Table],
    start: Iterable[Pair] = (),
    promising: Callable[[Optima], bool] = bool,
) -> Optima | None:
    """The same, for players in seats. The work grows with the square of the seats told apart.

    It ends with None as soon as the first stage is not `promising`.
    """
    if len(kinds) <= _FEW_SEATS or not criteria.stages:
        optima = fewest_faults(edges, *table(criteria, kinds), start)
        return optima if optima and promising(optima) else None
    (first, view, _), *others = criteria.stages
    optima = fewest_faults(edges, *table(first, _as_seen(kinds, view)), start)
    if not optima or not promising(optima):
        return None
    # That has settled how far players float. Whoever must float has the same faults in any case.
    seated = sum(kinds.values())
    in_play = optima.partners_of(seated)
    kinds = {seat: places & in_play for seat, places in kinds.items() if places & in_play}
    kinds[Seat()] = kinds.get(Seat(), NOBODY) | minus(seated, in_play)
    if len(kinds) <= _FEW_SEATS:
        tables = [table(others[0][2], kinds)]
    else:
        tables = [table(stage, _as_seen(kinds, view)) for stage, view, _ in others]
    for sets, faults in tables:
        if any(map(any, faults)):
            optima = Optima(optima.best(sets, _costs_of(sets, faults)))
    return optima


def _costs_of(kinds: Sequence[Places], faults: Sequence[Sequence[Faults]]) -> Costs:
    possible = {cell for row in faults for cell in row}
    # One fault must outweigh all the lesser ones that a candidate can have.
    base = how_many(sum(kinds)) * max(map(len, possible)) + 1
    ladder = sorted({fault for cell in possible for fault in cell}, reverse=True)
    weights = {fault: base**step for step, fault in enumerate(ladder)}
    costs = {cell: sum([weights[fault] for fault in cell]) for cell in possible}
    return [[costs[cell] for cell in row] for row in faults]
