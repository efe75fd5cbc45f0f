"""The Harkness system (1952): top half against bottom half, and the middle player drops."""

from collections.abc import Iterable, Iterator

from abbina.matching.maximum import Matching
from abbina.messages import Message
from abbina.pairing import colours
from abbina.pairing.deadlock import require_legal
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound, PairingField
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
    pairs_of,
)
from abbina.pairing.places import (
    NOBODY,
    Places,
    first_few,
    has,
    highest,
    how_many,
    members,
    span,
    without,
)

# Colours are given afterwards: nobody changes opponent for a colour that is merely due.
COLOUR_RULES = colours.BY_THE_DRAW, *colours.BY_PREFERENCE

HarknessStep = Imposed | Scoregroup | Leave | Choice


def most_pairs(field: PairingField) -> tuple[Matching, bool]:
    """A round as full as can be, and whether the colour limits had to be lifted for it."""
    strict = Matching(edges := field.compatible(), span(0, len(edges)))
    if strict.perfect:
        return strict, False
    return Matching(field.compatible(colours_bind=NOBODY), strict.alive), True


def steps(field: PairingField) -> Iterator[HarknessStep]:
    unpaired, lifted = most_pairs(field)
    require_legal(field, unpaired)
    if lifted:
        field.warnings.append(Message("systems.colours_lifted"))
    yield from imposed(field, unpaired)
    field.give_bye(unpaired, lowest_ranked)
    pool, carried = Pool(unpaired), NOBODY
    for residents in by_score(field, pool.unpaired).values():
        yield Scoregroup(residents, carried)
        yield from _carried_players(pool, carried, residents)
        yield from _residents(pool, residents & pool.unpaired)
        carried = (carried | residents) & pool.unpaired


def _carried_players(pool: Pool, carried: Places, residents: Places) -> Iterator[Choice | Leave]:
    """The turns of those who came down. Each takes the best player that they can have."""
    for place in members(carried):
        if has(pool.unpaired, place):
            group = (carried | residents) & pool.unpaired
            others = Candidates((Run(without(group, place)),))
            yield pool.choose(place, others) or Leave(place, group, pool.unpaired)


def _residents(pool: Pool, group: Places) -> Iterator[Choice | Leave]:
    if how_many(group) % 2:
        middle = highest(first_few(group, how_many(group) // 2 + 1))
        yield Leave(middle, group)
        group = without(group, middle)
    while group:
        chooser, runs = across_the_halves(group)
        yield pool.choose(chooser, Candidates(runs)) or Leave(chooser, group, pool.unpaired)
        group = without(group & pool.unpaired, chooser)


def round_of(field: PairingField, made: Iterable[HarknessStep]) -> FinishedRound:
    return field.finish(pairs_of(made), COLOUR_RULES)


ENGINE = Engine(PairingField, steps, round_of)
pair = ENGINE.pair
