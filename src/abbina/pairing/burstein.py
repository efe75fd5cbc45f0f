"""The Burstein system, FIDE Handbook C.04.4.2, in force from 1 February 2026."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from abbina.matching.optima import Optima
from abbina.model import Result, Tournament
from abbina.pairing import colours
from abbina.pairing.brackets import (
    Bracket,
    Candidate,
    PairedBracket,
    Search,
    from_the_top,
)
from abbina.pairing.cards import PAID, UNPAID, Card, Cards, Preference
from abbina.pairing.criteria import (
    Criteria,
    Criterion,
    Seat,
    Seats,
    colour_denied,
    preferences,
    scores,
)
from abbina.pairing.deadlock import some_round
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.narrowing import OpenPairs
from abbina.pairing.places import Place, Places, highest, members
from abbina.pairing.systems import ForcedPair, Pairing

# C1-C3 decide who is compatible, with no exception for the last round; C4 binds every bracket.
CRITERIA = Criteria(
    Criterion("C5", "2.3.1", floater=lambda seat: 1),
    Criterion("C6", "2.3.2", floater=lambda seat: seat.gap),
    Criterion("C7", "2.3.3", next_floater=lambda seat: 1),  # C5 in the next bracket
    Criterion("C7", "2.3.3", next_floater=lambda seat: seat.gap + 1),  # and C6 there
    Criterion("C8", "2.3.4", pair=colour_denied),
    stages={"C5": scores, "C8": preferences},
)

COLOUR_RULES = colours.rules_of_article("5.2", colours.BY_THE_DRAW, *colours.BY_PREFERENCE)


class Index(NamedTuple):
    """What ranks a player (1.7.1), in card units; the second is in units squared."""

    buchholz: int
    sonneborn_berger: int


def pair(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> Pairing:
    if is_seeding(tournament):
        from abbina.pairing import dutch

        return dutch.pair(tournament, forced)
    return ENGINE.pair(tournament, forced)


def is_seeding(tournament: Tournament) -> bool:
    """Whether the next round is one of the first, which the Dutch system pairs (1.6)."""
    return tournament.next_round <= seeding_rounds(tournament)


def seeding_rounds(tournament: Tournament) -> int:
    return min(4, (tournament.planned_rounds or 0) // 2)


def field_of(tournament: Tournament, forced: Sequence[ForcedPair] = ()) -> PairingField:
    """The field, with the ranking of 1.8, in which the score plays no part."""
    cards = Cards(tournament)
    keys = {
        player: (-index.buchholz, -index.sonneborn_berger, cards[player].tpn)
        for player, index in indices(tournament, cards).items()
    }
    return PairingField(
        tournament,
        forced,
        cards=cards,
        order=lambda card: (-card.score, keys[card.id]),
        rank=lambda card: keys[card.id],
    )


def indices(tournament: Tournament, cards: Cards) -> dict[int, Index]:
    """Each player's index, on real points. An unplayed round is a game against oneself (1.7)."""
    seen = {player: card.points for player, card in cards.items()}
    draw = cards.units(tournament.scoring.draw)
    for card in cards.values():
        for number in _rounds_since_withdrawal(tournament, card):
            seen[card.id] += draw - card.paid[number - 1]
    result = {}
    for card in cards.values():
        opponents = iter(card.opponents)
        buchholz = sonneborn_berger = 0
        for move, paid in zip(card.moves, card.paid, strict=True):
            score = card.points if move in (PAID, UNPAID) else seen[next(opponents)]
            buchholz += score
            sonneborn_berger += paid * score
        result[card.id] = Index(buchholz, sonneborn_berger)
    return result


def _rounds_since_withdrawal(tournament: Tournament, card: Card) -> Iterator[int]:
    """The zero-point byes that run unbroken up to the round being paired (1.7.2)."""
    away = Result.ZERO_BYE, Result.ABSENT
    if tournament.booked.get(tournament.next_round, {}).get(card.id) in away:
        for number in range(len(tournament.rounds), 0, -1):
            if tournament.round(number).entry(card.id).result not in away:
                return
            yield number


def bye_order(field: PairingField, card: Card) -> tuple[object, ...]:
    """A claim to the bye: the lowest score, then the most games, then the lowest rank (3.1)."""
    return card.score, card.unplayed, [-part for part in field.rank(card)]


def ranked(field: PairingField, players: Places) -> list[Place]:
    """These players in the order of 1.8."""
    return sorted(members(players), key=lambda place: field.rank(field.cards[place]))


def steps(field: PairingField) -> Iterator[PairedBracket]:
    """Each bracket with its pairs, from the highest score down, once the bye is given (3.2)."""
    unpaired = some_round(field, field.compatible())
    field.give_bye(unpaired, partial(bye_order, field))
    first, open_pairs = partial(_first_against_last, field), OpenPairs(unpaired.edges)

    def pair_bracket(bracket: Bracket) -> PairedBracket:
        seats = _seats(field, bracket)
        return Search(bracket, unpaired, seats, CRITERIA, open_pairs=open_pairs).best(first)

    return from_the_top(field.scoregroups(), unpaired, pair_bracket)


def _seats(field: PairingField, bracket: Bracket) -> Seats:
    score = field.cards[highest(bracket.residents)].score

    def seat(place: Place) -> Seat:
        card = field.cards[place]
        return Seat(Preference(card.preference.colour), card.score - score)

    return Seats(bracket.players, seat)


def _first_against_last(field: PairingField, optima: Optima, bracket: Bracket) -> Candidate:
    """The candidate in which each in turn takes the lowest-ranked opponent possible (4)."""
    players = bracket.players & optima.unpaired
    listed = ranked(field, players)
    turn = {place: number for number, place in enumerate(listed)}

    def last(places: Places) -> Place:
        # The residents already stand in order of rank; incoming floaters fall among them.
        return max([highest(places), *members(places & bracket.moved_down)], key=turn.__getitem__)

    able = (place for place in listed if optima.allows(place, players))
    return Candidate([(place, optima.take(place, players, last)) for place in able])


def round_of(field: PairingField, made: Iterable[PairedBracket]) -> FinishedRound:
    return field.finish((pair for step in made for pair in step.pairs), COLOUR_RULES)


ENGINE = Engine(field_of, steps, round_of)
