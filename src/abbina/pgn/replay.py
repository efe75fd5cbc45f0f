"""Plays a game's moves on a board."""

import re
from bisect import bisect_right
from collections.abc import Mapping
from contextlib import suppress
from functools import cache, lru_cache
from itertools import takewhile
from typing import NamedTuple

import chess

from abbina.messages import Message
from abbina.model.results import read_result
from abbina.pgn.game import Score, Spot, shortened
from abbina.pgn.movetext import Movetext, not_a_move
from abbina.pgn.notation import ILLEGIBLE, LETTERS, jottings, language_of, meanings, written_moves
from abbina.pgn.openings import CODE, DEEPEST_PLY, openings
from abbina.pgn.position import (
    CASTLING_ROOK,
    TURN,
    Position,
    is_mate,
    order_for,
    play,
    position_of,
    squares_of,
)
from abbina.pgn.standard import STANDARD, play_through
from abbina.pgn.values import DOUBLE_FORFEIT, plain_result

_PLAIN = str.maketrans("♔♕♖♗♘♚♛♜♝♞:×–—0oqrn", "KQRBNKQRBNxx--OOQRN", " ♙")
_BARE_PROMOTION = re.compile(r"(?<=[18])=?([A-Z]|(?<==)b)(?=[+#]?$)")

_CORNERS = {"K": chess.H1, "Q": chess.A1, "k": chess.H8, "q": chess.A8}
_USUAL_BOARD = chess.Board()
_USUAL_START = position_of(_USUAL_BOARD)


class _Line(NamedTuple):
    """How far some moves could be played."""

    position: Position  # after the last, if all were played
    played: list[str]
    fault: str  # the code of the message about the next move; empty if all were played


def read_score(movetext: str, line: int, tags: Mapping[str, str], respell: bool) -> Score:
    """Tokenize and replay. `respell` also rewrites each move in standard form, which is slower."""
    double_forfeit = plain_result(tags.get("Result", "")) == DOUBLE_FORFEIT
    text = Movetext(movetext, line, double_forfeit=double_forfeit)
    score = text.score
    if score.broken and score.broken.why.code == "pgn.not_a_move":
        jotted = score.broken.why.fields["verdict"] == Message("pgn.scoresheet_form")
        with suppress(ValueError):  # a bad starting position
            board, word = _as_jotted(movetext, starting_position(tags))
            # Stray text may stand for a move, and so be the slip.
            if word and (jotted or len(board.move_stack) - len(score.moves) not in (0, 1)):
                _note_slip(score, movetext, line, board, word)
    if score.broken or not score.moves:
        return score
    try:
        start = starting_position(tags)
    except ValueError:
        score.broken = Spot(line, Message("pgn.bad_position"))
        return score
    tidy = score.moves if text.plain else list(map(_tidied, score.moves))
    language, english, (position, played, fault) = _best_reading(start, tidy, respell)
    if fault:
        ply = len(played)
        move = f"{move_number(start.ply() + ply)} {score.moves[ply]}"
        if english[ply][:1] == "?" != tidy[ply][:1]:  # an English letter that this language lacks
            fault = "pgn.mixed_letters"
        score.illegal = Spot(text.line_of(ply), Message(fault, move=shortened(move)))
        board, word = _as_jotted(movetext, start)
        if len(board.move_stack) > ply and fault != "pgn.mixed_letters":  # legal, as `cf3` is
            score.illegal = None
            score.broken = Spot(text.line_of(ply), not_a_move(score.moves[ply]))
            if word:
                _note_slip(score, movetext, line, board, word)
        return score
    if tidy != score.moves or played != english:
        pairs = enumerate(zip(score.moves, tidy, english, played, strict=True))
        ply = next(ply for ply, (a, b, c, d) in pairs if a != b or c != d)
        score.untidy.append(Spot(text.line_of(ply), Message("pgn.spelling")))
    score.moves, score.language = played, "" if language == "en" else language
    if is_mate(position):
        score.mate = "1-0" if position[TURN] else "0-1"
    if not CODE.match(tags.get("ECO", "")) and _position(start) == _USUAL_START:
        score.opening = _opening(played)
    return score


