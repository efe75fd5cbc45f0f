"""A scoresheet as a row of cells, one for each half-move, and the ways to rewrite them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from difflib import SequenceMatcher
from typing import NamedTuple

import chess

from abbina.pgn.mend import slips
from abbina.pgn.notation import (
    ILLEGIBLE,
    LETTERS,
    Jotting,
    jottings,
    language_of,
    possible,
    spelled,
)
from abbina.pgn.position import (
    IN_CHECK,
    PASSING,
    Order,
    Position,
    Route,
    open_routes,
    order_for,
    order_of,
    play,
)

_NO_SIGNS = 0.0, 0.0, 0.0, 0.0
_SWAPPED_COLUMNS = 10  # half-moves; no game stays legal for longer with the colours exchanged


@dataclass(slots=True, eq=False)
class Cell:
    """One half-move of a reading."""

    order: Order  # `PASSING` while the move is unknown
    index: int  # of the written move; for a skipped one, of the next
    slip: str = ""  # empty if it is read as written
    cost: float = 0
    signs: tuple[float, ...] = _NO_SIGNS  # the cost if it is quiet, takes, checks, or does both
    route: Route | None = None


class Rewrite(NamedTuple):
    """Some cells in the place of others."""

    cost: float
    replaces: int
    cells: tuple[Cell, ...]


class WrittenGame:
    def __init__(
        self, words: Sequence[str], opponent: Sequence[str], language: str | None, start: Position
    ) -> None:
        self.words, self.start = words, start
        self.language = language or language_of(words, LETTERS)
        self.ways = _ways(words, self.language)
        self._blank = [_is_blank(*each) for each in zip(words, self.ways, strict=True)]
        orders = [
            PASSING if blank else order_for(ways)
            for ways, blank in zip(self.ways, self._blank, strict=True)
        ]
        self._left_out = self._habits(orders)
        self.cells = [
            Cell(order, index, "illegible" * (order is PASSING), 0, self._signs(index))
            for index, order in enumerate(orders)
        ]
        self._echoes: dict[int, tuple[Jotting, ...]] = {}  # the same move on the other sheet
        self._agreed: set[int] = set()
        self.disputes: dict[int, Rewrite] = {}  # the other sheet's version, by where it starts
        if words:  # a blank sheet has nothing to line up
            theirs = _ways(opponent, language_of(opponent, LETTERS) or self.language)
            self._compare(theirs, opponent)
        self._made: dict[tuple[int, str, object], Cell] = {}
        self._routes: dict[bytes, list[Route]] = {}
        self._others: dict[tuple[int, bytes], list[Cell]] = {}

    def rewrites(
        self, cells: list[Cell], at: int, stop: int, position: bytes, most: float
    ) -> Iterator[Rewrite]:
        """The ways to rewrite a reading from one cell on. It stopped making sense at `stop`."""
        index = cells[at].index if at < len(cells) else len(self.words)
        dispute = self.disputes.get(index)
        inserted = at and cells[at - 1].slip == "skipped"
        if dispute and not inserted and self._as_written(cells, at, dispute.replaces):
            yield dispute
        if at == len(cells):
            return
        cell = cells[at]
        if cell.slip == "skipped":
            for other in self._skipped(index, cell.cost, position):
                yield Rewrite(0, 1, (other,))
        elif cell.slip != "order":
            for other in self._instead_of(index, position):
                if other.cost - cell.cost >= most:
                    break
                yield Rewrite(other.cost - cell.cost, 1, (other,))
            if cell is self.cells[index] and self._blank[index]:
                yield Rewrite(slips.NO_MOVE, 1, ())
        if most > slips.SKIPPED:
            yield from self._shifts(cells, at, stop, position, most)

    def _shifts(
        self, cells: list[Cell], at: int, stop: int, position: bytes, most: float
    ) -> Iterator[Rewrite]:
        """The rewrites that add, drop or reorder moves."""
        index = cells[at].index
        both = slips.OPPONENT_AGREES * (index in self._agreed)
        if stop - at < _SWAPPED_COLUMNS:
            cost = slips.SKIPPED + both
            for cell in [self._unknown(index, cost), *self._skipped(index, cost, position)]:
                yield Rewrite(cost, 0, (cell,))
        if (cost := slips.SKIPPED_PAIR + both) < most:  # one of the two is sought at a time
            unknown, passed = self._unknown(index, cost / 2), bytearray(position)
            for cell in self._skipped(index, cost / 2, position):
                yield Rewrite(cost, 0, (cell, unknown))
            if next(play(passed, [PASSING]), None):
                for cell in self._skipped(index, cost / 2, bytes(passed)):
                    yield Rewrite(cost, 0, (unknown, cell))
        for count in (1, 2):
            if self._as_written(cells, at, count):
                these = self.ways[index : index + count]
                doubled = these == self.ways[max(0, index - count) : index]
                yield Rewrite(both + (slips.DOUBLED if doubled else slips.EXTRA), count, ())
        for order in ((1, 0), (2, 1, 0), (2, 3, 0, 1)):
            if self._as_written(cells, at, len(order)):
                moved = (
                    self._cell(index + old, "order", new) if new != old else cells[at + old]
                    for new, old in enumerate(order)
                )
                yield Rewrite(slips.SWAPPED + both, len(order), tuple(moved))

    def _as_written(self, cells: list[Cell], at: int, count: int) -> bool:
        index = cells[at].index if at < len(cells) else len(self.words)
        return at + count <= len(cells) and cells[at : at + count] == self.cells[index:][:count]

    def _instead_of(self, index: int, position: bytes) -> list[Cell]:
        """Each move that a written one may stand for, the likeliest first."""
        if (index, position) not in self._others:
            cells = (self._misread(index, route) for route in self._open(position))
            self._others[index, position] = sorted(cells, key=lambda cell: cell.cost)
        return self._others[index, position]

    def _misread(self, index: int, route: Route) -> Cell:
        if made := self._made.get((index, "", route)):
            return made
        ways, word = self.ways[index], self.words[index]
        if not ways:
            letter = spelled(chess.piece_symbol(route.piece).upper(), self.language or "en")
            cost, slip = slips.scrawled(word, route, letter.strip("P")), "illegible"
        elif self._blank[index] and (_fits(ways, route) or not word.strip(ILLEGIBLE)):
            cost, slip = 0, "illegible"
        else:
            cost, slip = min(slips.misread(way, route) for way in _plainly(ways))
        if echo := self._echoes.get(index):
            if not _fits(echo, route):
                cost += slips.OPPONENT_AGREES * (index in self._agreed or self._blank[index])
            elif index not in self._agreed:
                cost = min(cost, slips.OPPONENT_DIFFERS)
        trust = 1 if slip in ("ambiguous", "illegible") else 0.6  # a sign may be part of the slip
        signs = tuple(trust * each for each in self.cells[index].signs)
        cell = self._made[index, "", route] = Cell(order_of(route), index, slip, cost, signs, route)
        return cell

    def _skipped(self, index: int, cost: float, position: bytes) -> Iterator[Cell]:
        for route in self._open(position):
            if not (cell := self._made.get(key := (index, "skipped", (cost, route)))):
                cell = self._made[key] = Cell(order_of(route), index, "skipped", cost, route=route)
            yield cell

    def _unknown(self, index: int, cost: float) -> Cell:
        unknown = Cell(PASSING, index, "skipped", cost)
        return self._made.setdefault((index, "skipped", cost), unknown)

    def _cell(self, index: int, slip: str, place: int) -> Cell:
        """A written move in another place."""
        if (index, slip, place) not in self._made:
            self._made[index, slip, place] = replace(self.cells[index], slip=slip)
        return self._made[index, slip, place]

    def _open(self, position: bytes) -> list[Route]:
        if position not in self._routes:
            self._routes[position] = open_routes(bytearray(position))
        return self._routes[position]

    def _habits(self, orders: list[Order]) -> list[float]:
        """What it costs that this player left out the sign of a capture, and that of a check."""
        position, costs = self.start.copy(), []
        moves = [
            ((victim, position[IN_CHECK]), (ways[0].captures, ways[0].checks))
            for (_, victim), ways in zip(play(position, orders), self.ways, strict=False)
            if ways
        ]
        for sign, name in enumerate(("captures", "checks")):
            written = sum(getattr(ways[0], name) for ways in self.ways if ways)
            missed = sum(bool(done[sign]) and not said[sign] for done, said in moves)
            if not written:
                costs.append(0 if missed > 1 else 1.0)
            else:
                costs.append(1.0 if missed > 2 and 4 * missed > written else slips.LEFT_OUT_SIGN)
        return costs

    def _signs(self, index: int) -> tuple[float, ...]:
        if not self.ways[index] or not self.words[index].strip(ILLEGIBLE):
            return _NO_SIGNS
        way = self.ways[index][0]
        takes = (slips.FALSE_SIGN, 0) if way.captures else (0, self._left_out[0])
        checks = (slips.FALSE_SIGN, 0) if way.checks else (0, self._left_out[1])
        return tuple(one + other for other in checks for one in takes)

    def _compare(self, theirs: list[tuple[Jotting, ...]], words: Sequence[str]) -> None:
        """Line up the other player's sheet with this one."""
        own, other = (
            [ways and (ways[0].piece, ways[0].targets) for ways in sheet]
            for sheet in (self.ways, theirs)
        )
        for kind, start, end, first, last in SequenceMatcher(None, own, other, False).get_opcodes():
            legible = [at for at in range(first, last) if not _is_blank(words[at], theirs[at])]
            if end - start == last - first:
                self._echoes |= {start + at - first: theirs[at] for at in legible}
            if kind == "equal":
                self._agreed.update(start + at - first for at in legible)
            elif len(legible) == last - first and first < len(theirs):  # theirs may stop early
                cells = [
                    Cell(order_for(ways), min(index, end), "opponent" if index < end else "skipped")
                    for index, ways in enumerate(theirs[first:last], start)
                ]
                self.disputes[start] = Rewrite(slips.OPPONENT_DIFFERS, end - start, tuple(cells))


def _ways(words: Sequence[str], language: str | None) -> list[tuple[Jotting, ...]]:
    return [jottings(word, language) or jottings(word) for word in words]


def _plainly(ways: tuple[Jotting, ...]) -> tuple[Jotting, ...]:
    """The small letter of `ch2` is no slip, since no pawn could make that move."""
    if any(possible(way) for way in ways if not way.other_case):
        return ways
    return tuple(way._replace(other_case=False) for way in ways)


def _is_blank(word: str, ways: tuple[Jotting, ...]) -> bool:
    """Whether a move is illegible, in whole or in part. `Cf3?` is only a bad move."""
    return not ways or word[0] == ILLEGIBLE or (ILLEGIBLE in word and _is_vague(ways[0]))


def _is_vague(way: Jotting) -> bool:
    return not way.castles and way.targets.bit_count() > 1


def _fits(ways: tuple[Jotting, ...], route: Route) -> bool:
    move = route.piece, route.origin, route.target, route.promotion
    return any(way.castles == route.castles and way.fits(*move) for way in ways)
