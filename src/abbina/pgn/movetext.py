"""The tokenizer: picks the main line out of a game's movetext, without judging its moves."""

import re
from collections.abc import Iterable
from itertools import takewhile

from abbina import limits
from abbina.errors import LimitError
from abbina.messages import Message
from abbina.model.results import read_result
from abbina.pgn.game import Score, Spot, shortened
from abbina.pgn.memo import memo
from abbina.pgn.values import RESULTS

# The shape of a result. What it means is for `model.results` to say.
_TO = r"\ ?[-–—−:]\ ?"
_HALF = r"(?:1[/⁄]2|½|0?[.,]5)"
_POINTS = rf"(?:{_HALF}|[01](?:[.,]0)?)"
_MARK = r"(?:\ ?(?i:ff?\.?|u|\(f\))(?![^\s{;)]))"  # of a forfeit, or of a game that isn't rated
_RESULT = rf"""{_POINTS}[FfUu]?{_TO}{_POINTS}{_MARK}?|{_HALF}(?:\ ?{_HALF})?|1[Ff](?!\S)|\*
    |[-+=]\ ?:\ ?[-+=]"""

# `0-0.5` and `0-0F` only start like castling, and `1.0-0.0` like the first move.
_TOKEN = re.compile(
    rf"""\s*+(?:(?!1\.0{_TO}0(?:[.,]0|\s*+\Z))[1-9][0-9]{{0,3}}\.++\s*+)?(?:
      (?P<move>
        (?:[A-Z♔-♞][a-h]?[1-8]?[-x:×]?[a-h][1-8]
          |(?:[a-h][1-8]?[-x:×]?)?[a-h](?:[2-7]|[18](?:=?[A-Z♔-♞](?![a-hx])|=[qrbn])?)
          |(?!0.0(?:[.,][05]|{_MARK}))[O0o][-–—][O0o](?:[-–—][O0o])?
          |(?:000?|OOO?|ooo?)(?![\w:/-]|[.,][0-9])
        )(?:\ ?e\.?p\b\.?)?(?:\+\+|\+(?![-–/=:])|\#)?)
     |(?P<comment>\{{[^}}]*+\}}|;[^\n]*+)
     |(?P<result>{_RESULT})
     |(?P<open>\()
     |(?P<close>\))
     |(?P<null>--(?![-+/]|\s*+\Z)|Z0)
     |(?P<symbol>\$[0-9]++|[-–—−+=/!?~±∓⩲⩱∞□⊙↑→⇆‼⁇⁉⁈]++|[ND](?!\S))
     |(?P<filler>[0-9]{{1,4}}(?![0-9])|[.…]++|(?<=\n)%[^\n]*+|\Z)
     |(?P<word>[^\s(){{;]++|\{{)
    )""",
    re.VERBOSE,
)
_DOTS = re.compile(r"\{\s*+(?:(?:\.\s*+){2,}+|…\s*+)\}")
_NUMBERED_MOVE = re.compile(r"[0-9]\.++\s*+(?:[A-Z]?[a-h]?x?[a-h][1-8]|O-O)")
_SWALLOWED_GAME = re.compile(r'\[White "[^\n]{0,99}\n\[Black "')
_FLAGS = ("$138", "$139")
_JOTTED = re.compile(r"\S*[1-8]|[a-h]{2}\b")  # a word that is rather a move than a remark
_SENTENCE = re.compile(r"[\s0-9.]*+(?:[^\s0-9{(]++(?![0-9])\s*+){0,40}")

_BRACES = re.compile(r"(\{[^{}]*+\})")
_PLAIN_WORD = re.compile(  # a move's number, a move, or the two together
    r"(?:[1-9][0-9]{0,3}\.++)?"
    r"((?:[A-Z][a-h]?[1-8]?x?[a-h][1-8]|(?:[a-h]x)?[a-h](?:[2-7]|[18]=[A-Z])|O-O(?:-O)?)[+#]?|)"
)


