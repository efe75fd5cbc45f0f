"""The results as the tie-breaks read them. Points are whole numbers of a small unit, for speed."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from abbina.model import Entry, Result, Tournament
from abbina.model.rounds import AT_THE_BOARD, UNFINISHED
from abbina.model.totals import Totals
from abbina.standings.settings import Settings

# Voluntary unplayed rounds (16.1.2). A round robin's free round is a zero-point bye in a TRF.
VOLUNTARY = frozenset(
    {Result.HALF_BYE, Result.ZERO_BYE, Result.ABSENT, Result.REST, Result.FORFEIT_LOSS}
)
COMPLETED = AT_THE_BOARD - UNFINISHED
WINS = frozenset({Result.WIN, Result.UNRATED_WIN})
DRAWS = frozenset({Result.DRAW, Result.UNRATED_DRAW})

T = TypeVar("T")


class Tally(NamedTuple):
    """One player's value, with what each round gave (None: nothing) and which were cut."""

    value: int | None
    amounts: Sequence[int | None] = ()
    cut: Sequence[int] = ()  # indexes into `amounts`


class Measure(NamedTuple):
    """One tie-break for every player. A value or an amount is its number over its unit."""

    tallies: Mapping[int, Tally]
    unit: int = 1
    amount_unit: int | None = None  # where it isn't `unit`


class Sheet:
    """Every player's card, and what each round paid."""

    def __init__(
        self,
        tournament: Tournament,
        settings: Settings,
        after: int,
        annulled: frozenset[int],
    ) -> None:
        self.whole_event = tournament
        self.tournament = replace(tournament, rounds=tournament.rounds[:after])
        self.settings = settings
        self.fixed_schedule = not tournament.format.swiss  # 15.2, not 16
        self.complete = after >= (tournament.total_rounds or len(tournament.rounds))
        self.annulled = annulled  # players whose games count for nobody
        self.rounds = after

        self._totals = Totals(self.tournament, step=Fraction(1, 2))
        self.unit, self.units = self._totals.point, self._totals.units
        self.win, self.draw = map(self.units, (tournament.scoring.win, tournament.scoring.draw))

        self.cards = self._cards()
        self.gains = self._gains()
        self.bonuses = self._bonuses()
        self._memo: dict[Hashable, Any] = {}

    def points(self, units: int) -> Fraction:
        return Fraction(units, self.unit)

    @cached_property
    def scores(self) -> Mapping[int, int]:
        """Real points, bonuses and penalties included."""
        return {p: sum(gains) + self.bonuses.get(p, 0) for p, gains in self.gains.items()}

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Work that several tie-breaks share is done once."""
        if key not in self._memo:
            self._memo[key] = work_out()
        result: T = self._memo[key]
        return result

    def _cards(self) -> dict[int, list[Entry]]:
        rounds = [round_.entries for round_ in self.tournament.rounds]
        absent, rest = Entry(Result.ABSENT), Entry(Result.REST)
        cards = {
            player: [entries.get(player, absent) for entries in rounds]
            for player in self.tournament.by_id
        }
        if not self.annulled:
            return cards
        return {
            player: [rest if self.annulled & {player, e.opponent} else e for e in card]
            for player, card in cards.items()
        }

    def _gains(self) -> dict[int, list[int]]:
        players = self.cards
        columns = (map(paid.__getitem__, players) for paid in self._totals.paid)
        gains = {player: row for player, *row in zip(players, *columns, strict=True)}
        for leaver in self.annulled:
            gains[leaver] = [0] * len(gains[leaver])
            for index, entry in enumerate(self.tournament.card(leaver)):
                if entry.opponent is not None:
                    gains[entry.opponent][index] = 0
        return gains

    def _bonuses(self) -> dict[int, int]:
        if all(adjustment.result for adjustment in self.tournament.adjustments):
            return {}
        scores, paid = self._totals.after[-1], self._totals.paid
        return {p: scores[p] - sum(in_round[p] for in_round in paid) for p in self.cards}


def rounded(numerator: int, denominator: int) -> int:
    """To the nearest whole number, halves upward."""
    return (2 * numerator + denominator) // (2 * denominator)


def mean(amounts: Sequence[int | None], cut: Sequence[int] = ()) -> Tally:
    """The rounded mean of the amounts that are there and not cut."""
    kept = [a for index, a in enumerate(amounts) if a is not None and index not in cut]
    return Tally(rounded(sum(kept), len(kept)) if kept else None, amounts, cut)


def of_opponents(sheet: Sheet, values: Mapping[int, int | None]) -> dict[int, list[int | None]]:
    """For each player and round, the value of the opponent of a game completed at the board."""
    return {
        player: [
            values[opponent] if opponent is not None and result in COMPLETED else None
            for result, opponent, _ in card
        ]
        for player, card in sheet.cards.items()
    }
