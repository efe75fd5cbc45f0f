"""Finds where each game of a PGN file begins, and what a tag looks like."""

import re
from collections.abc import Iterable, Iterator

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


def cut(lines: Iterable[str], file: str) -> Iterator[tuple[int, str, bool]]:
    """The first line's number and the text of each game, and of any text before the first."""
    cutter, kept, size, start = _Cutter(is_game=False), list[str](), 0, 1
    for number, whole in enumerate(lines, 1):
        if size < limits.PGN_GAME_BYTES - len(whole) and kept and cutter.took_plain(whole):
            kept.append(whole)
            size += len(whole)
            continue
        if not whole.isascii() or "\x1a" in whole:
            whole = _FILE_MARKS.sub("", whole)
        for piece in _JOINT.split(whole) if whole.find("[", 1) > 0 else (whole,):
            if not (line := piece.strip(_SPACES)):
                cutter.blanks += 1
            elif line == GAME_MARK or cutter.starts_another(line):
                if kept:
                    yield start, "".join(kept), cutter.is_game
                cutter, kept, size = _Cutter(), [], 0
                if line == GAME_MARK:
                    continue
            if line:
                cutter.follow(line)
            if kept or (line and (cutter.is_game or line[0] not in "%;")):
                start = start if kept else number
                kept.append(piece)
            size += len(piece)
            if size > limits.PGN_GAME_BYTES:
                limit = limits.PGN_GAME_BYTES // limits.MEGABYTE
                raise LimitError(located(Message("pgn.too_long", limit=limit), file, start))
    if kept:
        yield start, "".join(kept), cutter.is_game


def mark_before(game: str) -> str:
    """The line that keeps this game's text apart from the game before it, if it needs one."""
    return "" if game.startswith('[Event "') else f"{GAME_MARK}\n"


def tags_on(line: str) -> tuple[list[tuple[str, str]], int]:
    """The well-formed tags at the start of a line, and where they end."""
    tags, end = [], 0
    while tag := _TAG.match(line, end):
        tags.append((tag[1], tag[2]))
        end = tag.end()
    return tags, end