def looks_like_a_game(text: str) -> bool:
    """Whether some stray text has moves or tags in it, and so must not be thrown away."""
    return '"]' in text or bool(_NUMBERED_MOVE.search(text))


@memo
def _move_in(word: str) -> str | None:
    """Nothing if the word is only a move's number, and None if it isn't plain."""
    plain = _PLAIN_WORD.fullmatch(word)
    return plain[1] if plain else None


def not_a_move(text: str, sentence: str = "") -> Message:
    """A scoresheet's `ed` isn't PGN, but it is a move: nobody must be told to remove it.

    `sentence` is the same word with its number, if it has one, and the words that follow it.
    """
    from abbina.pgn.notation import LETTERS, jottings, possible, remarks, written_moves  # chess

    if (plain := remarks(sentence)) and text.startswith(plain[0]):
        return Message(
            "pgn.not_a_move", text=shortened(" ".join(plain)), verdict=Message("pgn.prose")
        )
    text = shortened(text)
    ways = (way for word in written_moves(text) for each in LETTERS for way in jottings(word, each))
    jotted = any(map(str.isalnum, text)) and any(map(possible, ways))  # `--` names no move
    verdict = Message("pgn.scoresheet_form" if jotted else "pgn.other_text")
    return Message("pgn.not_a_move", text=text, verdict=verdict)


def _closing_remarks(texts: Iterable[str]) -> str:
    """Each on a line of its own, without its brackets."""
    return "\n".join(" ".join(re.sub("[{};]", " ", text[:200]).split()) for text in texts)


