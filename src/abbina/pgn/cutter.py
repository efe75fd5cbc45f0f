"""Finds where each game of a PGN file begins, and what a tag looks like."""

import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from abbina import limits
from abbina.errors import LimitError
from abbina.messages import Message, located

# A damaged game may start with anything. After this line, which other programs skip, one begins.
GAME_MARK = "% abbina: unreadable game"

TAG_START = re.compile(r'\[\s*+([A-Za-z]\w*+)[\s\xa0]*+"', re.ASCII)
_TAG = re.compile(r'\[\s*+([A-Za-z]\w*+)\s*+"((?:[^"\\]++|\\.)*+)"\s*+\]\s*+', re.ASCII)
PLAIN_TAG = re.compile(
    rf'\[([A-Za-z]\w*+) "([ !#-\[\]-~]{{0,{limits.PGN_TAG_CHARACTERS}}}+)"\]\n', re.ASCII
)
_PLAIN_MOVES = re.compile(r"[0-9A-Za-z][ -)+-:A-Za-z=]*+(?<!1-0|0-1|1/2)(?<! )\n")
# A whole game between empty lines, with no line that could begin another.
_PLAIN_GAME = re.compile(
    r"""\[(?<=\n\n\[)([A-Za-z]\w*+)\ "[^"\[\n]*+"\]\n
    (?:\[(?!\1\ )[A-Za-z]\w*+\ "[^"\[\n]*+"\]\n)++\n?
    (?P<moves>[0-9{*].*+\n(?:(?!1(?u:\s)*+\.)(?:[0-9A-Za-z{}()$*]|\[%).*+\n)*+)
    \n++(?=\[[A-Za-z])""",
    re.VERBOSE | re.ASCII,
)
_LINE = re.compile(r".+\n?|\n")
_FIRST_MOVE = re.compile(r"1\s*+\.\s*+[A-Z]?[a-h][1-8]")
_SPACES = " \t\n\v\f\x1c\x1d\x1e\x1f\xa0"
_ENDINGS = ("1-0", "0-1", "1/2", "*")
_JOINT = re.compile(r'(?:(?<=1-0|0-1|1/2)|(?<=\*))(?=[ \t]{0,9}\[[A-Za-z]\w{0,40} ")')
_COMMENT = re.compile(r"\{[^}]*+\}?|;.*")
_FILE_MARKS = re.compile("ï»¿|[\ufeff\x1a]")  # where files were joined: a BOM, DOS's end of file


class _Cutter:
    """Follows the lines of one game far enough to tell where the next begins."""

    def __init__(self, *, is_game: bool = True) -> None:
        self.is_game = is_game  # false for the text before a file's first game
        self.tags: list[str] = []
        self.in_moves = self.ended = not is_game
        self.in_comment = False
        self.after_tag = False  # the latest line began with a tag, whatever followed it
        self.blanks = 0 if is_game else 2  # empty lines just before this one

    def took_plain(self, line: str) -> bool:
        """A shortcut through the middle of a game, where most lines hold no surprise."""
        if self.blanks or self.ended:
            return False
        if self.in_moves:
            return not self.after_tag and bool(_PLAIN_MOVES.fullmatch(line))
        tag = PLAIN_TAG.fullmatch(line)
        if not tag or not self.tags or tag[1] == self.tags[0]:
            return False
        self.tags.append(tag[1])
        return True

    def starts_another(self, line: str) -> bool:
        if line[0] != "[":
            over = (self.ended and not self.in_comment) or (self.in_moves and self.blanks > 1)
            return over and bool(_FIRST_MOVE.match(line))
        clock = self.is_game and line[1:2] == "%"  # as `[%clk 1:30:00]`, inside a comment
        if self.blanks > 1 and (self.tags or self.in_moves) and not clock:
            return True
        tag, named = TAG_START.match(line), line[1:2].isascii() and line[1:2].isalpha()
        if self.in_comment:  # one that was never closed must not swallow the next game
            return self.blanks > 0 and named
        if self.after_tag and tag and tag[1] not in self.tags and not (self.ended or self.blanks):
            self.in_moves = False  # what followed the last tag was a remark, not the moves
        if self.in_moves:
            return bool(tag) or (named and (self.ended or self.blanks > 0))
        # A game may be only tags. Then a tag that comes again belongs to the next.
        if not tag or not self.tags:
            return False
        new = tag[1] in self.tags[:20] or (tag[1] == "Event" and self.tags != ["ePGN"])
        return tag[1] == self.tags[0] or (self.blanks > 0 and new)

    def follow(self, line: str) -> None:
        self.blanks, self.after_tag = 0, not self.in_moves and line[0] == "["
        if line[0] == "%" and not self.in_comment:
            return
        if not self.in_moves:
            if line[0] == ";":
                return
            if line[0] == "[":
                tag = TAG_START.match(line)
                self.tags.append(tag[1] if tag else "")
                line = "" if line[-1] == "]" else line[tags_on(line)[1] :]
                if not line or line[0] == "[":
                    return
            self.in_moves = True
        if self.in_comment or "{" in line:
            comments = _COMMENT.findall("{" + line if self.in_comment else line)
            self.in_comment = comments[-1][0] == "{" and comments[-1][-1] != "}"
        if line.endswith(_ENDINGS) and not self.in_comment:
            self.ended = True


