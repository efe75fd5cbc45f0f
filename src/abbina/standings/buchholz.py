"""Tie-breaks from the opponents' scores (8 and 9.1), with the rules for unplayed rounds (16)."""

from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import count
from typing import NamedTuple

from abbina.model import Entry, Result
from abbina.model.rounds import AT_THE_BOARD
from abbina.rating.elo import rounded
from abbina.standings.codes import Tiebreak
from abbina.standings.sheet import VOLUNTARY, Measure, Sheet, Tally, of_opponents


class Counting(NamedTuple):
    """The choices that change what an opponent is worth."""

    fore: bool  # the pairings of the final round count as draws (8.3)
    forfeits_played: bool  # 15.2, and the modifier /P
    capped: bool  # a dummy's score has a ceiling: new in 2026 (16.4)


class Opposition:
    """What each round's opponent, real or dummy, is worth to each player."""

    def __init__(self, sheet: Sheet, counting: Counting) -> None:
        self.sheet, self.counting = sheet, counting
        self.cards: Mapping[int, Sequence[Entry]] = sheet.cards
        self.gains: Mapping[int, Sequence[int]] = sheet.gains
        if counting.fore:
            self._draw_final_round()
        self.scores = {p: sum(g) + sheet.bonuses.get(p, 0) for p, g in self.gains.items()}
        self.adjusted = {player: self._adjusted(player) for player in self.cards}

    def _draw_final_round(self) -> None:
        cards, gains = dict(self.cards), dict(self.gains)
        for player, (*earlier, last) in self.cards.items():
            if last.opponent is not None:
                cards[player] = [*earlier, last._replace(result=Result.DRAW)]
                gains[player] = [*gains[player][:-1], self.sheet.draw]
        self.cards, self.gains = cards, gains

    def counted_as_draws(self, player: int) -> list[int]:
        """Requested byes and absences with only voluntary unplayed rounds after them (16.2.5)."""
        indexes, card = [], self.cards[player]
        for index in reversed(range(0 if self.sheet.fixed_schedule else len(card))):
            if card[index].result not in VOLUNTARY:
                break
            if card[index].opponent is None:
                indexes.append(index)
        return indexes[::-1]

    def _adjusted(self, player: int) -> int:
        """The score that this player's opponents use (16.3)."""
        gains, draw = self.gains[player], self.sheet.draw
        return sum(gains) + sum([draw - gains[index] for index in self.counted_as_draws(player)])

    def is_game(self, entry: Entry) -> bool:
        return entry.played or (self.counting.forfeits_played and entry.opponent is not None)

    def ceiling(self, entry: Entry) -> int | None:
        """The most that the dummy of an unplayed round may score (16.4.1 and 16.4.2)."""
        if not self.counting.capped:
            return None
        if entry.opponent is None:
            return self.sheet.draw * self.sheet.rounds
        return self.adjusted[entry.opponent]

    def _unplayed(self, player: int, entry: Entry) -> int | None:
        if entry.opponent is not None and self.is_game(entry):
            return self.adjusted[entry.opponent]
        if self.sheet.fixed_schedule:
            return None
        ceiling = self.ceiling(entry)
        return self.scores[player] if ceiling is None else min(self.scores[player], ceiling)

    @cached_property
    def opponent_scores(self) -> Mapping[int, Sequence[int | None]]:
        """For each player and round. None is the free round of a fixed schedule."""
        adjusted = self.adjusted
        return {
            player: [
                adjusted[entry.opponent]
                if entry.result in AT_THE_BOARD and entry.opponent is not None
                else self._unplayed(player, entry)
                for entry in card
            ]
            for player, card in self.cards.items()
        }

    @cached_property
    def voluntary(self) -> Mapping[int, Sequence[int]]:
        """The indexes of each player's voluntary unplayed rounds."""
        return {
            player: [i for i, e in enumerate(card) if e.result in VOLUNTARY and not self.is_game(e)]
            for player, card in self.cards.items()
        }

    def cut(self, player: int, amounts: Sequence[int | None], tiebreak: Tiebreak) -> list[int]:
        """The rounds that the modifiers take away (14), voluntary unplayed ones first (16.5)."""
        rounds = zip(self.opponent_scores[player], amounts, count())
        elements = sorted([(s, amount or 0, index) for s, amount, index in rounds if s is not None])
        voluntary = self.voluntary[player]
        cut = []
        for _ in range(min(tiebreak.low_cuts, len(elements))):
            least = elements[0]
            if voluntary and (candidates := [e for e in elements if e[2] in voluntary]):
                cheapest = min(candidates, key=lambda element: element[1])
                least = cheapest if cheapest[1] >= least[1] else least
            elements.remove(least)
            cut.append(least[2])
        if tiebreak.high_cuts:
            cut += [index for _, _, index in elements[::-1][: tiebreak.high_cuts]]
        return cut


def opposition_for(sheet: Sheet, tiebreak: Tiebreak) -> Opposition:
    counting = Counting(
        fore=tiebreak.fore and sheet.complete and sheet.rounds > 0,
        forfeits_played=tiebreak.forfeits_played or sheet.fixed_schedule,
        capped=(tiebreak.edition or sheet.settings.edition) >= 2026,
    )
    return sheet.remembered(counting, lambda: Opposition(sheet, counting))


def _total(
    opposition: Opposition, player: int, amounts: Sequence[int | None], tiebreak: Tiebreak
) -> Tally:
    total = sum(filter(None, amounts))
    if not tiebreak.low_cuts:
        return Tally(total, amounts)
    cut = opposition.cut(player, amounts, tiebreak)
    return Tally(total - sum([amounts[index] or 0 for index in cut]), amounts, cut)


def buchholz(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """8.1, and Fore Buchholz (8.3)."""
    opposition = opposition_for(sheet, tiebreak)
    scores = opposition.opponent_scores
    return Measure({p: _total(opposition, p, scores[p], tiebreak) for p in scores}, sheet.unit)


def sonneborn_berger(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """9.1, and its extensions for teams (13.2)."""
    opposition, taken = opposition_for(sheet, tiebreak), sheet.taken_in(tiebreak)
    tallies = {}
    for player, scores in opposition.opponent_scores.items():
        rounds = zip(scores, taken.gains[player], strict=True)
        products = [None if score is None else score * gain for score, gain in rounds]
        tallies[player] = _total(opposition, player, products, tiebreak)
    return Measure(tallies, sheet.unit * taken.unit)


def average_buchholz(sheet: Sheet, tiebreak: Tiebreak) -> Measure:
    """8.2. C.07 names no rounding; these are the decimals that FIDE's checker keeps."""
    unit = 10 ** (2 + sum(sheet.rounds > most for most in (8, 26, 72)))
    values = {player: tally.value for player, tally in buchholz(sheet, tiebreak).tallies.items()}
    tallies = {}
    for player, amounts in of_opponents(sheet, values).items():
        met = [amount for amount in amounts if amount is not None]
        value = rounded(sum(met) * unit, len(met) * sheet.unit) if met else None
        tallies[player] = Tally(value, amounts)
    return Measure(tallies, unit, sheet.unit)
