"""Reads moves as people write them on a scoresheet (Laws of Chess, Appendix C, and then some).

A `language` is a key of `LETTERS`. Without one, Italian and English are both read, and `R` may be
the king or a rook.
"""

import re
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import chain, groupby
from typing import NamedTuple

import chess

from abbina.model.results import read_result

# King, queen, rook, bishop, knight. Spanish has the Italian letters.
LETTERS = {"en": "KQRBN", "it": "RDTAC", "fr": "RDTFC", "de": "KDTLS", "nl": "KDTLP"}
ILLEGIBLE = "?"
ANY_PIECE = 0

_PIECES = chess.KING, chess.QUEEN, chess.ROOK, chess.BISHOP, chess.KNIGHT
_FIGURINES = dict(zip("♔♕♖♗♘♙♚♛♜♝♞♟", (*_PIECES, chess.PAWN) * 2, strict=True))
_SIGNS = str.maketrans("X:×–—−", "xxx---", " ")
_ENDING = re.compile(r"(?i)(?:e\.?p\.?|\(=\)|[+#!?=.x])*+$")
_CASTLING = re.compile(r"[O0o]-?[O0o](-?[O0o])?")
_SQUARES = re.compile(
    r"""(?P<from_file>[a-h])?(?P<from_rank>[1-8])?
    (?:-|x(?:(?P<victim>[^\Wx\d]|[♔-♟])(?=[a-h][1-8]))??)?
    (?P<file>[a-h]|\?(?=[1-8?]))(?P<rank>[1-8?])?(?(from_rank)(?(rank)|(?!)))
    (?:[=/(]?(?P<promotion>[^\Wx\d]|[♔-♟])\)?)??""",
    re.VERBOSE,
)
_WORD = re.compile(
    r"""\{[^}]*+\}|\(=\)|\$[0-9]++|(?i:e\.p\.?|ep\b)|[.…]++
    |(?!000?\b)(?P<number>[0-9]{1,3}+)(?:[.)]|(?=[\s,;]|\Z))
    |(?P<glued>[1-9][0-9]{0,2}+(?=[A-Za-z]))?(?P<word>[^\s,;.…{(]++(?:\([A-Za-z]\))?)
    |(?P<open>\()""",
    re.VERBOSE,
)
_PARENTHESIS = re.compile(r"\{[^}]*+\}|[()]")
_GLUED_RESULT = re.compile(r"(?:1-0|0-1|1/2-1/2|\*)$")
_MOVE_ENDS = ("", "4", "e4", "d4", "O", ")", "Q)")  # one of them ends any move that has been begun
# Letters that stand for a move, though they can't be read as one: `DxA`, `edcd`, `arrocco`.
_FOR_A_MOVE = re.compile(r"(?i).*x.*|(?:[a-h]{2}){2,}|arrocc\w*|castl\w*|illeg+ib\w*")
_SHORT_WORDS = ("the", "The", "THE", "del", "re", "RE")  # they also look like the start of a move
_NO_CAPTURE = re.compile("(?i:ed [aeèiouh])|De [A-Z]")  # as in `ed il Nero` and `De Rossi`


class Jotting(NamedTuple):
    """What one way of reading a written move says about it."""

    piece: int  # as in python-chess, or ANY_PIECE
    origins: int  # the squares that it may leave, as a set of bits
    targets: int
    promotion: int = 0
    castles: bool = False
    captures: bool = False  # this sign and the next two are only hints: they rule out no move
    checks: bool = False
    mates: bool = False
    other_case: bool = False  # its first letter is read in the case that it wasn't written in

    def fits(self, piece: int, origin: int, target: int, promotion: int) -> bool:
        """Whether a move agrees with this. A promotion that names no piece is to a queen."""
        return bool(
            self.targets >> target & self.origins >> origin & 1
            and self.piece in (piece, ANY_PIECE)
            and promotion == (self.promotion or (promotion and chess.QUEEN))
        )


class _Word(NamedTuple):
    text: str
    number: int  # of the move, as the text last gave it; 0 if it gave none
    numbered: bool  # the number stands just before it
    remark: bool = False


def written_moves(text: str) -> list[str]:
    """The moves of some text, as written, without numbers, comments, remarks or result."""
    return [move for move, _ in numbered_moves(text)]


def numbered_moves(text: str) -> Iterator[tuple[str, int]]:
    """Each written move, with the number that it stands under, or 0."""
    for word, number, _, remark in _in_context(text):
        if word == "--" or not word.strip(ILLEGIBLE):
            yield ILLEGIBLE, number
        elif remark or not any(map(str.isalnum, word)):
            continue
        elif jottings(word) or not read_result(word):
            yield word, number


