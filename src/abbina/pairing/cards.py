"""Each player's card: all that a pairing may know about them, worked out from the rounds so far.

Points on a card are whole numbers of the smallest part of a point that the event uses.
"""

from collections.abc import Container, Mapping, Sequence
from dataclasses import dataclass, field
from enum import IntEnum
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from abbina.model import Colour, Result, Round, Tournament
from abbina.model.ledger import Competitor, Ledger
from abbina.model.rounds import AT_THE_BOARD
from abbina.pairing.acceleration import in_round, virtual_points

# A round on a card: a game against a lower, a higher or the same score; or no game, paid more
# than a loss or not. Each system says which of these are floats.
DOWN, UP, LEVEL, PAID, UNPAID = "D", "U", "=", "+", "-"


class Strength(IntEnum):
    NONE = 0
    MILD = 1
    STRONG = 2
    ABSOLUTE = 3


class Preference(NamedTuple):
    """The colour that a player is due, and how badly (C.04.3, 1.7)."""

    colour: Colour | None = None
    strength: Strength = Strength.NONE
    difference: int = 0  # how far Whites and Blacks are apart
    repeated: bool = False  # the last two games both had the other colour


def colour_balance(colours: str) -> int:
    """Whites less Blacks."""
    return 2 * colours.count(Colour.WHITE) - len(colours)


@lru_cache(maxsize=4096)
def preference_after(colours: str) -> Preference:
    """The preference after games with these colours, such as "WBB"."""
    if not colours:
        return Preference()
    balance = colour_balance(colours)
    evening = Colour.BLACK if balance > 0 else Colour.WHITE
    alternating = Colour(colours[-1]).other
    twice = colours[-2:-1] == colours[-1]
    if abs(balance) > 1:
        return Preference(
            evening, Strength.ABSOLUTE, abs(balance), twice and evening is alternating
        )
    if twice:
        return Preference(alternating, Strength.ABSOLUTE, abs(balance), True)
    if balance:
        return Preference(evening, Strength.STRONG, 1)
    return Preference(alternating, Strength.MILD)


@dataclass(slots=True, eq=False, repr=False)
class Card:
    """What the pairing rules know of one competitor."""

    player: Competitor
    ledger: Ledger
    id: int
    tpn: int  # the place in the initial order, from 1
    turn: int = 0  # the same, among those who have been or are now being paired (for colours)
    points: int = 0
    score: int = 0  # for pairing: points and this round's virtual points
    colours: str = ""  # of the games played (C.04.2, 3.4)
    preference: Preference = Preference()  # noqa: RUF009 (immutable)
    opponents: list[int] = field(default_factory=list)  # met at the board (C.04.2, 3.5)
    moves: str = ""  # for each round: DOWN, UP, LEVEL, PAID or UNPAID
    may_have_bye: bool = True  # C.04.1, article 4
    paired_without_playing: bool = False  # in some round: a forfeit, or the pairing bye

    @property
    def rank(self) -> tuple[int, int]:
        """Sorts the higher-ranked player first: by score, then by pairing number."""
        return -self.score, self.tpn

    @property
    def paid(self) -> Sequence[int]:
        """Each round's points, without bonuses."""
        return self.ledger.gains[self.id]

    @property
    def unplayed(self) -> int:
        return len(self.moves) - len(self.colours)


class Cards(dict[int, Card]):
    """Everyone's card before the next round, by player id, in the initial order."""

    def __init__(self, tournament: Tournament, ledger: Ledger | None = None) -> None:
        """The event gives only the acceleration and the absences, if `ledger` isn't its own."""
        ledger, acceleration = ledger or tournament.ledger, virtual_points(tournament)
        entered = enumerate(ledger.competitors.items(), 1)
        cards = {id: Card(competitor, ledger, id, tpn) for tpn, (id, competitor) in entered}
        super().__init__(cards)
        self.units, self.point = ledger.units, ledger.point  # `point` is one point, in card units
        self.win = ledger.win

        def scores_before(number: int) -> dict[int, int]:
            return ledger.before(number, in_round(acceleration, number))

        for number, round_ in enumerate(ledger.rounds, 1):
            colourless = round_.colourless if tournament.format.games > 1 else ()
            _record_games(cards, round_, scores_before(number), colourless)
            _record_unplayed(cards, ledger, number)
        next_round = len(ledger.rounds) + 1
        points, scores, turn = ledger.after[-1], scores_before(next_round), 0
        out = tournament.booked.get(next_round, {})
        for player, card in cards.items():
            card.points, card.score = points[player], scores[player]
            card.preference = preference_after(card.colours)
            paired_now = player not in out or out[player] is Result.PAIRING_BYE
            if paired_now or card.opponents or card.paired_without_playing:
                card.turn = turn = turn + 1

    def in_points(self, units: int) -> Fraction:
        return Fraction(units, self.point)


def _record_games(
    cards: Mapping[int, Card], round_: Round, scores: Mapping[int, int], colourless: Container[int]
) -> None:
    for game in round_.games:
        white, black = cards[game.white], cards[game.black]
        if game.white_result in AT_THE_BOARD:
            if white.id not in colourless:  # a match of two games, each forfeited by one
                white.colours += "W"
                black.colours += "B"
            white.opponents.append(black.id)
            black.opponents.append(white.id)
            gap = scores[white.id] - scores[black.id]
            white.moves += DOWN if gap > 0 else UP if gap else LEVEL
            black.moves += UP if gap > 0 else DOWN if gap else LEVEL
        else:
            white.paired_without_playing = black.paired_without_playing = True


def _record_unplayed(cards: Mapping[int, Card], ledger: Ledger, number: int) -> None:
    byes, paid = ledger.rounds[number - 1].byes, ledger.paid[number - 1]
    for card in [card for card in cards.values() if len(card.moves) < number]:
        had_bye = byes.get(card.id) is Result.PAIRING_BYE
        card.paired_without_playing |= had_bye
        card.moves += PAID if had_bye or paid[card.id] > ledger.loss else UNPAID
        if had_bye or paid[card.id] >= ledger.win:
            card.may_have_bye = False
