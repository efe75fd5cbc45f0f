"""Streams the games of a PGN file, and reads their tags. It forgives what it can."""

import codecs
import io
import os
import re
from collections.abc import Iterable, Iterator
from itertools import pairwise, takewhile
from pathlib import Path
from typing import Any, BinaryIO, NamedTuple

from abbina import limits
from abbina.errors import InputError, LimitError
from abbina.formats.files import FilePath, access_error, read_bytes
from abbina.formats.text import decode, pieces
from abbina.messages import Message, located
from abbina.pgn.cutter import PLAIN_TAG, TAG_START, cut, tags_on
from abbina.pgn.game import PLAYERS, PgnGame, Spot, shortened
from abbina.pgn.memo import memo
from abbina.pgn.movetext import looks_like_a_game

_LOOSE_TAG = re.compile(
    r'\[\s*+([A-Za-z]\w*+)(?=[\s"“”])\s*+["“”]?(.*?)(?:["“”]\s*+\]?|\])', re.ASCII
)
_GAME_START = re.compile(rb'\[Event "')
_SHORTEST_GAME = 80  # bytes
# Spaces of any kind, and unseen marks beside a word. Any other code may be a misread letter.
_BLANK = re.compile(r"[^\S\x85]|\B[\u200b-\u200f\u202a-\u202e]|[\u200b-\u200f\u202a-\u202e]\B")
_ESCAPE = re.compile(r'\\(["\\])')


class PgnData(NamedTuple):
    """A PGN file that is already in memory, such as an upload."""

    name: str
    data: bytes


class PgnFiles:
    """The games of some files, which can be read more than once."""

    def __init__(self, sources: Iterable[FilePath | PgnData], encoding: str | None) -> None:
        self._files = [_File(source, encoding) for source in sources]
        if not self._files:
            raise InputError(Message("pgn.no_files"))

    def __iter__(self) -> Iterator[PgnGame]:
        return (game for file in self._files for game in file.games())

    @property
    def newline(self) -> str:
        """The first file's, once it has been read."""
        return self._files[0].newline


class _File:
    def __init__(self, source: FilePath | PgnData, encoding: str | None) -> None:
        self.encoding = encoding and _text_encoding(encoding)
        self.newline = "\n"
        self._data: bytes | None = None
        if isinstance(source, PgnData):
            self.name, self._data = source
        else:
            self.name = os.fspath(source)
            if not os.path.isfile(source):  # noqa: PTH113 (never raises); a pipe can't be rewound
                self._data = read_bytes(source, limits.UPLOAD_BYTES)

    def games(self) -> Iterator[PgnGame]:
        """Each game with its tags. The moves are left as text."""
        try:
            with self._open() as binary:
                yield from self._games(self._lines(binary))
        except OSError as error:
            raise access_error(self.name, error) from error
        except UnicodeError as error:  # UTF-16 or UTF-32 was asked for, and has no byte order mark
            raise InputError(located(Message("pgn.no_games"), self.name)) from error

    def _open(self) -> BinaryIO:
        return Path(self.name).open("rb") if self._data is None else io.BytesIO(self._data)

    def _lines(self, binary: BinaryIO) -> Iterator[str]:
        """The text, many whole lines at a time."""
        texts: Iterable[str]
        if self.encoding:
            texts = codecs.iterdecode(pieces(binary.read), self.encoding, "replace")
        else:
            texts = (decode(part) for piece in pieces(binary.read) for part in _unjoined(piece))
        line_ends, rest = io.IncrementalNewlineDecoder(None, translate=True), ""
        for text in texts:
            lines, end, rest = (rest + line_ends.decode(text)).rpartition("\n")
            yield lines + end
            if len(rest) > limits.PGN_GAME_BYTES:
                break  # `cut` refuses it
        yield rest + line_ends.decode("", final=True)
        self.newline = "\r\n" if line_ends.newlines == "\r\n" else "\n"

    def _games(self, lines: Iterable[str]) -> Iterator[PgnGame]:
        number, heading = 0, list[Spot]()
        for line, text, is_game in cut(lines, self.name):
            # Text before the first game is a heading, unless it's the rest of a game cut short.
            if is_game or looks_like_a_game(text):
                number += 1
                game = PgnGame(self.name, number, line, text.rstrip(), untidy=heading)
                _read_tags(game)
                game.typed_names = {side: game[side] for side in PLAYERS}
                heading = []
                yield game
            else:
                heading = [Spot(line, Message("pgn.stray", text=shortened(text)))]
        if not number:
            raise InputError(located(Message("pgn.no_games"), self.name))


