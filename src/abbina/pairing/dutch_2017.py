"""The Dutch system as it stood from 2017 until 31 January 2026.

The order of candidates, the colours and the colour criteria are those of today's edition.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from abbina.model import Result, Tournament
from abbina.pairing import colours, dutch
from abbina.pairing.brackets import Bracket, PairedBracket, Search
from abbina.pairing.cards import DOWN, LEVEL, PAID, UNPAID, Card, Cards
from abbina.pairing.criteria import (
    Criteria,
    Criterion,
    colour_denied,
    past_floats,
    preferences,
    scores,
)
from abbina.pairing.deadlock import some_round
from abbina.pairing.dutch import criteria as today
from abbina.pairing.dutch.criteria import LAST_ROUND, ROUND_BEFORE
from abbina.pairing.dutch.order import first_candidate
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.places import NOBODY, members
from abbina.pairing.systems import ForcedPair

COLOUR_RULES = colours.rules_of_article("E", *dutch.COLOUR_RULES)

# A.4: every round not played is a downfloat, whatever it paid.
_FLOATS = str.maketrans({PAID: DOWN, UNPAID: DOWN, LEVEL: "-"})


@cache
def criteria(point: int) -> Criteria:
    """The criteria C.5 to C.19. A floater counts as meeting a point below the bracket (A.8)."""

    def down_again(name: str, when: int, size: Callable[[int], int]) -> Criterion:
        return Criterion(
            name,
            name,
            pair=lambda a, b: size(a.gap - b.gap) * (a.floats[when] == DOWN),
            floater=lambda seat: size(seat.gap + point) * (seat.floats[when] == DOWN),
        )

    return Criteria(
        Criterion("C.5", "C.5", floater=lambda seat: 1),
        Criterion("C.6", "C.6", lambda a, b: a.gap - b.gap, lambda seat: seat.gap + point),
        Criterion("C.7", "C.7", next_floater=lambda seat: 1),
        Criterion("C.7", "C.7", next_floater=lambda seat: seat.gap + 1),
        Criterion("C.8", "C.8", pair=today.difference_beyond_two),
        Criterion("C.9", "C.9", pair=today.third_colour_running),
        Criterion("C.10", "C.10", pair=colour_denied),
        Criterion("C.11", "C.11", pair=today.strong_colour_denied),
        down_again("C.12", LAST_ROUND, bool),
        Criterion("C.13", "C.13", pair=today.opponent_up_again(LAST_ROUND)),
        down_again("C.14", ROUND_BEFORE, bool),
        Criterion("C.15", "C.15", pair=today.opponent_up_again(ROUND_BEFORE)),
        down_again("C.16", LAST_ROUND, int),
        Criterion("C.17", "C.17", pair=today.gap_of_up_again(LAST_ROUND)),
        down_again("C.18", ROUND_BEFORE, int),
        Criterion("C.19", "C.19", pair=today.gap_of_up_again(ROUND_BEFORE)),
        stages={"C.5": scores, "C.8": preferences, "C.12": past_floats},
    )


def cards_of(tournament: Tournament) -> Cards:
    """The cards, on which only a pairing bye or a forfeit win bars the bye (C.2)."""
    barred = {
        player
        for round_ in tournament.rounds
        for player, entry in round_.entries.items()
        if entry.result in (Result.PAIRING_BYE, Result.FORFEIT_WIN)
    }
    cards = Cards(tournament)
    for card in cards.values():
        card.may_have_bye = card.id not in barred
    return cards


def field_of(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> PairingField:
    return PairingField(tournament, forced, cards=cards_of(tournament))


def floats(card: Card) -> str:
    return dutch.floats(card, _FLOATS)


def steps(field: PairingField) -> Iterator[PairedBracket]:
    """Each bracket with its pairs. It is first paired with no thought for the end (A.9)."""
    unpaired, rules = some_round(field, dutch.compatible(field)), criteria(field.all_cards.point)

    def best(bracket: Bracket, completion: bool) -> PairedBracket:
        seats = dutch.seats(field, bracket, floats)
        return Search(bracket, unpaired, seats, rules, completion=completion).best(first_candidate)

    def floaters_scores(step: PairedBracket) -> list[int]:
        return [field.cards[place].score for place in members(step.floaters)]

    groups, floaters = field.scoregroups(), NOBODY
    while groups:
        residents, *groups = groups
        bracket = Bracket(floaters, residents, groups[0] if groups else NOBODY)
        step = best(bracket, completion=not groups)
        if len(groups) == 1:  # C.7 looks at the last bracket, whose floater needs the bye (C.2)
            completing = best(bracket, completion=True)
            if floaters_scores(completing) == floaters_scores(step):
                step = completing
        if not unpaired.without(step.paired).perfect:
            # The penultimate pairing bracket (C.4); all below it collapses into the last one.
            step, groups = best(Bracket(floaters, residents), completion=True), [sum(groups)]
        yield replace(step, looks_to_the_end=len(groups) <= 1)
        floaters = step.floaters
        unpaired.remove(step.paired)


def round_of(field: PairingField, made: Iterable[PairedBracket]) -> FinishedRound:
    return field.finish((pair for step in made for pair in step.pairs), COLOUR_RULES)


ENGINE = Engine(field_of, steps, round_of)
pair = ENGINE.pair


class Edition(NamedTuple):
    """How one edition of the Dutch rules reads the rounds so far."""

    cards: Callable[[Tournament], Cards]
    floats: Callable[[Card], str]


TODAY = Edition(Cards, dutch.floats)
EDITIONS = {"dutch": TODAY, "dutch-2017": Edition(cards_of, floats)}
