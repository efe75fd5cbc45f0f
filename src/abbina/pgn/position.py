"""A board that plays written moves many times faster than python-chess, for checking and mending.

A position is a `bytearray`, so that it is copied and compared quickly: the man on each square from
a1 to h8, and then the fields named below. A side is 0 for White and 1 for Black. A man is
python-chess's number for his kind of piece, plus 8 if he is black.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cache
from itertools import chain, permutations
from operator import itemgetter

import chess
from chess import BISHOP, KING, KNIGHT, PAWN, QUEEN, ROOK

from abbina.pgn.notation import ANY_PIECE, Jotting

Position = bytearray
TURN, EN_PASSANT, IN_CHECK, KINGS = range(64, 68)  # `KINGS + side` is where that king stands
CASTLING_ROOK = 7  # a rook that may still castle
NOWHERE = 255
_MEN = ".PNBRQKC.pnbrqkc"
_FROM_FEN = str.maketrans(
    {sign: chr(man) for man, sign in enumerate(_MEN)} | {str(n): "\0" * n for n in range(1, 9)}
)

_DIAGONAL = [(1, 1), (1, -1), (-1, 1), (-1, -1)]
_STRAIGHT = [(1, 0), (-1, 0), (0, 1), (0, -1)]
_LEAPS = [(f, r) for f, r in permutations((1, 2, -1, -2), 2) if f + r]
_DIRECTIONS = {KNIGHT: _LEAPS, BISHOP: _DIAGONAL, ROOK: _STRAIGHT, CASTLING_ROOK: _STRAIGHT}
EMPTY = frozenset([0])
PREY = frozenset([9, 10, 11, 12, 13, 15]), frozenset([1, 2, 3, 4, 5, 7])  # any enemy but the king
ROOM = PREY[0] | EMPTY, PREY[1] | EMPTY


@dataclass(slots=True, eq=False)
class Route:
    """One move, in any position: it is open if `path` is empty and `gate` holds one of `admits`."""

    man: int
    origin: int
    target: int
    path: tuple[int, ...]
    gate: int  # the target, but for castling (the rook's square) and en passant
    admits: frozenset[int]
    becomes: int
    passed: int = NOWHERE  # the square that a pawn's double step leaves open to en passant
    unusual: bool = False  # moves the king, or changes a third square
    castles: bool = False

    @property
    def piece(self) -> int:
        return ROOK if self.man & 7 == CASTLING_ROOK else self.man & 7

    @property
    def promotion(self) -> int:
        return self.becomes & 7 if self.piece == PAWN and self.becomes != self.man else 0

    @property
    def move(self) -> chess.Move:
        target = self.gate if self.castles else self.target
        return chess.Move(self.origin, target, self.promotion or None)


_Options = tuple[tuple[int, int, Route], ...]  # each with its origin and man, for speed
Order = tuple[_Options, _Options, frozenset[Route]]  # White's routes, Black's, and second choices

# Stands in for a move that isn't known yet. A player in check can't pass.
PASS = Route(0, 0, 0, (), IN_CHECK, EMPTY, 0, unusual=True)
PASSING: Order = ((TURN, 0, PASS),), ((TURN, 1, PASS),), frozenset()


def position_of(board: chess.Board) -> Position:
    position = squares_of(board.board_fen())
    for square in chess.SquareSet(board.clean_castling_rights()):
        position[square] += CASTLING_ROOK - ROOK
    passed = NOWHERE if board.ep_square is None else board.ep_square
    kings = (position.index(KING), position.index(KING + 8))
    return position + bytes([not board.turn, passed, board.is_check(), *kings])


def squares_of(ranks: str) -> bytearray:
    """The men on the 64 squares, from the first field of a FEN."""
    return bytearray("".join(reversed(ranks.split("/"))).translate(_FROM_FEN), "ascii")


def order_for(ways: Iterable[Jotting]) -> Order:
    """The routes that a written move can mean, made ready for `play`."""
    first, second = dict[Route, None](), dict[Route, None]()
    for way in ways:
        (second if way.other_case else first).update(dict.fromkeys(_routes_of(way)))
    options = [(route.origin, route.man, route) for route in first | second]
    white, black = (tuple(each for each in options if each[1] >> 3 == side) for side in (0, 1))
    return white, black, frozenset(second.keys() - first.keys())


@cache
def order_of(route: Route) -> Order:
    """The order to make this very move."""
    option = ((route.origin, route.man, route),)
    return ((), option, frozenset()) if route.man >> 3 else (option, (), frozenset())


def play(position: Position, orders: Iterable[Order]) -> Iterator[tuple[Route, int]]:
    """Each move as it is made, with the man that it takes, until one is illegal or ambiguous.

    That one may be left half made. This loop is where mending spends its time.
    """
    side = position[TURN]
    for order in orders:
        route = None
        for origin, man, option in order[1] if side else order[0]:
            if position[origin] == man and position[option.gate] in option.admits:
                for square in option.path:
                    if position[square]:
                        break
                else:
                    if route:
                        route = _only_choice(position, order)
                        break
                    route = option
        if not route or (victim := _make(position, route, side)) < 0:
            return
        side ^= 1
        yield route, victim


def open_routes(position: Position) -> list[Route]:
    """The moves of the side to move, with those that would leave its king in check."""
    side = position[TURN]
    return [
        route
        for square in range(64)
        if (man := position[square]) and man >> 3 == side
        for route in _routes_from(man, square)
        if position[route.gate] in route.admits and not any(map(position.__getitem__, route.path))
    ]


def is_legal(position: Position, route: Route) -> bool:
    """Whether an open route leaves the king safe."""
    return _make(position.copy(), route, position[TURN]) >= 0


def is_mate(position: Position) -> bool:
    return bool(position[IN_CHECK]) and not any(
        is_legal(position, route) for route in open_routes(position)
    )


def is_ambiguous(position: Position, order: Order) -> bool:
    return len(_choices(position, order)) > 1


def _only_choice(position: Position, order: Order) -> Route | None:
    legal = _choices(position, order)
    return legal[0] if len(legal) == 1 else None


def _choices(position: Position, order: Order) -> list[Route]:
    legal = [
        route
        for origin, man, route in (order[1] if position[TURN] else order[0])
        if position[origin] == man
        and position[route.gate] in route.admits
        and not any(map(position.__getitem__, route.path))
        and is_legal(position, route)
    ]
    return [route for route in legal if route not in order[2]] or legal


def _make(position: Position, route: Route, side: int) -> int:
    """The man taken by making a move, 0 for none, or -1 if it leaves the king in check."""
    if route.unusual or position[IN_CHECK]:
        return _make_carefully(position, route, side)
    origin, target = route.origin, route.target
    victim, position[origin], position[target] = position[target], 0, route.becomes
    # Only a line from a king through one of the two squares can have changed.
    for square, attackers in LINES[side][position[KINGS + side]][origin]:
        if man := position[square]:
            if man in attackers:
                return -1
            break
    side ^= 1
    lines = LINES[side][position[KINGS + side]]
    for square, attackers in lines[target]:
        if man := position[square]:
            position[IN_CHECK] = man in attackers
            break
    for square, attackers in lines[origin]:
        if man := position[square]:
            position[IN_CHECK] |= man in attackers
            break
    position[TURN], position[EN_PASSANT] = side, route.passed
    return victim


def _make_carefully(position: Position, route: Route, side: int) -> int:
    origin, target, gate, victim = route.origin, route.target, route.gate, 0
    if route is not PASS:
        position[origin] = 0
        if gate == EN_PASSANT:
            victim, position[target ^ 8] = position[target ^ 8], 0
        elif not route.castles:
            victim = position[target]
        else:
            if any(attacked(position, square, side) for square in _span(origin, target)):
                return -1
            position[gate] = 0
            position[target - 1 if gate > origin else target + 1] = ROOK + 8 * side
        position[target] = route.becomes
        if route.man & 7 == KING:
            position[KINGS + side] = target
            give_up_castling(position, side)
        if attacked(position, position[KINGS + side], side):
            return -1
    side ^= 1
    position[IN_CHECK] = attacked(position, position[KINGS + side], side)
    position[TURN], position[EN_PASSANT] = side, route.passed
    return victim


def give_up_castling(position: Position, side: int) -> None:
    while (rook := position.find(CASTLING_ROOK + 8 * side, 0, 64)) >= 0:
        position[rook] = ROOK + 8 * side


def attacked(position: Position, king: int, side: int) -> bool:
    for line in _APPROACHES[side][king]:
        for square, attackers in line:
            if man := position[square]:
                if man in attackers:
                    return True
                break
    return KNIGHT + 8 - 8 * side in _LEAPS_FROM[king](position)


@cache
def rays(man: int, square: int) -> tuple[tuple[int, ...], ...]:
    """The squares that a man attacks on an empty board, outwards in each direction."""
    kind, forward = man & 7, -1 if man >> 3 else 1
    everywhere = [(1, forward), (-1, forward)] if kind == PAWN else _DIAGONAL + _STRAIGHT
    length = 1 if kind in (PAWN, KNIGHT, KING) else 7
    found = (_ray(square, *step)[:length] for step in _DIRECTIONS.get(kind, everywhere))
    return tuple(filter(None, found))


@cache
def _ray(square: int, right: int, up: int) -> tuple[int, ...]:
    file, rank = square % 8 + right, square // 8 + up
    if not (0 <= file < 8 and 0 <= rank < 8):
        return ()
    return 8 * rank + file, *_ray(8 * rank + file, right, up)


def _span(one: int, other: int) -> range:
    return range(min(one, other), max(one, other) + 1)


Approach = tuple[tuple[int, frozenset[int]], ...]  # squares, with the men that give check there


@cache
def _men(colour: int, *kinds: int) -> frozenset[int]:
    """Shared, like all these tables, since what fits the processor's cache is read sooner."""
    return frozenset(colour + kind for kind in kinds)