def _text_encoding(name: str) -> str:
    try:
        io.TextIOWrapper(io.BytesIO(), name)
    except (LookupError, ValueError) as error:
        raise InputError(Message("pgn.bad_encoding", name=name)) from error
    return codecs.lookup(name).name


def _unjoined(piece: bytes) -> Iterator[bytes]:
    """The piece, cut between games that have accents: joined files may mix encodings."""
    tags = (tag.start() for tag in _GAME_START.finditer(piece, _SHORTEST_GAME))
    starts = (at - len(codecs.BOM_UTF8) * piece.endswith(codecs.BOM_UTF8, 0, at) for at in tags)
    first, accents = 0, False
    for start, end in pairwise([0, *starts, len(piece)]):
        if not piece[start:end].isascii():
            if accents and end - start >= _SHORTEST_GAME:
                yield piece[first:start]
                first = start
            accents = True
    yield piece[first:]


@memo
def _plain_tag(line: str) -> tuple[str, ...]:
    """The name and the value, if the line is one tag that needs no closer look."""
    tag = PLAIN_TAG.fullmatch(f"{line}\n")
    return tag.groups() if tag else ()


def _read_tags(game: PgnGame) -> None:
    """Fill in the tags, and leave what follows them as the movetext."""
    lines = game.text.split("\n")
    plain: list[Any] = list(takewhile(bool, map(_plain_tag, lines[:-1])))
    if len(tags_by_name := dict(plain)) == len(plain):  # unless one of them comes twice
        game.tags = tags_by_name
    first, lines = game.line + len(game.tags), lines[len(game.tags) :]
    game.tag_lines = dict(zip(game.tags, range(game.line, first), strict=True))
    for index, whole in enumerate(lines):
        line, number = whole.replace("\xa0", " ").strip(), first + index
        if not line or line[0] in "%;":
            continue
        tags, end = tags_on(line)
        if not tags and line[0] == "[":
            tags, end = _loose_tag(game, line, number), len(line)
        for name, value in tags:
            _add_tag(game, name, _ESCAPE.sub(r"\1", value) if "\\" in value else value, number)
        if not (rest := line[end:]):
            continue
        more_tags = end and TAG_START.match("".join(lines[index + 1 : index + 2]).strip())
        if not more_tags or rest.rfind("{") > rest.rfind("}") or looks_like_a_game(rest):
            game.movetext, game.moves_line = "\n".join([rest, *lines[index + 1 :]]), number
            return
        game.untidy.append(Spot(number, Message("pgn.stray", text=shortened(rest))))
    game.moves_line = first + len(lines) - 1


def _loose_tag(game: PgnGame, line: str, number: int) -> list[tuple[str, str]]:
    """A tag with quotation marks inside its value, or with a mark or its bracket missing."""
    tag = _LOOSE_TAG.fullmatch(line) if len(line) <= limits.PGN_TAG_CHARACTERS else None
    if tag is None or TAG_START.search(tag[2]):
        game.broken = game.broken or Spot(number, Message("pgn.bad_tag", text=shortened(line)))
        return []
    game.untidy.append(Spot(number, Message("pgn.loose_tag", tag=tag[1])))
    return [(tag[1], tag[2])]


def _add_tag(game: PgnGame, name: str, value: str, line: int) -> None:
    if len(value) > limits.PGN_TAG_CHARACTERS:
        why = Message("pgn.long_tag", tag=shortened(name), limit=limits.PGN_TAG_CHARACTERS)
        raise LimitError(located(why, game.file, line))
    if not value.isprintable():
        value = _BLANK.sub(" ", value)
    if game.tags.setdefault(name, value) != value:
        game.broken = game.broken or Spot(line, Message("pgn.tag_twice", tag=name))
    game.tag_lines.setdefault(name, line)
