"""Pairing cards and tie-breaks read a ledger, whoever its competitors are."""

from dataclasses import dataclass
from fractions import Fraction

from abbina import Colour, Game, Result, Round, Scoring, Tournament
from abbina.model.ledger import Ledger
from abbina.pairing.cards import Cards
from abbina.standings.codes import parse_order
from abbina.standings.ranking import sort_into_places
from abbina.standings.settings import settings_of
from abbina.standings.sheet import Sheet


@dataclass(frozen=True)
class Club:
    id: int
    number: int
    rating = strength = None


CLUBS = [Club(10 * number, number) for number in range(1, 6)]
WON, DRAWN = (Result.WIN, Result.LOSS), (Result.DRAW, Result.DRAW)
MATCHES = [
    Round((Game(10, 30, *WON), Game(40, 20, *DRAWN)), {50: Result.PAIRING_BYE}),
    Round((Game(50, 10, *DRAWN), Game(20, 30, *WON)), {40: Result.PAIRING_BYE}),
]
MATCH_POINTS = Ledger(CLUBS, MATCHES, Scoring(Fraction(2), Fraction(1)))


def places(ledger, codes):
    sheet = Sheet(ledger, settings_of(Tournament()))
    measures, groups = sort_into_places(sheet, parse_order(codes), list(ledger.competitors))
    tallies, unit, _ = measures[-1]
    return [[(club, tallies[club].value / unit) for club in group.players] for group in groups]


def test_clubs_have_pairing_cards():
    cards = Cards(Tournament(), MATCH_POINTS)
    assert [cards.in_points(card.score) for card in cards.values()] == [3, 3, 0, 3, 3]
    assert cards[10].player is CLUBS[0]
    assert (cards[10].opponents, cards[10].colours) == ([30, 50], "WB")
    assert cards[30].preference.colour is Colour.WHITE
    assert [card.may_have_bye for card in cards.values()] == [True, True, True, False, False]


def test_clubs_have_tie_breaks():
    # A bye counts as a dummy, which can score no more than a draw in every round (16.4).
    assert places(MATCH_POINTS, "PTS,BH") == [[(40, 5), (50, 5)], [(10, 3), (20, 3)], [(30, 6)]]


def test_the_same_matches_give_a_ledger_of_game_points():
    boards_won = {1: {10: 3.5, 30: 0.5}, 2: {20: 2.5, 30: 1.5}}
    points = {n: {c: Fraction(won) for c, won in row.items()} for n, row in boards_won.items()}
    ledger = Ledger(CLUBS, MATCHES, Scoring(Fraction(4), Fraction(2)), points=points)
    assert places(ledger, "PTS") == [[(40, 6), (50, 6)], [(10, 5.5)], [(20, 4.5)], [(30, 2)]]
