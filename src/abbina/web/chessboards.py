"""Games made ready for `chessboard.js`, and python-chess's drawings of the board and the pieces."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import NamedTuple
from urllib.parse import quote


class Ply(NamedTuple):
    """One half-move, with the position that it leads to."""

    text: str  # in the reader's piece letters
    position: str = ""  # the pieces, as in a FEN; nothing for a move that doesn't replay
    squares: str = ""  # that it leaves and reaches, as `g1f3`


class Replay(NamedTuple):
    start: str
    first: int  # how many half-moves came before a set-up position
    plies: list[Ply]


def replay(
    moves: Sequence[str],
    language: str,
    unread: Sequence[str] = (),
    tags: Mapping[str, str] | None = None,
) -> Replay:
    """Legal moves in standard notation, followed by the `unread` ones as they are written."""
    from abbina.pgn.notation import spelled
    from abbina.pgn.replay import starting_position

    board = starting_position(tags or {}).copy()
    shown = Replay(board.board_fen(), board.ply(), [])
    for move in moves:
        squares = board.push_san(move).uci()[:4]
        shown.plies.append(Ply(spelled(move, language), board.board_fen(), squares))
    shown.plies.extend(map(Ply, unread))
    return shown


@cache
def pieces_css() -> bytes:
    """The drawings as a style sheet, so that a page needs one request and works from a disk."""
    import chess
    import chess.svg

    colours = {"square light": "#ecebdc", "square dark": "#84a08c", "margin": "#1d5c4b"}
    drawings = {
        ".chessboard": chess.svg.board(colors=colours),
        ".chessboard.turned": chess.svg.board(colors=colours, orientation=chess.BLACK),
    }
    for letter in "KQRBNPkqrbnp":
        drawings[f'[data-piece="{letter}"]'] = chess.svg.piece(chess.Piece.from_symbol(letter))
    rule = '{} {{ background-image: url("data:image/svg+xml,{}"); }}\n'
    return "".join(rule.format(name, quote(svg)) for name, svg in drawings.items()).encode()
