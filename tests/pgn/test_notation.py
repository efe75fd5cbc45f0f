"""Moves as people write them."""

import random

import chess
import pytest

from abbina.pgn.notation import completions, language_of, meanings, spelled, written_moves

MIDDLE = "r3k2r/1P3ppp/8/1b1pP3/3n4/2P2N2/8/R3K1NR w KQkq d6 0 20"
CASTLES = "4k3/8/8/8/8/8/8/R3K2R w KQ - 0 1"


def read(fen, word, language=None, how=meanings):
    board = chess.Board(fen)
    return " ".join(sorted(board.san(move).rstrip("+") for move in how(board, word, language)))


@pytest.mark.parametrize(
    ("words", "meant"),
    [
        ("Cd4 Cxd4 C:d4 Cd4: C×d4 CXD4 nd4 Cf3d4 Cf3-d4 f3d4 CxCd4 ♘d4 Cd4+! Cd4(=)", "Nxd4"),
        ("cd4 cd c:d cxd cxd4 c3xd4 Pxd4 cxCd4", "cxd4"),
        ("ed eXd6 ED6 exd6e.p. ed6ep", "exd6"),
        ("e6 E6 Pe6 e5-e6 e6= e6?", "e6"),
        ("b8 b8D b8=Q b8d b8(D)", "b8=Q"),
        ("b8C b8=n", "b8=N"),
        ("baT bxa8=R ba8t", "bxa8=R"),
        ("ch3 Ch3 Cgh3 C?3", "Nh3"),
        ("Ch?", "Nh2 Nh3 Nh4"),
        ("Rd1", "Kd1 Rd1"),
        ("d4 ee6 0-0 Cd5 e C hello e6D", ""),
    ],
)
def test_each_way_to_write_a_move(words, meant):
    assert {word: read(MIDDLE, word) for word in words.split()} == dict.fromkeys(
        words.split(), meant
    )


def test_the_language_tells_the_king_from_the_rook():
    assert (read(MIDDLE, "Rd1", "it"), read(MIDDLE, "Rd1", "en")) == ("Kd1", "Rd1")
    assert read(CASTLES, "Rg1", "it") == ""
    found = [language_of(text.split()) for text in ("e4 cf6 Rf1", "e4 nf6 Rf1", "e4 Rf1")]
    assert found == ["it", "en", None]


def test_the_start_of_a_move():
    starts = {"Ch": "Nh2 Nh3 Nh4", "cd": "Nd2 cxd4", "ed": "exd6", "z": ""}
    assert {start: read(MIDDLE, start, "it", completions) for start in starts} == starts
    assert read(MIDDLE, "b8", "it", completions) == "b8=B b8=N b8=Q b8=R"
    assert read(CASTLES, "0-0", "it", completions) == "O-O O-O-O"
    assert read(CASTLES, "o-o-", "it", completions) == "O-O-O"
    assert read(CASTLES, "o-o") == "O-O"


def test_a_sheet_is_cut_into_its_moves():
    text = "1.e4,e5; 2 Cf3 (=) ? 3) ed e.p. {oh} 3...0-0 = (3... a6 (b6)) 4Ab5 $1 e8(D) Tz9 a61-0"
    assert " ".join(written_moves(text)) == "e4 e5 Cf3 ? ed 0-0 Ab5 e8(D) Tz9 a6"
    assert written_moves("e4 ½-½") == ["e4"]


def test_every_move_is_read_from_its_spelling_and_offered_from_each_start_of_it():
    chance, board = random.Random(1), chess.Board()
    while board.ply() < 120 and not board.is_game_over():
        move, language = chance.choice(list(board.legal_moves)), chance.choice(["it", "en"])
        word = spelled(board.san(move), language)
        assert meanings(board, word, language) == [move]
        assert move in completions(board, word[: chance.randint(1, len(word))], language), word
        board.push(move)