def _as_jotted(movetext: str, start: chess.Board) -> tuple[chess.Board, str]:
    """The game as far as the mender reads it, and the word that stops it, if any does."""
    words, board = written_moves(movetext), start.copy()
    language = language_of(words, LETTERS)
    ways = (jottings(word, language) or jottings(word) for word in words)
    for route, _ in play(position_of(start), map(order_for, takewhile(bool, ways))):
        board.push(route.move)
    word = "".join(words[len(board.move_stack) :][:1])
    return board, "" if read_result(word) and len(board.move_stack) == len(words) - 1 else word


def _note_slip(score: Score, movetext: str, line: int, board: chess.Board, word: str) -> None:
    """A move that can't be played matters more than a spelling."""
    ply, language = len(board.move_stack), language_of(written_moves(movetext), LETTERS)
    meant = meanings(board, word, language)
    if not (jottings(word, language) or jottings(word)) or (ILLEGIBLE in word and meant):
        fault, score.comment_line = "pgn.illegible_move", 0  # a `?` is no comment here
    else:
        fault = "pgn.ambiguous_move" if meant[1:] else "pgn.illegal_move"
    ends = [end.end() for end in re.finditer("\n", movetext)]
    line += bisect_right(ends, ply, key=lambda end: len(written_moves(movetext[:end])))
    move = shortened(f"{move_number(board.ply())} {word}")
    score.illegal = Spot(line, Message(fault, move=move))


def move_number(plies: int) -> str:
    """The number of the move after so many half-moves, as `17.` or `17...`."""
    return f"{plies // 2 + 1}{'...' if plies % 2 else '.'}"


def starting_position(tags: Mapping[str, str]) -> chess.Board:
    """The board before the first move. It may be shared, so copy it before playing on it."""
    if not tags.get("FEN", "").strip():
        return _USUAL_BOARD
    shuffled = bool(re.search("960|fischer", tags.get("Variant", ""), re.IGNORECASE))
    board = chess.Board(tags["FEN"], chess960=shuffled)
    board.castling_rights = board.clean_castling_rights()
    if not board.is_valid():
        raise ValueError(tags["FEN"])
    return board


@lru_cache(maxsize=20_000)
def _tidied(move: str) -> str:
    """`0-0` as `O-O`, `d1Q` as `d1=Q`, and so on. Piece letters stay in their language."""
    move = re.sub(r"e\.?p\.?", "", move).replace("++", "+").translate(_PLAIN)
    move = re.sub("O(?=O)", "O-", move)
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
    position = _position(start)
    # Most games are standard and legal. Whatever else there is, python-chess judges.
    if not respell and play_through(position, moves):
        return _Line(position, moves, "")
    board, played = start.copy(), list[str]()
    try:
        for move in moves:
            standard = board.san_and_push(board.parse_san(move))
            played.append(standard if respell else move)
    except chess.AmbiguousMoveError:
        return _Line(position, played, "pgn.ambiguous_move")
    except ValueError:
        return _Line(position, played, "pgn.illegal_move")
    return _Line(position_of(board), played, "")


def _position(start: chess.Board) -> Position:
    return _USUAL_START.copy() if start is _USUAL_BOARD else position_of(start)


def _opening(moves: list[str]) -> str:
    """The ECO code of the last known position of a legal game."""
    moves, codes = moves[:DEEPEST_PLY], _codes_by_position()
    if not all(map(STANDARD.fullmatch, moves)):
        moves = _play(_USUAL_BOARD, moves, respell=True).played
    play_through(_USUAL_START.copy(), moves, trail := list[bytes]())
    return next(filter(None, map(codes.get, reversed(trail))), "A00")  # irregular openings


@cache
def _codes_by_position() -> dict[bytes, str]:
    codes = {}
    for epd, code in openings():
        ranks, turn, castling = epd.split()[:3]
        squares = squares_of(ranks)
        for corner in castling.strip("-"):
            squares[_CORNERS[corner]] += CASTLING_ROOK - chess.ROOK
        codes[bytes([*squares, turn == "b"])] = code
    return codes
