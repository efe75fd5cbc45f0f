"""Lim's round, group by group (articles 1, 2 and 4)."""

from bisect import bisect_left
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from abbina.matching.maximum import Matching, Pair
from abbina.pairing.deadlock import some_round
from abbina.pairing.field import PairingField
from abbina.pairing.greedy import (
    Candidates,
    Choice,
    Imposed,
    Leave,
    Pool,
    Run,
    Scoregroup,
    across_the_halves,
    by_score,
    imposed,
    lowest_ranked,
)
from abbina.pairing.lim.floaters import floaters
from abbina.pairing.lim.traits import Traits
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    has,
    how_many,
    just,
    members,
    set_of,
    without,
)


class Crack(NamedTuple):
    """An earlier pair is undone, and both players join the median group (2.6)."""

    pair: Pair
    from_below: bool


LimStep = Imposed | Scoregroup | Leave | Choice | Crack


@dataclass
class _Side:
    """The groups above the median, or those below it."""

    upward: bool
    groups: list[Places]  # the farthest from the median first
    pairs: list[Pair]
    floaters: Places = NOBODY


def median_score(field: PairingField) -> Fraction:
    """Half of what a player could have by now, virtual points included (2.2)."""
    virtual = max(card.score - card.points for card in field.all_cards.values())
    return Fraction((field.number - 1) * field.all_cards.win + virtual, 2)


def steps(field: PairingField) -> Iterator[LimStep]:
    traits = Traits(field)
    unpaired = some_round(field, traits.allowed)
    yield from imposed(field, unpaired)
    field.give_bye(unpaired, lowest_ranked)  # 1.1

    median, groups = median_score(field), by_score(field, unpaired.alive).items()
    upper = _Side(False, [group for score, group in groups if score > median], [])
    lower = _Side(True, [group for score, group in reversed(groups) if score < median], [])
    middle = sum(residents for score, residents in groups if score == median)
    for side in (upper, lower):  # 2.2
        yield from _toward_the_median(traits, side, middle)

    group = Scoregroup(middle, upper.floaters, lower.floaters, median=True)
    for crack in _cracks_needed(traits, group, upper, lower):
        yield crack
        both = set_of(crack.pair)
        if crack.from_below:
            group = group._replace(from_below=group.from_below | both)
        else:
            group = group._replace(from_above=group.from_above | both)
    if group.players:
        matching = traits.most_pairs(group.players)
        yield group._replace(relaxed=matching.edges is not traits.compatible)
        yield from _choices(traits, group, matching)


def _toward_the_median(traits: Traits, side: _Side, middle: Places) -> Iterator[LimStep]:
    destinations = [*side.groups[1:], middle]
    for residents, destination in zip(side.groups, destinations, strict=False):
        matching = traits.most_pairs(residents | side.floaters)
        above, below = (NOBODY, side.floaters) if side.upward else (side.floaters, NOBODY)
        relaxed = matching.edges is not traits.compatible
        group = Scoregroup(residents, above, below, side.upward, relaxed=relaxed)
        yield group
        side.floaters = NOBODY
        for floater in floaters(traits, matching, residents, destination, upward=side.upward):
            side.floaters |= just(floater.chooser)
            yield floater
        for choice in _choices(traits, group, matching):
            side.pairs.append(choice.pair)
            yield choice


def _cracks_needed(traits: Traits, median: Scoregroup, upper: _Side, lower: _Side) -> list[Crack]:
    """The pairs that join the median group, the nearest first, until it can be paired (2.6)."""
    left_over = how_many(Matching(traits.allowed, median.players).free)
    if not left_over:
        return []
    cracks, players = [], [median.players]
    surplus = how_many(median.from_above) - how_many(median.from_below)
    while upper.pairs or lower.pairs:
        side = lower if (surplus > 0 and lower.pairs) or not upper.pairs else upper
        cracks.append(Crack(side.pairs.pop(), side.upward))
        players.append(players[-1] | set_of(cracks[-1].pair))
        surplus += -2 if side.upward else 2

    def pairable(group: Places) -> bool:
        return Matching(traits.allowed, group).perfect

    # A cracked pair takes in two players at most, and never spoils a pairable group.
    too_few, stride = left_over // 2 - 1, 1
    while too_few + stride < len(cracks) and not pairable(players[too_few + stride]):
        too_few, stride = too_few + stride, 2 * stride
    enough = min(too_few + stride, len(cracks))
    count = bisect_left(players, True, too_few + 1, enough, key=pairable)
    return cracks[:count]


def _choices(traits: Traits, group: Scoregroup, perfect: Matching) -> Iterator[Choice]:
    pool, cards = Pool(perfect), traits.cards
    down = sorted(members(group.from_above), key=lambda p: (-cards[p].score, p))  # 3.6
    up = sorted(members(group.from_below), key=lambda p: (cards[p].score, -p))  # 3.7
    for arrivals, worst_first in ((down, False), (up, True)):
        for floater in arrivals:
            if has(pool.unpaired, floater):
                others = Run(without(pool.unpaired, floater), worst_first)  # 3.8
                yield _choose(traits, pool, floater, (others,))
    while pool.unpaired:  # 2.4, 4.1 to 4.3
        yield _choose(traits, pool, *across_the_halves(pool.unpaired, upward=group.upward))


def _choose(traits: Traits, pool: Pool, chooser: Place, runs: tuple[Run, ...]) -> Choice:
    """The first available player due the other colour, else the first available (5.2)."""
    plain = Candidates(runs, (traits.compatible[chooser],))
    matches = traits.colour_matches(chooser)
    if traits.maxi:  # 5.7
        first = pool.first(chooser, plain.places, plain.first)
        assert first is not None
        matches &= traits.rated_near(first)
    choice = pool.choose(chooser, Candidates(runs, (matches, *plain.preferred)))
    assert choice is not None
    return choice