class Movetext:
    """Reads one game's moves into `score`. `line_of` tells where each of them stood."""

    def __init__(self, text: str, first_line: int = 1, *, double_forfeit: bool = False) -> None:
        self.score = Score()
        self._text, self._first_line = text, first_line
        self._starts: list[int] = []
        self._after_move: list[re.Match[str]] = []  # comments and symbols since the latest move
        self._said: list[str] = []  # the words since then, bare or in a variation
        self.plain = self._skim()
        if not self.plain:
            self._read()
            self._settle_ending(double_forfeit)

    def line_of(self, ply: int) -> int:
        if not self._starts:  # it was only skimmed
            tokens = _TOKEN.finditer(self._text)
            self._starts = [token.start("move") for token in tokens if token["move"]]
        return self._line(self._starts[ply])

    def _line(self, position: int) -> int:
        return self._first_line + self._text.count("\n", 0, position)

    def _skim(self) -> bool:
        """Read at one stroke a game that has only numbers, plain moves, comments and its result."""
        text, score = self._text, self.score
        parts = _BRACES.split(text)  # every second one is a comment
        words, ending = " ".join(parts[::2]).split(), parts[-1].split()
        if not ending or words.pop() not in RESULTS:
            return False
        moves = list(map(_move_in, words))
        if None in moves or (len(parts) > 1 and ('"' in text or _DOTS.search(text))):
            return False
        score.moves, score.closing = list(filter(None, moves)), ending.pop()
        if len(parts) > 1:
            score.comment_line = self._line(len(parts[0]))
            backwards = zip(parts[-2::-2], parts[::-2], strict=False)  # each, and what follows it
            last = takewhile(lambda pair: not any(map(_move_in, pair[1].split())), backwards)
            score.last_comment = _closing_remarks(comment for comment, _ in last)
        return True

    def _read(self) -> None:
        """It reads on after a word that is no move, since how the game ends still matters."""
        score, opened = self.score, list[int]()
        for token in _TOKEN.finditer(self._text):
            kind = token.lastgroup or ""
            if kind == "move" and not opened:
                if not score.broken:
                    score.moves.append(token[kind])
                    self._starts.append(token.start(kind))
                if self._after_move or self._said:
                    self._play_goes_on()
            elif kind == "open":
                self._open_variation(opened, token.start(kind))
            elif token[kind] == "{" or (kind == "comment" and _SWALLOWED_GAME.search(token[kind])):
                return self._break(token.start(kind), Message("pgn.open_comment"))
            elif opened:
                if kind == "close":
                    opened.pop()
                elif kind == "word":
                    self._said.append(token[kind])
            elif kind in ("comment", "symbol"):
                self._after_move.append(token)
            elif kind == "result" or (kind == "word" and read_result(token[kind])):
                return self._close(token)
            elif kind != "filler":
                self._other_word(token, kind)
        if opened:
            self._break(opened[0], Message("pgn.open_variation"))
        return None

    def _play_goes_on(self) -> None:
        if self._after_move:
            self._note_commentary(self._after_move[0])
        self._after_move, self._said = [], []

    def _other_word(self, token: re.Match[str], kind: str) -> None:
        if not self.score.broken:
            sentence = _SENTENCE.match(self._text, token.start())
            self._break(token.start(kind), not_a_move(token[kind], sentence[0] if sentence else ""))
        if _JOTTED.match(token[kind]) and not self._said:
            self._play_goes_on()
        else:
            self._said.append(token[kind])

    def _open_variation(self, opened: list[int], position: int) -> None:
        opened.append(position)
        if len(opened) > limits.PGN_NESTING:
            raise LimitError(Message("pgn.too_deep", limit=limits.PGN_NESTING))
        self.score.variation_line = self.score.variation_line or self._line(position)

    def _break(self, position: int, why: Message) -> None:
        self.score.broken = Spot(self._line(position), why)

    def _note_commentary(self, token: re.Match[str]) -> None:
        if not self.score.comment_line:
            self.score.comment_line = self._line(token.start(token.lastgroup or 0))

    def _close(self, result: re.Match[str]) -> None:
        """Take the result, and whatever stands between it and the next game."""
        score, start, end = self.score, result.start(result.lastgroup or 0), result.end()
        score.closing = self._text[start:end]
        if score.moves and start == self._starts[-1] + len(score.moves[-1]):
            score.untidy.append(Spot(self._line(start), Message("pgn.glued_result")))
        for token in _TOKEN.finditer(self._text, end):
            kind = token.lastgroup or ""
            if kind == "comment" or token[kind] in _FLAGS:
                self._after_move.append(token)
            elif token[kind] and token[kind] != score.closing and token[kind][0] != "%":
                rest = self._text[token.start() :].lstrip()
                position = len(self._text) - len(rest)
                if kind in ("move", "result") or looks_like_a_game(rest):
                    self._break(position, Message("pgn.after_result", text=shortened(rest)))
                else:
                    why = Message("pgn.stray", text=shortened(rest))
                    score.untidy.append(Spot(self._line(position), why))
                    self._said.append(rest)
                return

    def _settle_ending(self, double_forfeit: bool) -> None:
        """Only after the last move do `{...}`, `$138` and `$139` mean more than a comment."""
        score = self.score
        if score.moves and read_result(score.moves[-1]) and not score.closing:
            # Also castling typed with zeros, unless it's the first "move" or the tag agrees.
            score.closing = score.moves.pop() if double_forfeit or len(score.moves) == 1 else ""
        if not score.moves and not score.closing:  # after a move, `+-` and `=` only judge it
            signs = "".join(token["symbol"] or "" for token in self._after_move)
            if read_result(signs):
                score.closing = signs
                self._after_move = [token for token in self._after_move if not token["symbol"]]
        for token in self._after_move:
            text = token[token.lastgroup or 0]
            if _DOTS.fullmatch(text):
                score.incomplete = text
            elif text in _FLAGS and score.moves and not score.flag:
                score.flag = text
            else:
                self._note_commentary(token)
        said = [*(token["comment"] for token in self._after_move), " ".join(self._said)]
        score.last_comment = _closing_remarks(filter(None, said))
