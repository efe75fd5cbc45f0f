"""What a typist can do to a scoresheet. Each returns the new sheet, for `EventFile.save_sheets`.

A `language` is the typist's own. It only decides a move that the sheet's others leave open.
"""

import re
from collections.abc import Sequence

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.event.saved.scoresheets import TypedSheet
from abbina.messages import Message
from abbina.pgn.game import Score
from abbina.pgn.movetext import Movetext
from abbina.pgn.notation import language_of, remarks, spelled, written_moves
from abbina.pgn.typist import Typist
from abbina.pgn.values import BREAKS_OFF, ON_TIME

_TAG = re.compile(r'\[\w+ +"[^\n]{0,300}?"\]')
_LONGEST_WORD = 20


def typist_at(sheet: TypedSheet, at: int, language: str) -> Typist:
    """Someone who goes on after the first `at` written moves."""
    return Typist(sheet.written[:at], sheet.moves[:at], language_of(sheet.written) or language)


def spliced(
    sheet: TypedSheet, start: int, stop: int, words: Sequence[str], language: str
) -> TypedSheet:
    """The sheet with `words` in place of some written moves. Those that follow are read again."""
    written = _within_limit([*sheet.written[:start], *words, *sheet.written[stop:]])
    if written == sheet.written:
        return sheet
    typist = typist_at(sheet._replace(written=written), start, language)
    for word in written[start:]:
        typist.add(word)
    moves, ending = typist.replayed
    finished = sheet.finished and bool(written)
    return sheet._replace(written=written, moves=moves, ending=ending, finished=finished)


def pasted(sheet: TypedSheet, at: int, text: str, language: str) -> TypedSheet:
    """The sheet with the moves of a text, which may be a whole game of a PGN file."""
    if text.count("[White ") > 1:
        raise InputError(Message("sheets.several"))
    sheet = spliced(sheet, at, at, words_of(text), language)
    return marked(sheet, Movetext(_TAG.sub(" ", text)).score)


def marked(sheet: TypedSheet, score: Score) -> TypedSheet:
    """The sheet with the marks that a game's text ends with, as signs or in words."""
    said = score.last_comment
    return sheet._replace(
        incomplete=bool(sheet.incomplete or score.incomplete or BREAKS_OFF.search(said)),
        on_time=bool(sheet.on_time or score.flag or ON_TIME.search(said)),
    )


def with_opponent(sheet: TypedSheet, text: str) -> TypedSheet:
    return sheet._replace(opponent=words_of(text))


def with_reading(sheet: TypedSheet, moves: Sequence[str], unread: int, language: str) -> TypedSheet:
    """The sheet as the mender reads it: these moves, then the `unread` ones as they were."""
    language = language_of(sheet.written) or language
    words = [spelled(move, language) for move in moves]
    return spliced(sheet, 0, max(len(sheet.written) - unread, 0), words, language)


def words_of(text: str) -> tuple[str, ...]:
    return _within_limit([word[:_LONGEST_WORD] for word in written_moves(_TAG.sub(" ", text))])


def remarks_of(text: str) -> list[str]:
    return [word[:_LONGEST_WORD] for word in remarks(_TAG.sub(" ", text))]


def _within_limit(words: Sequence[str]) -> tuple[str, ...]:
    if len(words) > limits.MENDING_PLIES:
        raise LimitError(Message("sheets.too_long", limit=limits.MENDING_PLIES))
    return tuple(words)
