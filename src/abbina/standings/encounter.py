"""Direct encounter (article 6): it orders a tied group, and gives no number of its own."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import accumulate, groupby
from typing import NamedTuple

from abbina.model import Entry
from abbina.model.rounds import FORFEITS
from abbina.rating.elo import COMPLETED
from abbina.standings.codes import Tiebreak
from abbina.standings.sheet import Sheet


class Encounter(NamedTuple):
    """One application of the article to one group. Totals are in the sheet's units."""

    totals: Mapping[int, int | Fraction]
    best_cases: Mapping[int, int | Fraction] | None  # None if the totals alone decide (6.2)
    parts: Sequence[Sequence[int]]  # the group as it comes out, best first


def counts(sheet: Sheet, tiebreak: Tiebreak, entry: Entry) -> bool:
    """Whether this is a meeting. In a Swiss a forfeit is none (6.1.1)."""
    forfeits = tiebreak.forfeits_played or sheet.fixed_schedule
    return entry.result in COMPLETED or (forfeits and entry.result in FORFEITS)


def _encounter(sheet: Sheet, tiebreak: Tiebreak, group: Sequence[int]) -> Encounter:
    members = set(group)
    totals, best_cases = {}, {}
    for player in group:
        meetings: dict[int | None, list[int]] = {}
        for entry, gain in zip(sheet.cards[player], sheet.gains[player], strict=True):
            if entry.opponent in members and counts(sheet, tiebreak, entry):
                meetings.setdefault(entry.opponent, []).append(gain)
        # Those who met more than once take their mean result (6.1.2).
        means = [m[0] if len(m) == 1 else Fraction(sum(m), len(m)) for m in meetings.values()]
        totals[player] = sum(means)
        best_cases[player] = totals[player] + sheet.win * (len(group) - 1 - len(meetings))

    order = sorted(group, key=totals.__getitem__, reverse=True)
    if sheet.fixed_schedule or totals == best_cases:
        level = groupby(order, key=totals.__getitem__)
        return Encounter(totals, None, [list(players) for _, players in level])

    # 6.3: a leader is placed only if nobody below could draw level by winning the missing games.
    best_from = list(accumulate((best_cases[player] for player in reversed(order)), max))[::-1]
    placed = 0
    while placed < len(order) - 1 and totals[order[placed]] > best_from[placed + 1]:
        placed += 1
    return Encounter(totals, best_cases, [*([p] for p in order[:placed]), order[placed:]])


def encounters(sheet: Sheet, tiebreak: Tiebreak, group: Sequence[int]) -> Iterator[Encounter]:
    """The article applied to the group, and again to each smaller group that it leaves level."""
    waiting = [group]
    while waiting:
        step = _encounter(sheet, tiebreak, waiting.pop())
        yield step
        if len(step.parts) > 1:
            waiting += [part for part in step.parts if len(part) > 1]


def places(sheet: Sheet, tiebreak: Tiebreak, group: Sequence[int]) -> dict[int, int]:
    """Each player's place within the group, from 1; or 0 for all if it separates nobody."""
    if len(group) == 1:
        return {group[0]: 0}
    return places_after(group, (step.parts for step in encounters(sheet, tiebreak, group)))


def places_after(group: Sequence[int], splits: Iterable[Sequence[Sequence[int]]]) -> dict[int, int]:
    """The places when each of these splits has put some of the group in order."""
    place = dict.fromkeys(group, 1)
    for parts in splits:
        ahead = 0
        for part in parts:
            for player in part:
                place[player] += ahead
            ahead += len(part)
    return place if max(place.values()) > 1 else dict.fromkeys(group, 0)
