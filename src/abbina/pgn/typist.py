"""Reads a game while it is being typed: where one move ends, and which move it is."""

import re
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import chess

from abbina.pgn.notation import (
    ILLEGIBLE,
    LETTERS,
    can_begin,
    completions,
    is_remark,
    jottings,
    language_of,
    meanings,
    written_moves,
)

_SEPARATORS = " \t\r\n,;"
_FIGURINES = str.maketrans(LETTERS["en"], "♔♕♖♗♘", "x+#")
_RANKS = "12345678"
_LETTERS = re.compile(r"[^\W\d_½](?:[^\W\d_½]|['’])*+(?![1-8])")
_FIGURES = re.compile(r"[1-9½]|0[-:]?[1-9]")  # how a move's number or a result starts
_NUMBER = re.compile(r"[0-9]*[.)…]+")
_LONGEST_WORD = 20
_MOST_LETTERS = 5  # of moves that run together with no figure among them, as `edDxd`


class Typed(NamedTuple):
    """What some typed text comes to."""

    words: list[str]  # the moves that have been ended, as they are to be kept
    rest: str  # the end of the text, where a move is still being typed
    meant: str  # that move as it is to be kept, if it can only be one
    choices: list[str]  # all that it can be, in standard notation
    left_out: list[str]  # what is neither a move nor its number, for the typist to be told


class Replayed(NamedTuple):
    moves: tuple[str, ...]  # in standard English notation
    ending: str  # `mate`, `stalemate` or nothing


class Typist:
    """Someone who types moves after those of `before`. Their own `language` settles an `R`."""

    def __init__(self, before: Sequence[str], moves: Sequence[str], language: str) -> None:
        """`moves` are those of `before` that replay, in standard notation."""
        self._words, self._language = list(before), language
        self._moves, self._board = list(moves), chess.Board()
        for move in moves:
            self._board.push_san(move)

    @property
    def board(self) -> chess.Board | None:
        """The position, unless the moves have stopped making sense."""
        return self._board if len(self._moves) == len(self._words) else None

    @property
    def replayed(self) -> Replayed:
        board = self._board
        ending = "mate" if board.is_checkmate() else "stalemate" if board.is_stalemate() else ""
        return Replayed(tuple(self._moves), ending)

    def add(self, word: str) -> None:
        """Go on with a whole move. One that makes no sense is kept as it is written."""
        if len(meant := self.meanings(word)) == 1:
            self._moves.append(self._board.san_and_push(meant[0]))
        self._words.append(word)

    def type(self, text: str) -> Typed:
        """Read keystrokes. A move ends at a space, or where only the next one can begin."""
        first, word, left_out, at = len(self._words), "", list[str](), 0
        while at < len(text):
            keys = text[at]
            if word and (keys in _SEPARATORS or not self._goes_on(word, keys)):
                left_out += self._end(word)
                word = ""
            # Letters are not cut into moves while they may be a word: `abbandona` starts with `ab`.
            letters = None if word else _LETTERS.match(text, at)
            if letters and (letters.end() == len(text) or _is_word(letters[0])):
                keys = letters[0]
            word += keys.strip(_SEPARATORS)
            at += len(keys)
        fitting = self._fitting(word) if word else []
        meant = self._kept(word, fitting)
        choices = sorted(map(self._board.san, fitting))
        return Typed(self._words[first:], word, meant, choices, left_out)

    def meanings(self, word: str) -> list[chess.Move]:
        """The legal moves that a whole word can mean. An illegible move is never guessed here."""
        if self.board is None or not word.strip(ILLEGIBLE):
            return []
        found = (meanings(self._board, word, language) for language in self._languages(word))
        return next(filter(None, found), [])

    def _fitting(self, start: str) -> list[chess.Move]:
        """The moves that a word can still become."""
        if self.board is None or ILLEGIBLE in start or is_remark(start):
            return []
        board, whole = self._board, self.meanings(start)
        if len(whole) == 1 and not (whole[0].promotion or board.is_castling(whole[0])):
            return whole
        found = (completions(board, start, language) for language in self._languages(start))
        fitting = next(filter(None, found), [])
        if start[-1] in "xX:":
            fitting = [move for move in fitting if board.is_capture(move)]
        pieces = [move for move in fitting if board.piece_type_at(move.from_square) != chess.PAWN]
        return pieces if pieces and start[0].isupper() else fitting

    def _languages(self, word: str) -> Iterator[str | None]:
        """`R` is the Italian king and the English rook. The other moves tell, or else the board."""
        if word[0] not in "Rr":
            yield None
        elif told := language_of(self._words):
            yield told
        else:
            yield from (self._language, None)

    def _goes_on(self, word: str, key: str) -> bool:
        if _FIGURES.match(word + key):
            return key in ("." if word[-1] in ".)" else "0123456789½.)/-:")
        if key in "+#!?.()=" or (word[-1] + key).lower() in (".p", "(=", "--"):
            return True
        if word[-1] in _RANKS and key.isalpha() and len(meant := self._fitting(word)) == 1:
            return meant[0] in self._fitting(word + key)  # `e4e5` is two moves, and `e2e4` one
        if key == "9" and word[-1].isalpha():  # `Cf9` is a scrawl, for the mender to read
            return True
        if key.isupper() and word[-1].islower() and word[-1] != "x" and key not in "XO":
            return False
        return len(word) < _LONGEST_WORD and can_begin(word + key)

    def _end(self, typed: str) -> list[str]:
        """Add the move that was typed, or else return what is left out."""
        numbers = _NUMBER.fullmatch(typed) or typed == str(len(self._words) // 2 + 1)
        for word in (words := written_moves(typed)):
            self.add(self._kept(word, self.meanings(word) or self._fitting(word)) or word)
        return [] if words or numbers else [typed]

    def _kept(self, word: str, fitting: list[chess.Move]) -> str:
        """The word to keep if only one move fits, and else nothing.

        A whole move stays as it was written, since its signs are hints for the mender. One that
        is completed gets no sign that the typist didn't see, and no language. A word that names a
        square is never completed: `Cg1` is a slip, and not the start of `Cg1f3`. Nor is `0-0`.
        """
        if len(fitting) != 1:
            return ""
        if self.meanings(word) == fitting:
            return word
        if word[-1] in _RANKS or any(way.castles for way in jottings(word)):
            return ""
        return self._board.san(fitting[0]).translate(_FIGURINES)


def _is_word(letters: str) -> bool:
    return len(letters) > _MOST_LETTERS or is_remark(letters)
