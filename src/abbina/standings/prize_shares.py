"""Down one order of merit, each takes the best prize still open, and equals divide the money."""

from collections.abc import Container, Iterator, Mapping, Sequence
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from abbina.standings.prize_rules import PrizeList, Sharing
from abbina.standings.ranking import Standing

# How much of a share comes from the player's own place. The rest is the mean of the tied places.
_OWN_PART = {
    Sharing.TIEBREAK: Fraction(1),
    Sharing.HORT: Fraction(1, 2),
    Sharing.EQUAL: Fraction(0),
}
_MOST_PASSES = 20


class Award(NamedTuple):
    prizes: PrizeList
    place: int  # 0 for the item that all the others get
    row: Standing
    money: Fraction  # in whole cents
    item: str
    own: Fraction  # the prize of this place; the mean of several, if nothing separates the players
    pool: Fraction  # the prizes of all the places that the players with these points hold
    tied: int  # how many of them there are
    extra: Fraction = Fraction(0)  # the part of `money` that comes from unclaimed shares

    @property
    def worth(self) -> tuple[Fraction, bool]:
        return self.money, bool(self.item)


def one_each(
    rows: Sequence[Standing], lists: Sequence[PrizeList], barred: Mapping[str, Container[int]]
) -> Iterator[Award]:
    """Each group of players with equal points in turn."""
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
        barred: Mapping[str, Container[int]],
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
