"""The Dutch system, FIDE Handbook C.04.3, in force from 1 February 2026."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from abbina.matching.maximum import Matching
from abbina.matching.optima import cut
from abbina.pairing import colours
from abbina.pairing.brackets import Bracket, PairedBracket, Search, from_the_top
from abbina.pairing.cards import DOWN, LEVEL, PAID, UNPAID, Card
from abbina.pairing.criteria import Seat, Seats
from abbina.pairing.deadlock import some_round
from abbina.pairing.dutch.criteria import CRITERIA
from abbina.pairing.dutch.order import first_candidate
from abbina.pairing.engine import Engine
from abbina.pairing.field import FinishedRound, PairingField
from abbina.pairing.narrowing import OpenPairs
from abbina.pairing.places import (
    NOBODY,
    Place,
    Places,
    all_but,
    has,
    highest,
    how_many,
    just,
)

COLOUR_RULES = colours.rules_of_article("5.2", *colours.BY_PREFERENCE, colours.BY_THE_DRAW)

# 1.4.3: the pairing bye, and any unplayed round that paid more than a loss, is a downfloat.
_FLOATS = str.maketrans({PAID: DOWN, UNPAID: "-", LEVEL: "-"})


def floats(card: Card, meaning: Mapping[int, str] = _FLOATS) -> str:
    """The floats of the last round and of the one before (1.4)."""
    return card.moves[:-3:-1].translate(meaning).ljust(2, "-")


def compatible(field: PairingField) -> dict[Place, Places]:
    """Who may meet whom (C1-C3). Colours don't bind the last round's topscorers (1.8)."""
    most = (field.number - 1) * field.all_cards.win
    topscorers = field.those(lambda card: 2 * card.score > most) if field.is_last_round else NOBODY
    return field.compatible(colours_bind=all_but(topscorers))


def steps(field: PairingField) -> Iterator[PairedBracket]:
    """Each bracket with its pairs, from the highest score down (1.9.2), always within C4."""
    unpaired = _legal_round(field)
    open_pairs = OpenPairs(unpaired.edges)

    def best(bracket: Bracket, bye_at_stake: bool) -> PairedBracket:
        seated = seats(field, bracket, floats, bye_at_stake)
        search = Search(bracket, unpaired, seated, CRITERIA, open_pairs=open_pairs)
        return search.best(first_candidate)

    def pair_bracket(bracket: Bracket) -> PairedBracket:
        # C9 holds only where a single player floats, and that player ends up with the bye.
        holds_the_bye = field.bye is not None and has(bracket.players, unpaired.mate[field.bye])
        if holds_the_bye and how_many(bracket.players) % 2:
            step = best(bracket, True)
            if how_many(step.floaters) == 1:
                return step
        return best(bracket, False)

    return from_the_top(field.scoregroups(), unpaired, pair_bracket)


def _legal_round(field: PairingField) -> Matching:
    """A round that meets C1-C3, with the bye open only to the lowest score possible (C5)."""
    edges = compatible(field)
    unpaired = some_round(field, edges)
    if field.bye is not None:
        last = unpaired.first_partner(field.bye, field.everyone, highest)
        assert last is not None
        cut(edges, (just(field.bye), field.those(lambda c: c.score > field.cards[last].score)))
    return unpaired


def seats(
    field: PairingField, bracket: Bracket, floats: Callable[[Card], str], bye_at_stake: bool = False
) -> Seats:
    score = field.cards[highest(bracket.residents)].score

    def seat(place: Place) -> Seat:
        card = field.cards[place]
        return Seat(card.preference, card.score - score, floats(card), card.unplayed * bye_at_stake)

    return Seats(bracket.players, seat)


def round_of(field: PairingField, made: Iterable[PairedBracket]) -> FinishedRound:
    return field.finish((pair for step in made for pair in step.pairs), COLOUR_RULES)


ENGINE = Engine(PairingField, steps, round_of)
pair = ENGINE.pair
