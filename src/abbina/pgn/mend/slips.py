"""The slips that players make on a scoresheet, and what each costs a reading.

A cost is minus the logarithm of a chance, so costs add up, and 2.3 more means ten times rarer.
Nobody has counted these slips. The figures suppose one in about a hundred half-moves, shared out
among its kinds, and then among the ways to make each kind.
"""

import chess
from chess import KING, PAWN, square_distance

from abbina.pgn.notation import ANY_PIECE, Jotting
from abbina.pgn.position import Route

AMBIGUOUS = 2.5  # `Td1` where either rook can go
OTHER_CASE = 5.0  # `cd4` for `Cd4`, where both are legal
NO_PROMOTION = 5.0  # `e8` for something other than a queen
CASTLING = 6.0
ORIGIN = 6.5  # `Tad1` for `Tfd1`
PIECE = 7.7
OTHER = 13.5  # neither the piece nor the square is right

SKIPPED = 6.3
DOUBLED = 6.5
SWAPPED = 8.5
EXTRA = 12.0  # a written move that was never played
SKIPPED_PAIR = 9.0
NO_MOVE = 4.0  # a `?` or a scrawl that stands for nothing

FALSE_SIGN = 6.0  # `x` or `+` on a move that doesn't take or check
LEFT_OUT_SIGN = 5.0  # by a player who otherwise writes that sign
NEEDLESS_ORIGIN = 3.5  # `Cbd2` where only one knight can go
FALSE_RESULT = 8.0
MISNUMBERED = 5.0  # moves under the wrong number, on a sheet whose numbers show a gap

OPPONENT_DIFFERS = 1.0  # to believe the other sheet instead: one of the two has a slip anyway
OPPONENT_AGREES = 5.0  # added to a slip that both players would have had to make

_LOOK_ALIKES = ({"a", "d"}, {"c", "e"}, {"b", "h"}, {"b", "d"}, {"1", "7"}, {"3", "8"}, {"5", "6"})


def misread(way: Jotting, route: Route) -> tuple[float, str]:
    """The cost and the name of the slip by which a move came to be written in this way."""
    same_piece = way.piece in (route.piece, ANY_PIECE)
    same_origin, same_target = way.origins >> route.origin & 1, way.targets >> route.target & 1
    if way.castles != route.castles:
        return (PIECE, "castling") if same_piece and same_target else (OTHER, "other")
    if way.castles and not same_target:
        return CASTLING, "castling"
    if same_piece and same_target and same_origin:
        if way.fits(route.piece, route.origin, route.target, route.promotion):
            return (OTHER_CASE, "piece") if way.other_case else (AMBIGUOUS, "ambiguous")
        return PIECE if way.promotion else NO_PROMOTION, "piece"
    if same_piece and same_target:
        return (ORIGIN + 1, "square") if route.piece == PAWN else (ORIGIN, "origin")
    if same_target:
        return PIECE + (0 if same_origin or way.piece == PAWN else 2), "piece"
    if not same_piece or way.castles:
        return OTHER, "other"
    cost = min(_wrong_square(written, route.target) for written in chess.scan_forward(way.targets))
    if not same_origin and not _origin_follows(way, route):
        cost += 1.5 if route.piece == PAWN else 3
    return cost, "square"


def scrawled(word: str, route: Route, letter: str) -> float:
    """The cost of reading a move in something that is no move, such as `Cf9`."""
    lacking = sum(sign not in word.lower() for sign in chess.square_name(route.target))
    named = word[:1].upper() == letter if letter else word[:1].islower()
    return 2.5 * lacking + (0 if named or (route.piece == KING and route.castles) else 2)


def _wrong_square(written: int, played: int) -> float:
    if written ^ played in (7, 56, 63):  # counted from the other side of the board
        return 7.6 if written ^ played == 63 else 7.0
    names = zip(chess.square_name(written), chess.square_name(played), strict=True)
    wrong = [{one, other} for one, other in names if one != other]
    if square_distance(written, played) == 1:
        return 7.4 if len(wrong) == 1 else 8.1
    if len(wrong) == 1:
        return 7.8 if wrong[0] in _LOOK_ALIKES else 9.6
    return 10.6


def _origin_follows(way: Jotting, route: Route) -> bool:
    """Whether the wrong square explains the wrong origin too: `d4` for `e4`, `dxe5` for `exd5`."""
    advances = route.piece == PAWN and route.origin % 8 == route.target % 8
    mirrored = way.origins >> (route.origin ^ 7) & way.targets >> (route.target ^ 7) & 1
    return bool(mirrored or (advances and way.origins & way.targets))
