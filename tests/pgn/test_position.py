"""The quick board, against python-chess."""

import random

import chess
import pytest

from abbina.pgn.notation import jottings, meanings
from abbina.pgn.position import is_legal, is_mate, open_routes, order_for, play, position_of
from abbina.pgn.standard import play_through

STARTS = [
    chess.Board(),
    chess.Board("r3k2r/pPp2p1p/8/3pP2q/1b4p1/5N2/P1p2P1P/R3K2R w KQkq - 0 1"),
    chess.Board("r3k2r/1n4b1/8/8/8/8/1B4N1/R3K2R w KQkq - 0 1"),
    chess.Board("5k2/8/2n5/8/8/8/r7/R3K2R w KQ - 0 1"),
    chess.Board("8/2p5/3p4/KP5r/1R3p1k/8/4P1P1/8 w - - 0 1"),
    chess.Board("1r3kr1/pp4pp/8/2q5/5B2/8/PP4PP/RK5R w HAgb - 0 1", chess960=True),
]


@pytest.mark.parametrize("seed", range(12))
def test_it_knows_the_same_moves_and_reads_them_alike(seed):
    chance, board = random.Random(seed), STARTS[seed % len(STARTS)].copy()
    while len(board.move_stack) < 60 and (legal := list(board.legal_moves)):
        position = position_of(board)
        quick = [route.move for route in open_routes(position) if is_legal(position, route)]
        assert sorted(map(board.san, quick)) == sorted(map(board.san, legal))
        words = [board.san(move) for move in chance.sample(legal, min(5, len(legal)))]
        words += [word.lower() for word in words] + ["O-O", "O-O-O", "ed", "b8"]
        words += [chance.choice(["", *"KQRBN"]) + chance.choice(chess.SQUARE_NAMES) for _ in words]
        for word in words:
            after, meant = position.copy(), meanings(board, word, "en")
            made = list(play(after, [order_for(jottings(word, "en"))]))
            assert len(made) == (len(meant) == 1), (board.fen(), word)
            if made:
                board.push(meant[0])
                assert (after, is_mate(after)) == (position_of(board), board.is_checkmate())
                board.pop()
        board.push(chance.choice(legal))


def is_san(board, word):
    try:
        return bool(board.parse_san(word))
    except ValueError:
        return False


@pytest.mark.parametrize("seed", range(18))
def test_a_standard_game_is_played_through_only_if_every_move_is_legal(seed):
    chance, board = random.Random(seed), STARTS[seed % len(STARTS)].copy()
    start, game = position_of(board), []
    while len(game) < 50 and (legal := list(board.legal_moves)):
        unsafe = [move for move in board.pseudo_legal_moves if move not in legal]
        words = {"O-O", "O-O-O", "exd6", "fxg3", "bxc6"}
        for move in chance.sample(unsafe, min(6, len(unsafe))) + chance.choices(legal, k=4):
            letter = board.piece_at(move.from_square).symbol().upper()
            origin, target = move.uci()[:2], move.uci()[2:4]
            if letter != "P":
                words |= {letter + target, letter + chance.choice(origin) + target}
            else:
                capture = "" if origin[0] == target[0] else f"{origin[0]}x"
                words.add(capture + target + "=N" * (target[1] in "18"))
        for word in sorted(words):
            assert play_through(start.copy(), [*game, word]) == is_san(board, word), (game, word)
        # Checks, castling and en passant are where the two could differ, so they come often.
        sharp = [m for m in legal if board.gives_check(m) or board.is_castling(m)]
        sharp += [*board.generate_legal_ep()] * 9
        game.append(board.san_and_push(chance.choice(chance.choice([legal, sharp or legal]))))
        assert play_through(after := start.copy(), game)
        assert after == position_of(board)
