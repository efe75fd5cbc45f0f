"""Allots the prizes: down the standings, each player takes the best one still open to them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from abbina.errors import InputError
from abbina.messages import Message
from abbina.model import Player, Result
from abbina.standings.membership import Obstacle
from abbina.standings.prize_rules import PrizeList, PrizeRules, Sharing
from abbina.standings.ranking import Standing, Standings
from abbina.standings.settings import event_year

# How much of a share comes from the player's own place. The rest is the mean of the tied places.
_OWN_PART = {
    Sharing.TIEBREAK: Fraction(1),
    Sharing.HORT: Fraction(1, 2),
    Sharing.EQUAL: Fraction(0),
}
_MOST_PASSES = 20
_PRESENT = (Result.FORFEIT_WIN, Result.PAIRING_BYE, Result.REST)


class Award(NamedTuple):
    prizes: PrizeList
    place: int
    row: Standing
    money: Fraction  # in whole cents
    item: str
    own: Fraction  # the prize of this place; the mean of several, if nothing separates the players
    pool: Fraction  # the prizes of all the places that the players with these points hold
    tied: int  # how many of them there are

    @property
    def worth(self) -> tuple[Fraction, bool]:
        return self.money, bool(self.item)


@dataclass(frozen=True)
class Allotment:
    """The awards list by list, and for each list the ids of those who can't compete, and why."""

    standings: Standings
    rules: PrizeRules
    awards: tuple[Award, ...]
    obstacles: Mapping[str, Mapping[int, Obstacle]]
    cancelled: frozenset[str]  # the lists with too few entrants
    assumed_year: int | None

    def entrants(self, prizes: PrizeList) -> list[Standing]:
        barred = self.obstacles[prizes.name]
        return [row for row in self.standings.rows if row.player.id not in barred]

    def winners(self, prizes: PrizeList) -> list[Award]:
        return [award for award in self.awards if award.prizes is prizes]

    @property
    def warnings(self) -> tuple[Message, ...]:
        year = [Message("prizes.assumed_year", year=self.assumed_year)] if self.assumed_year else []
        return (*year, *(w for prizes in self.rules.lists for w in _warnings(self, prizes)))


def allot(standings: Standings, rules: PrizeRules, this_year: int | None = None) -> Allotment:
    """Ages are counted in `this_year` if neither the rules nor the event has a year.

    Raises `InputError` if a prize goes by age and nothing says which year it is.
    """
    year = rules.year or event_year(standings.tournament) or this_year or 0
    by_age = any(prizes.by_age for prizes in rules.lists)
    if by_age and not year:
        raise InputError(Message("prizes.no_year"))
    stated = rules.year or standings.tournament.details.first_day
    assumed_year = year if by_age and not stated else None
    if standings.tournament.format.teams:
        raise InputError(Message("standings.no_team_prizes"))
    placed = [standings.tournament.by_id[row.player.id] for row in standings.rows]
    barred = {player.id: _barred(standings, rules, player) for player in placed}
    obstacles = {
        prizes.name: {
            player.id: obstacle
            for player in placed
            if (
                obstacle := barred[player.id]
                or prizes.obstacle(player, rules.rating_of(player), year)
            )
        }
        for prizes in rules.lists
    }
    ranked = len(standings.rows)
    held = [p for p in rules.lists if ranked - len(obstacles[p.name]) >= p.minimum_entrants]
    rivals = [[p for p in held if not p.cumulative], *([p] for p in held if p.cumulative)]
    awards = [award for lists in rivals for award in _one_each(standings, lists, obstacles)]
    position = {prizes.name: index for index, prizes in enumerate(rules.lists)}
    awards.sort(key=lambda award: (position[award.prizes.name], award.place))
    cancelled = frozenset(position) - {prizes.name for prizes in held}
    return Allotment(standings, rules, tuple(awards), obstacles, cancelled, assumed_year)


def _barred(standings: Standings, rules: PrizeRules, player: Player) -> Obstacle | None:
    if player.withdrawn and rules.exclude_withdrawn:
        return Obstacle(Message("prizes.no.withdrawn"))
    card = standings.tournament.card(player.id)
    if not any(entry.played or entry.result in _PRESENT for entry in card):
        return Obstacle(Message("prizes.no.never_played"))
    return None


def _one_each(
    standings: Standings, lists: Sequence[PrizeList], barred: Mapping[str, Mapping[int, Obstacle]]
) -> Iterator[Award]:
    """Each group of players with equal points in turn."""
    rows = standings.rows
    starts = [index for index, row in enumerate(rows) if row.decided_by == 0]
    taken = {prizes.name: 0 for prizes in lists}
    for start, end in pairwise([0, *starts, len(rows)]):
        open_lists = [prizes for prizes in lists if taken[prizes.name] < prizes.places]
        choices = _Choices(rows[start:end], open_lists, barred, taken)
        for prizes in open_lists:
            members = choices.members(prizes)
            shares = [_share(prizes, taken[prizes.name], members, row) for row in members]
            yield from (award for award in _in_cents(shares) if award.money or award.item)
            taken[prizes.name] += len(members)


