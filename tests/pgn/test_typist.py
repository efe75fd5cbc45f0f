"""Games typed key by key, as the desk's page sends them."""

import random

import chess
import pytest

from abbina.event.saved.scoresheets import TypedSheet
from abbina.event.transcribing import pasted, remarks_of, spliced, typist_at
from abbina.pgn.mend import mend_moves
from abbina.pgn.notation import meanings, spelled
from tests.pgn.games import game, movetext, repair

ITALIAN = "e4 e5 cf3 cc6 ac4 ac5 d3 cf6"
REMARKS = (
    "scacco matto Matto! patta abbandona ABBANDONA stallo tempo il bianco ha vinto al re "
    "l'arbitro check mate draw resigns stalemate the black won on time"
)


def typed(text, language="it"):
    """The sheet, and what was left out of it."""
    sheet, field, left_out = TypedSheet(), "", []
    for key in f"{text} ":
        at = len(sheet.written)
        read = typist_at(sheet, at, language).type(field + key)
        sheet, field = spliced(sheet, at, at, read.words, language), read.rest
        left_out += read.left_out
    return sheet, left_out


def spellings(board, move, language):
    word = spelled(board.san(move), language)
    if board.is_castling(move):
        forms = word, word.replace("-", "")
        return [form.replace("O", letter) for form in forms for letter in "O0o"]
    origin, target = move.uci()[:2], move.uci()[2:4]
    piece, promotion = word[0] * word[0].isupper(), word.partition("=")[2][:1]
    forms = [word, word.lower(), word.replace("x", ":"), word.replace("x", ""), word.rstrip("+#")]
    forms += [f"{piece}{origin}-{target}{promotion}", word.replace("=", ""), f"{word}(=)"]
    if board.is_capture(move) and not piece:
        forms += [f"{origin[0]}{target[0]}{promotion}"] * 4
    elif board.is_capture(move):
        victim = spelled(board.piece_at(move.to_square).symbol().upper(), language)
        forms.append(word.replace("x", f"x{victim}"))
    return [form for form in forms if meanings(board, form, language) == [move]]


@pytest.mark.parametrize("seed", range(3))
def test_a_game_in_any_spelling_is_read_as_it_was_played_and_the_rest_is_listed(seed):
    rng, board, language = random.Random(seed), chess.Board(), ("it", "en")[seed % 2]
    opening = ["Nf3", "Nc6", "g3", "d5", "Bg2", "Bf5", "b4", "Qd7", "b5", "a6"]  # both can castle
    moves, parts, extra = [], [], []
    while len(moves) < 50 and not board.is_game_over():
        legal = list(board.legal_moves)
        rare = [move for move in legal if board.is_castling(move) or move.promotion]
        move = board.parse_san(opening.pop(0)) if opening else rng.choice(rare or legal)
        number = rng.choice(["", "{}.", "{}. ", "{} ", "{}) ", "{:02}. "]) * board.turn
        word = rng.choice(spellings(board, move, language))
        if len(moves) < 2:  # these tell the language
            word = spelled(board.san(move), language)
        parts.append(number.format(board.fullmove_number) + word)
        moves.append(board.san_and_push(move))
        if rng.random() < 0.2:
            extra.append(rng.choice(REMARKS.split()))
            parts.append(extra[-1])
    result = rng.choice(["1-0", "0-1", "1/2-1/2", "½-½"])
    text = rng.choice([" ", ", ", ";"]).join([*parts, result])
    sheet, left_out = typed(text, language)
    assert (list(sheet.moves), sheet.unread, left_out) == (moves, (), [*extra, result]), text
    assert list(pasted(TypedSheet(), 0, text, language).moves) == moves
    assert remarks_of(text) == extra


@pytest.mark.parametrize("castles", ["00 00", "5.00 oo", "OO 0-0"])
def test_castling_without_a_dash_is_read_everywhere(castles):
    text = f"{ITALIAN} {castles} cc3 d6"
    sheets = typed(text)[0], pasted(TypedSheet(), 0, text, "it"), mend_moves(text).readings[0]
    assert {" ".join(sheet.moves[8:]) for sheet in sheets} == {"O-O O-O Nc3 d6"}
    in_file = game(f"e4 e5 Nf3 Nc6 Bc4 Bc5 d3 Nf6 {castles} Nc3 d6 1-0")
    assert "5. O-O O-O 6. Nc3" in movetext(repair(in_file)[0])


@pytest.mark.parametrize(
    ("text", "written", "left_out"),
    [
        (REMARKS, "", REMARKS),
        ("0-1", "", "0-1"),
        ("54 0 m", "", "54 0 m"),
        ("axf7+scacco", "axf7+", "scacco"),
        ("000 arrocco DxA Cf9 --", "000 arrocco DxA Cf9 ?", ""),
    ],
)
def test_what_is_no_legal_move_is_kept_or_listed(text, written, left_out):
    sheet, listed = typed(f"{ITALIAN} {text}")
    assert (" ".join(sheet.written[8:]), " ".join(listed)) == (written, left_out)


def test_short_castling_is_never_completed_to_the_long_one():
    sheet, _ = typed("d4 d5 cc3 cc6 af4 af5 dd2 dd7 00")
    assert sheet.unread == ("00",)


def test_a_pasted_sentence_gives_its_mark_and_no_move():
    sheet = pasted(TypedSheet(), 0, "1. e4 d5 2. Cc3 Cf6 ed il Nero perde per il tempo 1-0", "it")
    assert (sheet.written, sheet.on_time) == (("e4", "d5", "Cc3", "Cf6"), True)