def _approaches(side: int, king: int) -> list[Approach]:
    enemy, lines = 8 - 8 * side, list[Approach]()
    for step in _DIAGONAL + _STRAIGHT:
        sliders = {QUEEN, BISHOP} if step in _DIAGONAL else {QUEEN, ROOK, CASTLING_ROOK}
        pawn = step in _DIAGONAL and step[1] == (-1 if side else 1)
        far = _men(enemy, *sliders)
        near = _men(enemy, *sliders, KING, PAWN if pawn else KING)
        lines.append(tuple(zip(_ray(king, *step), (near, *[far] * 6), strict=False)))
    return list(filter(None, lines))


def _by_square(side: int, king: int) -> list[Approach]:
    knight = _men(8 - 8 * side, KNIGHT)
    through = {square: line for line in _APPROACHES[side][king] for square, _ in line}
    through |= {square: ((square, knight),) for (square,) in rays(KNIGHT, king)}
    return [through.get(square, ()) for square in range(64)]


_APPROACHES = [[_approaches(side, king) for king in range(64)] for side in (0, 1)]
_LEAPS_FROM = [itemgetter(*chain(*rays(KNIGHT, king))) for king in range(64)]
LINES = [[_by_square(side, king) for king in range(64)] for side in (0, 1)]


def _routes_of(way: Jotting) -> Iterator[Route]:
    for piece in chess.PIECE_TYPES if way.piece == ANY_PIECE else [way.piece]:
        for target in chess.scan_forward(way.targets):
            for route, promotion in _routes_to(piece)[target]:
                if route.castles == way.castles and way.fits(
                    piece, route.origin, target, promotion
                ):
                    yield route


