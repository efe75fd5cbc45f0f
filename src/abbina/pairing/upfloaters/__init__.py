"""The Swiss Team system (C.04.6) and the Double-Swiss (C.04.5), in force from 1 February 2026.

They share one procedure (article 3). The bye is given first. Then the highest score takes in
upfloaters until it can be paired, and nobody floats down. Places follow the pairing numbers.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from abbina.matching.maximum import Edges, Matching, Pair
from abbina.matching.optima import Optima
from abbina.pairing.cards import Card
from abbina.pairing.criteria import by_kind, fewest_faults
from abbina.pairing.deadlock import some_round
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound
from abbina.pairing.places import NOBODY, Places, how_many, members
from abbina.pairing.upfloaters.choice import Need, choose_upfloaters
from abbina.pairing.upfloaters.rules import MatchField


class FilledBracket(NamedTuple):
    """A step: one scoregroup, the upfloaters that it took in, and their pairs."""

    need: Need
    upfloaters: Places
    pairs: list[Pair]  # the smaller number first, in the order of the identifier
    edges: Edges

    @property
    def residents(self) -> Places:
        return self.need.residents

    @property
    def unpaired(self) -> Places:
        return self.need.residents | self.need.below

    @property
    def members(self) -> Places:
        return self.need.residents | self.upfloaters


def bye_order(card: Card) -> tuple[int, int, int]:
    """The lowest score, then the most matches played, then the largest number (3.4)."""
    return card.score, -len(card.opponents), -card.tpn


def steps(field: MatchField) -> Iterator[FilledBracket]:
    unpaired = some_round(field, field.edges)
    field.give_bye(unpaired, bye_order)
    for index, group in enumerate(field.by_score):
        if residents := group & unpaired.alive:
            lower = [each & unpaired.alive for each in field.by_score[index + 1 :]]
            need = Need(residents, lower[0] if lower else NOBODY, [*filter(None, lower)])
            yield (step := filled(field, need, unpaired))
            unpaired.remove(step.members)


def filled(field: MatchField, need: Need, unpaired: Matching) -> FilledBracket:
    """The upfloaters (3.5), and then the first pairing that is best on the other criteria (3.6)."""
    upfloaters = choose_upfloaters(field, need, unpaired)
    kinds = by_kind(field.seats(need.residents, upfloaters))
    faults = [[field.criteria.of_pair(a, b) for b in kinds] for a in kinds]
    optima = fewest_faults(unpaired.edges, list(kinds.values()), faults)
    assert optima, "the upfloaters were chosen so that the bracket can be paired"
    return FilledBracket(need, upfloaters, first_identifier(optima), field.edges)


def first_identifier(optima: Optima) -> list[Pair]:
    """The first of these pairings: all the top members are settled before any opponent (3.6)."""
    bracket = optima.unpaired
    tops = optima.first_set(members(bracket), bracket, how_many(bracket) // 2)
    return [(top, optima.take(top)) for top in members(tops)]


def round_of(field: MatchField, made: Iterable[FilledBracket]) -> FinishedRound:
    return field.finish((pair for step in made for pair in step.pairs), field.colour_rules)


ENGINE = Engine(MatchField, steps, round_of)  # type: ignore[arg-type]
pair = ENGINE.pair
