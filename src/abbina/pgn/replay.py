"""Plays a game's moves on a board."""

import re
from collections.abc import Mapping
from functools import cache, lru_cache
from itertools import islice
from typing import NamedTuple

import chess

from abbina.messages import Message
from abbina.pgn.game import Score, Spot, shortened
from abbina.pgn.movetext import Movetext
from abbina.pgn.notation import LETTERS
from abbina.pgn.openings import CODE, DEEPEST_PLY, openings
from abbina.pgn.shortcut import KINDS, piece_sets, play_ordinary
from abbina.pgn.values import DOUBLE_FORFEIT, plain_result

_PLAIN = str.maketrans("♔♕♖♗♘♚♛♜♝♞:×–—0oqrn", "KQRBNKQRBNxx--OOQRN", " ♙")
_BARE_PROMOTION = re.compile(r"(?<=[18])=?([A-Z]|(?<==)b)(?=[+#]?$)")

# For reading an EPD: its empty squares written out, and each set of pieces as binary digits.
_EMPTY_SQUARES = str.maketrans({str(count): "." * count for count in range(1, 9)})
_SQUARE_SIGNS = f".{KINDS}{KINDS.lower()}"
_AS_BITS = [
    str.maketrans(_SQUARE_SIGNS, "".join(str(int(sign in signs)) for sign in _SQUARE_SIGNS))
    for signs in (*(kind + kind.lower() for kind in KINDS), KINDS)
]
_CASTLING_ROOKS = {"K": chess.BB_H1, "Q": chess.BB_A1, "k": chess.BB_H8, "q": chess.BB_A8, "-": 0}


class _Line(NamedTuple):
    """How far some moves could be played."""

    board: chess.Board
    played: list[str]
    fault: str  # the code of the message about the next move; empty if all were played


def read_score(movetext: str, line: int, tags: Mapping[str, str], respell: bool) -> Score:
    """Tokenize and replay. `respell` also rewrites each move in standard form, which is slower."""
    double_forfeit = plain_result(tags.get("Result", "")) == DOUBLE_FORFEIT
    text = Movetext(movetext, line, double_forfeit=double_forfeit)
    score = text.score
    if score.broken or not score.moves:
        return score
    try:
        start = _starting_position(tags)
    except ValueError:
        score.broken = Spot(line, Message("pgn.bad_position"))
        return score
    tidy = list(map(_tidied, score.moves))
    language, english, (board, played, fault) = _best_reading(start, tidy, respell)
    if fault:
        ply = len(played)
        move = f"{board.fullmove_number}{'.' if board.turn else '...'} {score.moves[ply]}"
        score.illegal = Spot(text.line_of(ply), Message(fault, move=shortened(move)))
        return score
    if tidy != score.moves or played != english:
        pairs = enumerate(zip(score.moves, tidy, english, played, strict=True))
        ply = next(ply for ply, (a, b, c, d) in pairs if a != b or c != d)
        score.untidy.append(Spot(text.line_of(ply), Message("pgn.spelling")))
    score.moves, score.language = played, "" if language == "en" else language
    if board.is_checkmate():
        score.mate = "0-1" if board.turn == chess.WHITE else "1-0"
    if not CODE.match(tags.get("ECO", "")) and _position(start) == _position(chess.Board()):
        score.opening = _opening(played)
    return score


def _starting_position(tags: Mapping[str, str]) -> chess.Board:
    shuffled = bool(re.search("960|fischer", tags.get("Variant", ""), re.IGNORECASE))
    if not tags.get("FEN", "").strip():
        return chess.Board()
    board = chess.Board(tags["FEN"], chess960=shuffled)
    board.castling_rights = board.clean_castling_rights()
    if not board.is_valid():
        raise ValueError(tags["FEN"])
    return board


@lru_cache(maxsize=20_000)
def _tidied(move: str) -> str:
    """`0-0` as `O-O`, `d1Q` as `d1=Q`, and so on. Piece letters stay in their language."""
    move = re.sub(r"e\.?p\.?", "", move).replace("++", "+").translate(_PLAIN)
    return _BARE_PROMOTION.sub(lambda piece: f"={piece[1].upper()}", move)


def _best_reading(
    start: chess.Board, moves: list[str], respell: bool
) -> tuple[str, list[str], _Line]:
    """English if that is legal, else the language that gets furthest.

    `R` is the English rook and the Italian king, so a language is chosen for the whole game. No
    two of the other languages give one letter two meanings, so they can't disagree on a move.
    """
    best = "en", moves, _play(start, moves, respell)
    for language, letters in LETTERS.items():
        if not best[2].fault:
            break
        if language != "en":
            foreign = dict.fromkeys(map(ord, LETTERS["en"]), "?")
            table = foreign | dict(zip(map(ord, letters), LETTERS["en"], strict=True))
            english = [move.translate(table) for move in moves]
            line = _play(start, english, respell)
            if len(line.played) > len(best[2].played):
                best = language, english, line
    return best


def _play(start: chess.Board, moves: list[str], respell: bool) -> _Line:
    board, played = start.copy(), list[str]()
    try:
        while (ply := len(played)) < len(moves):
            if not respell and (count := play_ordinary(board, islice(moves, ply, None))):
                played += moves[ply : ply + count]
                continue
            standard = board.san_and_push(board.parse_san(moves[ply]))
            played.append(standard if respell else moves[ply])
    except chess.AmbiguousMoveError:
        return _Line(board, played, "pgn.ambiguous_move")
    except ValueError:
        return _Line(board, played, "pgn.illegal_move")
    return _Line(board, played, "")


def _opening(moves: list[str]) -> str:
    """The ECO code of the last known position of a game."""
    board, code = chess.Board(), "A00"  # irregular openings
    for move in moves[:DEEPEST_PLY]:
        if not play_ordinary(board, [move]):
            board.push_san(move)
        code = _codes_by_position().get(_position(board), code)
    return code


@cache
def _codes_by_position() -> dict[tuple[int, ...], str]:
    return {_position_in(epd): code for epd, code in openings()}


def _position(board: chess.Board) -> tuple[int, ...]:
    return *piece_sets(board), board.occupied_co[chess.WHITE], board.castling_rights, board.turn


def _position_in(epd: str) -> tuple[int, ...]:
    """The same as `_position(chess.Board(epd))`, in a tenth of the time."""
    ranks, turn, castling = epd.split()[:3]
    squares = "".join(rank[::-1] for rank in ranks.translate(_EMPTY_SQUARES).split("/"))  # h8 to a1
    sets = (int(squares.translate(bits), 2) for bits in _AS_BITS)
    return *sets, sum(_CASTLING_ROOKS[side] for side in castling), turn == "w"
