"""The Swiss Team system (C.04.6) and the Double-Swiss (C.04.5), by listing every possibility."""

from functools import cache
from itertools import combinations

from abbina.model import Result
from abbina.pairing.acceleration import virtual_points

OTHER = {"W": "B", "B": "W"}
NO_SECOND_BYE = (Result.PAIRING_BYE, Result.FORFEIT_WIN, Result.FULL_BYE)


class Round:
    """Competitors are their pairing numbers, which must also be their ids."""

    def __init__(self, event):
        self.event, self.teams, self.number = event, event.format.teams, event.next_round
        self.kind = event.option("preferences") if self.teams else "none"
        self.cards = {id: event.card(id) for id in event.competitors}
        self.present = frozenset(self.cards) - set(event.booked.get(self.number, ()))
        self.scores = [self.scores_before(n) for n in range(1, self.number + 1)]
        self.score = self.scores[-1]
        self.pairable = cache(self.pairable)

    def scores_before(self, number):
        scores = self.event.ledger.scores(number - 1)
        for spell in virtual_points(self.event):
            if spell.first_round <= number <= spell.last_round:
                scores.update({id: scores[id] + spell.points for id in spell.players})
        return scores

    def colours(self, id):
        rounds = zip(self.cards[id], self.event.pairings, strict=True)
        return "".join(
            entry.colour
            for entry, round_ in rounds
            if entry.played and (self.teams or not {id, entry.opponent} & round_.colourless)
        )

    def balance(self, id):
        return self.colours(id).count("W") - self.colours(id).count("B")

    def preference(self, id):
        """The colour, and whether it is strong (1.7)."""
        had, balance = self.colours(id), self.balance(id)
        if self.kind != "none":
            if balance < -1 or (balance in (0, -1) and had.endswith("BB")):
                return "W", True
            if balance > 1 or (balance in (0, 1) and had.endswith("WW")):
                return "B", True
        if self.kind == "B" and balance:
            return "W" if balance < 0 else "B", False
        if self.kind == "B" and had and self.number < self.event.planned_rounds:
            return OTHER[had[-1]], False
        return None, False

    def floated(self, id):
        lapsed = self.number > self.event.planned_rounds - (2 if self.teams else 1)
        if self.number == 1 or lapsed or not self.cards[id][-1].played:
            return False
        return self.scores[-2][id] != self.scores[-2][self.cards[id][-1].opponent]

    def may_meet(self, a, b):
        banned = any({a, b} <= f.players and f.covers(self.number) for f in self.event.forbidden)
        return not banned and not any(e.played and e.opponent == b for e in self.cards[a])

    def pairable(self, ids):
        if not ids:
            return True
        a = min(ids)
        return any(self.may_meet(a, b) and self.pairable(ids - {a, b}) for b in ids - {a})

    def pairings(self, ids):
        if not ids:
            yield []
        for b in sorted(ids)[1:]:
            if self.may_meet(a := min(ids), b):
                yield from ([(a, b), *rest] for rest in self.pairings(ids - {a, b}))

    def bye(self):
        """3.4"""
        allowed = [
            id
            for id in self.present
            if all(e.result not in NO_SECOND_BYE for e in self.cards[id])
            and self.pairable(self.present - {id})
        ]
        played = {id: sum(e.played for e in self.cards[id]) for id in allowed}
        return min(allowed, key=lambda id: (self.score[id], -played[id], -id), default=None)

    def fewest_upfloaters(self, residents, unpaired):
        """The smallest sets that leave both the bracket and the rest pairable (C1, C3, C4)."""
        lower = unpaired - residents
        for size in range(len(residents) % 2, len(lower) + 1, 2):
            sets = map(frozenset, combinations(lower, size))
            if good := [
                s for s in sets if self.pairable(residents | s) and self.pairable(lower - s)
            ]:
                return good
        raise AssertionError("the unpaired were pairable")

    def upfloaters(self, residents, unpaired):
        """3.5"""
        own = self.score[min(residents)]
        below = max((self.score[id] for id in self.present if self.score[id] < own), default=None)

        def quality(chosen):
            rest = unpaired - residents - chosen
            following = frozenset(id for id in rest if self.score[id] == below)
            return (
                [-score for score in sorted(self.score[id] for id in chosen)],
                len(self.fewest_upfloaters(following, rest)[0]) > 1,
                sum(map(self.floated, chosen)),
                sorted(chosen, key=lambda id: (-self.score[id], id)),
            )

        return min(self.fewest_upfloaters(residents, unpaired), key=quality)

    def pairs(self, residents, upfloaters):
        """3.6"""
        wish = {id: self.preference(id) for id in residents | upfloaters}
        floated = {id: self.floated(id) for id in wish}

        def quality(pairs):
            clashes = [(a, b) for a, b in pairs if wish[a][0] and wish[a][0] == wish[b][0]]
            return (
                len(clashes),
                sum(wish[a][1] and wish[b][1] for a, b in clashes),
                sum(floated[x] for a, b in pairs for x, y in ((a, b), (b, a)) if y in upfloaters),
                [a for a, _ in pairs] + [b for _, b in pairs],
            )

        return min(self.pairings(residents | upfloaters), key=quality)

    def standing(self, id):
        """4.2"""
        secondary = 0
        if self.teams and self.event.switched_on("secondary"):
            other = "GP" if self.event.option("primary") == "MP" else "MP"
            secondary = self.event.contest.ledger_of(other).scores()[id]
        return -self.event.score(id), -secondary, id

    def colour_of_first(self, first, other):
        """4.3"""
        mine, theirs = self.colours(first), self.colours(other)
        if not mine and not theirs:
            counted = self.present.union(*(round_.paired for round_ in self.event.pairings))
            place = sum(id <= first for id in counted)
            drawn = str(self.event.initial_colour)
            return drawn if place % 2 else OTHER[drawn]
        (wish, strong), (their_wish, their_strong) = map(self.preference, (first, other))
        if wish != their_wish:
            return wish or OTHER[their_wish]
        if strong != their_strong:
            return wish if strong else OTHER[wish]
        whites = [
            self.balance(id) if self.teams else self.colours(id).count("W") for id in (first, other)
        ]
        if whites[0] != whites[1]:
            return "W" if whites[0] < whites[1] else "B"
        for own, opposed in zip(mine[::-1], theirs[::-1], strict=False):
            if own != opposed:
                return opposed
        return wish or (OTHER[mine[-1]] if mine else theirs[-1])


def pair(event):
    """The boards, White first and None for the bye; or None if no legal round exists."""
    round_ = Round(event)
    unpaired, boards = round_.present, set()
    if len(unpaired) % 2:
        if (bye := round_.bye()) is None:
            return None
        unpaired, boards = unpaired - {bye}, {(bye, None)}
    if not round_.pairable(unpaired):
        return None
    while unpaired:
        top = max(round_.score[id] for id in unpaired)
        residents = frozenset(id for id in unpaired if round_.score[id] == top)
        upfloaters = round_.upfloaters(residents, unpaired)
        for both in round_.pairs(residents, upfloaters):
            first, other = sorted(both, key=round_.standing)
            white = round_.colour_of_first(first, other) == "W"
            boards.add((first, other) if white else (other, first))
        unpaired -= residents | upfloaters
    return boards
