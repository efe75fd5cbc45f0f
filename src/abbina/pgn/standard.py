"""Plays a whole game of standard English notation, which is most of the time that a check takes.

`position.play` looks at every square that a move could come from, and then for a check. Here a
move is tried only for the men that could make it, and a check is seen only if the reply leaves it.
"""

import re
from functools import cache
from itertools import compress

from chess import KING, PAWN, PIECE_SYMBOLS, QUEEN, ROOK, SQUARE_NAMES, parse_square

from abbina.pgn.memo import memo
from abbina.pgn.notation import jottings
from abbina.pgn.position import (
    CASTLING_ROOK,
    EMPTY,
    EN_PASSANT,
    IN_CHECK,
    KINGS,
    LINES,
    NOWHERE,
    PREY,
    ROOM,
    TURN,
    Approach,
    Order,
    Position,
    attacked,
    give_up_castling,
    order_for,
    play,
    rays,
)

STANDARD = re.compile(
    r"""(?:(?P<piece>[KQRBN])(?P<file>[a-h])?(?P<rank>[1-8])?x?(?P<target>[a-h][1-8])
      |(?:(?P<taker>[a-h])x)?(?P<square>[a-h](?:[2-7]|[18](?==)))(?:(?<=[18])=(?P<new>[QRBN]))?
      |O-O(?:-O)?
    )[+#]?""",
    re.VERBOSE,
)
_CASTLING = {  # the rook's file
    move + sign: corner for move, corner in (("O-O", 7), ("O-O-O", 0)) for sign in ("", "+", "#")
}

# The mover's squad, whether he may leave each square, his target, what may stand on it, the man
# that he becomes, that man's squad, and whether he is the king. A plain tuple is the quickest.
_Step = tuple[int, bytearray, int, frozenset[int], int, int, bool]
_NO_STEP: _Step = 0, bytearray(), 0, EMPTY, 0, 0, False  # squad 0 has no men


def _paths_to(target: int) -> list[tuple[int, ...]]:
    paths = {square: ray[:far] for ray in rays(QUEEN, target) for far, square in enumerate(ray)}
    return [paths.get(square, ()) for square in range(64)]


_BETWEEN = [_paths_to(target) for target in range(64)]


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


def play_through(  # noqa: C901 (in one piece, to spare a call at every move)
    position: Position, moves: list[str], trail: list[bytes] | None = None
) -> bool:
    """Make all the moves. If one isn't standard and legal, the position is left in disorder.

    A `trail` is given the men and the turn after each move.
    """
    side, squads = position[TURN], _squads(position)
    lines, their_lines = _lines(position, side)
    # The last move's squares. Unless `IN_CHECK` is set, any check comes through one of them.
    left = reached = 0
    for move in moves:
        squad, origins, target, admits, becomes, new_squad, is_king = _steps(move)[side]
        victim, origin, found = position[target], 0, 0
        for square in squads[squad]:
            if origins[square]:
                for between in _BETWEEN[target][square]:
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
                if origin // 8 == 7 * side:
                    give_up_castling(position, side)
                if attacked(position, target, side):
                    return False
            elif (
                (lines[origin] and _checks(position, lines[origin]))
                or (lines[left] and _checks(position, lines[left]))
                or (lines[reached] and _checks(position, lines[reached]))
            ):
                return False
        elif move in _CASTLING and _castle(position, side, _CASTLING[move], squads):
            origin, target = 56 * side + 4, position[KINGS + side]
            lines = LINES[side][target]
        else:  # en passant, a pinned twin, Chess960's castling or a fault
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


def _castle(position: Position, side: int, corner: int, squads: list[list[int]]) -> bool:
    """Castle from the usual squares, if that is legal."""
    king, rook, way = 56 * side + 4, 56 * side + corner, 1 if corner else -1
    if (
        position[KINGS + side] != king
        or position[rook] != CASTLING_ROOK + 8 * side
        or any(position[king + way : rook : way])
        or any(attacked(position, king + far * way, side) for far in range(3))
    ):
        return False
    for man, origin, target in (ROOK, rook, king + way), (KING, king, king + 2 * way):
        position[origin], position[target] = 0, man + 8 * side
        squads[man + 8 * side].remove(origin)
        squads[man + 8 * side].append(target)
    give_up_castling(position, side)
    position[KINGS + side] = king + 2 * way
    position[IN_CHECK] = _checks(position, _lines(position, side)[1][king + way])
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
    if not (parts := STANDARD.fullmatch(move)) or move.startswith("O"):
        return _NO_STEP, _NO_STEP
    if parts["piece"]:  # the sign of a capture rules out no move
        return _piece_steps(*parts.group("piece", "file", "rank", "target"))
    return tuple(_pawn_step(side, *parts.group("taker", "square", "new")) for side in (0, 1))


@cache
def _piece_steps(letter: str, file: str | None, rank: str | None, name: str) -> tuple[_Step, ...]:
    kind, target = PIECE_SYMBOLS.index(letter.lower()), parse_square(name)
    origins = bytearray(64)
    for ray in rays(kind, target):
        for square in ray:
            origins[square] = {file, rank} <= {*SQUARE_NAMES[square], None}
    men = enumerate((kind, kind + 8))
    return tuple((man, origins, target, ROOM[side], man, man, kind == KING) for side, man in men)


def _pawn_step(side: int, taker: str | None, name: str, new: str | None) -> _Step:
    pawn, target, origins = PAWN + 8 * side, parse_square(name), bytearray(64)
    if taker:  # he stands where an enemy pawn on the target would attack him
        for (square,) in rays(pawn ^ 8, target):
            origins[square] = SQUARE_NAMES[square][0] == taker
    else:
        behind = range(target + 8, 64, 8) if side else range(target - 8, -1, -8)
        for square in behind[: 2 if name[1] == "45"[side] else 1]:
            origins[square] = True
    becomes = PIECE_SYMBOLS.index(new.lower()) + 8 * side if new else pawn
    old = _squad(pawn, ord(taker or name[0]) - ord("a"))
    admits = PREY[side] if taker else EMPTY
    return old, origins, target, admits, becomes, _squad(becomes, target), False
