"""Plays a whole game of standard English notation, which is most of the time that a check takes.

`position.play` looks at every square that a move could come from, and then for a check. Here a
move is tried only for the men that could make it, and a check is seen only if the reply leaves it.
"""

import re
from itertools import compress

from chess import KING, PAWN, ROOK

from abbina.pgn.memo import memo
from abbina.pgn.notation import jottings
from abbina.pgn.position import (
    CASTLING_ROOK,
    EN_PASSANT,
    IN_CHECK,
    KINGS,
    LINES,
    NOWHERE,
    TURN,
    Approach,
    Order,
    Position,
    attacked,
    give_up_castling,
    order_for,
    play,
)

STANDARD = re.compile(
    r"(?:[KQRBN][a-h]?[1-8]?x?[a-h][1-8]|(?:[a-h]x)?[a-h](?:[2-7]|[18]=[QRBN])|O-O(?:-O)?)[+#]?"
)

# The mover's squad, the path from each square that he may leave, his target, what may stand on it,
# the man that he becomes, that man's squad, and whether he is the king. A plain tuple is quickest.
_Step = tuple[int, list[tuple[int, ...] | None], int, frozenset[int], int, int, bool]
_NO_STEP: _Step = 0, [], 0, frozenset(), 0, 0, False  # squad 0 has no men


def _squad(man: int, square: int) -> int:
    """The men that one move can mean: a side's pieces of one kind, or its pawns on one file."""
    if man & 7 == PAWN:
        return 16 + (man & 8) + square % 8
    return (man & 8) + ROOK if man & 7 == CASTLING_ROOK else man


_SQUADS = [[_squad(man, square) for square in range(64)] for man in range(16)]


@memo
def standard_order(move: str) -> Order:
    """The order for a move in standard notation. Any other is an order that can't be played."""
    ways = jottings(move, "en") if STANDARD.fullmatch(move) else ()
    return order_for(way for way in ways if not way.other_case)


def play_through(position: Position, moves: list[str], trail: list[bytes] | None = None) -> bool:
    """Make all the moves. If one isn't standard and legal, the position is left in disorder.

    A `trail` is given the men and the turn after each move.
    """
    side, squads = position[TURN], _squads(position)
    lines, their_lines = _lines(position, side)
    # The last move's squares. Unless `IN_CHECK` is set, any check comes through one of them.
    left = reached = 0
    for move in moves:
        squad, paths, target, admits, becomes, new_squad, is_king = _steps(move)[side]
        victim, origin, found = position[target], 0, 0
        for square in squads[squad]:
            if (path := paths[square]) is not None:
                for between in path:
                    if position[between]:
                        break
                else:
                    origin = square
                    found += 1
        if found == 1 and victim in admits and not position[IN_CHECK]:
            if victim:
                squads[_SQUADS[victim][target]].remove(target)
            squads[squad].remove(origin)
            squads[new_squad].append(target)
            position[origin], position[target] = 0, becomes
            if is_king:
                position[KINGS + side], lines = target, LINES[side][target]
                give_up_castling(position, side)
                if attacked(position, target, side):
                    return False
            elif (
                (lines[origin] and _checks(position, lines[origin]))
                or (lines[left] and _checks(position, lines[left]))
                or (lines[reached] and _checks(position, lines[reached]))
            ):
                return False
        else:  # castling, en passant, a pinned twin or a fault
            _catch_up(position, side, left, reached)
            if not (made := next(play(position, [standard_order(move)]), None)):
                return False
            origin, target, squads = made[0].origin, made[0].target, _squads(position)
            lines, their_lines = _lines(position, side)
        side, left, reached = 1 - side, origin, target
        lines, their_lines = their_lines, lines
        if trail is not None:
            position[TURN] = side
            trail.append(bytes(position[: TURN + 1]))
    _catch_up(position, side, left, reached)
    return True


def _checks(position: Position, line: Approach) -> bool:
    for square, attackers in line:
        if man := position[square]:
            return man in attackers
    return False


def _catch_up(position: Position, side: int, left: int, reached: int) -> None:
    """Fill in the fields that the loop doesn't keep."""
    if left != reached:  # some move has been made
        double_step = position[reached] & 7 == PAWN and abs(reached - left) == 16
        position[EN_PASSANT] = (left + reached) // 2 if double_step else NOWHERE
    position[TURN], position[IN_CHECK] = side, attacked(position, position[KINGS + side], side)


def _squads(position: Position) -> list[list[int]]:
    """The squares of the men of each squad."""
    squads: list[list[int]] = [[] for _ in range(32)]
    for square in compress(range(64), position):
        squads[_SQUADS[position[square]][square]].append(square)
    return squads


def _lines(position: Position, side: int) -> tuple[list[Approach], list[Approach]]:
    return LINES[side][position[KINGS + side]], LINES[1 - side][position[KINGS + 1 - side]]


@memo
def _steps(move: str) -> tuple[_Step, ...]:
    """A move as White would make it, and as Black would."""
    bare = move.rstrip("+#").replace("x", "" if move[:1].isupper() else "x")
    if bare != move and STANDARD.fullmatch(move):
        return _steps(bare)  # the signs rule out no move
    return tuple(_step(standard_order(move), side) for side in (0, 1))


def _step(order: Order, side: int) -> _Step:
    options = order[1] if side else order[0]
    routes = [route for *_, route in options if route.gate != EN_PASSANT and not route.castles]
    if not routes:
        return _NO_STEP
    paths: list[tuple[int, ...] | None] = [None] * 64
    for route in routes:
        paths[route.origin] = route.path
    old, new = _squad(route.man, route.origin), _squad(route.becomes, route.target)
    return old, paths, route.target, route.admits, route.becomes, new, route.piece == KING
