"""The results as the tie-breaks read them. Points are whole numbers of a small unit, for speed."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, TypeVar

from abbina.model import Entry, Result
from abbina.model.ledger import Ledger
from abbina.model.matches import Match
from abbina.rating.elo import COMPLETED, rounded
from abbina.rating.periods import TiebreakRatings
from abbina.standings.codes import EXTENDED_SB, Tiebreak
from abbina.standings.settings import Settings

# Voluntary unplayed rounds (16.1.2). A round robin's free round is a zero-point bye in a TRF.
VOLUNTARY = frozenset(
    {Result.HALF_BYE, Result.ZERO_BYE, Result.ABSENT, Result.REST, Result.FORFEIT_LOSS}
)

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
    """A ledger with the choices that the tie-break rules leave to the event."""

    def __init__(
        self,
        ledger: Ledger,
        settings: Settings,
        *,
        fixed_schedule: bool = False,
        complete: bool = True,
        annulled: frozenset[int] = frozenset(),
        matches: Sequence[Match] = (),
        ratings: TiebreakRatings | None = None,
    ) -> None:
        self.ledger, self.settings = ledger, settings
        self.fixed_schedule = fixed_schedule  # article 15.2 applies, and not 16
        self.complete = complete  # the ledger ends with the event's last round
        self.annulled = annulled  # those whose games count for nobody
        self.matches = matches  # a knockout's, even those of later rounds than the ledger's
        self.ratings = ratings  # without them, each competitor has one rating
        self.competitors, self.rounds = ledger.competitors, len(ledger.rounds)
        self.unit, self.win, self.draw = ledger.point, ledger.win, ledger.draw
        self.cards, self.gains = self._counted() if annulled else (ledger.entries, ledger.gains)
        self.bonuses = {p: ledger.after[-1][p] - sum(row) for p, row in ledger.gains.items()}
        # Other views of an event of matches, by a tie-break's score or else by its name.
        self.others: Mapping[str, Sheet] = {}
        self.legs = 1  # how many of the ledger's rounds make one of the event's
        self._memo: dict[Hashable, Any] = {}

    def read_by(self, tiebreak: Tiebreak) -> "Sheet":
        """The sheet whose scores this tie-break uses."""
        return self.others.get(tiebreak.score or tiebreak.name, self)

    def taken_in(self, tiebreak: Tiebreak) -> "Sheet":
        """The sheet of the points taken from each opponent, which may be another (13.2)."""
        return self.others[tiebreak.name[2] + "P"] if tiebreak.name in EXTENDED_SB else self

    def points(self, units: int) -> Fraction:
        return Fraction(units, self.unit)

    @cached_property
    def scores(self) -> Mapping[int, int]:
        """Real points, bonuses and penalties included."""
        return {p: sum(gains) + self.bonuses[p] for p, gains in self.gains.items()}

    def remembered(self, key: Hashable, work_out: Callable[[], T]) -> T:
        """Work that several tie-breaks share is done once."""
        if key not in self._memo:
            self._memo[key] = work_out()
        result: T = self._memo[key]
        return result

    def _counted(self) -> tuple[Mapping[int, Sequence[Entry]], Mapping[int, Sequence[int]]]:
        """The entries and their points, with a free round in place of each annulled one."""
        cards = {player: list(card) for player, card in self.ledger.entries.items()}
        gains = {player: list(row) for player, row in self.ledger.gains.items()}
        for player, card in cards.items():
            for index, entry in enumerate(card):
                if self.annulled & {player, entry.opponent}:
                    card[index], gains[player][index] = Entry(Result.REST), 0
        return cards, gains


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