def remarks(text: str) -> list[str]:
    """The plain words that stand among the moves of some text."""
    return [word.text for word in _in_context(text) if word.remark]


def is_remark(word: str) -> bool:
    """Whether this is a plain word, such as `scacco` or `resigns`, that stands for no move."""
    word = _bare(word)
    if not word.isalpha() or _FOR_A_MOVE.fullmatch(word):
        return False
    whole = (way for language in LETTERS for way in jottings(word, language))
    begun = (way for end in _MOVE_ENDS for way in jottings(word + end))
    return word in _SHORT_WORDS or not any(map(possible, chain(whole, begun)))


def can_begin(text: str) -> bool:
    """Whether some move is written starting with these characters."""
    return any(jottings(text + end) for end in _MOVE_ENDS)


def _bare(word: str) -> str:
    return re.sub("['’]", "", word).strip('!?+#:)}"')


def _in_context(text: str) -> Iterator[_Word]:
    """The words. Those of a sentence are remarks, even if alone they would pass for moves."""
    for _, group in groupby(_words(text), lambda word: (_bare(word.text).isalpha(), word.number)):
        run = list(group)
        plain = [is_remark(word.text) for word in run]
        count = sum(plain)
        for word, remark, after in zip(run, plain, [*run[1:], None], strict=True):
            yield word._replace(remark=remark or bool(count and _in_sentence(word, after, count)))


def _in_sentence(word: _Word, after: _Word | None, plain_words: int) -> bool:
    """Whether a word such as `e`, `ed` or `arrocco` belongs with the plain words beside it."""
    if not any(map(possible, jottings(word.text))):
        return plain_words > 2 or not _FOR_A_MOVE.fullmatch(word.text)
    if word.numbered or after is None or any(map(possible, jottings(after.text))):
        return False
    return bool(_NO_CAPTURE.match(f"{word.text} {after.text}"))


def _words(text: str) -> Iterator[_Word]:
    closed, brace, rest = text.rpartition("}")
    text, at = closed + brace + rest.replace("{", " "), 0  # an unclosed comment hides no moves
    number, numbered = 0, False
    while token := _WORD.search(text, at):
        at = _end_of_variation(text, token.start()) if token["open"] else token.end()
        if figures := token["number"] or token["glued"]:
            number, numbered = int(figures), True
        if word := _GLUED_RESULT.sub("", token["word"] or ""):
            yield _Word(word, number, numbered)
            numbered = False


def _end_of_variation(text: str, start: int) -> int:
    depth = 0
    for sign in _PARENTHESIS.finditer(text, start):
        depth += (sign[0] == "(") - (sign[0] == ")")
        if not depth:
            return sign.end()
    return start + 1


def language_of(words: Iterable[str], languages: Iterable[str] = ("it", "en")) -> str | None:
    """The language that reads the most of these moves, or None if Italian and English both do."""
    words = list(words)
    read = {
        language: sum(any(map(possible, jottings(word, language))) for word in words)
        for language in languages
    }
    best = max(read, key=read.__getitem__)
    return None if read["it"] == read["en"] == read[best] else best


def possible(way: Jotting) -> bool:
    """False for a pawn that crosses several files, as in `cf6`."""
    near = way.targets | chess.shift_left(way.targets) | chess.shift_right(way.targets)
    files = (file for file in chess.BB_FILES if file & near)
    return way.piece != chess.PAWN or any(file & way.origins for file in files)


def meanings(board: chess.Board, word: str, language: str | None = None) -> list[chess.Move]:
    """The legal moves that a whole written move can mean. The case as written is tried first."""
    return _meant(board, list(board.legal_moves), jottings(word, language))


def completions(board: chess.Board, start: str, language: str | None = None) -> list[chess.Move]:
    """The legal moves that can be written starting with these characters."""
    legal = list(board.legal_moves)
    return [
        move
        for move in legal
        if not start
        or any(
            move in _meant(board, legal, ways)
            for ending in _endings(board, move, language)
            if (ways := jottings(start + ending, language))
        )
    ]


def spelled(san: str, language: str) -> str:
    """A move of standard English notation, with the piece letters of another language."""
    return san.translate(str.maketrans(LETTERS["en"], LETTERS[language]))


def _endings(board: chess.Board, move: chess.Move, language: str | None) -> Iterator[str]:
    if board.is_castling(move):
        whole = "OO" if board.is_kingside_castling(move) else "OOO"
    else:
        whole = move.uci()[:4] + spelled(move.uci()[4:].upper(), language or "en")
    return (whole[at:] for at in range(len(whole) + 1))


