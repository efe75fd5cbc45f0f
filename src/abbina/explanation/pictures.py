"""A score group as a picture: its boards and, for "why not?", the boards that would change."""

from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from abbina.explanation.names import points_name
from abbina.explanation.reasons import Reason
from abbina.explanation.swiss import AnySwiss
from abbina.messages import Message
from abbina.model import Colour, Round
from abbina.pairing.cards import Strength
from abbina.pairing.checking import boards

BOARDS = 10  # the most that a picture draws
_NAMED = 4  # the most players of a reason who are brought into it
_NO_WORSE = ("order", "score", "float")


class Tile(NamedTuple):
    """A player as drawn."""

    number: int
    name: str
    points: Fraction | None  # if they aren't the group's
    due: Colour | None
    must: bool
    move: str  # "came_down", "goes_down", "came_up", "goes_up" or nothing
    met: tuple[int, ...]  # the numbers of earlier opponents who are drawn too
    asked: bool
    worse: bool


class Alternative(NamedTuple):
    title: Message
    pairs: list[tuple[Tile, Tile | None]]  # None is the bye
    loose: list[Tile]  # those who would need another opponent
    cause: Message | None
    worse: bool  # else it only comes later in the rules' order


class Picture(NamedTuple):
    title: Message
    boards: list[tuple[Tile, Tile | None]]  # White first; None is the bye
    left_out: int  # how many more boards the group has
    alternative: Alternative | None = None


class Pictures:
    """The pictures of one round. Players are given by id."""

    def __init__(self, swiss: AnySwiss, round_: Round) -> None:
        self._swiss, self._cards = swiss, swiss.field.all_cards
        known = {*swiss.field.places, *swiss.field.sitting_out, None}
        self._boards = [board for board in boards(round_) if known.issuperset(board)]
        self._at = {p: n for n, board in enumerate(self._boards) for p in board if p is not None}
        self._move = cache(self._moves)
        self._groups: dict[int, list[int]] = {}  # the boards that have someone on each score
        self._mixed: dict[int, list[int]] = {}  # those of them with a floater or the bye
        for n, (white, black) in enumerate(self._boards):
            scores = {self._cards[p].score for p in (white, black) if p is not None}
            for score in scores:
                self._groups.setdefault(score, []).append(n)
                if len(scores) > 1 or black is None:
                    self._mixed.setdefault(score, []).append(n)

    def of(self, player: int, reason: Reason) -> Picture | None:
        """The player's group, if they have a game or the bye. It shows those the reason names."""
        if player not in self._at:
            return None
        chosen = self._chosen([player], reason.players[:_NAMED])
        return self._draw([player], chosen, {p for n in chosen for p in self._boards[n]})

    def against(self, player: int, other: int | None, reason: Reason) -> Picture | None:
        """The same, with what would follow if the player had that opponent, or the bye."""
        asked = [p for p in (player, other) if p is not None]
        if not all(p in self._at for p in asked):
            return None
        if self._opponent(player) == other:
            return self.of(player, reason)
        instead, worse = reason.gist.instead, reason.rule not in _NO_WORSE
        marked = [*reason.players[:_NAMED]] if worse else []
        if not instead and set(asked) <= set(marked):
            marked = asked
        pairs = [(player, other), *(pair for pair in instead if player not in pair)]
        placed = [p for pair in pairs for p in pair if p is not None]
        displaced = [self._opponent(p) for p in asked]
        displaced += [a for a, b in self._boards[-1:] if other is None and b is None]
        loose = [p for p in dict.fromkeys([*displaced, *marked]) if p and p not in placed][:_NAMED]
        chosen = self._chosen(asked, [*marked, *loose, *placed])
        drawn = {*placed, *loose, *(p for n in chosen for p in self._boards[n])}

        def tile(who: int) -> Tile:
            return self._tile(who, asked, drawn)._replace(move="", worse=who in marked)

        names = {"player": self._swiss.names.one(player)}
        names |= {} if other is None else {"other": self._swiss.names.one(other)}
        alternative = Alternative(
            Message("explain.if.bye" if other is None else "explain.if.pair", **names),
            [(tile(a), None if b is None else tile(b)) for a, b in pairs],
            [*map(tile, loose)],
            reason.gist.cause,
            worse,
        )
        return self._draw(asked, chosen, drawn)._replace(alternative=alternative)

    def _draw(self, asked: list[int], chosen: list[int], drawn: set[int | None]) -> Picture:
        score, shown = self._cards[asked[0]].score, [self._boards[n] for n in chosen]
        tiles = [
            (self._tile(a, asked, drawn), None if b is None else self._tile(b, asked, drawn))
            for a, b in shown
        ]
        group = Message("explain.group.one", points=points_name(self._cards.in_points(score)))
        left_out = len(set(self._groups[score]).difference(chosen))
        title = "explain.heading" if self._in_group(score, chosen[-1]) else "picture.with_others"
        return Picture(Message(title, group=group), tiles, left_out)

    def _chosen(self, asked: list[int], named: Iterable[int]) -> list[int]:
        """The boards to draw: of those asked about or named, a few floaters', then the nearest.

        The player's own is drawn first, and those of other groups last.
        """
        own, score = self._at[asked[0]], self._cards[asked[0]].score
        wanted = [self._at[p] for p in (*asked, *named) if p in self._at]
        nearest = _nearest(self._groups[score], own, BOARDS)
        mixed = _nearest(self._mixed.get(score, []), own, 2)
        chosen = [*dict.fromkeys([*wanted, *mixed, *nearest])][:BOARDS]
        return sorted(chosen, key=lambda n: (n != own, not self._in_group(score, n), n))

    def _in_group(self, score: int, board: int) -> bool:
        return any(p is not None and self._cards[p].score == score for p in self._boards[board])

    def _opponent(self, player: int) -> int | None:
        white, black = self._boards[self._at[player]]
        return black if white == player else white

    def _tile(self, player: int, asked: list[int], drawn: set[int | None]) -> Tile:
        swiss, card = self._swiss, self._cards[player]
        at_home = card.score == self._cards[asked[0]].score
        place = swiss.field.places.get(player)
        due = (card if place is None else swiss.cards[place]).preference
        direction = self._move(player)
        return Tile(
            card.player.number,
            swiss.names.one(player),
            None if at_home else self._cards.in_points(card.score),
            due.colour if swiss.colour_limits else None,
            due.strength is Strength.ABSOLUTE,
            direction and f"{'goes' if at_home else 'came'}_{direction}",
            tuple(sorted([self._cards[p].player.number for p in card.opponents if p in drawn])),
            player in asked,
            False,
        )

    def _moves(self, player: int) -> str:
        """`down` or `up`, for the one of two opponents on different scores who changed groups."""
        other = self._opponent(player) if player in self._at else None
        swiss, places = self._swiss, self._swiss.field.places
        if other is None or player not in places or other not in places:
            return ""
        gap = self._cards[player].score - self._cards[other].score
        if not gap or swiss.mover(places[player], places[other]) != places[player]:
            return ""
        return "down" if gap > 0 else "up"


def _nearest(boards: list[int], own: int, count: int) -> list[int]:
    """So many of the boards, which are in order, from the nearest to `own` outward."""
    at = bisect_left(boards, own)
    return sorted(boards[max(at - count, 0) : at + count], key=lambda n: abs(n - own))[:count]