class GameText(NamedTuple):
    line: int
    text: str
    is_game: bool


class _Gatherer:
    """Keeps the lines of a game until the next one begins."""

    def __init__(self, file: str) -> None:
        self._file, self._lines_read, self._start = file, 0, 1
        self._cutter, self._kept, self._size = _Cutter(is_game=False), list[str](), 0

    def close(self, following: _Cutter) -> Iterator[GameText]:
        if self._kept:
            yield GameText(self._start, "".join(self._kept), self._cutter.is_game)
        self._cutter, self._kept, self._size = following, [], 0

    def take_plain_game(self, text: str) -> Iterator[GameText]:
        first_line = text[: text.index("\n")]
        if len(text) > limits.PGN_GAME_BYTES or not self._cutter.starts_another(first_line):
            yield from self.take_lines(text)
            return
        yield from self.close(_Cutter(is_game=False))
        yield GameText(self._lines_read + 1, text, True)
        self._lines_read += text.count("\n")

    def take_lines(self, text: str) -> Iterator[GameText]:
        for whole in _LINE.findall(text):
            self._lines_read += 1
            if self._kept and self._cutter.took_plain(whole):
                self._kept.append(whole)
                self._count(whole)
                continue
            clean = _unmarked(whole)
            for piece in _JOINT.split(clean) if clean.find("[", 1) > 0 else (clean,):
                line = piece.strip(_SPACES)
                if line and (line == GAME_MARK or self._cutter.starts_another(line)):
                    yield from self.close(_Cutter())
                if line != GAME_MARK:
                    self._keep(piece, line)

    def _keep(self, piece: str, line: str) -> None:
        if line:
            self._cutter.follow(line)
        else:
            self._cutter.blanks += 1
        if self._kept or (line and (self._cutter.is_game or line[0] not in "%;")):
            self._start = self._start if self._kept else self._lines_read
            self._kept.append(piece)
        self._count(piece)

    def _count(self, piece: str) -> None:
        self._size += len(piece)
        if self._size > limits.PGN_GAME_BYTES:
            why = Message("pgn.too_long", limit=limits.PGN_GAME_BYTES // limits.MEGABYTE)
            raise LimitError(located(why, self._file, self._start))


def cut(texts: Iterable[str], file: str) -> Iterator[GameText]:
    """Each game, and any text before the first. Each of `texts` must be whole lines."""
    gatherer = _Gatherer(file)
    for text in texts:
        end = 0
        for plain in _PLAIN_GAME.finditer(text):
            if '"' in plain["moves"] or _unmarked(plain[0]) != plain[0]:
                continue  # another game may be joined to this one
            if plain.start() > end:
                yield from gatherer.take_lines(text[end : plain.start()])
            yield from gatherer.take_plain_game(plain[0])
            end = plain.end()
        yield from gatherer.take_lines(text[end:])
    yield from gatherer.close(_Cutter())


def _unmarked(text: str) -> str:
    return text if text.isascii() and "\x1a" not in text else _FILE_MARKS.sub("", text)


def mark_before(game: str) -> str:
    """The line that keeps this game's text apart from the game before it, if it needs one."""
    return "" if game.startswith('[Event "') else f"{GAME_MARK}\n"


def joined(games: Iterable[str]) -> str:
    """The games as one file, with a mark only where a game would otherwise not be found."""
    pieces = [""]
    for game in games:
        piece, mark = f"{game}\n\n", mark_before(game)
        found = [*cut([pieces[-1] + piece], "")][-1:] if mark else []
        apart = any(one.is_game and one.text.strip() == game.strip() for one in found)
        pieces.append(piece if apart else mark + piece)
    return "".join(pieces)


def tags_on(line: str) -> tuple[list[tuple[str, str]], int]:
    """The well-formed tags at the start of a line, and where they end."""
    tags, end = [], 0
    while tag := _TAG.match(line, end):
        tags.append((tag[1], tag[2]))
        end = tag.end()
    return tags, end
