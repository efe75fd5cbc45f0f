"""One game of a PGN file: its text, its tags, and what its moves turned out to be."""

from dataclasses import dataclass, field
from itertools import dropwhile
from typing import NamedTuple

from abbina.messages import Message
from abbina.pgn.findings import GameName
from abbina.pgn.memo import memo
from abbina.pgn.values import BREAKS_OFF, ON_TIME

SEVEN_TAGS = {  # with PGN's way of saying "unknown"
    "Event": "?",
    "Site": "?",
    "Date": "????.??.??",
    "Round": "?",
    "White": "?",
    "Black": "?",
    "Result": "*",
}
PLAYERS = ("White", "Black")
BYE = "bye"
_OTHER_TAGS = ("ECO", "WhiteElo", "BlackElo", "PlyCount", "EventDate", "Annotator")


class Spot(NamedTuple):
    """Something worth reporting in a game's text."""

    line: int
    why: Message


@dataclass(slots=True)
class Score:
    """The main line of a game, and a record of everything else that stood among its moves."""

    moves: list[str] = field(default_factory=list)
    closing: str = ""  # the result after the last move, as written
    incomplete: str = ""  # the `{...}` after the last move, as written
    flag: str = ""  # `$138` or `$139` after the last move
    last_comment: str = ""  # all that is said in words after the last move, a remark to a line
    comment_line: int = 0  # of the first comment or symbol; 0 if there is none
    variation_line: int = 0
    language: str = ""  # of the piece letters, unless English
    mate: str = ""  # the result that the final position proves
    opening: str = ""  # the ECO code, where the game had none
    untidy: list[Spot] = field(default_factory=list)  # readable, but not proper PGN
    broken: Spot | None = None
    illegal: Spot | None = None

    @property
    def hints(self) -> list[str]:
        """The closing remarks that tell of something that the archive marks."""
        said = self.last_comment.splitlines()
        return [remark for remark in said if ON_TIME.search(remark) or BREAKS_OFF.search(remark)]


@dataclass(slots=True)
class PgnGame:
    """Repairs change `tags` and `score`. `text` stays as it was read."""

    file: str = ""
    number: int = 0  # in its file, from 1
    line: int = 0
    text: str = ""
    tags: dict[str, str] = field(default_factory=dict)
    typed_names: dict[str, str] = field(default_factory=dict)  # White and Black, before repairs
    tag_lines: dict[str, int] = field(default_factory=dict)
    movetext: str = ""
    moves_line: int = 0
    score: Score = field(default_factory=Score)
    untidy: list[Spot] = field(default_factory=list)  # in the tags, or before them
    broken: Spot | None = None
    by_forfeit: bool = False  # its result was written as `+/-` or the like
    dropped: bool = False
    forfeits: list[dict[str, str]] = field(default_factory=list)  # tags of games to add beside it

    def __getitem__(self, tag: str) -> str:
        return self.tags.get(tag, "")

    def heading(self) -> "PgnGame":
        """A copy without the score, whose tags may be changed."""
        return PgnGame(
            self.file, self.number, self.line, self.text, dict(self.tags), self.typed_names
        )

    def set_tag(self, tag: str, value: str) -> None:
        """A new tag of the archive's goes before those that usually follow it. No other moves."""
        new = tag not in self.tags
        self.tags[tag] = value
        if new and tag in _OTHER_TAGS:
            later = _OTHER_TAGS[_OTHER_TAGS.index(tag) + 1 :]
            for name in [*dropwhile(lambda name: name not in later, self.tags)][:-1]:
                self.tags[name] = self.tags.pop(name)

    @property
    def name(self) -> GameName:
        return GameName(self["Round"] or "?", self["White"] or "?", self["Black"] or "?")

    @property
    def readable(self) -> bool:
        return not (self.broken or self.score.broken or self.score.illegal)

    @property
    def has_bye(self) -> bool:
        return BYE in (self["White"], self["Black"])


def tag_named(name: str) -> str:
    """`site` as `Site`, and `eco` as `ECO`."""
    known = (tag for tag in (*SEVEN_TAGS, *_OTHER_TAGS) if tag.lower() == name.lower())
    return next(known, name[0].upper() + name[1:])


@memo
def unknown(value: str) -> bool:
    return not value.strip("?.-* ")


def shortened(text: str) -> str:
    """Enough of some text to find it again."""
    line = " ".join(text[:200].split())
    return line if len(line) <= 40 else f"{line[:40]}…"