@cache
def _routes_to(piece: int) -> list[list[tuple[Route, int]]]:
    routes: list[list[tuple[Route, int]]] = [[] for _ in range(64)]
    starts = [(man, square) for man in (piece, piece + 8) for square in range(64)]
    if piece == ROOK:
        starts += [(CASTLING_ROOK + 8 * s, 56 * s + file) for s in (0, 1) for file in range(8)]
    for man, square in starts:
        for route in _routes_from(man, square):
            routes[route.target].append((route, route.promotion))
    return routes


@cache
def _routes_from(man: int, origin: int) -> list[Route]:
    side, kind = man >> 3, man & 7
    if kind == PAWN:
        return list(_pawn_routes(man, origin)) if 8 <= origin < 56 else []
    becomes = ROOK + 8 * side if kind == CASTLING_ROOK else man
    routes = [
        Route(man, origin, target, ray[:far], target, ROOM[side], becomes, NOWHERE, kind == KING)
        for ray in rays(man, origin)
        for far, target in enumerate(ray)
    ]
    if kind == KING and origin // 8 == 7 * side:  # from any file, for Chess960
        home, rooks = 56 * side, frozenset([CASTLING_ROOK + 8 * side])
        for rook in {*range(home, home + 8)} - {origin}:
            target, beside = (home + 6, home + 5) if rook > origin else (home + 2, home + 3)
            path = tuple({*_span(origin, target), *_span(rook, beside)} - {origin, rook})
            routes.append(Route(man, origin, target, path, rook, rooks, man, NOWHERE, True, True))
    return routes


def _pawn_routes(man: int, origin: int) -> Iterator[Route]:
    side = man >> 3
    ahead, rank = (origin - 8, 7 - origin // 8) if side else (origin + 8, origin // 8)
    for kind in (QUEEN, ROOK, BISHOP, KNIGHT) if rank == 6 else [PAWN]:
        yield Route(man, origin, ahead, (), ahead, EMPTY, kind + 8 * side)
        for (target,) in rays(man, origin):
            yield Route(man, origin, target, (), target, PREY[side], kind + 8 * side)
            if rank == 4:
                passed = frozenset([target])
                yield Route(man, origin, target, (), EN_PASSANT, passed, man, unusual=True)
    if rank == 1:
        target = 2 * ahead - origin
        yield Route(man, origin, target, (ahead,), target, EMPTY, man, ahead)
