"""Tie-breaks from a player's own results (article 7), and Koya (9.2)."""

from collections.abc import Callable
from fractions import Fraction
from itertools import accumulate

from abbina.model import Colour, Entry
from abbina.model.rounds import WINS
from abbina.standings.codes import Tiebreak
from abbina.standings.sheet import VOLUNTARY, Measure, Sheet, Tally

_BLACK = Colour.BLACK  # looking it up in the enumeration for every game is slow


def _summed(sheet: Sheet, amount: Callable[[Entry, int], int | None], unit: int = 1) -> Measure:
    """The sum of what `amount` makes of each round's entry and points."""
    tallies = {}
    for player, card in sheet.cards.items():
        amounts = list(map(amount, card, sheet.gains[player]))
        tallies[player] = Tally(sum(filter(None, amounts)), amounts)
    return Measure(tallies, unit)


def points(sheet: Sheet, _: Tiebreak) -> Measure:
    return Measure({p: Tally(sheet.scores[p], g) for p, g in sheet.gains.items()}, sheet.unit)


def wins(sheet: Sheet, _: Tiebreak) -> Measure:
    """7.1: rounds that paid as much as a win, played or not."""
    win = sheet.win
    return _summed(sheet, lambda entry, gain: gain >= win or entry.result in WINS)


def games_won(sheet: Sheet, _: Tiebreak) -> Measure:
    """7.2"""
    return _summed(sheet, lambda entry, _: entry.result in WINS)


def games_with_black(sheet: Sheet, _: Tiebreak) -> Measure:
    """7.3"""
    return _summed(sheet, lambda entry, _: entry.colour is _BLACK and entry.played)


def wins_with_black(sheet: Sheet, _: Tiebreak) -> Measure:
    """7.4"""
    return _summed(sheet, lambda entry, _: entry.colour is _BLACK and entry.result in WINS)


def progressive(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """7.5. A cut takes away the running score of the earliest round."""
    cut = range(min(tiebreak.low_cuts, sheet.rounds))
    running = {player: list(accumulate(gains)) for player, gains in sheet.gains.items()}
    return Measure({p: Tally(sum(r[len(cut) :]), r, cut) for p, r in running.items()}, sheet.unit)


def rounds_elected(sheet: Sheet, _: Tiebreak) -> Measure:
    """7.6"""
    return _summed(sheet, lambda entry, _: entry.result not in VOLUNTARY)


def standard_points(sheet: Sheet, _: Tiebreak) -> Measure:
    """7.7, as FIDE's checker reads it: 1, ½ or 0 for more than, as much as or less than a draw."""
    return _summed(sheet, lambda _, gain: (gain > sheet.draw) + (gain >= sheet.draw), unit=2)


def pairing_number(sheet: Sheet, _: Tiebreak) -> Measure:
    """7.8"""
    return Measure({id: Tally(player.number) for id, player in sheet.competitors.items()})


def koya_threshold(sheet: Sheet, tiebreak: Tiebreak) -> Fraction:
    """Half the highest possible score, moved by any limit modifier (14.5)."""
    games = sheet.rounds
    if sheet.fixed_schedule:
        cards = sheet.cards.values()
        games = max((sum(e.opponent is not None for e in card) for card in cards), default=0)
    share = Fraction(tiebreak.koya_percent, 100)
    return share * games * sheet.points(sheet.win) + Fraction(tiebreak.koya_shift, 2)


def koya(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """9.2"""
    threshold = koya_threshold(sheet, tiebreak) * sheet.unit
    strong = {player for player, score in sheet.scores.items() if score >= threshold}
    return _summed(sheet, lambda e, gain: gain if e.opponent in strong else None, sheet.unit)