def _meant(
    board: chess.Board, legal: list[chess.Move], ways: tuple[Jotting, ...]
) -> list[chess.Move]:
    for other_case in (False, True):
        tried = [way for way in ways if way.other_case == other_case]
        if found := [move for move in legal if any(_fits(board, move, way) for way in tried)]:
            return found
    return []


def _fits(board: chess.Board, move: chess.Move, way: Jotting) -> bool:
    if way.castles:
        short = bool(way.targets & chess.BB_FILE_G)
        return board.is_castling(move) and board.is_kingside_castling(move) == short
    piece = board.piece_type_at(move.from_square) or 0
    named_square = way.piece == chess.KING and way.origins == chess.BB_ALL  # `Rg1` is no castling
    if named_square and board.is_castling(move):
        return False
    return way.fits(piece, move.from_square, move.to_square, move.promotion or 0)


@lru_cache(maxsize=20_000)
def jottings(word: str, language: str | None = None) -> tuple[Jotting, ...]:
    """Every way to read a written move, whatever the position. Nothing if it is no move."""
    text = word[:20].translate(_SIGNS)
    if text and not text.strip(ILLEGIBLE):
        return (Jotting(ANY_PIECE, chess.BB_ALL, chess.BB_ALL),)
    body = _ENDING.sub("", text)
    if not re.search("[1-8O0o]", body) and text[len(body) :].startswith(ILLEGIBLE):
        body = text[: len(body) + 2] if text[len(body) :].startswith("??") else f"{body}?"
    ending = text[len(body) :]
    signs = "x" in text, "+" in ending or "#" in ending, "#" in ending
    if castling := _CASTLING.fullmatch(body):
        targets = chess.BB_BACKRANKS & (chess.BB_FILE_C if castling[1] else chess.BB_FILE_G)
        return (Jotting(chess.KING, chess.BB_ALL, targets, 0, True, False, *signs[1:]),)
    first, rest = body[:1], body[1:].lower()
    ways: list[tuple[int | None, str, bool]]
    ways = [(piece, rest, first.islower()) for piece in _pieces(first, language)]
    if first == ILLEGIBLE and len(rest) > 1:
        ways.append((ANY_PIECE, rest, False))
    else:
        ways.append((None, body.lower(), first.isupper()))
    return tuple(
        Jotting(*said, False, *signs, other_case)
        for piece, squares, other_case in ways
        for said in _squares(piece, squares, language)
    )


def _pieces(letter: str, language: str | None) -> list[int]:
    """The pieces that a letter can name."""
    letter, languages = letter.upper(), [language] if language else ["it", "en"]
    named = [
        piece
        for each in languages
        for known, piece in zip(LETTERS[each], _PIECES, strict=True)
        if known == letter
    ]
    other = chess.PAWN if letter == "P" else _FIGURINES.get(letter)
    return named or ([other] if other else [])


def _squares(piece: int | None, text: str, language: str | None) -> list[tuple[int, int, int, int]]:
    """The piece, origins, targets and promotion that the text after a piece's letter can give."""
    if not (parts := _SQUARES.fullmatch(text)):
        return []
    origins = _file(parts["from_file"]) & _rank(parts["from_rank"])
    targets = _file(parts["file"]) & _rank(parts["rank"])
    if piece is None:  # `g1f3` needs no letter
        piece = ANY_PIECE if origins.bit_count() == 1 and parts["rank"] else chess.PAWN
    if parts["victim"] and not _pieces(parts["victim"], language):
        return []
    if not parts["rank"] and (piece != chess.PAWN or parts["from_file"] in (None, parts["file"])):
        return []  # only a pawn's capture, as `ed`, may leave out the rank
    if piece == chess.PAWN and not parts["from_file"]:
        ahead = _file(parts["file"])
        origins &= chess.BB_ALL & ~ahead if "x" in text and parts["file"] != "?" else ahead
    elif piece == chess.PAWN and parts["from_file"] == parts["file"] and not parts["from_rank"]:
        origins = chess.BB_EMPTY  # `cc6` can only be the knight's move
    if not parts["promotion"]:
        return [(piece, origins, targets, 0)]
    targets &= chess.BB_BACKRANKS
    promotions = {*_pieces(parts["promotion"], language)} - {chess.KING, chess.PAWN}
    promotes = targets and piece in (chess.PAWN, ANY_PIECE)
    return [(chess.PAWN, origins, targets, promotion) for promotion in promotions if promotes]


def _file(letter: str | None) -> int:
    return chess.BB_FILES[ord(letter) - ord("a")] if letter and letter != "?" else chess.BB_ALL


def _rank(digit: str | None) -> int:
    return chess.BB_RANKS[int(digit) - 1] if digit and digit != "?" else chess.BB_ALL