class _Choices:
    """Who competes in which list, among players with equal points.

    A share depends on who else does. So they choose in order of rank, and again until nobody
    would gain by moving, or by changing places with someone below them. In the rare case
    that this goes round in a circle, it stops just after the changes of place.
    """

    def __init__(
        self,
        group: Sequence[Standing],
        lists: Sequence[PrizeList],
        barred: Mapping[str, Mapping[int, Obstacle]],
        taken: Mapping[str, int],
    ) -> None:
        self.group, self.lists, self.barred, self.taken = group, lists, barred, taken
        self.chosen: dict[int, PrizeList] = {}
        for _ in range(_MOST_PASSES if lists else 0):
            before = dict(self.chosen)
            for row in group:
                self._choose(row)
            for _ in range(_MOST_PASSES):
                if not sum(map(self._change_places, group)):
                    break
            if self.chosen == before:
                break

    def members(self, prizes: PrizeList, joining: Standing | None = None) -> list[Standing]:
        chosen = self.chosen
        return [row for row in self.group if row is joining or chosen.get(row.player.id) is prizes]

    def _fits(self, row: Standing, prizes: PrizeList) -> bool:
        return row.player.id not in self.barred[prizes.name]

    def _offer(self, row: Standing, prizes: PrizeList) -> Award:
        return _share(prizes, self.taken[prizes.name], self.members(prizes, row), row)

    def _choose(self, row: Standing) -> None:
        offers = [self._offer(row, prizes) for prizes in self.lists if self._fits(row, prizes)]
        best = max(offers, key=lambda offer: offer.worth, default=None)
        if best and (best.money or best.item):
            self.chosen[row.player.id] = best.prizes
        else:
            self.chosen.pop(row.player.id, None)

    def _change_places(self, row: Standing) -> bool:
        """Whether the player took a better share from someone below, who takes theirs."""
        own = self.chosen.get(row.player.id)
        if own is None:
            return False
        shares = [self._offer(row, own)]
        for prizes in self.lists:
            if prizes is not own and self._fits(row, prizes):
                below = [
                    r for r in self.members(prizes) if r.rank > row.rank and self._fits(r, own)
                ]
                shares += [self._offer(first, prizes) for first in below[:1]]
        best = max(shares, key=lambda share: share.worth)
        self.chosen |= {best.row.player.id: own, row.player.id: best.prizes}
        return best.row is not row


def _share(prizes: PrizeList, taken: int, members: Sequence[Standing], row: Standing) -> Award:
    """What `row` gets, exactly, if these tied players hold the places after the `taken` ones."""
    level = [taken + index for index, member in enumerate(members) if member.rank == row.rank]
    place = next(taken + index for index, member in enumerate(members) if member is row)
    own = sum(prizes.money[level[0] : level[-1] + 1], Fraction(0)) / len(level)
    pool = sum(prizes.money[taken : taken + len(members)], Fraction(0))
    part = _OWN_PART[prizes.sharing]
    money = part * own + (1 - part) * pool / len(members)
    item = prizes.items[place] if place < len(prizes.items) else ""
    return Award(prizes, place + 1, row, money, item, own, pool, len(members))


def _in_cents(shares: Sequence[Award]) -> list[Award]:
    """The odd cents go to the largest remainders, then the better placed: the total is exact."""
    cents = [int(share.money * 100) for share in shares]
    odd = int(sum(share.money for share in shares) * 100) - sum(cents)
    for index in sorted(range(len(shares)), key=lambda i: cents[i] - shares[i].money * 100)[:odd]:
        cents[index] += 1
    return [s._replace(money=Fraction(c, 100)) for s, c in zip(shares, cents, strict=True)]


def _warnings(allotment: Allotment, prizes: PrizeList) -> Iterator[Message]:
    name, entrants = prizes.name, allotment.entrants(prizes)
    winners = allotment.winners(prizes)
    if name in allotment.cancelled:
        minimum = prizes.minimum_entrants
        yield Message("prizes.cancelled", name=name, count=len(entrants), minimum=minimum)
    elif (left := prizes.places - max((award.place for award in winners), default=0)) > 0:
        yield Message("prizes.left_over", name=name, count=left)

    busy = {
        a.row.player.id for a in allotment.awards if not (a.prizes.cumulative or a.prizes is prizes)
    }
    rivals = [row for row in entrants if prizes.cumulative or row.player.id not in busy]
    for rank in sorted({award.row.rank for award in winners if award.item}):
        level = [row.player for row in rivals if row.rank == rank]
        items = [award.item for award in winners if award.row.rank == rank]
        if len(level) > len(items) or len(set(items)) > 1:
            yield Message("prizes.undecided_item", name=name, rank=rank)

    barred = allotment.obstacles[name]
    doubtful = [
        row
        for row in in_contention(allotment, prizes)
        if row.player.id in barred and barred[row.player.id].missing_data
        if prizes.cumulative or row.player.id not in busy
    ]
    if doubtful:
        yield Message(
            "prizes.missing_data", name=name, count=len(doubtful), first=doubtful[0].player
        )


def in_contention(allotment: Allotment, prizes: PrizeList) -> Sequence[Standing]:
    """Those who stand high enough to win something in a list; everyone, if a prize is left."""
    winners, rows = allotment.winners(prizes), allotment.standings.rows
    if not winners or winners[-1].place < prizes.places:
        return rows
    last = winners[-1]
    shared = last.money and prizes.sharing is not Sharing.TIEBREAK
    return [
        row
        for row in rows
        if row.rank <= last.row.rank or (shared and row.values[0] == last.row.values[0])
    ]
